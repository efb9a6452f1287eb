package rates

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestEER(t *testing.T) {
	for _, c := range []struct {
		genuine, forged []float64
		rate, threshold float64
	}{
		{[]float64{3, 4}, []float64{1, 2}, 0, 3},
		{[]float64{1, 2}, []float64{3, 4}, 100, 3},
		{[]float64{2, 5, 6, 7}, []float64{0, 1, 3, 5.5}, 25, 5},
		{[]float64{1, 1}, []float64{1}, 50, 1},
	} {
		if rate, threshold := EER(c.genuine, c.forged); rate != c.rate || threshold != c.threshold {
			t.Errorf("%v: got %g at %g", c, rate, threshold)
		}
	}
	if rate, _ := EER([]float64{1}, nil); !math.IsNaN(rate) {
		t.Errorf("no forgeries give %g", rate)
	}
}

func TestWilsonInterval(t *testing.T) {
	if got := Proportion(5, 10); math.Abs(got.Low-23.66) > 0.01 || math.Abs(got.High-76.34) > 0.01 {
		t.Errorf("5 of 10: %v", got)
	}
	if got := Proportion(0, 20); got.Low != 0 || math.Abs(got.High-16.11) > 0.01 {
		t.Errorf("0 of 20: %v", got)
	}
}

func TestBootstrapAgreesWithTheStandardError(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	values := make([]float64, 400)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	got := Bootstrap(values, func(drawn []float64) float64 { return stat.Mean(drawn, nil) })
	if want := 2 * 1.96 / 20; math.Abs(got.High-got.Low-want) > 0.04 || got.Value < got.Low || got.Value > got.High {
		t.Errorf("got %v, want a width of %g", got, want)
	}
}
