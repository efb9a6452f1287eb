package dataset

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/model"
)

// alphabet tells what some hands can write.
type alphabet struct {
	hands []*model.Hand
	ascii [utf8.RuneSelf]bool // known to be in the first hand
}

// covers reports whether any one hand can write all of text, and otherwise a character that stands in the way.
func (a *alphabet) covers(text string) (obstacle rune, ok bool) {
	if !strings.ContainsFunc(text, func(char rune) bool { return char >= utf8.RuneSelf || !a.ascii[char] }) {
		return 0, true
	}
	err := a.hands[0].Check(text)
	if err == nil {
		for _, char := range text {
			if char < utf8.RuneSelf {
				a.ascii[char] = true
			}
		}
		return 0, true
	}
	obstacle, _ = utf8.DecodeRuneInString(text)
	if unwritable, is := errors.AsType[*model.UnwritableError](err); is {
		obstacle = unwritable.Char
	}
	return obstacle, slices.ContainsFunc(a.hands[1:], func(hand *model.Hand) bool { return canWrite(hand, text) })
}

func canWrite(hand *model.Hand, text string) bool {
	if strings.ContainsFunc(text, func(char rune) bool { return char >= utf8.RuneSelf || char != ' ' && !hand.CanWrite(char) }) {
		return hand.Check(text) == nil // a character may be several code points
	}
	return true
}
