// Package render draws ink with real pens on real papers, and writes it as PNG, SVG, PDF, G-code and ink files.
package render

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/ductus/ductus/samples"
)

const (
	// defaultDPI is the resolution of a page that names none.
	defaultDPI = 300
	// MaxSide is the longest side of a page, in millimetres. It is PDF's own limit.
	MaxSide = 5080
	// maxPixels bounds a PNG page and a background picture; A4 at 600 dpi has 35 million.
	maxPixels = 80_000_000
	// maxLine bounds the length of a page's ink, in millimetres. A dense A4 page has about 40 m.
	maxLine = 5e6

	mmPerInch = 25.4
)

// Page is one sheet with its writing. All lengths are millimetres from the top left corner.
// The zero Pen is a blue ballpoint, and the zero Paper is plain white.
type Page struct {
	Width, Height float64
	Ink           samples.Ink // when Ink.Synthetic is set, every format says so in its metadata
	Pen           Pen
	Paper         Paper
	DPI           float64       // of PNG; 0 means 300
	Colours       []color.NRGBA // nil, or one for each stroke, in place of the pen's
	Pens          []Pen         // nil, or one for each stroke, in place of Pen
	Labels        []Label
}

// Pixels returns the size of the page as a PNG.
func (p *Page) Pixels() (width, height int) {
	scale := p.pixelsPerMM()
	return max(1, int(math.Round(p.Width*scale))), max(1, int(math.Round(p.Height*scale)))
}

func (p *Page) dpi() float64 {
	if p.DPI == 0 {
		return defaultDPI
	}
	return p.DPI
}

func (p *Page) pixelsPerMM() float64 { return p.dpi() / mmPerInch }

// colour returns the ink colour of stroke i.
func (p *Page) colour(i int) color.NRGBA {
	if p.Colours != nil {
		return p.Colours[i]
	}
	return p.pen(i).colour()
}

// pen returns the pen of stroke i.
func (p *Page) pen(i int) Pen {
	if p.Pens != nil {
		return p.Pens[i]
	}
	return p.Pen
}

// oneInk reports whether every stroke is in the page's pen and its colour.
func (p *Page) oneInk() bool { return p.Pens == nil && p.Colours == nil }

// Check reports the first setting of the page that cannot be drawn.
func (p *Page) Check() error {
	switch {
	case !(p.Width > 0 && p.Width <= MaxSide && p.Height > 0 && p.Height <= MaxSide):
		return fmt.Errorf("a page of %.4g by %.4g mm cannot be drawn; keep each side above 0 and within %d mm", p.Width, p.Height, MaxSide)
	case !(p.dpi() >= 10 && p.dpi() <= 4800):
		return fmt.Errorf("%g dpi is out of range; choose from 10 to 4800", p.DPI)
	case p.Colours != nil && len(p.Colours) != len(p.Ink.Strokes):
		return fmt.Errorf("the page has %d strokes but %d colours; give one colour a stroke", len(p.Ink.Strokes), len(p.Colours))
	case p.Pens != nil && len(p.Pens) != len(p.Ink.Strokes):
		return fmt.Errorf("the page has %d strokes but %d pens; give one pen a stroke", len(p.Ink.Strokes), len(p.Pens))
	case lengthOf(p.Ink) > maxLine:
		return fmt.Errorf("the page has more than %g km of line, which is the limit; draw less ink at a time", maxLine/1e6)
	}
	for _, pen := range p.Pens {
		if err := pen.check(); err != nil {
			return err
		}
	}
	return cmp.Or(p.Pen.check(), p.Paper.check())
}

func lengthOf(ink samples.Ink) (length float64) {
	for _, stroke := range ink.Strokes {
		length += stroke.Points.Length()
	}
	return length
}
