// Package rates turns scores into error rates and confidence intervals.
// A higher score is more genuine, a score at the threshold is accepted, and every rate is in percent.
package rates

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
)

// Point is the outcome of one threshold.
type Point struct {
	Threshold float64
	FAR, FRR  float64 // forgeries accepted, and genuine signatures rejected
}

// Curve returns the outcome of every distinct threshold, from accepting all to rejecting all.
// It is nil unless there are scores of both kinds.
func Curve(genuine, forged []float64) []Point {
	if len(genuine) == 0 || len(forged) == 0 {
		return nil
	}
	genuine = slices.Sorted(slices.Values(genuine))
	forged = slices.Sorted(slices.Values(forged))
	thresholds := slices.Concat(genuine, forged, []float64{math.Inf(1)})
	slices.Sort(thresholds)
	var curve []Point
	rejected, refused := 0, 0
	for _, threshold := range slices.Compact(thresholds) {
		for rejected < len(genuine) && genuine[rejected] < threshold {
			rejected++
		}
		for refused < len(forged) && forged[refused] < threshold {
			refused++
		}
		curve = append(curve, Point{threshold, 100 * (1 - float64(refused)/float64(len(forged))), 100 * float64(rejected) / float64(len(genuine))})
	}
	return curve
}

// EER returns the mean of FAR and FRR at the threshold that brings them closest, and that threshold.
// Both are NaN unless there are scores of both kinds.
func EER(genuine, forged []float64) (rate, threshold float64) {
	rate, threshold = math.NaN(), math.NaN()
	gap := math.Inf(1)
	for _, point := range Curve(genuine, forged) {
		if g := math.Abs(point.FAR - point.FRR); g < gap {
			gap = g
			rate = (point.FAR + point.FRR) / 2
			threshold = point.Threshold
		}
	}
	return rate, threshold
}

// Estimate is a rate with its 95% confidence interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Proportion returns hits out of independent trials, with Wilson's interval. No trials give 0, within 0 to 100.
func Proportion(hits, trials int) Estimate {
	if trials == 0 {
		return Estimate{High: 100}
	}
	const z = 1.959964
	n, p := float64(trials), float64(hits)/float64(trials)
	centre := p + z*z/(2*n)
	reach := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 100 / (1 + z*z/n)
	return Estimate{100 * p, max(0, min(100*p, scale*(centre-reach))), min(100, max(100*p, scale*(centre+reach)))}
}

// Bootstrap returns a statistic of the groups, with the interval that comes from drawing groups with replacement.
// One signer's trials are not independent, so make each signer a group. Draws that give NaN are left out.
func Bootstrap[Group any](groups []Group, statistic func([]Group) float64) Estimate {
	const draws = 200
	rng := chance.New(chance.DefaultSeed)
	value, drawn := statistic(groups), make([]Group, len(groups))
	values := []float64{value}
	for range draws {
		for i := range drawn {
			drawn[i] = groups[rng.IntN(len(groups))]
		}
		if v := statistic(drawn); !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return Estimate{value, stat.Quantile(0.025, stat.Empirical, values, nil), stat.Quantile(0.975, stat.Empirical, values, nil)}
}
