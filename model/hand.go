// Package model learns a person's letters from segmented ink, and holds every kind of hand in one type.
package model

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Hand is a way of writing: learned, bundled, virtual or blended. It is safe for concurrent use.
type Hand struct {
	Name string
	// Style is how the hand writes. It differs from Natural under controls.
	Style Style
	// Natural is the style in which the letters are stored, though they are stored upright.
	Natural Style
	Rhythm  Rhythm
	// XHeight is the size of a learned hand's samples, in their own unit.
	XHeight float64

	habits  Habits           // how it writes what it takes from the copybook
	learned map[rune]*Letter // what the writer wrote
	pairs   map[pair]pairCount
	blend   *blend
	derived *letterCache
}

// Rhythm holds the standard deviations of what changes from word to word, and the tightest spacing.
type Rhythm struct {
	Size      float64 `json:"size"`       // of log size
	Skew      float64 `json:"skew"`       // radians
	Tilt      float64 `json:"tilt"`       // the mean skew, clockwise
	LetterGap float64 `json:"letter_gap"` // x-heights
	WordGap   float64 `json:"word_gap"`   // of log gap
	// Clearance is the least horizontal room between unjoined letters, in x-heights; below zero they may cross.
	Clearance float64 `json:"clearance"`
}

// Letter is everything that a hand knows about one character.
type Letter struct {
	Char     rune
	Examples []*Example
	// Borrowed is set when the letter's body comes from the copybook.
	Borrowed bool
	// Left and Right are the letter's effects on the pairs that it ends and begins.
	Left, Right Side
}

// Side is a letter's effect on one of its two neighbours.
type Side struct {
	Join float64 `json:"join"` // added to the log odds of a join
	Gap  float64 `json:"gap"`  // added to the gap at a lift, in x-heights
}

// letterCache keeps the letters that are derived on first use.
type letterCache struct {
	ascii [utf8.RuneSelf]atomic.Pointer[Letter]
	other sync.Map
}

// Letter returns the hand's way of writing a character, or nil if it has none.
func (h *Hand) Letter(char rune) *Letter {
	if char >= 0 && char < utf8.RuneSelf {
		slot := &h.derived.ascii[char]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, h.derive(char))
		}
		return slot.Load()
	}
	if letter, ok := h.derived.other.Load(char); ok {
		return letter.(*Letter)
	}
	letter := h.derive(char)
	if letter != nil {
		h.derived.other.Store(char, letter)
	}
	return letter
}

func (h *Hand) derive(char rune) *Letter {
	if letter := h.learned[char]; letter != nil {
		return letter
	}
	if h.blend != nil {
		return h.blend.letter(char)
	}
	if letter := h.borrow(char); letter != nil {
		return letter
	}
	return h.compose(char)
}

// CanWrite reports whether the hand can draw a character. White space needs no drawing.
func (h *Hand) CanWrite(char rune) bool {
	return unicode.IsSpace(char) || invisible(char) || h.Letter(char) != nil
}

// Learned returns the characters that the writer wrote, in order.
func (h *Hand) Learned() []rune {
	chars := slices.Collect(maps.Keys(h.learned))
	if h.blend != nil {
		chars = append(h.blend.a.Learned(), h.blend.b.Learned()...)
	}
	slices.Sort(chars)
	return slices.Compact(chars)
}

// Borrowed returns, in order, the characters of text that a learned hand takes from the copybook.
// A hand that was not learned has no writer to fall short of, and reports none.
func (h *Hand) Borrowed(text string) []rune {
	if len(h.Learned()) == 0 {
		return nil
	}
	var chars []rune
	for _, c := range Spell(nil, text) {
		if letter := h.Letter(c.Char); letter != nil && letter.Borrowed && !slices.Contains(chars, c.Char) {
			chars = append(chars, c.Char)
		}
	}
	slices.Sort(chars)
	return chars
}

// UnwritableError names a character that neither the hand nor the copybook can draw.
type UnwritableError struct {
	Char         rune
	Line, Column int // from 1, in code points
}

func (e *UnwritableError) Error() string {
	where := fmt.Sprintf("%q (%U) at line %d, column %d", e.Char, e.Char, e.Line, e.Column)
	if e.Char == utf8.RuneError {
		return "cannot write " + where + ": the text is not UTF-8; save it as UTF-8"
	}
	return "cannot write " + where + "; remove it, or learn a hand from samples that contain it"
}

// Check returns an UnwritableError for the first character of text that the hand cannot draw.
func (h *Hand) Check(text string) error {
	line, lineStart := 1, 0
	for _, c := range Spell(nil, text) {
		if c.Char == '\n' {
			line, lineStart = line+1, c.Index+1
		} else if !h.CanWrite(c.Char) {
			return &UnwritableError{c.Char, line, c.Index - lineStart + 1}
		}
	}
	return nil
}

// Character is one thing to write, and the index of its first code point in the text.
type Character struct {
	Char  rune
	Index int
}

// Spell appends the characters of text to dst, with accents composed and invisible marks left out.
func Spell(dst []Character, text string) []Character {
	start, index := len(dst), -1
	for _, char := range text {
		index++
		if char >= utf8.RuneSelf {
			if invisible(char) {
				continue
			}
			if last := len(dst) - 1; last >= start && unicode.Is(unicode.Mn, char) {
				if composed := []rune(norm.NFC.String(string([]rune{dst[last].Char, char}))); len(composed) == 1 {
					dst[last].Char = composed[0]
					continue
				}
			}
		}
		dst = append(dst, Character{char, index})
	}
	return dst
}

// invisible reports the soft hyphens, joiners and direction marks that pasted text carries.
func invisible(char rune) bool {
	return char >= utf8.RuneSelf && unicode.In(char, unicode.Cf, unicode.Variation_Selector)
}
