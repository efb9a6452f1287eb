// Package elastic lays one signature over another with a smooth warp, and compares them patch by patch.
package elastic

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/ductus/ductus/verify/offline/feature"
)

const orientations = 8

// patch describes the strokes around a point: 8 orientations in 4 by 4 cells. Each amount is coded in 4 bits
// as on a thermometer, so that counting unequal bits gives the city-block distance.
type patch [8]uint64

func (p *patch) distance(q *patch) int {
	return bits.OnesCount64(p[0]^q[0]) + bits.OnesCount64(p[1]^q[1]) + bits.OnesCount64(p[2]^q[2]) + bits.OnesCount64(p[3]^q[3]) +
		bits.OnesCount64(p[4]^q[4]) + bits.OnesCount64(p[5]^q[5]) + bits.OnesCount64(p[6]^q[6]) + bits.OnesCount64(p[7]^q[7])
}

// Vector is a position or a displacement in a form's pixels.
type Vector struct{ X, Y float32 }

func (v Vector) add(w Vector) Vector    { return Vector{v.X + w.X, v.Y + w.Y} }
func (v Vector) sub(w Vector) Vector    { return Vector{v.X - w.X, v.Y - w.Y} }
func (v Vector) scale(k float32) Vector { return Vector{v.X * k, v.Y * k} }
func (v Vector) square() float32        { return v.X*v.X + v.Y*v.Y }

// Shape is a signature as points along its skeleton, each with a patch.
type Shape struct {
	Points  []Vector // from left to right
	Anchors []int32  // the sparser points that seek a partner in another shape
	patches []patch
	fine    []patch
	centre  Vector
	spread  Vector
	near    [][]neighbour // for each anchor
}

type neighbour struct {
	anchor int32
	weight float32
}

// NewShape describes a form.
func NewShape(form *feature.Form) *Shape {
	s := &Shape{
		centre: Vector{float32(form.Spread.Centre.X), float32(form.Spread.Centre.Y)},
		spread: Vector{float32(math.Sqrt(form.Spread.XX + 1)), float32(math.Sqrt(form.Spread.YY + 1))},
	}
	var skeleton []Vector
	for x, y := range form.Skeleton.Pixels() {
		skeleton = append(skeleton, Vector{float32(x), float32(y)})
	}
	slices.SortStableFunc(skeleton, func(a, b Vector) int { return cmp.Compare(a.X, b.X) })
	// A scribble that fills its box is sampled more thinly, to bound the cost.
	crowding := max(1, float32(len(skeleton))/3000)
	for _, i := range spaced(skeleton, float32(2.5)*crowding) {
		s.Points = append(s.Points, skeleton[i])
	}
	s.Anchors = spaced(s.Points, float32(6)*crowding)
	s.patches = newField(form, float32(10)).patches(s.Points)
	s.fine = newField(form, float32(5)).patches(s.Points)
	s.link()
	return s
}

// spaced picks, from points sorted by x, some that lie at least step apart.
func spaced(points []Vector, step float32) (picked []int32) {
next:
	for i, p := range points {
		for k := len(picked) - 1; k >= 0 && p.X-points[picked[k]].X < step; k-- {
			if p.sub(points[picked[k]]).square() < step*step {
				continue next
			}
		}
		picked = append(picked, int32(i))
	}
	return picked
}

func (s *Shape) link() {
	reach := float32(32)
	s.near = make([][]neighbour, len(s.Anchors))
	for i, a := range s.Anchors {
		for k, b := range s.Anchors[:i] {
			if w := 1 - s.Points[a].sub(s.Points[b]).square()/(reach*reach); w > 0 {
				s.near[i] = append(s.near[i], neighbour{int32(k), w * w})
				s.near[k] = append(s.near[k], neighbour{int32(i), w * w})
			}
		}
	}
}
