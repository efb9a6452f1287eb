package online

import (
	"gonum.org/v1/gonum/floats"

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
	along        axis
	bySpeed      bool // multiplied by speed, to stress the ballistic parts
	weight       float64
}{
	{fine, 2, sideways, false, 0.15},
	{fine, 3, sideways, true, 0.25},
	{fine, 4, sideways, false, 0.35},
	{fine, 4, sideways, true, 0.4},
	{medium, 3, sideways, false, 0.25},
	{medium, 3, tangent, false, 0.15},
	{medium, 4, sideways, false, 0.6},
	{coarse, 3, sideways, false, 0.45},
	{coarse, 4, sideways, false, 0.4},

	{fine, 0, across, false, 0.15},
	{fine, 0, upDown, false, 0.45},
	{fine, 1, fingers, true, 0.45},
	{fine, 3, upDown, false, 0.35},
	{fine, 4, upDown, false, 0.4},
	{fine, 4, fingers, false, 0.35},
	{medium, 2, fingers, false, 0.3},
	{medium, 3, across, false, 0.4},
	{medium, 3, across, true, 0.2},
	{medium, 3, upDown, false, 0.4},
	{medium, 3, fingers, false, 0.4},
	{medium, 4, upDown, false, 0.55},
	{coarse, 1, upDown, true, 0.25},
	{coarse, 1, wrist, false, 0.2},
	{coarse, 3, across, false, 0.25},
}

const turnProof = 9

// kinematics are a signature's channels, each standardised, frame by frame.
type kinematics struct {
	movement       dtw.Series
	pressure, lean dtw.Series // empty if not recorded
	level          dtw.Series // pressure as recorded
}

func (tr track) kinematics() kinematics {
	var motions [len(sigmas)]*motion
	for scale, sigma := range sigmas {
		motions[scale] = newMotion(tr.path, sigma)
	}
	k := kinematics{movement: dtw.NewSeries(len(tr.path), len(movementChannels))}
	for c, channel := range movementChannels {
		values := motions[channel.scale].component(channel.order, channel.along)
		if channel.bySpeed {
			floats.Mul(values, motions[channel.scale].speed)
		}
		standardise(k.movement.Channel(c), values, channel.weight)
	}
	if tr.pressure != nil {
		contact := tr.contact()
		k.level = dtw.FromChannels(tr.pressure)
		k.pressure = standardised(contact, derivative(samples.Smooth(contact, 3)), derivative(derivative(samples.Smooth(contact, 1))))
	}
	if tr.leanX != nil {
		wobble := func(lean []float64, sigma float64) []float64 {
			return derivative(derivative(samples.Smooth(lean, sigma)))
		}
		k.lean = standardised(wobble(tr.leanX, 2), wobble(tr.leanY, 1), wobble(tr.leanY, 3))
	}
	return k
}

// contact returns the pressure, with zero in the air.
func (tr track) contact() []float64 {
	return floats.MulTo(make([]float64, len(tr.down)), tr.pressure, tr.down)
}

func standardised(channels ...[]float64) dtw.Series {
	series := dtw.NewSeries(len(channels[0]), len(channels))
	for c, values := range channels {
		standardise(series.Channel(c), values, 1)
	}
	return series
}
