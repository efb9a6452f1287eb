// Package page lays text out in a hand on sheets of real sizes, and writes them as files.
package page

import (
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Size is a sheet's width and height in millimetres.
type Size struct{ Width, Height float64 }

// A4 is the size of a PDF that names none.
var A4 = Size{210, 297}

// Margins are the blank borders of a sheet, in millimetres.
type Margins struct{ Top, Right, Bottom, Left float64 }

// Align is where a line stands between the side margins.
type Align int

// The alignments.
const (
	Left Align = iota
	Centre
	Right
	Justify
)

// Anchor is where the lines stand between the top and bottom margins.
type Anchor int

// The anchors.
const (
	Top Anchor = iota
	Middle
	Bottom
)

// Options say how text is laid out and drawn. Lengths are millimetres. The zero value is usable.
type Options struct {
	// Size is the sheet's. Without one, a PDF is A4, a sheet with a picture takes the picture's shape,
	// and anything else is cropped to the writing, unless that is more than an A4 page.
	Size      Size
	Crop      bool        // without a Size, crop a PDF too
	Envelope  bool        // the sheet is one: unless the options below place it, the text goes where the post expects an address
	Landscape bool        // turn the sheet so that its longer side is level
	Margins   *Margins    // nil suits them to the sheet
	Box       samples.Box // unless zero, the part of the sheet to write in, in place of Margins
	Fit       bool        // choose the largest writing, up to XHeight if that is set, that fits on one sheet

	XHeight     float64 // 0 suits it to the hand and the ruling
	LineSpacing float64 // from baseline to baseline; 0 suits it to the hand
	Indent      float64 // of each paragraph's first line
	Tab         float64 // between tab stops; 0 means five x-heights
	Align       Align
	Anchor      Anchor
	Steadiness  float64 // 0 lets baseline, size and slant drift naturally, 1 holds them still, and -1 doubles the drift

	// Markup makes _underline_, __double underline__, ~~crossing out~~ and ((ring)) a pen's marks, and lines that start
	// with "# ", "- ", "* " or "1. " headings and list items. Pages then hold and index the text without its markup.
	Markup bool

	// EachLine makes each line of the text a page. Without a Size, or as JSON Lines, it is not wrapped.
	EachLine bool

	Pen     render.Pen   // a Width of 0 suits it to the size of the writing; a zero Kind, unless Set by name, means the hand's own
	Paper   render.Paper // the layout sets its Spacing and Origin
	DPI     float64
	Plotter render.Plotter

	// SizeLimits bounds the sizes that fitting chooses, under the names that Document.Measure gives them.
	SizeLimits map[string]float64

	Seed  uint64
	Keys  []WordKey      // by Word.Index; nil counts equal words. Edited keeps them.
	Takes map[int]uint64 // by Word.Index: another number writes that word afresh, in the same room

	penChosen bool     // the zero Pen.Kind was asked for by name
	field     fieldBox // what a layout says of Box
}

// fieldBox describes a Box that is a field of a layout.
type fieldBox struct {
	tight bool // only the ink must fit, with no room kept for letters that the text lacks
	rules int  // printed lines that divide its height; the last is its bottom edge
}

// ruled reports whether printed lines hold the baselines.
func (o Options) ruled() bool { return o.Paper.Lined() || o.field.rules > 0 }
