package matcher

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/chance"
)

func TestFitRecoversKnownWeights(t *testing.T) {
	want := Weights{"bias": {1, -0.5}, "distance": {-2, -3}, "spread": {0, 1.5}}
	rng := chance.New(1)
	trials := make([]Trial, 20_000)
	for i := range trials {
		e := NewEvidence(1 + rng.IntN(4))
		e.Add("distance", rng.NormFloat64())
		e.Add("spread", rng.NormFloat64())
		e.Add("unlisted", rng.NormFloat64())
		trials[i] = Trial{e, rng.Float64() < 1/(1+math.Exp(-want.Score(e))), 1}
	}
	got, err := Fit(want, trials, 0.4)
	if err != nil || len(got) != len(want) || got["spread"].Single != 0 {
		t.Fatal(got, err)
	}
	for name, weight := range want {
		if math.Abs(got[name].Single-weight.Single) > 0.2 || math.Abs(got[name].Many-weight.Many) > 0.2 {
			t.Errorf("%s is %v, want %v", name, got[name], weight)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(bundledFile)
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Decode(data)
		if err != nil {
			return
		}
		again, err := c.Encode()
		if err == nil {
			_, err = Decode(again)
		}
		if err != nil {
			t.Error(err)
		}
	})
}
