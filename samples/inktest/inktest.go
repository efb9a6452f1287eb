// Package inktest draws random ink for property tests.
package inktest

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/ductus/ductus/samples"
)

// Check is rapid.Check from a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
	rapid.Check(t, property)
}

// Path draws paths of at least one point.
func Path() *rapid.Generator[samples.Path] {
	return rapid.Custom(func(t *rapid.T) samples.Path {
		coordinate := rapid.OneOf(rapid.Float64Range(-1e4, 1e4),
			rapid.Map(rapid.IntRange(-1e6, 1e6), func(n int) float64 { return float64(n) / 100 }))
		path := make(samples.Path, rapid.IntRange(1, 12).Draw(t, "points"))
		for i := range path {
			path[i] = samples.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		}
		return path
	})
}

// Ink draws ink that Admit leaves unchanged, with awkward text and any mix of channels.
func Ink() *rapid.Generator[samples.Ink] {
	return rapid.Custom(func(t *rapid.T) samples.Ink {
		text := rapid.StringOf(rapid.OneOf(rapid.RuneFrom([]rune("='\"<&,;+-@ \t\n\\07")), rapid.RuneFrom(nil, unicode.Letter)))
		ink := samples.Ink{Text: text.Draw(t, "text"), Writer: text.Draw(t, "writer"),
			Synthetic: rapid.Bool().Draw(t, "synthetic"), Locked: rapid.Bool().Draw(t, "locked")}
		clock := 0.0
		for _, path := range rapid.SliceOfN(Path(), 1, 4).Draw(t, "paths") {
			s := samples.Stroke{Points: path, T: channel(t, path, rapid.Float64Range(0.01, 2000)), P: channel(t, path, rapid.Float64Range(0, 1)),
				Azimuth: channel(t, path, rapid.Float64Range(0, 360)), Altitude: channel(t, path, rapid.Float64Range(0, 90)),
				Char: channel(t, path, rapid.IntRange(samples.NoChar, len([]rune(ink.Text))-1))}
			for i, step := range s.T {
				clock += step
				s.T[i] = clock
			}
			ink.Strokes = append(ink.Strokes, s)
		}
		return ink
	})
}

func channel[V any](t *rapid.T, path samples.Path, value *rapid.Generator[V]) []V {
	if rapid.Bool().Draw(t, "absent") {
		return nil
	}
	return rapid.SliceOfN(value, len(path), len(path)).Draw(t, "channel")
}

// Device is another tablet, with its own unit, origin, clock and sampling rate.
type Device struct {
	Unit     float64
	Origin   samples.Point
	Epoch    float64 // ms
	Interval float64 // ms between points
}

// RandomDevice returns a device with a unit from 10⁻⁴ to 10⁴, and a rate from 100 to 400 Hz.
func RandomDevice(rng *rand.Rand) Device {
	unit := math.Pow(10, 8*rng.Float64()-4)
	origin := samples.Point{X: rng.NormFloat64(), Y: rng.NormFloat64()}.Scale(1e4 * unit)
	return Device{unit, origin, 2e12 * rng.Float64(), 1000 / (100 + 300*rng.Float64())}
}

// Record returns timed ink as the device would have recorded it.
func (d Device) Record(ink samples.Ink) samples.Ink {
	ink = ink.Clone()
	ink.Transform(samples.Scaling(d.Unit, d.Unit).Then(samples.Translation(d.Origin)))
	for i, stroke := range ink.Strokes {
		ink.Strokes[i] = stroke.ResampledInTime(d.Interval)
		for k := range ink.Strokes[i].T {
			ink.Strokes[i].T[k] += d.Epoch
		}
	}
	return ink
}
