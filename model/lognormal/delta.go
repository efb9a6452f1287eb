package lognormal

import (
	"fmt"
	"math"

	"github.com/ductus/ductus/samples"
)

// Arc is the circular trace of one stroke, starting at the origin.
type Arc struct {
	Theta     float64 // θ₀, the direction at the start
	Curvature float64 // c₀, in radians per unit of length
	Length    float64
}

// Direction returns the direction of travel at a distance along the arc.
func (a Arc) Direction(distance float64) float64 { return a.Theta + a.Curvature*distance }

// At returns the point at a distance along the arc.
func (a Arc) At(distance float64) samples.Point {
	chord := distance
	if half := a.Curvature * distance / 2; half != 0 {
		chord *= math.Sin(half) / half
	}
	return heading(a.Direction(distance / 2)).Scale(chord)
}

// heading returns the unit vector in a direction.
func heading(radians float64) samples.Point {
	sin, cos := math.Sincos(radians)
	return samples.Point{X: cos, Y: sin}
}

// Delta is a delta-lognormal stroke: an agonist drives the pen along an arc and an antagonist brakes it, so that
// the speed is D₁Λ₁ − D₂Λ₂ with D₁ − D₂ the arc's length. The two profiles share their T0.
type Delta struct {
	Arc
	Agonist, Antagonist Profile
	Braking             float64 // D₂
}

// Speed returns the speed along the arc at time t. It is negative while the pen backs up after an overshoot.
func (d Delta) Speed(t float64) float64 {
	return (d.Length+d.Braking)*d.Agonist.Speed(t) - d.Braking*d.Antagonist.Speed(t)
}

// Distance returns how far along the arc the pen is at time t.
func (d Delta) Distance(t float64) float64 {
	return (d.Length+d.Braking)*d.Agonist.Share(t) - d.Braking*d.Antagonist.Share(t)
}

// position returns where the pen is at time t.
func (d Delta) position(t float64) samples.Point { return d.At(d.Distance(t)) }

// Velocity returns the pen's velocity at time t.
func (d Delta) Velocity(t float64) samples.Point {
	return heading(d.Direction(d.Distance(t))).Scale(d.Speed(t))
}

// String lists the parameters under the papers' names.
func (d Delta) String() string {
	return fmt.Sprintf("t0=%.1f D1=%.4g mu1=%.3f sigma1=%.3f D2=%.4g mu2=%.3f sigma2=%.3f theta0=%.3f c0=%.4g",
		d.Agonist.T0, d.Length+d.Braking, d.Agonist.Mu, d.Agonist.Sigma, d.Braking, d.Antagonist.Mu, d.Antagonist.Sigma, d.Theta, d.Curvature)
}
