package signature

import (
	"math"
	"math/cmplx"

	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

// Standard deviations between two signatures by one person (TestVariantsVaryLikeRealSignatures).
const (
	reachSpread   = 0.08  // log of a lognormal stroke's length D
	aimSpread     = 0.06  // its direction, in radians
	turnSpread    = 0.22  // θe − θs
	onsetSpread   = 0.1   // its t₀, as a share of its width
	phraseSpread  = 0.165 // log of the size of a few letters together
	landingSpread = 0.17  // where the pen comes down, in letter heights
	correction    = 0.15  // the share of the pen's drift that the eye takes back in each stroke

	warpSpread = 0.065 // strain of one long wave along the line
	warpLift   = 1.2   // times as much, up and down

	sizeSpread   = 0.1
	widthSpread  = 0.13
	slantSpread  = 0.09
	skewSpread   = 0.04
	tempoSpread  = 0.08
	rhythmSpread = 0.09
	pauseSpread  = 0.15
)

const (
	gesture = 110.0 // ms that a slip of the hand lasts
	phrase  = 450.0 // ms that a change of size, pace or pressure lasts

	sightReach = 2.0 // letter heights within which a writer keeps ink in step
	sightShare = 0.6
	sightDelay = 45.0 // ms over which a correction is spread, so that a fast sweep stays smooth
)

// perturbStrokes changes the parameters of every lognormal stroke, and moves the ink by the difference that this
// makes to the model. What the model does not explain, such as hooks and the tablet's grain, stays as it was.
func (d *draft) perturbStrokes(base *reference, amount float64, source Source) {
	noise := func(spread float64) float64 { return amount * spread * source.NormFloat64() }
	width, height := newWander(d.Ink, phrase, source), newWander(d.Ink, phrase, source)
	// Strokes that overlap err together, or a smooth curve made of several would come out lumpy.
	slips := func(spread float64) func(t float64) float64 {
		w := newWander(d.Ink, gesture, source)
		return func(t float64) float64 { return amount * spread * w.at(t) }
	}
	reach, aim, curl, onset := slips(reachSpread), slips(aimSpread), slips(turnSpread), slips(onsetSpread)
	before := d.Clone()
	var drift samples.Point
	for k, trace := range base.strokes {
		ink := d.Strokes[k]
		drift = drift.Scale(1 - correction).Add(samples.Point{X: noise(landingSpread), Y: noise(landingSpread)}.Scale(d.size))
		ink.Points.Transform(samples.Translation(drift))
		changed := make([]lognormal.Stroke, len(trace))
		for j, s := range trace {
			chord := s.At(s.Length)
			peak := s.Peak()
			goal := samples.Point{
				X: chord.X*math.Exp(amount*phraseSpread*width.at(peak)) - correction*drift.X/4,
				Y: chord.Y*math.Exp(amount*phraseSpread*height.at(peak)) - correction*drift.Y,
			}
			// As complex numbers, the log of goal over chord is a change of log length and of direction.
			change := cmplx.Log(complex(goal.X, goal.Y) / complex(chord.X, chord.Y))
			if most := 0.25 * amount; cmplx.Abs(change) > most {
				change *= complex(most/cmplx.Abs(change), 0)
			}
			if cmplx.IsNaN(change) {
				change = 0
			}
			turn := s.Curvature * s.Length
			bend := curl(peak)
			s.Length *= math.Exp(real(change) + reach(peak))
			s.Theta += imag(change) + aim(peak) - bend/2
			s.Curvature = (turn + bend) / s.Length
			s.T0 += onset(peak) * s.Sigma * math.Exp(s.Mu)
			changed[j] = s
			drift = drift.Add(s.At(s.Length).Sub(chord))
		}
		lognormal.AddDisplacements(ink.Points, ink.T, changed, 1)
		lognormal.AddDisplacements(ink.Points, ink.T, trace, -1)
	}
	if base.recovered {
		d.keepInStep(before, 1, 0) // strokes that meet in the picture must go on meeting
	} else {
		d.keepInStep(before, sightShare, sightDelay)
	}
}

// keepInStep makes points that were near each other move much alike, however far apart in time. A writer sees the ink
// that is already there, and so closes loops, crosses stems and avoids collisions.
func (d *draft) keepInStep(before samples.Ink, share, delay float64) {
	const mostAnchors = 150
	type anchor struct{ at, move samples.Point }
	var anchors []anchor
	stride := 2 + before.PointCount()/mostAnchors
	for k, stroke := range before.Strokes {
		for i := 0; i < len(stroke.Points); i += stride {
			anchors = append(anchors, anchor{stroke.Points[i], d.Strokes[k].Points[i].Sub(stroke.Points[i])})
		}
	}
	sight := sightReach * d.size
	for k, stroke := range before.Strokes {
		points := d.Strokes[k].Points
		xs, ys := make([]float64, len(points)), make([]float64, len(points))
		for i, point := range stroke.Points {
			var sum samples.Point
			var total float64
			for _, a := range anchors {
				gap := a.at.Sub(point).Scale(1 / sight)
				nearness := 1 / (1 + gap.Dot(gap))
				weight := nearness * nearness * nearness
				sum = sum.Add(a.move.Scale(weight))
				total += weight
			}
			if total > 0 {
				fix := point.Add(sum.Scale(1 / total)).Sub(points[i])
				xs[i], ys[i] = fix.X, fix.Y
			}
		}
		if delay > 0 {
			xs, ys = samples.Smooth(xs, delay/d.period), samples.Smooth(ys, delay/d.period)
		}
		for i := range points {
			points[i] = points[i].Add(samples.Point{X: xs[i], Y: ys[i]}.Scale(share))
		}
	}
}

// warp bends the paper under the ink by a few long waves: the line bows, and one part grows at another's cost.
// The waves are as long in each direction as the signature is, so strokes keep their form and their crossings.
func (d *draft) warp(amount float64, source Source) {
	const steepest = 0.45 // the most strain of one wave, short of folding the ink
	box := d.Bounds()
	longer := max(box.Width(), box.Height())
	extent := samples.Point{X: max(box.Width(), longer/8), Y: max(box.Height(), longer/8)}
	type wave struct{ number, sine, cosine samples.Point } // the number starts as half waves across the signature
	waves := []wave{{number: samples.Point{X: 1}}, {number: samples.Point{X: 1.8}}, {number: samples.Point{X: 0.9, Y: 0.5}}, {number: samples.Point{X: 0.9, Y: -0.5}}}
	for i, w := range waves {
		number := w.number.Scale(math.Pi)
		strain := func() float64 { return steepest * math.Tanh(amount*warpSpread*source.NormFloat64()/steepest) }
		reach := func() samples.Point {
			return samples.Point{X: extent.X * strain(), Y: extent.Y * warpLift * strain()}.Scale(1 / number.Norm())
		}
		waves[i] = wave{samples.Point{X: number.X / extent.X, Y: number.Y / extent.Y}, reach(), reach()}
	}
	centre := box.Centre()
	for _, stroke := range d.Strokes {
		for i, point := range stroke.Points {
			for _, w := range waves {
				sin, cos := math.Sincos(w.number.Dot(point.Sub(centre)))
				stroke.Points[i] = stroke.Points[i].Add(w.sine.Scale(sin)).Add(w.cosine.Scale(cos))
			}
		}
	}
}

// varyDynamics changes all that a picture does not show.
func (d *draft) varyDynamics(amount float64, source Source) {
	d.varyRhythm(amount, source)
	d.varyGrip(amount, source)
}

// varyPosture changes the size, width, slant and skew of the whole.
func (d *draft) varyPosture(amount float64, source Source) {
	noise := func(spread float64) float64 { return amount * spread * source.NormFloat64() }
	size, width := noise(sizeSpread), noise(widthSpread)
	centre := d.Bounds().Centre()
	d.Transform(samples.Translation(centre.Scale(-1)).
		Then(samples.Scaling(math.Exp(size+width/2), math.Exp(size-width/2))).
		Then(samples.Shear(noise(slantSpread))).
		Then(samples.Rotation(noise(skewSpread))).
		Then(samples.Translation(centre)))
}

// varyRhythm changes the tempo of the whole, of each phrase, and of each pause.
func (d *draft) varyRhythm(amount float64, source Source) {
	tempo := tempoSpread * source.NormFloat64()
	rhythm := newWander(d.Ink, phrase/2, source)
	for k, stroke := range d.Strokes {
		d.slowness[k][0] += amount * pauseSpread * source.NormFloat64()
		for i, t := range stroke.T {
			d.slowness[k][i] += amount * (tempo + rhythmSpread*rhythm.at(t))
		}
	}
}

// varyGrip changes the pressure and the tilt of the pen.
func (d *draft) varyGrip(amount float64, source Source) {
	drift := func(overall, local float64) func(t float64) float64 {
		level := overall * source.NormFloat64()
		w := newWander(d.Ink, phrase/2, source)
		return func(t float64) float64 { return amount * (level + local*w.at(t)) }
	}
	pressure, azimuth, altitude := drift(0.11, 0.09), drift(3, 1), drift(1.5, 0.7)
	for _, stroke := range d.Strokes {
		for i := range stroke.P {
			stroke.P[i] *= math.Exp(pressure(stroke.T[i]))
		}
		for i := range stroke.Azimuth {
			stroke.Azimuth[i] = math.Mod(stroke.Azimuth[i]+azimuth(stroke.T[i])+360, 360)
		}
		for i := range stroke.Altitude {
			stroke.Altitude[i] = min(max(stroke.Altitude[i]+altitude(stroke.T[i]), 0), 90)
		}
	}
}
