package published

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ductus/ductus/verify/internal/signal"
)

func TestBurgRecoversAKnownProcess(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	x := make([]float64, 5000)
	for i := 2; i < len(x); i++ {
		x[i] = 1.2*x[i-1] - 0.8*x[i-2] + rng.NormFloat64()
	}
	a, variance := burg(x, 2)
	if math.Abs(a[1]+1.2) > 0.03 || math.Abs(a[2]-0.8) > 0.03 || math.Abs(variance-1) > 0.06 {
		t.Fatalf("got %v with variance %g", a, variance)
	}
	if peak := spectralDensity(a, variance, 0.133); peak < 5*max(spectralDensity(a, variance, 0), spectralDensity(a, variance, 0.3)) {
		t.Errorf("no resonance: the density there is %g", peak)
	}
}

func TestCurveIsCutAtEachDrop(t *testing.T) {
	teeth := signal.Tabulate(100, func(i int) float64 { return float64(i % 20) })
	if segments := segmentCurve(teeth); len(segments) != 5 {
		t.Errorf("five teeth gave %d segments", len(segments))
	}
}
