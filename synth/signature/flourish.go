package signature

import (
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/samples"
)

// sweep is a path that grows by cubic Bézier curves, each leaving in the direction that the last arrived in.
// Lengths are in x-heights.
type sweep struct {
	path    samples.Path
	heading samples.Point
}

// to curves on to (x, y), arriving along (dx, dy). It holds its old direction for about lead, and the new one for
// about that vector's length.
func (s *sweep) to(lead, x, y, dx, dy float64) {
	const steps = 48
	from := s.path[len(s.path)-1]
	goal := samples.Point{X: x, Y: y}
	arrival := samples.Point{X: dx, Y: dy}
	first := from.Add(s.heading.Scale(lead))
	second := goal.Sub(arrival)
	for i := 1; i <= steps; i++ {
		u := float64(i) / steps
		middle := first.Lerp(second, u)
		s.path = append(s.path, from.Lerp(first, u).Lerp(middle, u).Lerp(middle.Lerp(second.Lerp(goal, u), u), u))
	}
	s.heading = arrival.Unit()
}

// reverse makes a cusp, after which the pen heads a little below the way that it came.
func (s *sweep) reverse() { s.heading = s.heading.Scale(-1).Add(samples.Point{Y: 0.05}).Unit() }

// flourish ends an untimed signature with one of the usual paraphs, or with none.
func flourish(ink *samples.Ink, rng *rand.Rand) {
	r := func(low, high float64) float64 { return between(rng, low, high) }
	left, width := middleZone(*ink)
	right := left + width
	top := ink.Bounds().Min.Y
	last := lastLetterStroke(*ink)
	path := ink.Strokes[last].Points
	end := path[len(path)-1]
	s := sweep{slices.Clip(path), end.Sub(path[max(0, len(path)-4)]).Unit()}
	under := r(0.8, 1.7)
	turnBack := func() { // round the end of the name, and set off beneath it
		reach := r(0.8, 2.2)
		s.to(reach/2, end.X+reach, min(end.Y, 0)+r(-0.2, 0.2), 0, 0.45)
		s.to(0.6, end.X-width*0.2, under*0.7, -width*0.15, 0.15)
	}
	switch kind := rng.Float64(); {
	case kind < 0.2:
	case kind < 0.44: // a long tail
		reach := r(2, 5)
		s.to(r(0.4, 1), end.X+reach, end.Y-r(0, 1.3), reach/2, -r(0, 0.7))
	case kind < 0.57: // back under the name
		turnBack()
		s.to(width/4, left+width*r(-0.05, 0.3), under+r(0.2, 1), -width/5, r(0.1, 0.7))
	case kind < 0.69: // back, and forth again once or twice
		turnBack()
		turn := left + width*r(0, 0.35)
		s.to(width/5, turn, under+0.4, -width/6, 0.3)
		s.reverse()
		if rng.IntN(2) == 0 {
			s.to(width/5, right-width*r(0.1, 0.25), under+0.6, width/6, 0)
			s.reverse()
			s.to(width/8, turn+width*0.3, under+1.3, -width/8, 0.2)
			s.reverse()
		}
		s.to(width/4, right+width*r(-0.15, 0.15), s.path[len(s.path)-1].Y+r(-0.3, 0.3), width/4, r(-0.2, 0.3))
	case kind < 0.78: // a ring round the name
		s.to(1.2, right+r(0.8, 1.8), top*0.45, -0.1, -1)
		s.to(1.6, left+width*0.5, top*r(0.7, 0.95), -width*0.3, 0.2)
		s.to(width*0.3, left-r(1, 2), r(-0.6, 0.2), 0, 1.7)
		s.to(1.7, right-width*r(0, 0.3), under*0.8, width*0.45, -r(0.5, 1.2))
	default: // a line of its own beneath
		start := samples.Point{X: left + width*r(-0.05, 0.25), Y: under + r(0, 0.7)}
		line := sweep{samples.Path{start}, samples.Point{X: 1, Y: -r(0.05, 0.25)}.Unit()}
		line.to(width/3, right+width*r(-0.1, 0.12), under-r(0, 0.5), width/3, r(-0.2, 0.3))
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: line.path})
	}
	ink.Strokes[last].Points = s.path
	if rng.Float64() < 0.15 {
		dot := samples.Point{X: ink.Bounds().Max.X + r(0.3, 0.8), Y: r(-0.2, 0.6)}
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: samples.Path{dot, dot.Add(samples.Point{X: 0.1, Y: 0.08})}})
	}
}

// lastLetterStroke returns the stroke that ends furthest right, passing over dots and bars.
func lastLetterStroke(ink samples.Ink) int {
	merit := func(k int) float64 {
		path := ink.Strokes[k].Points
		return path[len(path)-1].X + min(path.Length(), 4)
	}
	best := 0
	for k := range ink.Strokes {
		if merit(k) > merit(best) {
			best = k
		}
	}
	return best
}
