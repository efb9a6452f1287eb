package signature

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/samples"
)

// Trace forges a signature from its shape alone, as someone does who follows it slowly with the pen: at a nearly
// even speed, with tremor, and stopping now and then to look. The result has the unit and channels of seen, but
// owes nothing to its times, pressure or tilt. The forger is granted the true order of the strokes.
func Trace(seen samples.Ink, rng *rand.Rand) (samples.Ink, error) {
	if err := Check(seen); err != nil {
		return samples.Ink{}, describe(seen, err)
	}
	size := letterHeight(seen)
	ink := outline(seen, size)
	crawl(ink, size, rng)
	ink = onTabletOf(seen, ink)

	shake(ink, 50, 0.008*size, rng)  // physiological tremor, near 10 Hz
	shake(ink, 400, 0.035*size, rng) // straying from the line and finding it again
	hold(ink, channelsOf(seen), rng)
	return ink, nil
}

// crawl times evenly spaced ink as a tracing hand moves.
func crawl(ink samples.Ink, size float64, rng *rand.Rand) {
	const (
		usualSpeed    = 0.006 // letter heights a millisecond
		hesitationGap = 6.0   // letter heights between stops, on average
	)
	speed := usualSpeed * math.Exp(0.25*rng.NormFloat64())
	now := 0.0
	for k := range ink.Strokes {
		path := ink.Strokes[k].Points
		steps := make([]float64, len(path))
		for i := 1; i < len(path); i++ {
			distance := path[i].Distance(path[i-1]) / size
			bend := path.Tangent(i).Distance(path.Tangent(i - 1))
			steps[i] = (distance + 0.12*bend) / speed
			if rng.Float64() < distance/hesitationGap {
				steps[i] += 100 + 150*rng.ExpFloat64()
			}
		}
		ink.Strokes[k].T = samples.Smooth(steps, 1)
		for i, step := range ink.Strokes[k].T {
			now += step + 1e-3
			ink.Strokes[k].T[i] = now
		}
		now += 250 + 250*rng.ExpFloat64()
	}
}

// Imitate models a forger who has only seen a signature's shape, but has practised it until it flows: speed is
// inferred from curvature, and tempo, pressure and tilt are the forger's own. The result's variants are the
// forger's attempts. The forger is granted the true order of the strokes.
func Imitate(seen samples.Ink, rng *rand.Rand) (*Signer, error) {
	if err := Check(seen); err != nil {
		return nil, describe(seen, err)
	}
	ink := onTabletOf(seen, paced(seen, math.Exp(0.12*rng.NormFloat64())))
	hold(ink, channelsOf(seen), rng)
	ink.Source = seen.Source
	return Learn([]samples.Ink{ink})
}

// onTabletOf records timed ink at the rate of another.
func onTabletOf(other, ink samples.Ink) samples.Ink {
	const fastestTablet = 1.0 // ms between points
	return record(ink, max(samplingPeriod(other), fastestTablet, penDownTime(ink)/(2*maxPoints)))
}
