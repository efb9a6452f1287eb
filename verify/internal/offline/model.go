package offline

import (
	"github.com/ductus/ductus/verify/internal/matcher"

	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/offline/elastic"
)

// Model is what one person's references say about their signature. It is safe for concurrent use.
type Model struct {
	references []*Signature
	styles     []*Style
	kept       []*Signature // the references of all styles
}

// Enroll builds a model from one or more references, which may be in two styles.
func Enroll(references []*Signature) *Model {
	m := &Model{references: slices.Clone(references)}
	for _, group := range groupByStyle(distinct(references)) {
		m.styles = append(m.styles, newStyle(group))
		m.kept = append(m.kept, group...)
	}
	return m
}

// Styles returns the one or two ways in which the references are signed.
func (m *Model) Styles() []*Style { return m.styles }

// Affinity ranks models by how likely it is that their person made the probe: the highest wins.
// It is much quicker than Score, and says nothing about forgery.
func (m *Model) Affinity(probe *Signature) float64 {
	costs := each(likeliest(probe, m.kept, 2), func(r *Signature) float64 { return mutualCost(probe, r) })
	return -slices.Min(costs)
}

func mutualCost(a, b *Signature) float64 {
	return (elastic.Align(a.shape(), b.shape()).Cost() + elastic.Align(b.shape(), a.shape()).Cost()) / 2
}

// Misfits returns the indices of the references that do not fit the rest. Those that resemble no other take no
// part in scoring; those that are merely as unlike the rest as a forgery would be are still used.
func (m *Model) Misfits() (indices []int) {
	for i, r := range m.references {
		if !slices.ContainsFunc(m.styles, func(s *Style) bool { return s.fits(r, len(m.styles) == 1) }) {
			indices = append(indices, i)
		}
	}
	return indices
}

// Style is the references in one of a person's ways of signing.
type Style struct {
	references []*Signature
	aligned    func() *Relative
}

func newStyle(references []*Signature) *Style {
	return &Style{references, sync.OnceValue(func() *Relative { return NewRelative(references, alignedDistances) })}
}

// References returns the signatures in this style, which must not be changed.
func (s *Style) References() []*Signature { return s.references }

// fits reports whether a reference belongs to the style and would not be clearly rejected by the others in it.
func (s *Style) fits(reference *Signature, only bool) bool {
	const clearlyForged = -5
	i := slices.IndexFunc(s.references, func(r *Signature) bool { return sameInk(r, reference) })
	if i < 0 || len(s.references) == 1 {
		return i >= 0 && only
	}
	leftOut := s.aligned().leftOut
	e := Evidence(leftOut[i], without(leftOut, i), len(s.references)-1)
	return matcher.Bundled().Scan[matcher.Default].Score(e) > clearlyForged
}
