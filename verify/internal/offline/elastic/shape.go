// Package elastic lays one signature over another with a smooth warp, and compares them patch by patch.
package elastic

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/offline/stroke"

	"github.com/ductus/ductus/verify/internal/offline/feature"
)

const directions = 8

// Lengths in a form's pixels.
const (
	pointStep  = 2.5
	anchorStep = 6
	cellSide   = 18 // of the cells of a patch
	warpReach  = 32 // how far one anchor's move pulls others along
)

// patch describes the outline around a point: 8 orientations in 4 by 4 cells. Each amount is coded in 4 bits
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

func (v Vector) dot(w Vector) float32 { return v.X*w.X + v.Y*w.Y }
func (v Vector) length() float64      { return math.Sqrt(float64(v.square())) }
func (v Vector) turns() float32       { return feature.Turns(float64(v.X), float64(v.Y)) }

func vectorOf(p samples.Point) Vector { return Vector{float32(p.X), float32(p.Y)} }

// Shape is a signature as points along its recovered strokes, each with a description of the ink around it.
type Shape struct {
	points  []Vector // from left to right
	patches []patch
	detail  func() *detail
	anchors []int32       // the sparser points that seek a partner in another shape
	near    [][]neighbour // for each anchor
	centre  Vector
	rise    float32 // the slope of the line that fits the points
	spread  Vector  // along x, and about that line
}

type neighbour struct {
	anchor int32
	weight float32
}

// NewShape describes a form, and the line that it was made from.
func NewShape(form *feature.Form, line stroke.Line) *Shape {
	spread := form.Spread
	rise := spread.XY / (spread.XX + 1)
	s := &Shape{
		centre: Vector{float32(spread.X), float32(spread.Y)},
		rise:   float32(rise),
		spread: Vector{float32(math.Sqrt(spread.XX + 1)), float32(math.Sqrt(spread.YY + 1 - rise*spread.XY))},
	}
	strokes := stroke.Recover(form.Skeleton, form.Ink.StrokeWidth())
	centres := centresOf(strokes)
	order := make([]int32, len(centres))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(centres[a].at.X, centres[b].at.X), int(a-b)) })
	all := positionsOf(pick(centres, order))
	// A scribble that fills its box is sampled more thinly, to bound the cost.
	crowding := max(1, float32(len(all))/3000)
	places := pick(order, spaced(all, pointStep*crowding))
	s.points = positionsOf(pick(centres, places))
	s.anchors = spaced(s.points, anchorStep*crowding)
	outline := make([]mote, len(form.Edges))
	for i, e := range form.Edges {
		outline[i] = mote{Vector{e.X, e.Y}, 2 * e.Angle, 1}
	}
	s.patches = newField(outline, form, cellSide).patches(s.points)
	s.detail = sync.OnceValue(func() *detail { return newDetail(form, line, strokes, centres, places) })
	s.link()
	return s
}

func pick[T any](items []T, indices []int32) []T {
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = items[i]
	}
	return picked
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
	s.near = make([][]neighbour, len(s.anchors))
	for i, a := range s.anchors {
		for k := i - 1; k >= 0 && s.points[a].X-s.points[s.anchors[k]].X < warpReach; k-- {
			if w := 1 - s.points[a].sub(s.points[s.anchors[k]]).square()/(warpReach*warpReach); w > 0 {
				s.near[i] = append(s.near[i], neighbour{int32(k), w * w})
				s.near[k] = append(s.near[k], neighbour{int32(i), w * w})
			}
		}
	}
}
