package stress

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples/inkfile"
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
	Attempts   int      // for each signer and grade; hill climbs are a fifth as many, and 0 makes no forgeries
	Budget     int      // scores that one hill climb may see
	Altered    int      // genuine signatures of each signer that are presented under each condition; 0 for none
	Threshold  *float64 // nil for the equal-error point on the corpus's real signatures
	Scanned    bool     // present ink as scans, to test an offline verifier
	Seed       uint64
	Ink        inkfile.Options       // how to read the corpus's ink files
	Progress   func(done, total int) // may be nil; called concurrently
}

// DefaultOptions returns the settings of a standard test.
func DefaultOptions() Options {
	return Options{References: 5, Attempts: 20, Altered: 4, Budget: DefaultBudget, Seed: chance.DefaultSeed}
}

func (o Options) check() error {
	for _, limit := range []struct {
		name               string
		value, least, most int
	}{{"references", o.References, 1, verify.MaxReferences}, {"attempts", o.Attempts, 0, 10_000}, {"budget", o.Budget, 1, 100_000}, {"altered", o.Altered, 0, 10_000}} {
		if limit.value < limit.least || limit.value > limit.most {
			return fmt.Errorf("%s is %d; give a number from %d to %d", limit.name, limit.value, limit.least, limit.most)
		}
	}
	if o.Threshold != nil && !(math.Abs(*o.Threshold) <= 1e100) {
		return errors.New("the threshold is not a finite number; give a score")
	}
	return o.Ink.Check()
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
		t.subjects = append(t.subjects, newSubject(signer, i))
	}
	if err := t.forEachSubject(realSteps, t.enrolled(t.presentReal)); err != nil {
		return nil, err
	}
	if err := t.checkDirection(); err != nil {
		return nil, err
	}
	against, err := t.fixThreshold()
	if err != nil {
		return nil, err
	}
	err = t.forEachSubject(madeSteps, func(s *subject, references, rest []Specimen) error {
		if err := t.enrolled(t.presentMade)(s, references, rest); err != nil || !t.scans() || t.Altered == 0 {
			return err
		}
		return t.presentForms(s, references, rest)
	})
	if err != nil {
		return nil, err
	}
	return t.report(against), nil
}

// scans reports whether the verifier is given pictures.
func (t *test) scans() bool { return t.images || t.Scanned }

// The steps of progress that a subject's real and made signatures are worth.
const realSteps, madeSteps = 1, 6

// round is what is done with one subject's genuine signatures.
type round func(s *subject, references, rest []Specimen) error

// forEachSubject plays a round with each subject that can be enrolled and has a signature to spare.
func (t *test) forEachSubject(steps int, play round) error {
	return parallel.Try(len(t.subjects), func(i int) error {
		s := t.subjects[i]
		references, rest, err := t.genuine(s)
		if err == nil && len(rest) > 0 && s.enrolment == nil {
			err = play(s, references, rest)
		}
		if err == nil && t.Progress != nil {
			t.Progress(int(t.done.Add(int64(steps))), len(t.subjects)*(realSteps+madeSteps))
		}
		return err
	})
}

// enrolled returns the round that enrols a subject and then calls present.
func (t *test) enrolled(present func(s *subject, rest []Specimen, score Scorer) error) round {
	return func(s *subject, references, rest []Specimen) (err error) {
		blinded := make([]Specimen, len(references))
		for i, reference := range references {
			blinded[i] = blind(reference)
		}
		s.enrolment, err = split(t.verifier.Enroll(blinded, func(score Scorer) error { return present(s, rest, score) }))
		return err
	}
}

// inAnyOrder shuffles the presentations, so that a probe's place in the queue tells nothing about it.
func (t *test) inAnyOrder(s *subject, jobs []func() error) error {
	for _, i := range chance.New(t.Seed, s.index, uint64(len(jobs))).Perm(len(jobs)) {
		if err := jobs[i](); err != nil {
			return err
		}
	}
	return nil
}

func (t *test) presentReal(s *subject, rest []Specimen, score Scorer) error {
	const fewestStrangers = 5
	forged, err := t.load(s.Forged...)
	if err != nil {
		return err
	}
	strangers, err := t.strangers(s, cmp.Or(t.Attempts, fewestStrangers))
	if err != nil {
		return err
	}
	var jobs []func() error
	for i, specimens := range [][]Specimen{rest, forged, strangers} {
		for _, specimen := range specimens {
			jobs = append(jobs, func() error {
				attempt, err := submit(specimen, score)
				s.record([]Grade{Genuine, Skilled, Other}[i], attempt)
				return err
			})
		}
	}
	s.needs[Skilled], s.needs[Other] = "skilled forgeries in the corpus", "a second signer"
	return t.inAnyOrder(s, jobs)
}

func (t *test) presentMade(s *subject, rest []Specimen, score Scorer) error {
	return t.inAnyOrder(s, slices.Concat(t.forgeries(s, rest, score), t.alteredProbes(s, rest, score)))
}

func (t *test) forgeries(s *subject, rest []Specimen, score Scorer) (jobs []func() error) {
	if t.Attempts == 0 {
		for _, grade := range Grades() {
			s.needs[grade] = cmp.Or(s.needs[grade], "at least one attempt")
		}
		return nil
	}
	forger := t.forger(s, rest, chance.New(t.Seed, s.index))
	for g, grade := range Grades() {
		if grade == Other {
			continue // the corpus has real strangers
		}
		count := t.Attempts
		if grade == Climbed {
			count = (count + attemptsPerClimb - 1) / attemptsPerClimb
		}
		s.needs[grade] = forger.missing(grade)
		for i := 0; i < count && s.needs[grade] == ""; i++ {
			jobs = append(jobs, func() error {
				attempt, err := forger.Attempt(grade, score, chance.New(t.Seed, s.index, uint64(g), uint64(i)))
				if err != nil {
					return fmt.Errorf("signer %s: %w", s.Name, err)
				}
				s.record(grade, attempt)
				return nil
			})
		}
	}
	return jobs
}

// ErrReversed is wrapped by the error for a verifier that gives its highest scores to the wrong people.
var ErrReversed = errors.New("the verifier's scores run the other way")

// checkDirection fails if other people beat the signer more often than chance could explain.
func (t *test) checkDirection() error {
	genuine, others := scores(t.subjects, Genuine), scores(t.subjects, Other)
	if len(others) == 0 {
		others = scores(t.subjects, Skilled)
	}
	if len(genuine) == 0 || len(others) == 0 {
		return nil
	}
	eer, _ := rates.EER(genuine, others)
	trials := min(len(genuine), len(others))
	if rates.Proportion(int(eer/100*float64(trials)), trials).Low <= 50 {
		return nil
	}
	return fmt.Errorf("%w: the median is %.4g for genuine signatures and %.4g for other people's; a higher score must mean more genuine, so return a distance with a minus sign",
		ErrReversed, number.Median(genuine, 0), number.Median(others, 0))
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
