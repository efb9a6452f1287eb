package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	// cuspCosine is the cosine of the turn between two chords, 75°, past which the corner is kept sharp.
	cuspCosine = 0.26
	// restingStep is the longest step that is no movement. A resting pen repeats its point.
	restingStep = 1e-4
	// mostSteps bounds the vertices between two points, however far apart.
	mostSteps = 64
)

// Point is a position or a displacement. Having no name of its own, it is assignable to and from other packages' points.
type Point = struct{ X, Y float64 }

// Vertex is one point of a flattened spline.
type Vertex struct {
	At      Point
	Heading Point   // unit tangent, on leaving
	Index   float64 // where among the given points it lies
	Along   float64 // distance from the first point
	Cusp    bool
}

// Spline is the smooth curve that a pen takes through a stroke's points, in any unit. The zero value is ready.
type Spline struct {
	knots, vertices []Vertex
	added           int
	lastChord       float64
}

// Reset empties the spline, and keeps its memory.
func (s *Spline) Reset() {
	s.knots = s.knots[:0]
	s.added = 0
}

// Add continues the spline through a point.
func (s *Spline) Add(point Point) {
	index := float64(s.added)
	s.added++
	if len(s.knots) == 0 {
		s.knots = append(s.knots, Vertex{At: point, Heading: Point{X: 1}})
		return
	}
	last := &s.knots[len(s.knots)-1]
	step := r2.Sub(point, last.At)
	length := math.Sqrt(r2.Norm2(step))
	if !(length > restingStep) {
		return
	}
	chord := r2.Scale(1/length, step)
	if len(s.knots) > 1 {
		last.Cusp = r2.Dot(last.Heading, chord) < cuspCosine
		// The shorter chord says more about the tangent, as on the circle through the three points.
		last.Heading = unit(r2.Add(r2.Scale(length, last.Heading), r2.Scale(s.lastChord, chord)))
	}
	along := last.Along + length
	// Filling the new knot in place is several times as fast as copying one in.
	s.knots = append(s.knots, Vertex{})
	knot := &s.knots[len(s.knots)-1]
	knot.At, knot.Heading = point, chord
	knot.Index, knot.Along = index, along
	s.lastChord = length
}

// Flatten returns a polyline within tolerance of the spline. It is valid until the next call.
func (s *Spline) Flatten(tolerance float64) []Vertex {
	knots := s.knots
	vertices := s.vertices[:0]
	vertices = append(vertices, knots[:min(1, len(knots))]...)
	for i := 1; i < len(knots); i++ {
		from := &knots[i-1]
		to := &knots[i]
		length := to.Along - from.Along
		chord := r2.Scale(1/length, r2.Sub(to.At, from.At))
		leave, arrive := from.Heading, to.Heading
		// Beside a cusp or an end, the free tangent mirrors the other, so the piece is an arc.
		switch freeStart, freeEnd := from.Cusp || i == 1, to.Cusp || i == len(knots)-1; {
		case freeStart && freeEnd:
			leave, arrive = chord, chord
		case freeStart:
			leave = Mirror(arrive, chord)
		case freeEnd:
			arrive = Mirror(leave, chord)
		}
		vertices[len(vertices)-1].Heading = leave
		bulge := length * (math.Abs(r2.Cross(leave, chord)) + math.Abs(r2.Cross(arrive, chord))) / 8
		if bulge >= tolerance {
			steps := 1 + int(min(math.Sqrt(bulge/tolerance), mostSteps))
			vertices = appendBetween(vertices, from, to, leave, arrive, steps)
		}
		vertices = append(vertices, *to)
		vertices[len(vertices)-1].Heading = arrive
	}
	s.vertices = vertices
	return vertices
}

// appendBetween appends the inner vertices of the cubic Bézier curve that joins two knots along the given tangents.
func appendBetween(vertices []Vertex, from, to *Vertex, leave, arrive Point, steps int) []Vertex {
	length := to.Along - from.Along
	a, d := from.At, to.At
	b := r2.Add(a, r2.Scale(length/3, leave))
	c := r2.Sub(d, r2.Scale(length/3, arrive))
	for step := 1; step < steps; step++ {
		u := float64(step) / float64(steps)
		v := 1 - u
		at := r2.Add(r2.Scale(v*v*v, a), r2.Scale(3*v*v*u, b))
		at = r2.Add(r2.Add(at, r2.Scale(3*v*u*u, c)), r2.Scale(u*u*u, d))
		velocity := r2.Add(r2.Scale(v*v, r2.Sub(b, a)), r2.Scale(2*v*u, r2.Sub(c, b)))
		velocity = r2.Add(velocity, r2.Scale(u*u, r2.Sub(d, c)))
		vertices = append(vertices, Vertex{
			At:      at,
			Heading: unit(velocity),
			Index:   from.Index + u*(to.Index-from.Index),
			Along:   from.Along + u*length,
		})
	}
	return vertices
}

// Mirror reflects v in the line along the unit vector axis.
func Mirror(v, axis Point) Point { return r2.Sub(r2.Scale(2*r2.Dot(v, axis), axis), v) }

// unit is r2.Unit, but faster, and zero for zero.
func unit(v Point) Point {
	if norm := math.Sqrt(r2.Norm2(v)); norm > 0 {
		return r2.Scale(1/norm, v)
	}
	return Point{}
}
