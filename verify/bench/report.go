package bench

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/rates"
)

// Report is the outcome of a run. Rates are in percent, with 95% intervals from resampling the signers.
type Report struct {
	Kind       verify.Kind `json:"kind"`
	Signers    int         `json:"signers"`
	References int         `json:"references"`
	Genuine    int         `json:"genuine_trials"`
	Skilled    int         `json:"skilled_trials"`
	Random     int         `json:"random_trials"`
	Matchers   []Figures   `json:"matchers"`
	Identified *Estimate   `json:"identified,omitempty"`
	Skipped    []string    `json:"skipped,omitempty"` // why each file or signer was left out
}

// Estimate is a rate's Value, with the Low and High ends of its interval.
type Estimate = rates.Estimate

// Figures are one matcher's. A rate is nil if the corpus has no trials for it.
type Figures struct {
	Matcher          string    `json:"matcher"`
	Skilled          *Estimate `json:"eer_skilled"`
	SkilledPerSigner *Estimate `json:"eer_skilled_per_signer"`
	Random           *Estimate `json:"eer_random"`
	RandomPerSigner  *Estimate `json:"eer_random_per_signer"`
	Hurried          *Estimate `json:"eer_hurried"`

	// These come from the default decision, in which unknown is neither kind of error.
	FRR       *Estimate `json:"default_frr"`
	FAR       *Estimate `json:"default_far"`
	FARRandom *Estimate `json:"default_far_random"`
	Unknown   *Estimate `json:"default_unknown"`

	// Accuracy is that of the score's sign on genuine and skilled trials, without the fifth that lies nearest zero.
	Accuracy *Estimate `json:"accuracy_at_20_unknown"`

	// Thresholds holds each signer's own equal-error score against skilled forgeries.
	Thresholds map[string]float64 `json:"signer_thresholds"`

	curve []rates.Point
}

// group picks one kind of trial.
type group func(trials) []verify.Result

func genuine(t trials) []verify.Result  { return t.genuine }
func skilled(t trials) []verify.Result  { return t.skilled }
func random(t trials) []verify.Result   { return t.random }
func hurried(t trials) []verify.Result  { return t.hurried }
func disputed(t trials) []verify.Result { return slices.Concat(t.genuine, t.skilled) }

func (g group) pool(signers ...trials) (scores []float64) {
	for _, t := range signers {
		for _, result := range g(t) {
			scores = append(scores, result.Score)
		}
	}
	return scores
}

func summarise(subjects []*subject, kind verify.Kind, options Options) *Report {
	report := &Report{Kind: kind, Signers: len(subjects), References: options.References, Matchers: make([]Figures, len(options.Matchers))}
	var named []tally
	for _, s := range subjects {
		report.Genuine += len(s.scores[0].genuine)
		report.Skilled += len(s.scores[0].skilled)
		report.Random += len(s.scores[0].random)
		named = append(named, s.named)
	}
	report.Identified = estimate(named, func(signers []tally) float64 {
		var sum tally
		for _, t := range signers {
			sum.hits, sum.total = sum.hits+t.hits, sum.total+t.total
		}
		return sum.percent()
	})
	parallel.For(len(options.Matchers), func(m int) {
		var signers []trials
		thresholds := map[string]float64{}
		for _, s := range subjects {
			signers = append(signers, s.scores[m])
			if _, threshold := rates.EER(group(genuine).pool(s.scores[m]), group(skilled).pool(s.scores[m])); !math.IsNaN(threshold) && !math.IsInf(threshold, 0) {
				thresholds[s.Name] = threshold
			}
		}
		report.Matchers[m] = figures(signers)
		report.Matchers[m].Matcher = options.Matchers[m]
		report.Matchers[m].Thresholds = thresholds
	})
	return report
}

func figures(signers []trials) Figures {
	common := func(forged group) *Estimate {
		return estimate(signers, func(drawn []trials) float64 {
			rate, _ := rates.EER(group(genuine).pool(drawn...), forged.pool(drawn...))
			return rate
		})
	}
	perSigner := func(forged group) *Estimate {
		var each []float64
		for _, t := range signers {
			if rate, _ := rates.EER(group(genuine).pool(t), forged.pool(t)); !math.IsNaN(rate) {
				each = append(each, rate)
			}
		}
		return estimate(each, func(drawn []float64) float64 { return stat.Mean(drawn, nil) })
	}
	decided := func(g group, decision verify.Decision) *Estimate {
		return estimate(signers, func(drawn []trials) float64 {
			var t tally
			for _, signer := range drawn {
				for _, result := range g(signer) {
					t.total++
					if result.Decision == decision {
						t.hits++
					}
				}
			}
			return t.percent()
		})
	}
	f := Figures{
		Skilled: common(skilled), SkilledPerSigner: perSigner(skilled),
		Random: common(random), RandomPerSigner: perSigner(random), Hurried: common(hurried),
		FRR: decided(genuine, verify.Forgery), FAR: decided(skilled, verify.Genuine),
		FARRandom: decided(random, verify.Genuine), Unknown: decided(disputed, verify.Unknown),
		Accuracy: estimate(signers, accuracy),
	}
	against := group(skilled)
	if f.Skilled == nil {
		against = random
	}
	f.curve = rates.Curve(group(genuine).pool(signers...), against.pool(signers...))
	return f
}

func accuracy(signers []trials) float64 {
	// With the forgeries' signs turned, a positive score is a right answer.
	scores := group(genuine).pool(signers...)
	for _, score := range group(skilled).pool(signers...) {
		scores = append(scores, -score)
	}
	slices.SortFunc(scores, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	var t tally
	for _, score := range scores[len(scores)/5:] {
		if t.total++; score > 0 {
			t.hits++
		}
	}
	return t.percent()
}

// percent is NaN without trials.
func (t tally) percent() float64 { return 100 * float64(t.hits) / float64(t.total) }

func estimate[T any](signers []T, statistic func([]T) float64) *Estimate {
	if math.IsNaN(statistic(signers)) {
		return nil
	}
	e := rates.Bootstrap(signers, statistic)
	return &e
}
