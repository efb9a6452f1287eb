package synth

import (
	"math"

	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

// Time gives ink in x-heights its times, in place, from 0 and at the hand's tempo.
// The speed along each stroke is a sum of delta-lognormal profiles.
func (w *Writer) Time(ink samples.Ink) { Time(ink, 1, w.hand.Style.Tempo) }

// Time is Writer.Time for ink in any unit, given the length of an x-height in it.
func Time(ink samples.Ink, xHeight, tempo float64) {
	const liftTime, flightTime = 70.0, 75.0 // ms; ms for the root of the x-heights flown
	times := make([]float64, 0, ink.PointCount())
	now := 0.0
	for i := range ink.Strokes {
		stroke := &ink.Strokes[i]
		if i > 0 {
			previous := ink.Strokes[i-1].Points
			now += (liftTime + flightTime*math.Sqrt(stroke.Points[0].Distance(previous[len(previous)-1])/xHeight)) / tempo
		}
		start := len(times)
		times = lognormal.Pace(times, stroke.Points, xHeight, tempo)
		stroke.T = times[start:len(times):len(times)]
		for k := range stroke.T {
			stroke.T[k] += now
		}
		now = stroke.T[len(stroke.T)-1]
	}
}

// samplePeriod, in milliseconds, is that of a common pen tablet.
const samplePeriod = 10

// Record turns timed ink, in place, into what a tablet would have recorded of it: points even in time, not in distance.
// Online recognisers and verifiers expect that, and read speed from the spacing.
func Record(ink samples.Ink) {
	for i, stroke := range ink.Strokes {
		ink.Strokes[i] = stroke.ResampledInTime(samplePeriod)
	}
}
