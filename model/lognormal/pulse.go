package lognormal

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// pulse is a Stroke in the parameters that the fitter moves. t₀, μ and σ trade off against each other so closely
// that least squares crawls in them; a middle, a width and a skew do not. Time counts samples, and speed is a share
// of the ink's greatest.
type pulse [pulseSize]float64

const (
	middle    = iota // t₀ + exp μ
	logWidth         // ln(σ·exp μ)
	skew             // σ
	logLength        // ln D
	direction        // (θs + θe)/2
	turn             // θe − θs
	pulseSize
)

const (
	usualSigma = 0.2
	pulseReach = 3.6 // standard deviations past which a pulse is taken to be at rest
)

// bounded keeps a pulse to what a hand can do, which also bounds how many pulses overlap.
func (p pulse) bounded() pulse {
	p[logWidth] = min(max(p[logWidth], 0), 2.7)
	p[skew] = min(max(p[skew], 0.04), 0.45)
	p[logLength] = min(max(p[logLength], -8), p[logWidth]+1.6)
	p[turn] = min(max(p[turn], -2*math.Pi), 2*math.Pi)
	return p
}

// span returns the samples, from up to but not including to, in which the pulse moves the pen.
func (p pulse) span(count int) (from, to int) {
	delay := math.Exp(p[logWidth]) / p[skew]
	at := func(z float64) int {
		return int(math.Ceil(min(max(p[middle]+delay*math.Expm1(z*p[skew]), 0), float64(count))))
	}
	return at(-pulseReach), at(pulseReach)
}

// slopes holds the derivative of one velocity by each of a pulse's parameters.
type slopes [pulseSize]samples.Point

// subtract takes the pulse's velocity from the residuals that start at sample from, and appends its slopes there.
func (p pulse) subtract(residual []samples.Point, from int, jacobian []slopes) []slopes {
	width := math.Exp(p[logWidth])
	sigma := p[skew]
	height := math.Exp(p[logLength]) / width
	normal := standardNormal()
	for i := range residual {
		// With u the lag in widths and q = 1 + σu, z = ln(q)/σ and the speed is D·φ(z)/(width·q).
		u := (float64(from+i) - p[middle]) / width
		overQ := 1 / (1 + sigma*u)
		z := -math.Log(overQ) / sigma
		place := 0.5 + z/(2*normalReach)
		density := normal.density.at(place)
		share := normal.share.at(place) - 0.5
		along := heading(p[direction] + p[turn]*share).Scale(height * density * overQ)
		across := samples.Point{X: -along.Y, Y: along.X}
		residual[i] = residual[i].Sub(along)

		byZ := across.Scale(p[turn] * density).Sub(along.Scale(z))
		byU := byZ.Sub(along.Scale(sigma)).Scale(overQ)
		jacobian = append(jacobian, slopes{
			middle:    byU.Scale(-1 / width),
			logWidth:  byU.Scale(-u).Sub(along),
			skew:      byZ.Scale((u*overQ - z) / sigma).Sub(along.Scale(u * overQ)),
			logLength: along,
			direction: across,
			turn:      across.Scale(share),
		})
	}
	return jacobian
}
