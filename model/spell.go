package model

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/ductus/ductus/samples"
)

// LetterFor returns the hand's way of writing a character of any number of code points, or nil if it has none.
func (h *Hand) LetterFor(c samples.Character) *Letter {
	if c.Combining == "" {
		return h.Letter(c.Char)
	}
	if own := h.learned[c.String()]; own != nil {
		return h.variantOf(own, asLearned, func() *Letter { return cmp.Or(h.usable(own), own) })
	}
	if h.blend == nil {
		return h.composeCluster(c)
	}
	return cmp.Or(h.blend.a.LetterFor(c), h.blend.b.LetterFor(c))
}

// Spelled is a character of a text with the letter that writes it. One character may take several, as ﬁ does.
type Spelled struct {
	samples.Character
	Letter *Letter // nil for white space, and for what cannot be written
	Script string  // the kind of writing that it is part of, if no hand can write that
}

// The controls with which plain text raises and lowers characters, from ISO 6429. Each undoes the other, and a space ends both.
const (
	partialLineDown = '\u008b'
	partialLineUp   = '\u008c'
)

// Spell appends to dst the letters in which the hand writes text.
func (h *Hand) Spell(dst []Spelled, text string) []Spelled {
	var store [64]samples.Character
	chars := samples.AppendCharacters(store[:0], text)
	start, at := len(dst), onTheLine
	for i, c := range chars {
		switch script := samples.UnsupportedScript(chars, i); {
		case c.Char == partialLineUp:
			at = min(at+1, raised)
		case c.Char == partialLineDown:
			at = max(at-1, lowered)
		case unicode.IsSpace(c.Char):
			at = onTheLine
			dst = append(dst, Spelled{Character: c})
		case script != "":
			dst = append(dst, Spelled{Character: c, Script: script})
		default:
			dst = h.appendLetters(dst, c, at)
		}
	}
	h.printCapitals(dst[start:])
	return dst
}

// appendLetters adds a character's own letter, or else those of its plain form.
func (h *Hand) appendLetters(dst []Spelled, c samples.Character, at level) []Spelled {
	letter := h.LetterFor(c)
	// A raised 2 should be the hand's own 2, so the copybook's comes second.
	if letter == nil || letter.Borrowed && levelOf(c.Char) != onTheLine {
		if parts := h.plainLetters(c, at); parts != nil {
			return append(dst, parts...)
		}
	}
	return append(dst, Spelled{Character: c, Letter: h.atLevel(letter, at)})
}

// CanWrite reports whether the hand can draw a character. White space needs no drawing.
func (h *Hand) CanWrite(char rune) bool {
	return unicode.IsSpace(char) || h.Letter(char) != nil || h.Check(string(char)) == nil
}

// Borrowed returns, in order, the characters of text that a learned hand takes from the copybook.
// A hand that was not learned has no writer to fall short of, and reports none.
func (h *Hand) Borrowed(text string) []rune {
	if len(h.LearnedCharacters()) == 0 {
		return nil
	}
	var chars []rune
	for _, c := range h.Spell(nil, text) {
		if c.Letter != nil && c.Letter.Borrowed && !slices.Contains(chars, c.Char) {
			chars = append(chars, c.Char)
		}
	}
	slices.Sort(chars)
	return chars
}
