package online

import (
	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// The scales of smoothing, and their sigmas in frames.
const (
	fine = iota
	medium
	coarse
)

var sigmas = [...]float64{fine: 0.7, medium: 1.5, coarse: 3}

// movementChannels are what two signings are aligned and compared on. A forger can copy position and much of
// velocity by eye, but not jerk and snap, which come from the timing of the signer's own muscle commands.
// The first turnProof channels do not change when the signature is rotated.
var movementChannels = [...]struct {
	scale, order int
	along        signal.Axis
	bySpeed      bool // multiplied by speed, to stress the ballistic parts
	weight       float64
}{
	{fine, 2, signal.Sideways, false, 0.15},
	{fine, 3, signal.Sideways, true, 0.25},
	{fine, 4, signal.Sideways, false, 0.35},
	{fine, 4, signal.Sideways, true, 0.4},
	{medium, 3, signal.Sideways, false, 0.25},
	{medium, 3, signal.Tangent, false, 0.15},
	{medium, 4, signal.Sideways, false, 0.6},
	{coarse, 3, signal.Sideways, false, 0.45},
	{coarse, 4, signal.Sideways, false, 0.4},

	{fine, 0, signal.Across, false, 0.15},
	{fine, 0, signal.UpDown, false, 0.45},
	{fine, 1, signal.Fingers, true, 0.45},
	{fine, 3, signal.UpDown, false, 0.35},
	{fine, 4, signal.UpDown, false, 0.4},
	{fine, 4, signal.Fingers, false, 0.35},
	{medium, 2, signal.Fingers, false, 0.3},
	{medium, 3, signal.Across, false, 0.4},
	{medium, 3, signal.Across, true, 0.2},
	{medium, 3, signal.UpDown, false, 0.4},
	{medium, 3, signal.Fingers, false, 0.4},
	{medium, 4, signal.UpDown, false, 0.55},
	{coarse, 1, signal.UpDown, true, 0.25},
	{coarse, 1, signal.Wrist, false, 0.2},
	{coarse, 3, signal.Across, false, 0.25},
}

const turnProof = 9

// kinematics are a signature's channels, each standardised, frame by frame.
type kinematics struct {
	movement       dtw.Series
	pressure, lean dtw.Series // empty if not recorded
	level          dtw.Series // pressure as recorded
}

func (tr Track) kinematics() kinematics {
	var motions [len(sigmas)]*signal.Motion
	for scale, sigma := range sigmas {
		motions[scale] = signal.NewMotion(tr.Path, sigma)
	}
	k := kinematics{movement: dtw.NewSeries(len(tr.Path), len(movementChannels))}
	for c, channel := range movementChannels {
		values := motions[channel.scale].Component(channel.order, channel.along)
		if channel.bySpeed {
			floats.Mul(values, motions[channel.scale].Speed)
		}
		signal.Standardise(k.movement.Channel(c), values, channel.weight)
	}
	if tr.Pressure != nil {
		contact := tr.Contact()
		k.level = dtw.FromChannels(tr.Pressure)
		k.pressure = signal.Standardised(contact, signal.Derivative(samples.Smooth(contact, 3)), signal.Derivative(signal.Derivative(samples.Smooth(contact, 1))))
	}
	if tr.LeanX != nil {
		wobble := func(lean []float64, sigma float64) []float64 {
			return signal.Derivative(signal.Derivative(samples.Smooth(lean, sigma)))
		}
		k.lean = signal.Standardised(wobble(tr.LeanX, 2), wobble(tr.LeanY, 1), wobble(tr.LeanY, 3))
	}
	return k
}

// Contact returns the pressure, with zero in the air.
func (tr Track) Contact() []float64 {
	return floats.MulTo(make([]float64, len(tr.Down)), tr.Pressure, tr.Down)
}
