package offline

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline/elastic"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Model is what one person's references say about their signature. It is safe for concurrent use.
type Model struct {
	references []*Signature
	styles     []*Style
	kept       []*Signature // the references of all styles
	misfits    func() []int
}

// Enroll builds a model from one or more references, which may be in two styles.
func Enroll(references []*Signature) *Model {
	m := &Model{references: slices.Clone(references)}
	for _, group := range groupByStyle(distinct(references)) {
		s := &Style{references: group}
		s.leftOut = sync.OnceValue(func() [][]matcher.Cue {
			return leftOut(group, func(r *Signature, others []*Signature) []matcher.Cue { return compare(r, others).distances })
		})
		s.usual = sync.OnceValue(func() map[string]float64 { return usualOf(s.leftOut()) })
		m.add(s)
	}
	m.misfits = sync.OnceValue(m.findMisfits)
	return m
}

func (m *Model) add(s *Style) {
	m.styles = append(m.styles, s)
	m.kept = append(m.kept, s.references...)
}

// Styles returns the one or two ways in which the references are signed.
func (m *Model) Styles() []*Style { return m.styles }

// Members returns the indices of each style's references.
func (m *Model) Members() [][]int {
	return each(m.styles, func(s *Style) []int {
		return each(s.references, func(r *Signature) int { return slices.Index(m.references, r) })
	})
}

// Sketches returns a rough description of each style, to compare with Scan.Sketches.
func (m *Model) Sketches() [][]byte {
	return each(m.styles, func(s *Style) []byte {
		return feature.Mean(each(s.references, func(r *Signature) feature.Vector { return r.grid() })).Bytes()
	})
}

// Affinity ranks models by how likely it is that their person made the probe: the highest wins.
// It is much quicker than a score, and says nothing about forgery.
func (m *Model) Affinity(probe *Signature) float64 { return -resemblance(probe, m.kept) }

func mutualCost(a, b *Signature) float64 {
	return (elastic.Align(a.shape(), b.shape()).Cost() + elastic.Align(b.shape(), a.shape()).Cost()) / 2
}

// Misfits returns the indices of the references that do not fit the rest. Those that resemble no other take no
// part in scoring; those that are merely as unlike the rest as a forgery would be are still used.
func (m *Model) Misfits() []int { return slices.Clone(m.misfits()) }

func (m *Model) findMisfits() (indices []int) {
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
	leftOut    func() [][]matcher.Cue
	usual      func() map[string]float64
	last       atomic.Pointer[measured]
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
	e := Evidence(s.leftOut()[i], usualOf(without(s.leftOut(), i)), len(s.references)-1)
	return matcher.Bundled().Scan[shapeOnly].Score(e) > clearlyForged
}
