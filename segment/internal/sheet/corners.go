package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// side is an edge of the sheet: the points p for which outward·p = offset.
type side struct {
	outward samples.Point
	offset  float64
	support int // how many pixels of the rim lie along it
}

func (s side) meets(t side) samples.Point {
	return samples.Point{X: s.offset*t.outward.Y - t.offset*s.outward.Y, Y: t.offset*s.outward.X - s.offset*t.outward.X}.Scale(1 / s.outward.Cross(t.outward))
}

// cornersOf returns the sheet's corners, clockwise, if its rim shows two opposite sides or more.
// A side that lies outside the thumbnail is taken to be parallel to the one across from it.
func cornersOf(rim, hull samples.Path, thumbnail image.Point) (corners [4]samples.Point, found bool) {
	rim = slices.DeleteFunc(slices.Clone(rim), func(p samples.Point) bool {
		return p.X == 0 || p.Y == 0 || int(p.X) == thumbnail.X-1 || int(p.Y) == thumbnail.Y-1
	})
	bounds := hull.Bounds()
	var candidates []side
	for i, p := range hull {
		along := hull[(i+1)%len(hull)].Sub(p).Unit()
		outward := samples.Point{X: along.Y, Y: -along.X}
		if s := (side{outward: outward, offset: outward.Dot(p)}).fitted(rim).fitted(rim); float64(s.support) > 0.3*min(bounds.Width(), bounds.Height()) {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) == 0 {
		return corners, false
	}
	slices.SortStableFunc(candidates, func(s, t side) int { return cmp.Compare(t.support, s.support) })

	const mostSkew = 0.55 // radians by which perspective may turn a side
	var sides [4]side
	for _, s := range candidates {
		angle := math.Atan2(candidates[0].outward.Cross(s.outward), candidates[0].outward.Dot(s.outward))
		quarters := math.Round(angle / (math.Pi / 2))
		if place := &sides[int(quarters)&3]; place.support == 0 && math.Abs(angle-quarters*math.Pi/2) < mostSkew {
			*place = s
		}
	}
	if sides[2].support == 0 && min(sides[1].support, sides[3].support) == 0 {
		return corners, false
	}
	for i := range sides {
		if sides[i].support > 0 {
			continue
		}
		outward := sides[(i+2)%4].outward.Scale(-1)
		if sides[(i+2)%4].support == 0 {
			next := sides[(i+1)%4].outward.Sub(sides[(i+3)%4].outward).Unit()
			outward = samples.Point{X: next.Y, Y: -next.X}
		}
		sides[i].outward = outward
		sides[i].offset = outward.Dot(slices.MaxFunc(hull, func(p, q samples.Point) int { return cmp.Compare(outward.Dot(p), outward.Dot(q)) }))
	}
	for i := range corners {
		corners[i] = sides[i].meets(sides[(i+1)%4])
	}
	return corners, isPlausible(corners)
}

// fitted returns the least-squares line through the points that lie along s.
func (s side) fitted(rim samples.Path) side {
	const near = 1.5 // pixels
	along := samples.Point{X: -s.outward.Y, Y: s.outward.X}
	var fit number.LineFit
	for _, p := range rim {
		if beyond := s.outward.Dot(p) - s.offset; math.Abs(beyond) <= near {
			fit.Add(along.Dot(p), beyond, 1)
		}
	}
	if fit.Weight < 4 {
		return side{outward: s.outward, offset: s.offset}
	}
	outward := s.outward.Sub(along.Scale(fit.Slope()))
	return side{outward.Unit(), (s.offset + fit.At(0)) / outward.Norm(), int(fit.Weight)}
}

// isPlausible reports whether a camera could show a sheet so, and its writing still be traced.
func isPlausible(q [4]samples.Point) bool {
	for i := range q {
		edge, next, opposite := q[(i+1)%4].Sub(q[i]), q[(i+2)%4].Sub(q[(i+1)%4]), q[(i+3)%4].Sub(q[(i+2)%4])
		if !(edge.Unit().Cross(next.Unit()) > 0.75 && edge.Norm() < 2*opposite.Norm()) {
			return false
		}
	}
	return true
}
