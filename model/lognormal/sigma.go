package lognormal

import "github.com/ductus/ductus/samples"

// Stroke is one term of the sigma-lognormal model: a lognormal speed along an arc. The pen's velocity is the
// vector sum of the strokes that are under way. In the papers' terms D is Length, θs is Theta, and θe is
// Direction(Length).
type Stroke struct {
	Profile
	Arc
}

// Velocity returns the stroke's part of the pen's velocity at time t.
func (s Stroke) Velocity(t float64) samples.Point {
	return heading(s.Direction(s.Length * s.Share(t))).Scale(s.Length * s.Speed(t))
}

// displacement returns how far the stroke has moved the pen by time t.
func (s Stroke) displacement(t float64) samples.Point { return s.At(s.Length * s.Share(t)) }

// Velocity returns the vector sum of the strokes at time t.
func Velocity(strokes []Stroke, t float64) samples.Point {
	var sum samples.Point
	for _, s := range strokes {
		sum = sum.Add(s.Velocity(t))
	}
	return sum
}

// AddDisplacements adds to each point weight times the displacement that the strokes cause between the first of
// the increasing times and the point's own.
func AddDisplacements(points samples.Path, times []float64, strokes []Stroke, weight float64) {
	const settled = 4.5 // standard deviations outside which a stroke is at rest
	for _, s := range strokes {
		start, end := s.Time(-settled), s.Time(settled)
		origin := s.displacement(times[0])
		whole := s.At(s.Length).Sub(origin).Scale(weight)
		for i, t := range times {
			if t >= end {
				points[i] = points[i].Add(whole)
			} else if t > start {
				points[i] = points[i].Add(s.displacement(t).Sub(origin).Scale(weight))
			}
		}
	}
}
