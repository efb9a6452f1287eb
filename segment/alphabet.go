package segment

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// alphabet holds the characters that the transcripts use.
type alphabet struct {
	characters map[characterKey]*character
	forms      []*form
}

type characterKey struct {
	text     string
	mirrored bool // it stands in a right-to-left line
}

// character is what is known of how one character is written. Lengths are in x-heights.
type character struct {
	forms       []*form
	dots, bars  int  // the marks that it is likely to have; accents count as dots
	below       bool // it has an accent underneath
	punctuation bool
	varied      bool // like capitals, digits and signs, it is rare and takes many forms
	unknown     bool // the copybook lacks it

	// What the copybook leads one to expect, averaged over its forms.
	downstrokes    heights
	length, middle float64

	hmms               [folds][]hmm
	joinCost, liftCost float32 // of the pen staying down after it, or not
	examples           float64 // that the writer has given
	codes              []example
}

// lookalikes pairs letters that the copybook has only as a base and a stroke with that base.
const lookalikes = "ıiłlŁLøoØOđdĐD"

// character returns what is known of a character, starting from the copybook if it is new.
func (a *alphabet) character(written samples.Character, mirrored bool) *character {
	r := written.Char
	key := characterKey{written.String(), mirrored}
	if c := a.characters[key]; c != nil {
		return c
	}
	c := &character{punctuation: !unicode.IsLetter(r) && !unicode.IsDigit(r), varied: unicode.IsUpper(r) || !unicode.IsLetter(r)}
	parts := []rune(norm.NFD.String(key.text))
	drawn := copybook.Forms(parts[0])
	c.unknown = drawn == nil
	if _, after, found := strings.Cut(lookalikes, string(parts[0])); c.unknown && found {
		drawn = copybook.Forms([]rune(after)[0])
	}
	if mirrored {
		drawn = mirroredForms(drawn)
	}
	total := 0.0
	for _, d := range drawn {
		total += d.Weight
	}
	for _, d := range drawn {
		c.addDrawn(d, d.Weight/total)
	}
	c.addRunOnBar(drawn)
	switch {
	case drawn == nil:
		c.addFlat(unicode.IsUpper(r), 1)
	case c.unknown:
		c.addFlat(unicode.IsUpper(r), 0.3)
	case unicode.IsUpper(r):
		c.addFlat(true, oddCapital)
	}
	if len(parts) > 1 {
		c.dots = 0
	}
	for _, accent := range parts[1:] {
		const above, diaeresis, doubleAcute = 230, '\u0308', '\u030b'
		c.below = c.below || norm.NFD.PropertiesString(string(accent)).CCC() != above
		c.dots++
		if accent == diaeresis || accent == doubleAcute {
			c.dots++
		}
	}
	if a.characters == nil {
		a.characters = map[characterKey]*character{}
	}
	a.characters[key] = c
	a.forms = append(a.forms, c.forms...)
	return c
}
