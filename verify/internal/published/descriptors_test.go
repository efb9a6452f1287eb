package published

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

func TestZernikeAgreesWithItsFactorialFormula(t *testing.T) {
	const rho, theta = 0.7, 1.1
	got := newZernike(samples.Path{{X: rho * math.Cos(theta), Y: rho * math.Sin(theta)}}, samples.Point{}, 1)
	factorial := func(n int) float64 { return math.Gamma(float64(n + 1)) }
	for n, i := 0, 0; n <= 6; n++ {
		for m := n % 2; m <= n; m, i = m+2, i+1 {
			radial := 0.0
			for s := range (n-m)/2 + 1 {
				radial += math.Pow(-1, float64(s)) * factorial(n-s) * math.Pow(rho, float64(n-2*s)) /
					(factorial(s) * factorial((n+m)/2-s) * factorial((n-m)/2-s))
			}
			if want := cmplx.Rect(radial*float64(n+1)/math.Pi, -float64(m)*theta); cmplx.Abs(got[i]-want) > 1e-12 {
				t.Errorf("A%d%d = %v, want %v", n, m, got[i], want)
			}
		}
	}
}

func TestHuIgnoresRotationAndTellsMirrorImages(t *testing.T) {
	rng := chance.New(1)
	points := make(samples.Path, 20)
	for i := range points {
		points[i] = samples.Point{X: rng.NormFloat64(), Y: rng.ExpFloat64() - 1}
	}
	want := huInvariants(points, 1)
	want[6] = -want[6]
	points.Transform(samples.Rotation(2).Then(samples.Scaling(1, -1)))
	if got := huInvariants(points, 1); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWordShapeSimilarity(t *testing.T) {
	a, b := wordShape{0b1110}, wordShape{0b0111}
	if got, want := a.Similarity(&b), (2+1020.0/2)/1024; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
