package model

import (
	"math"
	"sync"

	"github.com/ductus/ductus/samples"
)

// Weights holds a value for each mode of a shape model, in standard deviations.
type Weights = [MostModes]float64

// The generic modes are the ways in which anyone's letters vary: width, height, lean, place on the line, and two slow
// waves along the pen's path, each in two phases. They are worked out as they are needed, since stored they would
// take eight times the memory of the points. These are their sizes, in x-heights or shares.
const widthMode, heightMode, leanMode, bounceMode, waveMode = 0.09, 0.075, 0.055, 0.04, 0.045

// wavePhase holds the cosine and sine of each wave at one point.
type wavePhase struct{ slowCos, quickCos, slowSin, quickSin float64 }

// wavePhases is longer than any letter.
var wavePhases = sync.OnceValue(func() *[1024]wavePhase {
	const quickTurn = 2 * math.Pi * Step / 2.6 // the shorter wave spans about two strokes
	var phases [1024]wavePhase
	for k := range phases {
		p := &phases[k]
		p.slowSin, p.slowCos = math.Sincos(0.62 * quickTurn * float64(k))
		p.quickSin, p.quickCos = math.Sincos(quickTurn*float64(k) + math.Pi/2)
	}
	return &phases
})

// newShape returns a model whose principal modes are followed by generic ones of some strength.
func newShape(mean samples.Path, principal []samples.Path, strength float64) *Shape {
	return &Shape{Mean: mean, principal: principal, strength: strength, middle: mean.Bounds().Centre().X}
}

// ModesAt returns how one standard deviation of each mode moves point k.
func (s *Shape) ModesAt(k int) (moves [MostModes]samples.Point) {
	p, phases := s.Mean[k], wavePhases()
	wave := &phases[k%len(phases)]
	generic := [MostModes]samples.Point{
		{X: widthMode * (p.X - s.middle)}, {Y: heightMode * (p.Y + 0.2)}, {X: -leanMode * (p.Y + 0.5)}, {Y: bounceMode},
		{X: waveMode * wave.slowCos}, {Y: waveMode * wave.quickCos}, {X: waveMode * wave.slowSin}, {Y: waveMode * wave.quickSin},
	}
	for m, mode := range s.principal {
		moves[m] = mode[k]
	}
	for m := len(s.principal); m < MostModes; m++ {
		moves[m] = generic[m-len(s.principal)].Scale(s.strength)
	}
	return moves
}

// Displace moves points, which correspond to the mean's, along the modes. It is the weighted sum of ModesAt, in one pass.
func (s *Shape) Displace(points samples.Path, weights *Weights) {
	for m, mode := range s.principal {
		weight := weights[m]
		for k, move := range mode[:len(points)] {
			points[k].X += weight * move.X
			points[k].Y += weight * move.Y
		}
	}
	var b Weights
	for m, weight := range weights[len(s.principal):] {
		b[m] = s.strength * weight
	}
	width, height, lean := widthMode*b[0], heightMode*b[1], -leanMode*b[2]
	across, up := 0.5*lean-width*s.middle, 0.2*height+bounceMode*b[3]
	slowCos, quickCos, slowSin, quickSin := waveMode*b[4], waveMode*b[5], waveMode*b[6], waveMode*b[7]
	phases := wavePhases()
	for k, p := range s.Mean[:len(points)] {
		wave := &phases[k%len(phases)]
		points[k].X += across + width*p.X + lean*p.Y + slowCos*wave.slowCos + slowSin*wave.slowSin
		points[k].Y += up + height*p.Y + quickCos*wave.quickCos + quickSin*wave.quickSin
	}
}
