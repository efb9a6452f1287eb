package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
)

// normal is a centre and a spread.
type normal struct{ mean, sigma float64 }

// z returns how many sigmas x lies above the mean.
func (n normal) z(x float64) float64 { return (x - n.mean) / n.sigma }

// updated returns the median and scaled median deviation of values, shrunk to n as if that were weight more values.
func (n normal) updated(values []float64, weight float64) normal {
	share := float64(len(values)) / (float64(len(values)) + weight)
	deviations := slices.Clone(values)
	centre := n.mean + share*(number.Median(deviations, n.mean)-n.mean)
	for i, value := range deviations {
		deviations[i] = math.Abs(value - centre)
	}
	const deviationsPerSigma = 1.4826
	spread := deviationsPerSigma * number.Median(deviations, 0)
	return normal{centre, math.Sqrt(share*spread*spread + (1-share)*n.sigma*n.sigma)}
}

// cauchy is the weight of a residual of z sigmas in a robust fit.
func cauchy(z float64) float64 { return 1 / (1 + z*z/4) }
