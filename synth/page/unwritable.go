package page

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/model"
)

// maxUnwritable bounds the list for a text in the wrong script altogether.
const maxUnwritable = 10_000

// UnwritableError lists the characters of a text that the hand cannot draw, in order.
// It wraps the *model.UnwritableError of the first.
type UnwritableError struct {
	Chars  []UnwritableChar
	first  error
	script string // the first among them that no hand can write
}

// UnwritableChar is one of them. Its places are counted in code points.
type UnwritableChar struct {
	Text           string
	Offset, Length int
	Line, Column   int // from 1
}

func (e *UnwritableError) Unwrap() error { return e.first }

func (e *UnwritableError) Error() string {
	const mostChars, mostPlaces = 30, 3
	if len(e.Chars) == 1 || e.Chars[0].Text == string(utf8.RuneError) {
		return e.first.Error()
	}
	var order []string
	places := map[string][]string{}
	for _, c := range e.Chars {
		if places[c.Text] == nil {
			order = append(order, c.Text)
		}
		places[c.Text] = append(places[c.Text], fmt.Sprintf("line %d, column %d", c.Line, c.Column))
	}
	var message strings.Builder
	if e.script != "" {
		fmt.Fprintf(&message, "cannot write %s yet, where letters change shape with their neighbours; remove these characters:", e.script)
	} else {
		message.WriteString("cannot write these characters; remove them, or learn a hand from samples that contain them:")
	}
	for _, text := range order[:min(len(order), mostChars)] {
		at := places[text]
		fmt.Fprintf(&message, "\n  %q (%U) at %s", text, []rune(text)[0], strings.Join(at[:min(len(at), mostPlaces)], "; "))
		if len(at) > mostPlaces {
			fmt.Fprintf(&message, "; and %d more", len(at)-mostPlaces)
		}
	}
	if len(order) > mostChars {
		fmt.Fprintf(&message, "\n  and %d others", len(order)-mostChars)
	}
	return message.String()
}

// checkText returns an *UnwritableError if the hand cannot draw all of text.
func checkText(hand *model.Hand, text string) error {
	var found UnwritableError
	var spelling []model.Spelled
	offset, line, lineStart := 0, 1, 0
	for _, part := range chunks(text) {
		spelling = hand.Spell(spelling[:0], part)
		for _, c := range spelling {
			if c.Char == '\n' {
				line++
				lineStart = offset + c.End
			}
			if unicode.IsSpace(c.Char) || c.Letter != nil {
				continue
			}
			column := offset + c.Index - lineStart + 1
			if found.first == nil {
				found.first = &model.UnwritableError{Char: c.Char, Combining: c.Combining, Script: c.Script, Line: line, Column: column}
			}
			found.script = cmp.Or(found.script, c.Script)
			found.Chars = append(found.Chars, UnwritableChar{c.String(), offset + c.Index, c.End - c.Index, line, column})
			if len(found.Chars) == maxUnwritable {
				return &found
			}
		}
		offset += utf8.RuneCountInString(part)
	}
	if found.first == nil {
		return nil
	}
	return &found
}
