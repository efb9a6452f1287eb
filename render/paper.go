package render

import (
	"fmt"
	"image/color"
	"math"

	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/samples"
)

// PaperKind is what is printed on a sheet.
type PaperKind int

// The kinds of paper.
const (
	Plain PaperKind = iota
	Ruled
	Squared
	Dotted
	Transparent
)

// PaperNames lists the kinds' names, in the order of their values.
func PaperNames() []string { return []string{"plain", "ruled", "squared", "dotted", "transparent"} }

func (k PaperKind) String() string { return PaperNames()[k] }

// ParsePaper returns the kind of paper that has the name.
func ParsePaper(name string) (PaperKind, error) {
	return choice.Parse[PaperKind]("paper", name, PaperNames())
}

// Paper is what lies under the ink. Lengths are millimetres.
type Paper struct {
	Kind    PaperKind
	Colour  color.NRGBA   // the zero value means white
	Spacing float64       // between lines of writing; 0 means 8. Squares and dots are half as far apart.
	Origin  samples.Point // a point of the grid; on ruled paper, Y is the first rule, and X, unless 0, the margin line
	Picture *Backdrop     // covers the sheet, under any ruling
}

// Lined reports whether the paper has a ruling for writing to sit on.
func (p Paper) Lined() bool { return p.Kind == Ruled || p.Kind == Squared || p.Kind == Dotted }

func (p Paper) colour() color.NRGBA {
	switch {
	case p.Kind == Transparent:
		return color.NRGBA{}
	case p.Colour.A == 0:
		return color.NRGBA{0xff, 0xff, 0xff, 0xff}
	}
	return p.Colour
}

func (p Paper) spacing() float64 {
	if p.Spacing == 0 {
		return 8
	}
	return p.Spacing
}

func (p Paper) check() error {
	if p.Kind < Plain || p.Kind > Transparent {
		return fmt.Errorf("there is no paper of kind %d", int(p.Kind))
	}
	if p.Lined() && !(p.spacing() >= 1 && p.spacing() <= MaxSide) {
		return fmt.Errorf("rules %.3g mm apart cannot be drawn; choose a line spacing of at least 1 mm", p.Spacing)
	}
	return nil
}

// ruling is a set of printed lines of one colour. With a pitch, each line is a row of round dots that far apart.
type ruling struct {
	colour       color.NRGBA
	width, pitch float64
	lines        [][2]samples.Point
}

// rulings returns what is printed on the page's paper.
func (p *Page) rulings() []ruling {
	origin := p.Paper.Origin
	spacing := p.Paper.spacing()
	first := func(at, step float64) float64 { return at - math.Floor(at/step)*step }
	rows := func(left, top, step float64) (lines [][2]samples.Point) {
		for y := top; y < p.Height; y += step {
			lines = append(lines, [2]samples.Point{{X: left, Y: y}, {X: p.Width, Y: y}})
		}
		return lines
	}
	column := func(x float64) [2]samples.Point { return [2]samples.Point{{X: x}, {X: x, Y: p.Height}} }
	switch cell := spacing / 2; p.Paper.Kind {
	case Ruled:
		top := max(origin.Y, first(origin.Y, spacing))
		rulings := []ruling{{color.NRGBA{0xa9, 0xc4, 0xe0, 0xff}, 0.17, 0, rows(0, top, spacing)}}
		if origin.X > 0 {
			rulings = append(rulings, ruling{color.NRGBA{0xe8, 0x9c, 0xa0, 0xff}, 0.2, 0, [][2]samples.Point{column(origin.X)}})
		}
		return rulings
	case Squared:
		lines := rows(0, first(origin.Y, cell), cell)
		for x := first(origin.X, cell); x < p.Width; x += cell {
			lines = append(lines, column(x))
		}
		return []ruling{{color.NRGBA{0xbf, 0xd0, 0xe0, 0xff}, 0.13, 0, lines}}
	case Dotted:
		return []ruling{{color.NRGBA{0xa8, 0xac, 0xb4, 0xff}, 0.42, cell, rows(first(origin.X, cell), first(origin.Y, cell), cell)}}
	}
	return nil
}
