package signature

import (
	"math"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// signingTempo is how much faster than ordinary writing people sign (TestFluentForgeriesHaveNaturalSpeed).
const signingTempo = 1.22

// outline returns only what a picture shows of the ink, and the order of its strokes: smooth paths with points at
// equal distances, whose spacing tells nothing of the speed.
func outline(ink samples.Ink, size float64) samples.Ink {
	var length float64
	for _, stroke := range ink.Strokes {
		length += stroke.Points.Length()
	}
	step := max(size/25, length/(10*maxPoints))
	out := samples.Ink{Text: ink.Text, Writer: ink.Writer}
	for _, stroke := range ink.Strokes {
		shape := samples.Stroke{Points: stroke.Points, P: stroke.P}.Resampled(step)
		shape.Points = shape.Points.Smoothed(1.5)
		out.Strokes = append(out.Strokes, shape)
	}
	return out
}

// paced returns the ink's shape as a practised hand would move through it, at a multiple of the usual tempo.
func paced(ink samples.Ink, tempo float64) samples.Ink {
	size := letterHeight(ink)
	ink = outline(ink, size)
	synth.Time(ink, size, signingTempo*tempo)
	return record(ink, usualPeriod)
}

// habitual is paced for one hand drawn at random, whose rhythm and fine muscle timing depart from what the shape
// implies. Those habits are what a forger cannot see.
func habitual(ink samples.Ink, tempo float64, source Source) samples.Ink {
	const rhythm, knack = 1.5, 0.5 // times the variation between two signatures
	ink = paced(ink, tempo)
	d := newDraft(ink, usualPeriod, letterHeight(ink))
	d.varyRhythm(rhythm, source)
	return twitched(d.finish(), knack, source)
}

// twitched returns timed ink with motor noise near 14 Hz. At amount 1 there is about as much as in a real signing.
func twitched(ink samples.Ink, amount float64, source Source) samples.Ink {
	const (
		twitch     = 35.0 // ms
		twitchPace = 0.3  // σ of the log of speed
		twitchSway = 0.02 // σ of position, in letter heights
		twitchGrip = 0.12 // σ of the log of pressure
	)
	d := newDraft(ink, usualPeriod, letterHeight(ink))
	pace := newWander(ink, twitch, source)
	grip := newWander(ink, 2*twitch, source)
	for k, stroke := range d.Strokes {
		for i, t := range stroke.T {
			d.slowness[k][i] = amount * twitchPace * pace.at(t)
		}
		for i := range stroke.P {
			stroke.P[i] *= math.Exp(amount * twitchGrip * grip.at(stroke.T[i]))
		}
	}
	box := ink.Bounds()
	size := min(d.size, box.Min.Distance(box.Max)/10) // a sweeping scrawl shakes no more than small letters do
	shake(d.Ink, twitch, amount*twitchSway*size, source)
	return d.finish()
}

// shake moves timed ink about by reach, in a way that changes every step milliseconds.
func shake(ink samples.Ink, step, reach float64, source Source) {
	x, y := newWander(ink, step, source), newWander(ink, step, source)
	for _, stroke := range ink.Strokes {
		for i, t := range stroke.T {
			stroke.Points[i] = stroke.Points[i].Add(samples.Point{X: x.at(t), Y: y.at(t)}.Scale(reach))
		}
	}
}

// channels says what a tablet records besides position and time.
type channels struct{ pressure, tilt bool }

func channelsOf(ink samples.Ink) channels {
	return channels{ink.Strokes[0].P != nil, ink.Strokes[0].Altitude != nil}
}

// hold gives timed ink the pressure and tilt of a hand drawn at random: the pen lands and leaves gradually, bears
// down on downstrokes, and leans with the hand's travel.
func hold(ink samples.Ink, recorded channels, source Source) {
	level := min(0.5*math.Exp(0.25*source.NormFloat64()), 0.85)
	onDownstrokes := 0.12 + 0.08*source.NormFloat64()
	landing := 45 * math.Exp(0.3*source.NormFloat64())
	azimuth := 130 + 20*source.NormFloat64()
	altitude := min(max(55+7*source.NormFloat64(), 35), 75)
	habit := newWander(ink, phrase/2, source)
	knack := newWander(ink, gesture/2, source)
	lean := newWander(ink, phrase, source)
	box := ink.Bounds()
	extent := max(box.Width(), box.Height())
	for k := range ink.Strokes {
		stroke := &ink.Strokes[k]
		stroke.P, stroke.Azimuth, stroke.Altitude = nil, nil, nil
		last := len(stroke.T) - 1
		for i, t := range stroke.T {
			if recorded.pressure {
				contact := (1 - 0.7*math.Exp((stroke.T[0]-t)/landing)) * (1 - 0.7*math.Exp((t-stroke.T[last])/15))
				stroke.P = append(stroke.P, min(1, level*contact*math.Exp(onDownstrokes*stroke.Points.Tangent(i).Y+0.16*habit.at(t)+0.14*knack.at(t))))
			}
			if recorded.tilt {
				place := stroke.Points[i].Sub(box.Centre()).Scale(1 / extent)
				stroke.Azimuth = append(stroke.Azimuth, azimuth+10*place.X+2*lean.at(t))
				stroke.Altitude = append(stroke.Altitude, altitude+5*place.X+10*place.Y+lean.at(t))
			}
		}
		if recorded.pressure {
			stroke.P = samples.Smooth(stroke.P, 1.2)
		}
	}
}
