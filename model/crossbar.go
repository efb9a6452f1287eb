package model

import (
	"math"
	"slices"
	"sort"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// Only its bar tells a t from an l. The bar may be a mark, a stroke of the body, or the ligature to the next letter,
// so it is found by where it lies. TestEveryTKeepsItsBar holds each way of losing it.

// barReach returns how far right of its stem a bar must reach to be seen, in x-heights.
func (h *Hand) barReach() float64 {
	return 0.3*math.Sqrt(max(1, h.Natural.Width)) + max(h.Pen.Width, 0.13)
}

// isBar tells a bar from a dot or an accent.
func isBar(mark samples.Path) bool {
	const shortest = 0.25
	box := mark.Bounds()
	return box.Width() > max(shortest, box.Height())
}

// bar is a level stretch of an example's points that sets out from its stem or passes through it.
type bar struct {
	from, to int
	stem     samples.Point // where they meet
}

// downstroke returns the range of Points over which the pen falls furthest without turning back: the stem of an i or a t.
func (e *Example) downstroke() (from, to int) {
	from, to = 0, 1
	for stroke := range e.Ends {
		start, end := e.Stroke(stroke)
		for k := start + 1; k < end; k++ {
			if e.Points[k].Y <= e.Points[k-1].Y {
				start = k
			} else if e.Points[k].Y-e.Points[start].Y > e.Points[to-1].Y-e.Points[from].Y {
				from, to = start, k+1
			}
		}
	}
	return from, to
}

func (e *Example) stem() samples.Path {
	from, to := e.downstroke()
	return e.Points[from:to]
}

// atHeight returns the first point of a stem that is as low as y, or else its foot.
func atHeight(stem samples.Path, y float64) samples.Point {
	return stem[sort.Search(len(stem)-1, func(k int) bool { return stem[k].Y >= y })]
}

// barInBody returns the last stretch of the body that passes the stem as a bar does, however short it is.
// A lead-in passes the stem too, so a bar that comes first has to be level and long.
func (e *Example) barInBody() (found bar, ok bool) {
	const near, aboveFoot, shortest = 0.12, 0.2, 0.2          // x-heights
	const steepest, steepestFirst, leastFirst = 1.6, 0.5, 0.4 // slopes; x-heights beyond the stem
	top, foot := e.downstroke()
	stem := e.Points[top:foot]
	for stroke := range e.Ends {
		start, end := e.Stroke(stroke)
		for k := start; k+1 < end; k++ {
			at, step := e.Points[k], e.Points[k+1].Sub(e.Points[k])
			x := atHeight(stem, at.Y).X
			if k >= top && k < foot || math.Abs(at.X-x) > near || at.Y > e.Points[foot-1].Y-aboveFoot || math.Abs(step.Y) >= steepest*math.Abs(step.X) {
				continue
			}
			onward := func(k int) bool { return (e.Points[k+1].X-e.Points[k].X)*math.Copysign(1, step.X) > Step/3 }
			from, to := k, k+1
			for from > start && onward(from-1) {
				from--
			}
			for to+1 < end && onward(to) {
				to++
			}
			box := e.Points[from : to+1].Bounds()
			first := k < top && (box.Height() > steepestFirst*box.Width() || box.Max.X < x+leastFirst)
			if !first && box.Width() > shortest && (step.X > 0 || box.Max.X > x+shortest) {
				found, ok = bar{from, to + 1, samples.Point{X: x, Y: at.Y}}, true
			}
		}
	}
	return found, ok
}

// keepBar sees that a t's bar meets its stem and shows for reach beyond it, however its ends are trimmed.
func (e *Example) keepBar(reach float64) {
	const astray = 0.3 // x-heights from the stem
	own, ok := e.barInBody()
	if len(e.Marks) == 1 && isBar(e.Marks[0].Path) && (!ok || e.Marks[0].Path.Bounds().Min.X < own.stem.X+astray) {
		e.fitLooseBar(reach)
		return
	}
	if !ok {
		return
	}
	if !e.chosen { // any other mark was a neighbour's, or the bar's end after a skip of the pen
		e.Marks = nil
	}
	shown := slices.IndexFunc(e.Points[own.from:own.to], func(p samples.Point) bool { return p.X > own.stem.X+reach })
	e.Tail.Bar = own.to == len(e.Points) && e.Points[own.to-1].X > own.stem.X
	if shown < 0 && (e.Tail.Lifts || !e.Tail.Bar) { // no ligature will carry it on
		along := e.Points[own.to-1].Sub(e.Points[own.from])
		e.addMark(samples.Path{own.stem, own.stem.Add(along.Scale(reach / along.X))}.Resampled(Step))
	}
	spare := len(e.Points) - own.to
	if shown >= 0 {
		spare = len(e.Points) - 1 - own.from - shown
	}
	for _, count := range [...]*int{&e.Tail.Spare, &e.Tail.Bare, &e.Tail.Sweep, &e.Tail.Overlong} {
		*count = min(*count, spare)
	}
	e.describeEnds()
}

// fitLooseBar stretches and moves a bar that is a mark, as little as puts it on its stem and reach beyond.
func (e *Example) fitLooseBar(reach float64) {
	const behind = 0.12 // x-heights left of the stem, for a bar that has to be stretched
	path := slices.Clone(e.Marks[0].Path)
	box, top := path.Bounds(), e.stem()[0].Y
	stem := atHeight(e.stem(), box.Centre().Y).X
	width := max(box.Width(), behind+reach)
	left := number.Clamp(box.Min.X, stem+reach-width, stem)
	stretch := width / box.Width()
	path.Transform(samples.Affine{XX: stretch, X0: left - stretch*box.Min.X, YY: 1, Y0: max(0, top-box.Max.Y)})
	e.Marks = nil
	e.addMark(path)
}
