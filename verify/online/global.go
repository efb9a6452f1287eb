package online

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// usualDeviations holds how much each global parameter varies for one signer, in the order of track.parameters.
var usualDeviations = [...]float64{
	0.08, 0.07, 0.023, 0.11, 0.065, 0.065, 0.1, 0.06, 0.065, 0.09, 0.09, 0.08, 0.024, 0.03, 0.024, 0.045, 0.05, 0.11, 0.045, 0.035,
}

// parameters returns the global parameters: none depends on place or size, and those not recorded are NaN.
func (tr track) parameters() []float64 {
	m := newMotion(tr.path, 1)
	frames := len(tr.path)
	logOf := func(a, b float64) float64 { return math.Log((a + 1e-6) / (b + 1e-6)) }
	onPaper := func(f func(i int) float64) float64 {
		return floats.Dot(tabulate(frames, f), tr.down) / (floats.Sum(tr.down) + leastExtent)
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
	speed, sideways := onPaper(func(i int) float64 { return m.speed[i] })+leastExtent, m.component(2, sideways)
	pressure, pressureRange, leanX, leanY := math.NaN(), math.NaN(), math.NaN(), math.NaN()
	if tr.pressure != nil {
		pressure, pressureRange = onPaper(func(i int) float64 { return tr.pressure[i] }), logOf(deviation(tr.pressure), 1)
	}
	if tr.leanX != nil {
		leanX, leanY = mean(tr.leanX), mean(tr.leanY)
	}
	return []float64{
		math.Log(tr.duration()),
		logOf(tr.penDownTime(), 1),
		mean(tr.down),
		reversals(tr.down),             // lifts
		reversals(derivative(m.speed)), // speed peaks
		reversals(m.y[1]),              // downstrokes
		logOf(deviation(m.x[0]), deviation(m.y[0])),
		logOf(tr.path.Length(), 1),
		logOf(deviation(m.speed), speed),
		logOf(deviation(m.x[1]), deviation(m.y[1])),
		logOf(deviation(m.x[3]), deviation(m.x[1])),
		logOf(deviation(m.y[3]), deviation(m.y[1])),
		onPaper(func(i int) float64 { return m.x[1][i] * m.sin[i] }) / speed, // slant
		shareOf(func(i int) bool { return m.x[1][i] > 0 }),
		shareOf(func(i int) bool { return m.y[1][i] > 0 }),
		shareOf(func(i int) bool { return sideways[i] > 0 }),
		pressure, pressureRange, leanX, leanY,
	}
}

// profile is the references' mean and variance of each global parameter.
type profile struct{ means, variances []float64 }

func newProfile(references []*Signature) (p profile) {
	const trust = 4 // the usual deviation counts as this many references, since a few give no sound variance
	for k, usual := range usualDeviations {
		values := slices.DeleteFunc(tabulate(len(references), func(i int) float64 { return references[i].parameters()[k] }), math.IsNaN)
		centre, variance := stat.PopMeanVariance(values, nil)
		count := float64(len(values))
		p.means = append(p.means, centre)
		p.variances = append(p.variances, (count*variance+trust*usual*usual)/(count-1+trust))
	}
	return p
}

// parameterWitness reports a Mahalanobis distance with a diagonal covariance. Each term grows only as a logarithm
// when large, so that one changed habit does not condemn a signature.
func parameterWitness(s *style, probe *Signature, e *evidence) {
	p := s.profile()
	terms := tabulate(len(p.means), func(k int) float64 {
		difference := probe.parameters()[k] - p.means[k]
		return math.Log1p(difference * difference / p.variances[k] / 4)
	})
	e[parameterCue] = logRatio(mean(slices.DeleteFunc(terms, math.IsNaN)), 0.2)
}
