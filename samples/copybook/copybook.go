// Package copybook holds the project's own stroke alphabets: for each
// character, the ways in which people write it, in their stroke order.
//
// Lengths are in x-heights, with y down, the baseline at y = 0 and the x-line
// at y = -1. Every form is upright and its body's left edge is at x = 0.
package copybook

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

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
	Char   rune
	Name   string // unique for Char; forms of one family, such as "looped", share a name
	Script Script
	Weight float64 // how common it is, from 1 (rare) to 10
	Hasty  bool    // a good-looking hand avoids it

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

// Forms returns the ways of writing r, or nil if it has none. The first form
// with a given Script bit is that script's default. The forms are shared
// between callers, who must not change them.
func Forms(r rune) []Form {
	if forms, ok := index()[r]; ok {
		return forms()
	}
	return nil
}

// Chars returns, in order, the characters that have forms.
func Chars() []rune {
	return slices.Sorted(maps.Keys(index()))
}

//go:embed forms/*.txt
var files embed.FS

// drawings maps the first word of each line of the data, which is a character
// or a piece's name, to the rest of the lines that start with it.
var drawings = sync.OnceValue(func() map[string][]string {
	lines := map[string][]string{}
	for _, name := range must(fs.Glob(files, "forms/*.txt")) {
		for line := range strings.Lines(string(must(files.ReadFile(name)))) {
			if key, rest, ok := strings.Cut(line, " "); ok && key != "//" {
				lines[key] = append(lines[key], rest)
			}
		}
	}
	return lines
})

// index parses a character's lines when they are first wanted.
var index = sync.OnceValue(func() map[rune]func() []Form {
	chars := map[rune]func() []Form{}
	for key, lines := range drawings() {
		if runes := []rune(key); len(runes) == 1 {
			chars[runes[0]] = sync.OnceValue(func() []Form {
				forms := make([]Form, len(lines))
				for i, line := range lines {
					forms[i] = must(parseForm(runes[0], line))
				}
				return forms
			})
		}
	}
	return chars
})

// must unwraps a result made from the embedded data, all of which the tests read.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("copybook: %v", err))
	}
	return value
}
