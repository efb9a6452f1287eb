package synth

import (
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// The deformation energy's standard deviations for an arc's three parameters.
const (
	directionSigma = 0.22 // θ₀, radians
	curvatureSigma = 0.5  // c₀, as radians over the arc's length
	lengthSigma    = 0.25 // share of the length
)

// shortestArc, in points, keeps a heavily trimmed end bendable.
const shortestArc = 5

// arc is a head or tail piece, seen as the trace of one delta-lognormal stroke: its direction a share u of
// the way to the tip is θ₀ + c₀·u·length. Changing the three moves the tip and leaves the letter's body alone.
type arc struct {
	arm     model.Arm
	length  int       // in points
	effects [3]effect // of θ₀, c₀ and length
}

func newArc(arm model.Arm, piece int, turnWeight float64) arc {
	a := arc{arm: arm, length: min(max(piece, shortestArc), arm.Len-1)}
	if a.length == 0 {
		return a
	}
	var byDirection, byCurvature, byLength samples.Point
	for depth := a.length; depth > 0; depth-- {
		step, u := a.step(depth)
		byDirection = byDirection.Add(step.Scale(easeIn(u)))
		byCurvature = byCurvature.Add(step.Scale(u))
		byLength = byLength.Add(step)
	}
	sign := float64(arm.Inward) // a head adds to the gap and a tail takes from it
	_, tip := a.step(1)
	for i, e := range [...]struct {
		move        samples.Point
		turn, sigma float64
	}{{turned(byDirection), 1, directionSigma}, {turned(byCurvature), tip, curvatureSigma}, {byLength, 0, lengthSigma}} {
		scale := sign * e.sigma
		a.effects[i] = effect{scale * e.move.X, scale * e.move.Y, scale * e.turn * turnWeight}
	}
	return a
}

// step returns the segment that leaves a depth towards the tip, and its middle's share of the way there.
func (a *arc) step(depth int) (samples.Point, float64) {
	return a.arm.At(depth - 1).Sub(a.arm.At(depth)), 1 - (float64(depth)-0.5)/float64(a.length)
}

// bend applies the changes that a join's multipliers ask for. What the limits hold back is left to the ligature.
func (a *arc) bend(multipliers []float64) {
	direction := number.Clamp(directionSigma*a.effects[0].dot(multipliers), -0.8, 0.8)
	curvature := number.Clamp(curvatureSigma*a.effects[1].dot(multipliers), -1.4, 1.4)
	stretch := number.Clamp(lengthSigma*a.effects[2].dot(multipliers), -0.6, 1.5)
	var moved samples.Point
	for depth := a.length; depth > 0; depth-- {
		step, u := a.step(depth)
		step = step.Add(moved) // its root has moved already
		moved = moved.Add(step.Scale(stretch)).Add(turned(step).Scale(direction*easeIn(u) + curvature*u))
		tipward := &a.arm.Points[a.arm.Index(depth-1)]
		*tipward = tipward.Add(moved)
	}
}

// easeIn spreads a change of θ₀ over the first third of the arc, so that its root gets no kink.
func easeIn(u float64) float64 { return number.Clamp(3*u, 0, 1) }

// turned returns p turned a quarter clockwise: how p changes as it rotates.
func turned(p samples.Point) samples.Point { return samples.Point{X: -p.Y, Y: p.X} }
