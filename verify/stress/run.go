package stress

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
	"github.com/ductus/ductus/verify/internal/corpus"
	"github.com/ductus/ductus/verify/internal/rates"
)

// attemptsPerClimb thins the hill climbs, each of which costs a budget of scores.
const attemptsPerClimb = 5

// Options set the size of a test.
type Options struct {
	References int      // the first so many genuine signatures of each signer are enrolled
	Attempts   int      // for each signer and grade; hill climbs are a fifth as many
	Budget     int      // scores that one hill climb may see
	Threshold  *float64 // nil for the equal-error point on the corpus's real signatures
	Scanned    bool     // present ink as scans, to test an offline verifier
	Seed       uint64
	Progress   func(done, total int) // may be nil; called concurrently
}

// DefaultOptions returns the settings of a standard test.
func DefaultOptions() Options {
	return Options{References: 5, Attempts: 20, Budget: DefaultBudget, Seed: chance.DefaultSeed}
}

func (o Options) check() error {
	for _, limit := range []struct {
		name        string
		value, most int
	}{{"references", o.References, verify.MaxReferences}, {"attempts", o.Attempts, 10_000}, {"budget", o.Budget, 100_000}} {
		if limit.value < 1 || limit.value > limit.most {
			return fmt.Errorf("%s is %d; give a number from 1 to %d", limit.name, limit.value, limit.most)
		}
	}
	if o.Threshold != nil && !(math.Abs(*o.Threshold) <= 1e100) {
		return errors.New("the threshold is not a finite number; give a score")
	}
	return nil
}

// test is one run in progress.
type test struct {
	Options
	root      string
	verifier  Verifier
	subjects  []*subject
	images    bool             // the corpus holds scans
	paper     *signature.Paper // how its ink is scanned, if it is
	threshold float64
	done      atomic.Int64
}

// Run tests a verifier on the corpus under root, in any layout that package bench knows. The same options give the
// same report, if the verifier repeats itself.
func Run(root string, verifier Verifier, options Options) (*Report, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	signers, err := corpus.Find(root)
	if err != nil {
		return nil, err
	}
	t := &test{Options: options, root: filepath.Clean(root), verifier: verifier, images: picture.Named(signers[0].Genuine[0])}
	if t.Scanned && !t.images {
		t.paper = &signature.Paper{}
	}
	for i, signer := range signers {
		t.subjects = append(t.subjects, &subject{Signer: signer, index: uint64(i),
			attempts: map[Grade][]Attempt{}, best: map[Grade]Attempt{}, needs: map[Grade]string{}})
	}
	if err := t.forEachSubject(1, t.presentReal); err != nil {
		return nil, err
	}
	against, err := t.fixThreshold()
	if err != nil {
		return nil, err
	}
	if err := t.forEachSubject(len(Grades())-1, t.presentForged); err != nil {
		return nil, err
	}
	return t.report(against), nil
}

// forEachSubject enrols each subject that can be, and calls present, which is worth so many steps of progress.
func (t *test) forEachSubject(steps int, present func(s *subject, rest []Specimen, score Scorer) error) error {
	return parallel.Try(len(t.subjects), func(i int) error {
		s := t.subjects[i]
		references, rest, err := t.genuine(s)
		if err == nil && len(rest) > 0 && s.enrolment == nil {
			s.enrolment, err = split(t.verifier.Enroll(references, func(score Scorer) error { return present(s, rest, score) }))
		}
		if err == nil && t.Progress != nil {
			t.Progress(int(t.done.Add(int64(steps))), len(t.subjects)*len(Grades()))
		}
		return err
	})
}

func (t *test) presentReal(s *subject, rest []Specimen, score Scorer) error {
	forged, err := t.load(s.Forged...)
	if err != nil {
		return err
	}
	strangers, err := t.strangers(s)
	if err != nil {
		return err
	}
	for i, specimens := range [][]Specimen{rest, forged, strangers} {
		for _, specimen := range specimens {
			attempt, err := submit(specimen, score)
			if err != nil {
				return err
			}
			s.record([]Grade{Genuine, Skilled, Other}[i], attempt)
		}
	}
	s.needs[Skilled], s.needs[Other] = "skilled forgeries in the corpus", "a second signer"
	return nil
}

func (t *test) presentForged(s *subject, rest []Specimen, score Scorer) error {
	forger := t.forger(s, rest, chance.New(t.Seed, s.index))
	for g, grade := range Grades() {
		if grade == Other {
			continue // the corpus has real strangers
		}
		count := t.Attempts
		if grade == Climbed {
			count = (count + attemptsPerClimb - 1) / attemptsPerClimb
		}
		if s.needs[grade] = forger.missing(grade); grade == Several && t.images {
			s.needs[grade] = "pen recordings, since the strokes recovered from two scans do not correspond"
		}
		for i := 0; i < count && s.needs[grade] == ""; i++ {
			attempt, err := forger.Attempt(grade, score, chance.New(t.Seed, s.index, uint64(g), uint64(i)))
			if err != nil {
				return fmt.Errorf("signer %s: %w", s.Name, err)
			}
			s.record(grade, attempt)
		}
	}
	return nil
}

// fixThreshold sets the threshold before any synthetic forgery is made, and returns the real grade that it was
// balanced against, or "" if the options gave it.
func (t *test) fixThreshold() (Grade, error) {
	genuine := scores(t.subjects, Genuine)
	if len(genuine) == 0 {
		if incidents := t.incidents(); len(incidents) > 0 {
			return "", fmt.Errorf("no genuine signature got a score; first, %s", incidents[0].Error())
		}
		return "", fmt.Errorf("no signer has more than the %d genuine signatures that are enrolled; enrol fewer", t.References)
	}
	if t.Threshold != nil {
		t.threshold = *t.Threshold
		return "", nil
	}
	for _, grade := range []Grade{Skilled, Other} {
		if forged := scores(t.subjects, grade); len(forged) > 0 {
			_, t.threshold = rates.EER(genuine, forged)
			// For a verifier that tells nothing apart, the balance may lie at either infinity.
			t.threshold = min(max(t.threshold, slices.Min(slices.Concat(genuine, forged))), slices.Max(slices.Concat(genuine, forged)))
			return grade, nil
		}
	}
	return "", errors.New("no forgery or second signer got a score, so no threshold can be found; give one")
}

func scores(subjects []*subject, grade Grade) (values []float64) {
	for _, s := range subjects {
		for _, attempt := range s.attempts[grade] {
			if attempt.Failure == nil {
				values = append(values, attempt.Score)
			}
		}
	}
	return values
}
