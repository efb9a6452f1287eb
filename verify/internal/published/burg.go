package published

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/ductus/ductus/verify/internal/signal"
)

// burg fits x[i] + Σ a[k]·x[i−k] = noise by Burg's method, and returns a, with a[0] = 1, and the noise's variance.
// It minimises forward and backward errors together, which keeps the model stable on a few values.
func burg(x []float64, order int) (a []float64, variance float64) {
	forward, backward := slices.Clone(x), slices.Clone(x)
	for _, value := range x {
		variance += value * value / float64(len(x))
	}
	a = []float64{1}
	for m := 1; m <= min(order, len(x)-1); m++ {
		cross, energy := 0.0, signal.Tiny
		for i := m; i < len(x); i++ {
			cross += forward[i] * backward[i-1]
			energy += forward[i]*forward[i] + backward[i-1]*backward[i-1]
		}
		reflection := -2 * cross / energy
		for i := len(x) - 1; i >= m; i-- {
			forward[i], backward[i] = forward[i]+reflection*backward[i-1], backward[i-1]+reflection*forward[i]
		}
		previous := slices.Concat(a, []float64{0})
		a = signal.Tabulate(m+1, func(k int) float64 { return previous[k] + reflection*previous[m-k] })
		variance *= 1 - reflection*reflection
	}
	return a, variance
}

// spectralDensity returns the power of an autoregressive model at a frequency in cycles a sample.
func spectralDensity(a []float64, variance, frequency float64) float64 {
	delay := cmplx.Rect(1, -2*math.Pi*frequency)
	response := complex(0, 0)
	for _, coefficient := range slices.Backward(a) {
		response = response*delay + complex(coefficient, 0)
	}
	return variance / (real(response)*real(response) + imag(response)*imag(response) + signal.Tiny)
}
