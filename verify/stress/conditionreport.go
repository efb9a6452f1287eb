package stress

import (
	"math"

	"github.com/ductus/ductus/verify/internal/rates"
)

// ConditionResult is the outcome of one condition over all signers.
type ConditionResult struct {
	Condition Condition `json:"condition"`
	Title     string    `json:"title"`
	Help      string    `json:"-"`
	Tally
	Unscored int `json:"unscored"`
	// Wrong is the share of all presentations that were genuine and rejected, or not genuine and accepted.
	// To refuse a probe is not wrong.
	Wrong rates.Estimate `json:"wrong"`
	// Breaks says that Wrong is clearly more than without the condition, or that an unsigned form was accepted.
	Breaks bool `json:"breaks"`

	example Attempt
}

// Presented returns the number of probes, scored or not.
func (c ConditionResult) Presented() int { return c.Scored + c.Unscored }

// Share returns a count as a percentage of the probes.
func (c ConditionResult) Share(count int) float64 {
	return 100 * float64(count) / float64(c.Presented())
}

// Rejected returns the number of probes that scored under the threshold.
func (c ConditionResult) Rejected() int { return c.Scored - c.Accepted }

// MostlyRefused reports whether the verifier cannot judge genuine signatures under the condition.
func (c ConditionResult) MostlyRefused() bool { return c.Condition.Genuine() && c.Unscored > c.Scored }

// clearlyAbove reports whether the errors exceed a usual percentage by enough to matter, and by more than chance would
// make two such counts differ.
func (c ConditionResult) clearlyAbove(usual float64) bool {
	const tolerance, z95 = 3, 1.96 // points, and standard deviations
	countOf := func(percent float64) float64 { return percent / 100 * float64(c.Presented()) }
	return c.Wrong.Value > usual+tolerance && countOf(c.Wrong.Value-usual) > z95*math.Sqrt(countOf(c.Wrong.Value+usual))
}

// conditionResults needs the report's grades.
func (t *test) conditionResults(r *Report) (results []ConditionResult) {
	for _, condition := range conditionsFor(t.scans()) {
		result, ok := t.conditionResult(condition)
		if !ok {
			continue
		}
		switch forgeries := (view{r}).Baseline().Rate; {
		case condition.name == Unsigned:
			result.Breaks = result.Accepted > 0
		case condition.name == FormForged:
			result.Breaks = forgeries != nil && result.clearlyAbove(forgeries.Value)
		case len(results) > 0:
			result.Breaks = result.clearlyAbove(results[0].Wrong.Value)
		}
		results = append(results, result)
	}
	return results
}

func (t *test) conditionResult(condition alteration) (result ConditionResult, presented bool) {
	result = ConditionResult{Condition: condition.name, Title: condition.title, Help: condition.help}
	var mistakes []Tally
	var total Tally
	shownWrong := false
	for _, s := range t.subjects {
		attempts := s.altered[condition.name]
		if len(attempts) == 0 {
			continue
		}
		tally := t.tally(attempts)
		result.Tally = result.plus(tally)
		result.Unscored += len(attempts) - tally.Scored
		wrong := Tally{len(attempts), tally.Accepted}
		if condition.name.Genuine() {
			wrong.Accepted = tally.Scored - tally.Accepted
		}
		if mistakes == nil || wrong.Accepted > 0 && !shownWrong {
			result.example, shownWrong = s.examples[condition.name], wrong.Accepted > 0
		}
		mistakes, total = append(mistakes, wrong), total.plus(wrong)
	}
	if mistakes == nil {
		return result, false
	}
	result.Wrong = *acceptance(mistakes, total)
	return result, true
}
