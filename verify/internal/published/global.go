package published

import (
	"maps"
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// globalParameters returns a pen signature's global parameters. None depends on place or size, and those that were not
// recorded are left out.
func globalParameters(s *online.Signature) map[string]float64 {
	tr := s.Track()
	m := signal.NewMotion(tr.Path, 1)
	frames := len(tr.Path)
	logOf := func(a, b float64) float64 { return math.Log((a + 1e-6) / (b + 1e-6)) }
	onPaper := func(f func(i int) float64) float64 {
		return floats.Dot(signal.Tabulate(frames, f), tr.Down) / (floats.Sum(tr.Down) + signal.Tiny)
	}
	shareOf := func(holds func(i int) bool) float64 {
		return onPaper(func(i int) float64 {
			if holds(i) {
				return 1
			}
			return 0
		})
	}
	reversals := func(values []float64) (count float64) {
		for i := 1; i < frames; i++ {
			if values[i-1] > 0 && values[i] <= 0 {
				count++
			}
		}
		return math.Log(count + 2)
	}
	speed := onPaper(func(i int) float64 { return m.Speed[i] }) + signal.Tiny
	turning := m.Component(2, signal.Sideways)
	parameters := map[string]float64{
		"duration":        math.Log(tr.Duration()),
		"pen_down_time":   logOf(tr.PenDownTime(), 1),
		"pen_down_share":  signal.Mean(tr.Down),
		"lifts":           reversals(tr.Down),
		"speed_peaks":     reversals(signal.Derivative(m.Speed)),
		"downstrokes":     reversals(m.Y[1]),
		"aspect":          logOf(signal.Deviation(m.X[0]), signal.Deviation(m.Y[0])),
		"path_length":     logOf(tr.Path.Length(), 1),
		"speed_variation": logOf(signal.Deviation(m.Speed), speed),
		"velocity_aspect": logOf(signal.Deviation(m.X[1]), signal.Deviation(m.Y[1])),
		"jerk_across":     logOf(signal.Deviation(m.X[3]), signal.Deviation(m.X[1])),
		"jerk_up_down":    logOf(signal.Deviation(m.Y[3]), signal.Deviation(m.Y[1])),
		"slant":           onPaper(func(i int) float64 { return m.X[1][i] * m.Sin[i] }) / speed,
		"rightward_share": shareOf(func(i int) bool { return m.X[1][i] > 0 }),
		"downward_share":  shareOf(func(i int) bool { return m.Y[1][i] > 0 }),
		"clockwise_share": shareOf(func(i int) bool { return turning[i] > 0 }),
	}
	if tr.Pressure != nil {
		parameters["pressure"] = onPaper(func(i int) float64 { return tr.Pressure[i] })
		parameters["pressure_range"] = logOf(signal.Deviation(tr.Pressure), 1)
	}
	if tr.LeanX != nil {
		parameters["lean_x"] = signal.Mean(tr.LeanX)
		parameters["lean_y"] = signal.Mean(tr.LeanY)
	}
	return parameters
}

// ParameterValues returns, for each global parameter, its values in the signatures that have it.
func ParameterValues(signatures []*online.Signature) map[string][]float64 {
	values := map[string][]float64{}
	for _, s := range signatures {
		for name, value := range globalParameters(s) {
			values[name] = append(values[name], value)
		}
	}
	return values
}

// prepareGlobal measures a Mahalanobis distance with a diagonal covariance. Each term grows only as a logarithm
// when large, so that one changed habit does not condemn a signature.
func prepareGlobal(style *online.Style) matcher.Matcher[*online.Signature] {
	const (
		trust         = 4 // the usual deviation counts as this many references, since a few give no sound variance
		usualDistance = 0.2
	)
	values := ParameterValues(style.References())
	names := slices.Sorted(maps.Keys(values))
	return penFunc(func(probe *online.Signature, calibration *matcher.Calibration) matcher.Evidence {
		parameters := globalParameters(probe)
		var terms []float64
		for _, name := range names {
			value, recorded := parameters[name]
			if !recorded {
				continue
			}
			centre, variance := stat.PopMeanVariance(values[name], nil)
			count := float64(len(values[name]))
			usual := calibration.PenDeviations[name]
			variance = (count*variance + trust*usual*usual) / (count - 1 + trust)
			terms = append(terms, math.Log1p((value-centre)*(value-centre)/variance/4))
		}
		e := matcher.NewEvidence(len(style.References()))
		e.Add("distance", online.LogRatio(signal.Mean(terms), usualDistance))
		return e
	})
}
