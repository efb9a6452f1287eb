package verify

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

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
	located, err := t.Locate(probe)
	if err != nil {
		return t, false, err
	}
	result, err := t.Verify(located, Options{})
	if err != nil || result.Decision != Genuine || result.Score < confident+max(t.Strictness, 0) || probe.Kind() != t.Kind() || t.Replays(located) {
		return t, false, err
	}
	next := *t
	lesson := []*Signature{located.alone()}
	next.learned = slices.Concat(t.learned[max(0, len(t.learned)+1-maxLearned):], lesson)
	next.model = newModel(next.References(), nil)
	return &next, true, nil
}

// AdaptFile lets a template file Adapt to each probe in turn. Other processes that do so at the same time wait,
// by a hidden lock file beside it, so that none loses another's lessons.
func AdaptFile(path string, probes []*Signature) error {
	if len(probes) == 0 {
		return nil
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("cannot lock the template to adapt it: %w", err)
	}
	defer lock.Close()
	opened, err := Open(path)
	if err != nil {
		return err
	}
	t := opened
	for _, probe := range probes {
		if t, _, err = t.Adapt(probe); err != nil {
			return err
		}
	}
	if t == opened {
		return nil
	}
	return t.Save(path)
}
