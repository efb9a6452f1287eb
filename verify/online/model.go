package online

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Margin is how far from the threshold a score must lie to decide anything.
const Margin = 1.0

// Matchers returns the names that Score takes, the default first.
func Matchers() []string {
	var names []string
	for _, m := range matchers {
		names = append(names, m.name)
	}
	return names
}

// Model is a signer's references, ready to score probes. It is safe for concurrent use.
type Model struct {
	styles  []*style
	misfits []int
}

// Enroll builds the model of one or more references. A matcher other than the default is built at its first use.
func Enroll(references []*Signature) (*Model, error) {
	if len(references) == 0 {
		return nil, errors.New("no references; give at least one signature")
	}
	var m Model
	m.styles, m.misfits = findStyles(references)
	return &m, nil
}

// Misfits returns the indices of the references that do not fit the rest.
func (m *Model) Misfits() []int { return slices.Clone(m.misfits) }

// Score returns the log-odds that the probe is genuine rather than a skilled forgery, in the style that suits it best.
func (m *Model) Score(name string, probe *Signature) (float64, error) {
	i := slices.IndexFunc(matchers, func(m matcher) bool { return m.name == name })
	if i < 0 {
		return 0, fmt.Errorf("there is no online matcher %q; choose from %s", name, strings.Join(Matchers(), ", "))
	}
	best := math.Inf(-1)
	for _, s := range m.styles {
		best = max(best, matchers[i].score(s, probe.turnedLike(s.references[0])))
	}
	return best, nil
}

// Affinity ranks signers for identification: the highest is the likeliest.
func (m *Model) Affinity(probe *Signature) float64 {
	_, _, _, mismatch := m.nearest(probe)
	return -mismatch
}

// nearest returns the reference most like the probe, its style, and the probe turned to suit.
func (m *Model) nearest(probe *Signature) (in *style, reference, turned *Signature, mismatch float64) {
	mismatch = math.Inf(1)
	for _, s := range m.styles {
		upright := probe.turnedLike(s.references[0])
		for _, r := range s.references {
			if c := compare(r, upright); c.movement+c.shape/4 < mismatch {
				in, reference, turned, mismatch = s, r, upright, c.movement+c.shape/4
			}
		}
	}
	return in, reference, turned, mismatch
}
