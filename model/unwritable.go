package model

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// UnwritableError names a character that neither the hand nor the copybook can draw.
type UnwritableError struct {
	Char         rune
	Combining    string // the rest of a character of several code points
	Script       string // the kind of writing that it is part of, if no hand can write that, as in "Arabic script"
	Line, Column int    // from 1, in code points
}

func (e *UnwritableError) Error() string { return refusal{*e}.Error() }

func (e *UnwritableError) describe() string {
	what := fmt.Sprintf("%q (%U)", e.Char, e.Char)
	switch {
	case e.Script != "":
		what = e.Script
	case e.Combining != "":
		what = fmt.Sprintf("%q", string(e.Char)+e.Combining)
	}
	return fmt.Sprintf("%s at line %d, column %d", what, e.Line, e.Column)
}

// sameCause reports whether mending one would mend the other.
func (e *UnwritableError) sameCause(other UnwritableError) bool {
	return e.Script == other.Script && (e.Script != "" || e.Char == other.Char && e.Combining == other.Combining)
}

// mostUnwritable bounds a list of them, which a text in a script that the hand lacks would make endless.
const mostUnwritable = 40

// refusal is every cause for which a text cannot be written.
type refusal []UnwritableError

func (r refusal) Unwrap() error { return &r[0] }

func (r refusal) Error() string {
	places := make([]string, len(r))
	remedy := "; remove it, or learn a hand from samples that contain it"
	if len(r) > 1 {
		remedy = "; remove them, or learn a hand from samples that contain them"
	}
	for i, cause := range r {
		places[i] = cause.describe()
		if cause.Char == utf8.RuneError {
			return "cannot write " + places[i] + ": the text is not UTF-8; save it as UTF-8"
		}
		if cause.Script != "" {
			remedy = "; letters that change shape with their neighbours are not supported yet, so remove that text"
		}
	}
	if len(r) == mostUnwritable {
		places = append(places, "and perhaps more")
	}
	return "cannot write " + strings.Join(places, "; ") + remedy
}

// Check returns an error that lists each character of text that the hand cannot draw, at its first place, or nil.
// It wraps an *UnwritableError for the first.
func (h *Hand) Check(text string) error {
	var causes refusal
	line, lineStart := 1, 0
	for _, c := range h.Spell(nil, text) {
		if c.Char == '\n' {
			line, lineStart = line+1, c.End
		}
		if c.Letter != nil || unicode.IsSpace(c.Char) {
			continue
		}
		cause := UnwritableError{Char: c.Char, Combining: c.Combining, Script: c.Script, Line: line, Column: c.Index - lineStart + 1}
		if len(causes) < mostUnwritable && !slices.ContainsFunc(causes, cause.sameCause) {
			causes = append(causes, cause)
		}
	}
	if causes == nil {
		return nil
	}
	return causes
}
