// Package lognormal models pen movement as overlapping strokes whose speeds are lognormal in time, after
// Plamondon's kinematic theory. It gives natural times to untimed ink and fits strokes to recorded ink.
//
// Times are in milliseconds, lengths in the ink's own unit, and angles in radians, clockwise on the page.
package lognormal

import "math"

// Profile is the response Λ(t; t₀, μ, σ) of a muscle group to one command. Its area is 1.
type Profile struct {
	T0    float64 // when the command is given
	Mu    float64 // the logarithm of the delay, in milliseconds, by which half of the movement is done
	Sigma float64 // the spread of that logarithm, which sets both width and skew
}

// Speed returns the share of the movement that is done per millisecond at time t.
func (p Profile) Speed(t float64) float64 {
	if t <= p.T0 {
		return 0
	}
	z := (math.Log(t-p.T0) - p.Mu) / p.Sigma
	return math.Exp(-z*z/2) / (p.Sigma * math.Sqrt2 * math.SqrtPi * (t - p.T0))
}

// Share returns the share of the movement that is done by time t.
func (p Profile) Share(t float64) float64 {
	if t <= p.T0 {
		return 0
	}
	return math.Erfc((p.Mu-math.Log(t-p.T0))/(p.Sigma*math.Sqrt2)) / 2
}

// Time returns when the movement is z standard deviations past its half-way point. It lasts from about -3 to 3.
func (p Profile) Time(z float64) float64 { return p.T0 + math.Exp(p.Mu+z*p.Sigma) }

// Peak returns the time of the greatest speed.
func (p Profile) Peak() float64 { return p.Time(-p.Sigma) }
