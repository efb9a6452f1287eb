package font

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/opentype"
)

const (
	tolerance    = 0.5 // pixels that a curve may lie from the edge
	smallestRing = 10  // points; less is a pinhole
	tangentReach = 3   // points to each side
	sharpestTurn = 0.6 // the cosine of a turn into the ink, below which it is a corner
)

// curvesOf returns lines and quadratic curves that follow a closed edge. They meet smoothly, but where strokes meet.
func curvesOf(ring samples.Path, toUnits samples.Affine) opentype.Contour {
	count := len(ring)
	if count < smallestRing {
		return nil
	}
	turns := make([]float64, count)
	for i, p := range ring {
		in, out := p.Sub(ring[(i+count-2)%count]), ring[(i+2)%count].Sub(p)
		if turns[i] = 1; in.Cross(out) < 0 {
			turns[i] = in.Unit().Dot(out.Unit())
		}
	}
	start := slices.Index(turns, slices.Min(turns))
	ring, turns = slices.Concat(ring[start:], ring[:start+1]), slices.Concat(turns[start:], turns[:start+1])
	var contour opentype.Contour
	add := func(p samples.Point, control bool) {
		point := opentype.Point{Point: rounded(toUnits.Apply(p)), Control: control}
		if len(contour) == 0 || contour[len(contour)-1].Point != point.Point {
			contour = append(contour, point)
		}
	}
	from := 0
	for to := 1; to <= count; to++ {
		if to < count && (turns[to] > sharpestTurn || turns[to] > turns[to-1] || turns[to] >= turns[to+1]) {
			continue
		}
		for arc, at := ring[from:to+1], 0; at < len(arc)-1; {
			next, control, curved := longestCurve(arc, at)
			if add(arc[at], false); curved {
				add(control, true)
			}
			at = next
		}
		from = to
	}
	return contour
}

// longestCurve returns how far one curve or line can follow an arc from a point, and the curve's control point.
func longestCurve(arc samples.Path, from int) (to int, control samples.Point, curved bool) {
	const patience = 2 // failures, after which a longer curve is not looked for
	to = from + 1
	for length, failures := 2, 0; failures < patience && to < len(arc)-1; length += 1 + length/5 {
		end := min(from+length, len(arc)-1)
		if c, bends, ok := curveThrough(arc, from, end); ok {
			to, control, curved, failures = end, c, bends, 0
		} else {
			failures++
		}
	}
	return to, control, curved
}

// curveThrough returns the curve that leaves and arrives along an arc's tangents, or the line, if either stays near it.
func curveThrough(arc samples.Path, from, to int) (control samples.Point, curved, ok bool) {
	const straight, probes = 0.07, 6 // the sine of the widest angle between a line and the tangents
	tangent := func(i int) samples.Point {
		return arc[min(i+tangentReach, len(arc)-1)].Sub(arc[max(i-tangentReach, 0)]).Unit()
	}
	start, end := arc[from], arc[to]
	chord, leaving, arriving := end.Sub(start), tangent(from), tangent(to)
	along := chord.Unit()
	control = start.Lerp(end, 0.5)
	if out, in := leaving.Cross(along), along.Cross(arriving); max(math.Abs(out), math.Abs(in)) > straight {
		if out*in <= 0 || leaving.Dot(along) < 0.3 || arriving.Dot(along) < 0.3 {
			return control, false, false
		}
		control, curved = start.Add(leaving.Scale(chord.Cross(arriving)/leaving.Cross(arriving))), true
	}
	for k := 1; k <= probes; k++ {
		p, u := arc[from+(to-from)*k/(probes+1)], float64(k)/(probes+1)
		var miss, heading samples.Point
		for range 3 { // Newton's method for the nearest point
			first, second := start.Lerp(control, u), control.Lerp(end, u)
			miss, heading = p.Sub(first.Lerp(second, u)), second.Sub(first).Scale(2)
			u += miss.Dot(heading) / (heading.Dot(heading) + 1e-9)
		}
		if miss.Dot(miss) > tolerance*tolerance {
			return control, curved, false
		}
	}
	return control, curved, true
}
