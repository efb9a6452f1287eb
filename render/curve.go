package render

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// cubic is a Bézier curve.
type cubic [4]samples.Point

func (c *cubic) at(u float64) samples.Point {
	v := 1 - u
	return c[0].Scale(v * v * v).Add(c[1].Scale(3 * v * v * u)).Add(c[2].Scale(3 * v * u * u)).Add(c[3].Scale(u * u * u))
}

// pathSink takes a path, in the syntax of one format or another.
type pathSink interface {
	moveTo(samples.Point)
	curveTo(c1, c2, end samples.Point)
}

// Contour is a closed path of cubic Bézier curves: its start, and then two control points and an end for each curve.
type Contour []samples.Point

// contourList is a pathSink that keeps what it is sent.
type contourList struct{ all []Contour }

func (c *contourList) moveTo(p samples.Point) { c.all = append(c.all, Contour{p}) }

func (c *contourList) curveTo(c1, c2, end samples.Point) {
	last := &c.all[len(c.all)-1]
	*last = append(*last, c1, c2, end)
}

// fitter replaces a smooth polyline by few Bézier curves that share their tangents (Schneider's method).
type fitter struct {
	tolerance float64
	points    samples.Path
	along     []float64
}

// fit continues the sink's path, which stands at the first of f.points, through the rest.
func (f *fitter) fit(sink pathSink) {
	f.along = append(f.along[:0], 0)
	for i := 1; i < len(f.points); i++ {
		step := f.points[i].Sub(f.points[i-1])
		f.along = append(f.along, f.along[i-1]+math.Sqrt(step.Dot(step)))
	}
	// A curve seldom spans more points than this, and starting short keeps the work linear.
	const span = 32
	for from, last := 0, len(f.points)-1; from < last; from += span {
		f.fitBetween(sink, from, min(from+span, last))
	}
}

func (f *fitter) fitBetween(sink pathSink, from, to int) {
	curve := f.leastSquares(from, to)
	worst := f.tolerance * f.tolerance
	worstAt := 0
	for i := from + 1; i < to; i++ {
		// A miss along the line hardly shows, so it counts for a sixth of one across it.
		miss := curve.at(f.share(from, i, to)).Sub(f.points[i])
		line := f.points[i+1].Sub(f.points[i-1])
		across := miss.Cross(line)
		if square := across*across/(line.Dot(line)+1e-18) + miss.Dot(miss)/36; square > worst {
			worst, worstAt = square, i
		}
	}
	if worstAt == 0 {
		sink.curveTo(curve[1], curve[2], curve[3])
		return
	}
	middle := (worstAt + (from+to)/2 + 1) / 2
	f.fitBetween(sink, from, middle)
	f.fitBetween(sink, middle, to)
}

func (f *fitter) share(from, i, to int) float64 {
	return (f.along[i] - f.along[from]) / (f.along[to] - f.along[from] + 1e-12)
}

// leastSquares returns the curve between two points, along their tangents, whose handles best fit the points between.
func (f *fitter) leastSquares(from, to int) cubic {
	a, b := f.points[from], f.points[to]
	leave := f.points.Tangent(from)
	back := f.points.Tangent(to).Scale(-1)
	var aa, ab, bb, ra, rb float64
	for i := from + 1; i < to; i++ {
		u := f.share(from, i, to)
		wa := 3 * u * (1 - u) * (1 - u)
		wb := 3 * u * u * (1 - u)
		rest := f.points[i].Sub(a.Lerp(b, wb+u*u*u))
		aa += wa * wa
		ab += wa * wb * leave.Dot(back)
		bb += wb * wb
		ra, rb = ra+wa*rest.Dot(leave), rb+wb*rest.Dot(back)
	}
	length := f.along[to] - f.along[from]
	det := aa*bb - ab*ab
	reachA, reachB := (ra*bb-rb*ab)/det, (rb*aa-ra*ab)/det
	if to-from < 4 || !(min(reachA, reachB) > length/20 && max(reachA, reachB) < 0.8*length) {
		reachA, reachB = length/3, length/3
	}
	return cubic{a, a.Add(leave.Scale(reachA)), b.Add(back.Scale(reachB)), b}
}
