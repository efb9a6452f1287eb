package verify_test

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inktest"
	"github.com/ductus/ductus/verify"
)

func TestVerifyingIgnoresUnitOriginAndRate(t *testing.T) {
	judge := func(enrolledOn, probedOn func(samples.Ink) samples.Ink, probe samples.Ink) verify.Result {
		var references []*verify.Signature
		for _, ink := range people()[0][:5] {
			references = append(references, must(verify.FromInk(enrolledOn(ink))))
		}
		return must(must(verify.Enroll(references)).Verify(must(verify.FromInk(probedOn(probe))), verify.Options{}))
	}
	for seed := range uint64(12) {
		rng := chance.New(seed)
		first, second, probe := inktest.RandomDevice(rng), inktest.RandomDevice(rng), people()[seed%2][5+seed/2]
		want, got := judge(samples.Ink.Clone, samples.Ink.Clone, probe), judge(first.Record, second.Record, probe)
		if got.Decision != want.Decision || math.Abs(got.Score-want.Score) > 1+math.Abs(want.Score)/4 {
			t.Errorf("enrolled on %+v and probed on %+v: %+v became %+v", first, second, want, got)
		}
	}
}
