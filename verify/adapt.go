package verify

import "slices"

const (
	maxLearned = 5   // signatures that Adapt keeps beside the enrolled ones
	confident  = 3.0 // least score, above the template's threshold, of a signature that Adapt learns from

	// caution is taken off the score for each learned signature. Each gives a forger one more to resemble,
	// and nobody vouched for it.
	caution = 0.1
)

// Adapt follows the drift of a signature. If the probe is confidently genuine, of the template's kind and no replay of
// a reference, it returns a new template that has learned from it, and true. Otherwise it returns t and false.
// The enrolled references always stay; of the learned ones, only the latest few do.
func (t *Template) Adapt(probe *Signature) (*Template, bool, error) {
	result, err := t.Verify(probe, Options{})
	if err != nil || result.Score < confident+max(t.Strictness, 0) || probe.Kind() != t.Kind() || t.Replays(probe) {
		return t, false, err
	}
	next := *t
	next.learned = append(slices.Clone(t.learned[max(0, len(t.learned)+1-maxLearned):]), probe)
	adapted, err := build(next)
	if err != nil {
		return t, false, err
	}
	return adapted, true, nil
}
