package stress

import (
	"math/rand/v2"

	"github.com/ductus/ductus/internal/chance"
)

// alteredProbes presents some of the subject's genuine signatures under each condition.
func (t *test) alteredProbes(s *subject, rest []Specimen, score Scorer) (jobs []func() error) {
	probes := originals(rest, t.Altered)
	for _, condition := range conditionsFor(t.scans()) {
		for i, probe := range probes {
			if condition.apply == nil {
				continue
			}
			jobs = append(jobs, func() error {
				return s.present(condition.name, condition.apply(probe, t.chanceFor(s, condition.name, i)), score)
			})
		}
	}
	return jobs
}

func (t *test) chanceFor(s *subject, condition Condition, i int) *rand.Rand {
	return chance.New(t.Seed, s.index, chance.Key(string(condition)), uint64(i))
}

// presentForms enrols the subject from signed cheques, and presents cheques from the same book: signed, forged and
// unsigned. A verifier that matches the print accepts them all.
func (t *test) presentForms(s *subject, references, rest []Specimen) error {
	forged, err := t.load(s.Forged[:min(len(s.Forged), t.Altered)]...)
	if err == nil && len(forged) == 0 {
		forged, err = t.strangers(s, t.Altered)
	}
	enrolled := originals(references, len(references))
	if err != nil || len(enrolled) == 0 {
		return err
	}
	book, first := chance.Derive(t.Seed, s.index), enrolled[0]
	signed := func(o *original, rng *rand.Rand) Specimen {
		return Specimen{Image: first.encode(cheque(book, rng).signed(o.cutting, first.perMillimetre))}
	}
	forms := make([]Specimen, len(enrolled))
	for i, o := range enrolled {
		forms[i] = signed(o, t.chanceFor(s, formReference, i))
	}
	s.formEnrolment, err = split(t.verifier.Enroll(forms, func(score Scorer) error {
		var jobs []func() error
		add := func(condition Condition, i int, draw func(*rand.Rand) Specimen) {
			jobs = append(jobs, func() error { return s.present(condition, draw(t.chanceFor(s, condition, i)), score) })
		}
		for i, o := range originals(rest, t.Altered) {
			add(FormGenuine, i, func(rng *rand.Rand) Specimen { return signed(o, rng) })
			add(Unsigned, i, func(rng *rand.Rand) Specimen {
				return Specimen{Image: first.encode(cheque(book, rng).printed(first.perMillimetre))}
			})
		}
		for i, o := range originals(forged, t.Altered) {
			add(FormForged, i, func(rng *rand.Rand) Specimen { return signed(o, rng) })
		}
		return t.inAnyOrder(s, jobs)
	}))
	return err
}

// present has an altered probe scored. It keeps the one that comes nearest to the wrong outcome.
func (s *subject) present(condition Condition, probe Specimen, score Scorer) error {
	probe.altered = true
	attempt, err := submit(probe, score)
	if err != nil {
		return err
	}
	shown, ok := s.examples[condition]
	if !ok || attempt.Failure == nil && (shown.Failure != nil || condition.Genuine() == (attempt.Score < shown.Score)) {
		s.examples[condition] = attempt
	}
	attempt.Specimen = Specimen{}
	s.altered[condition] = append(s.altered[condition], attempt)
	return nil
}
