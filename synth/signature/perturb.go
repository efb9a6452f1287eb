package signature

import (
	"math"
	"math/cmplx"

	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

// Standard deviations between two signatures by one person (TestVariantsVaryLikeRealSignatures).
const (
	reachSpread   = 0.06 // log of a lognormal stroke's length D
	aimSpread     = 0.05 // its direction, in radians
	turnSpread    = 0.2  // θe − θs
	onsetSpread   = 0.1  // its t₀, as a share of its width
	phraseSpread  = 0.13 // log of the size of a few letters together
	landingSpread = 0.1  // where the pen comes down, in letter heights
	correction    = 0.15 // the share of the pen's drift that the eye takes back in each stroke

	sizeSpread   = 0.09
	widthSpread  = 0.12
	slantSpread  = 0.08
	skewSpread   = 0.035
	tempoSpread  = 0.08
	rhythmSpread = 0.09
	pauseSpread  = 0.15
)

// phrase is how long, in milliseconds, a change of size, pace or pressure lasts.
const phrase = 450.0

// perturbStrokes changes the parameters of every lognormal stroke, and moves the ink by the difference that this
// makes to the model. What the model does not explain, such as hooks and the tablet's grain, stays as it was.
func (d *draft) perturbStrokes(traces [][]lognormal.Stroke, amount float64, source Source) {
	noise := func(spread float64) float64 { return amount * spread * source.NormFloat64() }
	width, height := newWander(d.Ink, phrase, source), newWander(d.Ink, phrase, source)
	var drift samples.Point
	for k, trace := range traces {
		ink := d.Strokes[k]
		drift = drift.Scale(1 - correction).Add(samples.Point{X: noise(landingSpread), Y: noise(landingSpread)}.Scale(d.size))
		ink.Points.Transform(samples.Translation(drift))
		changed := make([]lognormal.Stroke, len(trace))
		for j, s := range trace {
			chord, peak := s.At(s.Length), s.Peak()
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
			turn, bend := s.Curvature*s.Length, noise(turnSpread)
			s.Length *= math.Exp(real(change) + noise(reachSpread))
			s.Theta += imag(change) + noise(aimSpread) - bend/2
			s.Curvature = (turn + bend) / s.Length
			s.T0 += noise(onsetSpread) * s.Sigma * math.Exp(s.Mu)
			changed[j] = s
			drift = drift.Add(s.At(s.Length).Sub(chord))
		}
		lognormal.AddDisplacements(ink.Points, ink.T, changed, 1)
		lognormal.AddDisplacements(ink.Points, ink.T, trace, -1)
	}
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
	tempo, rhythm := tempoSpread*source.NormFloat64(), newWander(d.Ink, phrase/2, source)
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
		level, w := overall*source.NormFloat64(), newWander(d.Ink, phrase/2, source)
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
