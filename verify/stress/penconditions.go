package stress

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/samples"
)

var penConditions = []alteration{
	{"rate", "30 Hz", "A device that reports 30 points a second.", onInk(sampledSlowly)},
	{"grid", "Coarse grid", "A device on which the signature is 100 whole pixels wide.", onInk(onCoarseGrid)},
	{"turned-10", "Turned by 10°", "The tablet lies askew, one way or the other.", onInk(turnedBy(10))},
	{"turned-15", "Turned by 15°", "The same, further.", onInk(turnedBy(15))},
	{"turned-30", "Turned by 30°", "The same, further still.", onInk(turnedBy(30))},
	{"tap", "Stray tap", "The pen touches the tablet once more, away from the signature.", onInk(withStrayTap)},
	{"haste", "Haste", "The signer takes 70% of the usual time.", onInk(clockScaled(0.7))},
	{"no-times", "No times", "The shape alone, as an SVG file holds it.", onInk(withoutTimes)},
	{"y-up", "y upwards", "A device whose y axis points the other way.", onInk(upsideDown)},
	{"microseconds", "Microseconds", "A clock that counts microseconds for milliseconds.", onInk(clockScaled(1000))},
}

// onInk makes an alteration of a function that changes ink in place.
func onInk(change func(ink *samples.Ink, rng *rand.Rand)) func(*original, *rand.Rand) Specimen {
	return func(probe *original, rng *rand.Rand) Specimen {
		ink := probe.Ink.Clone()
		change(&ink, rng)
		return Specimen{Ink: ink}
	}
}

func sampledSlowly(ink *samples.Ink, _ *rand.Rand) {
	const period = 1000.0 / 30
	for k, stroke := range ink.Strokes {
		if len(stroke.T) > 1 {
			ink.Strokes[k] = stroke.ResampledInTime(period)
		}
	}
}

func onCoarseGrid(ink *samples.Ink, _ *rand.Rand) {
	const pixels = 100
	box := ink.Bounds()
	scale := pixels / max(box.Width(), box.Height(), 1e-100)
	for _, stroke := range ink.Strokes {
		for i, point := range stroke.Points {
			point = point.Sub(box.Min).Scale(scale)
			stroke.Points[i] = samples.Point{X: math.Round(point.X), Y: math.Round(point.Y)}
		}
	}
}

func turnedBy(degrees float64) func(*samples.Ink, *rand.Rand) {
	return func(ink *samples.Ink, rng *rand.Rand) {
		aboutCentre(ink, samples.Rotation(math.Copysign(degrees*math.Pi/180, rng.NormFloat64())))
	}
}

func upsideDown(ink *samples.Ink, _ *rand.Rand) { aboutCentre(ink, samples.Scaling(1, -1)) }

func aboutCentre(ink *samples.Ink, move samples.Affine) {
	centre := ink.Bounds().Centre()
	ink.Transform(samples.Translation(centre.Scale(-1)).Then(move).Then(samples.Translation(centre)))
}

// withStrayTap adds a touch where a button might be, below and to the right, half a second or more later.
func withStrayTap(ink *samples.Ink, rng *rand.Rand) {
	box, last := ink.Bounds(), ink.Strokes[len(ink.Strokes)-1]
	tap := last.Pick(slices.Repeat([]float64{float64(len(last.Points) - 1)}, 3))
	reach := max(box.Width(), box.Height())
	at := box.Max.Add(samples.Point{X: 0.1 + 0.3*rng.Float64(), Y: 0.1 + 0.2*rng.Float64()}.Scale(reach))
	pause := 500 + 700*rng.Float64()
	for i := range tap.Points {
		tap.Points[i] = at
	}
	for i := range tap.T {
		tap.T[i] += math.Round(pause) + 10*float64(i)
	}
	ink.Strokes = append(ink.Strokes, tap)
}

// clockScaled multiplies the time that signing takes. Haste also leaves a device fewer points.
func clockScaled(factor float64) func(*samples.Ink, *rand.Rand) {
	return func(ink *samples.Ink, _ *rand.Rand) {
		*ink = blindInk(*ink)
		for k, stroke := range ink.Strokes {
			for i := range stroke.T {
				stroke.T[i] *= factor
			}
			if factor < 1 && len(stroke.T) > 2 {
				ink.Strokes[k] = stroke.Pick(samples.EvenIndices(stroke.T, 1+int(math.Round(factor*float64(len(stroke.T)-1)))))
			}
		}
	}
}

// withoutTimes also spaces the points evenly, or their gaps would still show the speed.
func withoutTimes(ink *samples.Ink, _ *rand.Rand) {
	const stepsAcross = 150
	box := ink.Bounds()
	step := max(box.Min.Distance(box.Max)/stepsAcross, 1e-100)
	for k, stroke := range ink.Strokes {
		ink.Strokes[k] = samples.Stroke{Points: stroke.Points.Resampled(step)}
	}
}
