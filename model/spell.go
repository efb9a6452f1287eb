package model

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

// LetterFor returns the hand's way of writing a character of any number of code points, or nil if it has none.
func (h *Hand) LetterFor(c samples.Character) *Letter {
	if c.Combining == "" {
		return h.Letter(c.Char)
	}
	if h.blend == nil {
		if letter := h.learned[c.String()]; letter != nil {
			return letter
		}
		return h.composeCluster(c)
	}
	if letter := h.blend.a.LetterFor(c); letter != nil {
		return letter
	}
	return h.blend.b.LetterFor(c)
}

// Spell appends to dst the characters in which the hand writes text.
func (h *Hand) Spell(dst []samples.Character, text string) []samples.Character {
	start := len(dst)
	dst = samples.AppendCharacters(dst, text)
	for i := len(dst) - 1; i >= start; i-- {
		if c := dst[i]; c.Combining != "" && h.LetterFor(c) == nil {
			dst = slices.Replace(dst, i, i+1, h.inParts(c)...)
		}
	}
	return dst
}

// inParts returns a character as its code points if the hand has each. Version-1 hands keep spacing marks apart.
func (h *Hand) inParts(c samples.Character) []samples.Character {
	var parts []samples.Character
	for _, char := range c.String() {
		if h.Letter(char) == nil {
			return []samples.Character{c}
		}
		parts = append(parts, samples.Character{Char: char, Index: c.Index, End: c.End})
	}
	return parts
}

// CanWrite reports whether the hand can draw a character. White space needs no drawing.
func (h *Hand) CanWrite(char rune) bool { return h.Letter(char) != nil || h.Check(string(char)) == nil }

// Borrowed returns, in order, the characters of text that a learned hand takes from the copybook.
// A hand that was not learned has no writer to fall short of, and reports none.
func (h *Hand) Borrowed(text string) []rune {
	if len(h.LearnedCharacters()) == 0 {
		return nil
	}
	var chars []rune
	for _, c := range h.Spell(nil, text) {
		if letter := h.LetterFor(c); letter != nil && letter.Borrowed && !slices.Contains(chars, c.Char) {
			chars = append(chars, c.Char)
		}
	}
	slices.Sort(chars)
	return chars
}

// UnwritableError names a character that neither the hand nor the copybook can draw.
type UnwritableError struct {
	Char         rune
	Combining    string // the rest of a character of several code points
	Line, Column int    // from 1, in code points
}

func (e *UnwritableError) Error() string {
	where := fmt.Sprintf("%q (%U) at line %d, column %d", e.Char, e.Char, e.Line, e.Column)
	if e.Combining != "" {
		where = fmt.Sprintf("%q at line %d, column %d", string(e.Char)+e.Combining, e.Line, e.Column)
	}
	if e.Char == utf8.RuneError {
		return "cannot write " + where + ": the text is not UTF-8; save it as UTF-8"
	}
	return "cannot write " + where + "; remove it, or learn a hand from samples that contain it"
}

// Check returns an UnwritableError for the first character of text that the hand cannot draw.
func (h *Hand) Check(text string) error {
	line, lineStart := 1, 0
	for _, c := range h.Spell(nil, text) {
		if c.Char == '\n' {
			line = line + 1
			lineStart = c.End
		} else if !unicode.IsSpace(c.Char) && h.LetterFor(c) == nil {
			return &UnwritableError{Char: c.Char, Combining: c.Combining, Line: line, Column: c.Index - lineStart + 1}
		}
	}
	return nil
}
