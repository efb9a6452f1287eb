package published

import (
	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/internal/dtw"
)

// The time functions are those of the pen's position, then pressure if there is any, then the lean if there are both.
const positionFunctions = 9

// timeFunctions returns velocity, speed, heading, acceleration along and across the path, turning rate and contact.
func timeFunctions(s *online.Signature) dtw.Series {
	tr := s.Track()
	m := signal.NewMotion(tr.Path, 1)
	cosRate := signal.Derivative(m.Cos)
	sinRate := signal.Derivative(m.Sin)
	turning := signal.Tabulate(len(tr.Path), func(i int) float64 { return m.Cos[i]*sinRate[i] - m.Sin[i]*cosRate[i] })
	functions := [][]float64{m.X[1], m.Y[1], m.Speed, m.Cos, m.Sin, m.Component(2, signal.Tangent), m.Component(2, signal.Sideways), turning, tr.Down}
	if tr.Pressure != nil {
		functions = append(functions, tr.Contact())
		if tr.LeanX != nil {
			functions = append(functions, tr.LeanX, tr.LeanY)
		}
	}
	return signal.Standardised(functions...)
}

func warpingDistance(reference, probe dtw.Series, channels int) float64 {
	return online.WarpedDistance(reference.Select(0, channels), probe.Select(0, channels)) / float64(channels)
}

// prepareWarping is the classic matcher: dynamic time warping on the time functions that all the signatures have.
func prepareWarping(style *online.Style) matcher.Matcher[*online.Signature] {
	const usualDistance = 0.24
	references := each(style.References(), timeFunctions)
	shared := slices.Min(each(references, dtw.Series.Channels))
	spreads := map[int]func() float64{} // by the number of time functions in use
	for channels := positionFunctions; channels <= shared; channels++ {
		spreads[channels] = sync.OnceValue(func() float64 {
			var distances []float64
			for i, reference := range references {
				for _, earlier := range references[:i] {
					distances = append(distances, warpingDistance(earlier, reference, channels))
				}
			}
			return online.SpreadCue(distances, usualDistance)
		})
	}
	return penFunc(func(probe *online.Signature, _ *matcher.Calibration) matcher.Evidence {
		functions := timeFunctions(probe)
		channels := min(shared, functions.Channels())
		distances := each(references, func(r dtw.Series) float64 { return warpingDistance(r, functions, channels) })
		e := matcher.NewEvidence(len(references))
		e.Add("distance", online.LogRatio(online.NearAndMean(distances), usualDistance))
		e.Add("spread", spreads[channels]())
		return e
	})
}
