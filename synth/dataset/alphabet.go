package dataset

import (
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
	for _, char := range text {
		if char < utf8.RuneSelf && a.ascii[char] {
			continue
		}
		if !a.hands[0].CanWrite(char) {
			return char, slices.ContainsFunc(a.hands[1:], func(hand *model.Hand) bool { return canWrite(hand, text) })
		}
		if char < utf8.RuneSelf {
			a.ascii[char] = true
		}
	}
	return 0, true
}

func canWrite(hand *model.Hand, text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !hand.CanWrite(char) })
}
