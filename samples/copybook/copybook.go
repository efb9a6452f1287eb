// Package copybook holds the project's own stroke alphabets: for each
// character, the ways in which people write it, in their stroke order.
//
// Lengths are in x-heights, with y down, the baseline at y = 0 and the x-line
// at y = -1. Every form is upright and its body's left edge is at x = 0.
package copybook

import (
	"maps"
	"slices"
	"unicode"

	"github.com/ductus/ductus/samples"
)

// The heights to which forms are drawn, as distances from the baseline.
const (
	Ascender  = 2.0
	CapHeight = 1.85
	Descender = 1.0
)

// step is the usual distance between a path's points.
const step = 0.08

// Script is a set of the kinds of writing that a form belongs to.
type Script uint8

// The kinds of writing.
const (
	Cursive Script = 1 << iota
	Print
)

// Form is one way of writing a character.
type Form struct {
	Char         rune
	Name         string // unique for Char; forms of one family, such as "looped", share a name
	Script       Script
	Weight       float64 // how common it is, from 1 (rare) to 10
	Hasty        bool    // a good-looking hand avoids it
	SmallCapital bool    // it is a capital's form, drawn to the x-line
	Twin         rune    // the character that this very form also writes, as Latin u does Cyrillic и; or 0

	Body  []samples.Path // the letter proper, as written after a pen lift
	Marks []samples.Path // dots and bars, which may wait until the word is done
	Lead  samples.Path   // ends where Body starts; nil if nothing joins from the left
	Tail  samples.Path   // starts where Body ends; nil if it never joins to the right
}

// Bounds returns the box around the form's body.
func (f Form) Bounds() samples.Box {
	box := samples.EmptyBox()
	for _, stroke := range f.Body {
		box = box.Union(stroke.Bounds())
	}
	return box
}

// Forms returns the everyday ways of writing r, or nil if it has none. The first
// form with a given Script bit is that script's default. The forms are shared
// between callers, who must not change them.
func Forms(r rune) []Form { return bookOf(r).forms(r) }

// Calligraphic returns the swash and formal ways of writing r, each named for its
// school, such as "copperplate". Forms leaves them out, so recognition never tries them.
func Calligraphic(r rune) []Form { return calligraphy.forms(r) }

// Running returns the worn-down ways in which practised writers write r, or nil if it has none.
// Forms leaves them out, so recognition never tries them: alone, many would fit a piece of another letter.
func Running(r rune) []Form { return running.forms(r) }

// SmallCapitals returns the printed forms of a small letter's capital, drawn to the x-line.
func SmallCapitals(r rune) []Form {
	if capital := unicode.ToUpper(r); capital != r {
		return bookOf(capital).smallCapitals(capital)
	}
	return nil
}

// Chars returns, in order, the characters that have forms.
func Chars() []rune {
	var chars []rune
	for _, b := range []*book{latin, cyrillic, greek, symbols} {
		chars = slices.AppendSeq(chars, maps.Keys(b.index().chars))
	}
	slices.Sort(chars)
	return chars
}
