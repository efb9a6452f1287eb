// Package rows finds the lines of writing on a flat sheet, and gives each its own ink, straightened.
//
// Lines are the ridges in the density of strokes, so they may slope, bend and touch. Lengths are the sheet's pixels.
package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// Page is a sheet whose lines have been found.
type Page struct {
	*sheet.Sheet
	XHeight float64

	spacing float64
	marks   []picture.Component
	guides  []*guide // in reading order
}

// mostLines is more than any page holds. A picture with more shows a pattern, and not writing.
const mostLines = 200

// Find finds the lines that run across a sheet.
func Find(s *sheet.Sheet) *Page {
	p := &Page{Sheet: s, marks: withoutPrint(s.Ink.Components(), s.Pen)}
	crossings, size := crossingsOf(p.marks), samples.Point{X: float64(s.Ink.Width), Y: float64(s.Ink.Height)}
	p.spacing = max(spacingOf(crossings, size, markHeight(p.marks)), max(size.X, size.Y)/mostLines)
	cell := samples.Point{X: p.spacing / columnsToALine, Y: p.spacing / rowsToALine}
	for _, r := range reliefOf(histogramOf(crossings, size, cell)).ridges() {
		p.guides = append(p.guides, guideOf(r, cell))
	}
	p.guides = p.guides[:min(len(p.guides), mostLines)]
	columns := byKnot(crossings, cell.X, p.knots())
	gutter := gutterOf(columns, size)
	p.guides = parted(p.guides, gutter)
	for _, g := range p.guides {
		g.centre(columns, 0.35*p.spacing)
	}
	p.XHeight = xHeightOf(p.guides, columns, p.spacing)
	for _, g := range p.guides {
		g.centre(columns, 0.9*p.XHeight)
		g.centre(columns, 0.9*p.XHeight)
	}
	p.XHeight = xHeightOf(p.guides, columns, p.spacing)
	p.dropEchoes()
	left := slices.DeleteFunc(slices.Clone(p.guides), func(g *guide) bool { return slices.Index(g.written, true) >= gutter })
	right := slices.DeleteFunc(p.guides, func(g *guide) bool { return slices.Index(g.written, true) < gutter })
	p.guides = append(fromTheTop(left), fromTheTop(right)...)
	return p
}

func (p *Page) knots() int { return int(float64(p.Ink.Width)/(p.spacing/columnsToALine)) + 1 }

// dropEchoes drops the ridges that only another line's capitals, tails or accents make: those with few letters of their own.
func (p *Page) dropEchoes() {
	a := assignment{Page: p, guides: p.guides}
	own, shared := make([]float64, len(p.guides)), make([]float64, len(p.guides))
	for _, mark := range p.marks {
		crossed := a.crossed(mark)
		for _, line := range crossed {
			g, inBand := p.guides[line], 0.0
			for _, run := range mark.Runs {
				if math.Abs(float64(run.Y)-g.at(float64(run.From))) < p.XHeight/2 {
					inBand++
				}
			}
			if inBand > 0.4*float64(len(mark.Runs)) && float64(mark.Box.Dy()) > 0.5*p.XHeight {
				own[line] += inBand / p.XHeight
			} else {
				shared[line] += inBand / p.XHeight
			}
		}
	}
	var kept []*guide
	for i, g := range p.guides {
		// The unit is an upright stroke through the band, and a letter has about two.
		if own[i] > 2+0.15*shared[i] || own[i]+shared[i] > 30 && p.clearance(g, p.guides[:i]) > 0.7*p.spacing {
			kept = append(kept, g)
		}
	}
	p.guides = kept
}

// clearance returns the mean distance from a guide to the nearest of the others, where both have writing.
func (p *Page) clearance(g *guide, others []*guide) float64 {
	var sum, count float64
	for i, y := range g.ys {
		if !g.written[i] {
			continue
		}
		nearest := p.spacing
		for _, other := range others {
			if other.written[i] {
				nearest = min(nearest, math.Abs(other.ys[i]-y))
			}
		}
		sum, count = sum+nearest, count+1
	}
	return sum / max(count, 1)
}

// fromTheTop sorts one page's lines by where they pass the middle of its writing.
func fromTheTop(guides []*guide) []*guide {
	var sum, count int
	for _, g := range guides {
		for i, written := range g.written {
			if written {
				sum, count = sum+i, count+1
			}
		}
	}
	middle := sum / max(count, 1)
	slices.SortStableFunc(guides, func(g, h *guide) int { return cmp.Compare(g.ys[middle], h.ys[middle]) })
	return guides
}

// Lines returns the lines, in reading order.
func (p *Page) Lines() []*Line {
	return slices.DeleteFunc(p.lines(p.guides, len(p.guides)), func(l *Line) bool { return l == nil })
}

// lines shares the ink among the guides, and returns the lines of the first few. One without ink is nil.
func (p *Page) lines(guides []*guide, count int) []*Line {
	runs, lines := p.assign(guides), make([]*Line, count)
	parallel.For(count, func(i int) {
		if len(runs[i]) > 0 {
			lines[i] = p.straighten(guides[i], runs[i])
		}
	})
	return lines
}

// Empty reports whether no line was found.
func (p *Page) Empty() bool { return len(p.guides) == 0 }
