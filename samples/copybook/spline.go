package copybook

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// Strokes are Hobby's splines ("Smooth, easy to compute interpolating splines",
// 1986), which stay round through few points.

// free stands for a direction that the spline chooses.
const free = math.MaxFloat64

// knot is a point that a stroke passes through.
type knot struct {
	at       samples.Point
	in, out  float64 // directions, in radians clockwise from east, or free
	cusp     bool    // in and out are independent
	straight bool    // it is reached by a straight line
}

func chord(from, to knot) (direction, length float64) {
	d := to.at.Sub(from.at)
	return math.Atan2(d.Y, d.X), d.Norm()
}

func wrapAngle(radians float64) float64 { return math.Remainder(radians, 2*math.Pi) }

// chooseDirections fills in every free direction.
func chooseDirections(knots []knot) {
	for i := 1; i < len(knots); i++ {
		if from, to := &knots[i-1], &knots[i]; to.straight {
			from.out, _ = chord(*from, *to)
			to.in = from.out
			if !from.cusp {
				from.in = from.out
			}
			if !to.cusp {
				to.out = to.in
			}
		}
	}
	start := 0
	for i := 1; i < len(knots); i++ {
		if knots[i].cusp || knots[i].in != free || i == len(knots)-1 {
			solveRun(knots[start : i+1])
			start = i
		}
	}
}

// solveRun makes mock curvature continuous along knots whose inner directions
// are all free. A free end is a circular arc. The unknown theta[i] is the angle
// from chord i to the direction at knot i, and the system is tridiagonal.
func solveRun(knots []knot) {
	n := len(knots) - 1
	direction, length, turn := make([]float64, n+1), make([]float64, n), make([]float64, n+1)
	for i := range n {
		direction[i], length[i] = chord(knots[i], knots[i+1])
		if i > 0 {
			turn[i] = wrapAngle(direction[i] - direction[i-1])
		}
	}
	direction[n] = direction[n-1]

	// Eliminate forwards to theta[i] = offset[i] − factor[i]·theta[i+1].
	factor, offset := make([]float64, n), make([]float64, n)
	if knots[0].out == free {
		factor[0], offset[0] = 1, -turn[1]
	} else {
		offset[0] = wrapAngle(knots[0].out - direction[0])
	}
	for i := 1; i < n; i++ {
		before, after := 1/length[i-1], 1/length[i]
		pivot := 2*before + 2*after - before*factor[i-1]
		factor[i] = after / pivot
		offset[i] = (-2*before*turn[i] - after*turn[i+1] - before*offset[i-1]) / pivot
	}
	var theta float64
	switch {
	case knots[n].in != free:
		theta = wrapAngle(knots[n].in - direction[n])
	case factor[n-1] != 1:
		theta = -offset[n-1] / (1 - factor[n-1])
	}
	knots[n].in = direction[n] + theta
	for i := n - 1; i >= 0; i-- {
		theta = offset[i] - factor[i]*theta
		knots[i].out = direction[i] + theta
		if i > 0 {
			knots[i].in = knots[i].out
		}
	}
}

// scaleKnots stretches knots, and their directions with them.
func scaleKnots(knots []knot, size samples.Point) {
	stretch := func(direction float64) float64 {
		sin, cos := math.Sincos(direction)
		return math.Atan2(sin*size.Y, cos*size.X)
	}
	for i := range knots {
		k := &knots[i]
		k.at = samples.Point{X: k.at.X * size.X, Y: k.at.Y * size.Y}
		k.in, k.out = stretch(k.in), stretch(k.out)
	}
}

// flatten returns points about step apart along the knots, with one on each cusp.
func flatten(knots []knot) samples.Path {
	path := samples.Path{knots[0].at}
	run := samples.Path{knots[0].at}
	for i := 1; i < len(knots); i++ {
		run = appendCurve(run, knots[i-1], knots[i])
		if knots[i].cusp || i == len(knots)-1 {
			path = append(path, run.Resampled(step)[1:]...)
			path[len(path)-1] = knots[i].at
			run = samples.Path{knots[i].at}
		}
	}
	return path
}

// appendCurve adds the cubic between two knots to path, finely divided.
func appendCurve(path samples.Path, from, to knot) samples.Path {
	const divisions = 24
	direction, length := chord(from, to)
	theta, phi := wrapAngle(from.out-direction), wrapAngle(direction-to.in)
	a, d := from.at, to.at
	b := a.Add(polar(from.out, length*velocity(theta, phi)))
	c := d.Sub(polar(to.in, length*velocity(phi, theta)))
	for i := 1; i <= divisions; i++ {
		t := float64(i) / divisions
		ab, bc, cd := a.Lerp(b, t), b.Lerp(c, t), c.Lerp(d, t)
		path = append(path, ab.Lerp(bc, t).Lerp(bc.Lerp(cd, t), t))
	}
	return path
}

// velocity is Hobby's velocity function: a control point's distance as a share of the chord.
func velocity(theta, phi float64) float64 {
	sinT, cosT := math.Sincos(theta)
	sinP, cosP := math.Sincos(phi)
	const furthest = 4 // the divisor falls to 0 when both ends point straight back
	return min(furthest, (2+math.Sqrt2*(sinT-sinP/16)*(sinP-sinT/16)*(cosT-cosP))/
		(3*max(0, 1+(math.Phi-1)*cosT+(2-math.Phi)*cosP)))
}

func polar(direction, length float64) samples.Point {
	sin, cos := math.Sincos(direction)
	return samples.Point{X: length * cos, Y: length * sin}
}
