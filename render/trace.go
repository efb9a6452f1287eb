package render

import (
	"math"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/samples"
)

// cuspCosine is the cosine of the turn between two segments, 75°, past which the corner is kept sharp.
const cuspCosine = 0.26

// dab is one point of a drawn line.
type dab struct {
	at      samples.Point
	heading samples.Point // unit tangent, on leaving
	index   float64       // where in the source stroke it lies
	along   float64       // distance from pen-down
	cusp    bool
	radius  float64
	density float64 // of the ink, 0 to 1
}

// tracer turns strokes into smooth lines of dabs. Each result is valid until the next call.
type tracer struct {
	dabs  []dab
	knots []dab
}

// smooth returns a spline through the points of path, as a polyline within tolerance of it.
func (t *tracer) smooth(path samples.Path, tolerance float64) []dab {
	knots := t.findKnots(path)
	t.dabs = append(t.dabs[:0], knots[:min(1, len(knots))]...)
	for i := 1; i < len(knots); i++ {
		a, b := knots[i-1], knots[i]
		length := b.along - a.along
		chord := b.at.Sub(a.at).Scale(1 / length)
		leave, arrive := a.heading, b.heading
		// Beside a cusp or an end, the free tangent mirrors the other, so the piece is an arc.
		switch freeA, freeB := a.cusp || i == 1, b.cusp || i == len(knots)-1; {
		case freeA && freeB:
			leave, arrive = chord, chord
		case freeA:
			leave = mirror(arrive, chord)
		case freeB:
			arrive = mirror(leave, chord)
		}
		t.dabs[len(t.dabs)-1].heading = leave
		piece := cubic{a.at, a.at.Add(leave.Scale(length / 3)), b.at.Sub(arrive.Scale(length / 3)), b.at}
		bulge := length * (math.Abs(leave.Cross(chord)) + math.Abs(arrive.Cross(chord))) / 8
		steps := 1 + int(min(math.Sqrt(bulge/tolerance), 64))
		for k := 1; k < steps; k++ {
			u := float64(k) / float64(steps)
			t.dabs = append(t.dabs, dab{at: piece.at(u), heading: piece.heading(u), index: a.index + u*(b.index-a.index), along: a.along + u*length})
		}
		b.heading = arrive
		t.dabs = append(t.dabs, b)
	}
	return t.dabs
}

// findKnots returns the distinct points of path, with their tangents and cusps.
func (t *tracer) findKnots(path samples.Path) []dab {
	const apart = 1e-4 // millimetres; a resting pen repeats its point
	knots := t.knots[:0]
	var before float64
	for i, point := range path {
		if i == 0 {
			knots = append(knots, dab{at: point, heading: samples.Point{X: 1}})
			continue
		}
		last := &knots[len(knots)-1]
		step := point.Sub(last.at)
		length := math.Sqrt(step.Dot(step))
		if !(length > apart) {
			continue
		}
		chord := step.Scale(1 / length)
		if len(knots) > 1 {
			last.cusp = last.heading.Dot(chord) < cuspCosine
			// The shorter chord says more about the tangent, as on the circle through the three points.
			last.heading = last.heading.Scale(length).Add(chord.Scale(before)).Unit()
		}
		knots = append(knots, dab{at: point, heading: chord, index: float64(i), along: last.along + length})
		before = length
	}
	t.knots = knots
	return knots
}

// mirror reflects v in the line along the unit vector axis.
func mirror(v, axis samples.Point) samples.Point { return axis.Scale(2 * v.Dot(axis)).Sub(v) }

// trace returns the line that pen lays along stroke.
func (t *tracer) trace(stroke samples.Stroke, pen Pen, tolerance float64) []dab {
	dabs := t.smooth(stroke.Points, tolerance)
	if len(dabs) == 0 {
		return nil
	}
	lay, width := nibs[pen.Kind].lay, pen.LineWidth()
	length := dabs[len(dabs)-1].along
	// The stroke's own length picks its stretch of noise, so it looks the same wherever it stands.
	phase := uint64(length*997) << 20
	behind, ahead := 0, 0
	for i := range dabs {
		d := &dabs[i]
		for dabs[behind].along < d.along-width {
			behind++
		}
		for ahead < len(dabs)-1 && dabs[ahead].along < d.along+width {
			ahead++
		}
		pressure := 0.5
		if stroke.P != nil {
			pressure = min(max(valueAt(stroke.P, d.index), 0), 1)
		}
		w, density := lay(touch{
			pressure: pressure,
			heading:  d.heading,
			since:    d.along / width,
			left:     (length - d.along) / width,
			dwell:    (1 - dabs[max(behind-1, 0)].heading.Dot(dabs[ahead].heading)) / 2,
			flow:     noise.Smooth(phase, d.along/(7*width)),
		})
		if length < width { // a dot is pressed home
			w, density = 1.25*w, density+0.15
		}
		d.radius, d.density = w*width/2, min(density, 1)
	}
	return dabs
}

// valueAt interpolates a channel at a fractional index.
func valueAt(values []float64, index float64) float64 {
	i := int(index)
	if i >= len(values)-1 {
		return values[len(values)-1]
	}
	return values[i] + (index-float64(i))*(values[i+1]-values[i])
}

// meanDensity is the one density at which a vector format fills the line.
func meanDensity(dabs []dab) float64 {
	var ink, area float64
	for i, d := range dabs {
		weight := d.radius * (dabs[min(i+1, len(dabs)-1)].along - dabs[max(i-1, 0)].along + 1e-6)
		ink += weight * d.density
		area += weight
	}
	return ink / area
}
