package bench

import (
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/verify"
)

func TestFiguresOfKnownScores(t *testing.T) {
	// Each signer is separable, but only at their own threshold.
	f := figures([]trials{
		{genuine: results(4, 5), skilled: results(2, 3), random: results(-9)},
		{genuine: results(-3, 0.5), skilled: results(-4, -5), random: results(-9)},
	})
	for name, c := range map[string][2]float64{
		"EER": {f.Skilled.Value, 50}, "EER per signer": {f.SkilledPerSigner.Value, 0}, "random EER": {f.Random.Value, 0},
		"FAR": {f.FAR.Value, 50}, "FRR": {f.FRR.Value, 25}, "unknown": {f.Unknown.Value, 12.5}, "accuracy": {f.Accuracy.Value, 400.0 / 7},
	} {
		if c[0] != c[1] {
			t.Errorf("%s is %g, want %g", name, c[0], c[1])
		}
	}
	if f.Hurried != nil {
		t.Errorf("no trials give %v", f.Hurried)
	}
}

func TestOnlineErrorRates(t *testing.T) {
	for _, c := range []struct {
		corpus           string
		references       int
		skilled, hurried float64
	}{{"svc-task2", 5, 2, 3}, {"svc-task2", 1, 7, 7.5}, {"svc-task1", 5, 4.6, 6.5}} {
		report, err := Run(corpora.Path(t, "signatures", c.corpus), Options{References: c.references, Matchers: []string{verify.DefaultMatcher}})
		if err != nil {
			t.Fatal(err)
		}
		f, allowed := report.Matchers[0], max(4, 2*report.Matchers[0].Skilled.Value)
		if f.Skilled.Value > c.skilled || f.Hurried.Value > c.hurried || f.Random.Value > 0.3 ||
			f.FAR.Value > allowed || f.FRR.Value > allowed || f.Unknown.Value > 20 {
			t.Errorf("%v:\n%s", c, report.Table())
		}
	}
}

func results(scores ...float64) (all []verify.Result) {
	for _, score := range scores {
		all = append(all, verify.Result{Score: score, Decision: verify.Online.Decide(score)})
	}
	return all
}
