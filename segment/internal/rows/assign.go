package rows

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
)

// rarerBelow says that descenders are rarer than ascenders, dots and capitals.
const rarerBelow = 1.15

// strangeness returns how unlikely a line's own ink is at a pixel: 0 between its baseline and its x-line.
func (p *Page) strangeness(g *guide, x, y float64) float64 {
	const unwritten = 3
	below := (y - g.at(x)) / p.XHeight
	out := max(0, math.Abs(below)-0.5)
	if below > 0 {
		out *= rarerBelow
	}
	if !g.written[g.knot(x)] {
		out += unwritten
	}
	return out
}

// assignment is the ink of each line.
type assignment struct {
	*Page
	guides  []*guide
	runs    [][]picture.Run
	reaches [2]float64 // the strangeness of this hand's long ascenders, and of its long descenders
	owners  []uint16   // of each pixel of the sheet: its line, counted from 1
}

// assign gives each mark to a line, or parts it between those that it joins, or leaves it out as a stray.
func (p *Page) assign(guides []*guide) [][]picture.Run {
	a := assignment{Page: p, guides: guides, runs: make([][]picture.Run, len(guides)), owners: make([]uint16, len(p.Ink.Pix))}
	var loose, joining []picture.Component
	var tops, feet []float64
	for _, mark := range p.marks {
		switch crossed := a.crossed(mark); {
		case len(crossed) == 0 || float64(max(mark.Box.Dx(), mark.Box.Dy())) < 0.5*p.XHeight:
			loose = append(loose, mark)
		case len(crossed) == 1:
			a.give(crossed[0], mark.Runs)
			middle := guides[crossed[0]].at(float64(mark.Box.Min.X+mark.Box.Max.X) / 2)
			tops = append(tops, (middle-float64(mark.Box.Min.Y))/p.XHeight-0.5)
			feet = append(feet, (float64(mark.Box.Max.Y)-middle)/p.XHeight-0.5)
		default:
			joining = append(joining, mark)
		}
	}
	a.reaches = [2]float64{number.Quantile(append(tops, 1), 0.93), rarerBelow * number.Quantile(append(feet, 1), 0.95)}
	for _, mark := range joining {
		crossed := a.crossed(mark)
		for i, runs := range a.part(mark, crossed) {
			a.give(crossed[i], runs)
		}
	}
	// The larger go first, so that a dot can follow a piece of a letter that is itself loose.
	slices.SortStableFunc(loose, func(m, n picture.Component) int { return n.Area - m.Area })
	for _, mark := range loose {
		if line, ok := a.nearest(mark); ok {
			a.give(line, mark.Runs)
		}
	}
	return a.runs
}

// give leaves out what lies too far from the line to be any letter's.
func (a *assignment) give(line int, runs []picture.Run) {
	farthest := max(3.2*a.XHeight, 0.9*a.spacing)
	for _, run := range runs {
		if math.Abs(float64(run.Y)-a.guides[line].at(float64(run.From))) > farthest {
			continue
		}
		a.runs[line] = append(a.runs[line], run)
		for x := run.From; x < run.To; x++ {
			a.owners[run.Y*a.Ink.Width+x] = uint16(line + 1)
		}
	}
}

// near returns the lines that pass within a reach of a box.
func (a *assignment) near(box image.Rectangle, reach float64) (lines []int) {
	for i, g := range a.guides {
		ys := g.ys[g.knot(float64(box.Min.X)) : g.knot(float64(box.Max.X))+1]
		if slices.Max(ys) > float64(box.Min.Y)-reach && slices.Min(ys) < float64(box.Max.Y)+reach {
			lines = append(lines, i)
		}
	}
	return lines
}

// crossed returns the lines whose small letters' band a mark enters.
func (a *assignment) crossed(mark picture.Component) []int {
	return slices.DeleteFunc(a.near(mark.Box, a.XHeight), func(line int) bool {
		g := a.guides[line]
		return !slices.ContainsFunc(mark.Runs, func(run picture.Run) bool {
			x := float64(run.From)
			return g.written[g.knot(x)] && math.Abs(float64(run.Y)-g.at(x)) < 0.35*a.XHeight
		})
	})
}

// nearest returns the line that a dot, an accent, a stop or a broken piece of a letter most likely belongs to.
func (a *assignment) nearest(mark picture.Component) (line int, found bool) {
	const reach, dearest = 2.0, 3.6 // x-heights
	x, y := float64(mark.Box.Min.X+mark.Box.Max.X-1)/2, float64(mark.Box.Min.Y+mark.Box.Max.Y-1)/2
	gaps := map[uint16]int{} // the square of the distance to each line's ink
	around := mark.Box.Inset(-int(reach * a.XHeight)).Intersect(a.Depth.Rect)
	for row := around.Min.Y; row < around.Max.Y; row += 2 {
		dy := max(mark.Box.Min.Y-row, row-mark.Box.Max.Y, 0)
		for i, owner := range a.owners[row*a.Ink.Width:][around.Min.X:around.Max.X] {
			if owner == 0 {
				continue
			}
			dx := max(mark.Box.Min.X-around.Min.X-i, around.Min.X+i-mark.Box.Max.X, 0)
			if gap, seen := gaps[owner]; !seen || dx*dx+dy*dy < gap {
				gaps[owner] = dx*dx + dy*dy
			}
		}
	}
	least := dearest
	for _, i := range a.near(mark.Box, 3*a.XHeight) {
		gap, seen := gaps[uint16(i+1)]
		if !seen {
			continue
		}
		cost := a.strangeness(a.guides[i], x, y)
		if y < a.guides[i].at(x) { // far more marks float above a line than hang below it
			cost *= 0.7
		}
		if cost += 1.2 * min(math.Sqrt(float64(gap))/a.XHeight, 1.2); cost < least {
			line, found, least = i, true, cost
		}
	}
	return line, found
}
