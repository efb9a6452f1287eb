package offline

import (
	"errors"
	"fmt"

	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/offline/elastic"
)

// Model is what one person's references say about their signature. It is safe for concurrent use.
// Each matcher is prepared when it is first used.
type Model struct {
	references []*Signature
	styles     []*style
	kept       []*Signature // the references of all styles
}

// Enroll builds a model from one or more references, which may be in two styles.
func Enroll(references []*Signature) (*Model, error) {
	if len(references) == 0 {
		return nil, errors.New("no reference signatures; give at least one")
	}
	m := &Model{references: slices.Clone(references)}
	for _, group := range groupByStyle(distinct(references)) {
		m.styles, m.kept = append(m.styles, newStyle(group)), append(m.kept, group...)
	}
	return m, nil
}

// Score returns the log-odds that the probe is genuine and not a skilled forgery, by one of the Matchers.
// Scores of different people are comparable; see Margin.
func (m *Model) Score(matcher string, probe *Signature) (float64, error) {
	if !slices.Contains(Matchers(), matcher) {
		return 0, fmt.Errorf("no matcher %q for scanned signatures; choose from %s", matcher, strings.Join(Matchers(), ", "))
	}
	return slices.Max(each(m.styles, func(s *style) float64 { return s.score(matcher, probe) })), nil
}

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
		if !slices.ContainsFunc(m.styles, func(s *style) bool { return s.fits(r, len(m.styles) == 1) }) {
			indices = append(indices, i)
		}
	}
	return indices
}

// style is the references in one of a person's ways of signing.
type style struct {
	references []*Signature
	prepared   map[string]func() *preparedMatcher
}

type preparedMatcher struct {
	calibration
	measure measure
	leftOut []float64 // the distance of each reference from the others
	usual   float64
}

func newStyle(references []*Signature) *style {
	s := &style{references, make(map[string]func() *preparedMatcher)}
	for _, m := range matchers() {
		s.prepared[m.name] = sync.OnceValue(func() *preparedMatcher { return s.prepare(m) })
	}
	return s
}

func (s *style) prepare(m matcher) *preparedMatcher {
	p := &preparedMatcher{calibration: m.calibration, measure: m.prepare(s.references), usual: m.prior}
	if len(s.references) == 1 || m.trust == 0 {
		return p
	}
	p.leftOut = make([]float64, len(s.references))
	parallel.For(len(s.references), func(i int) {
		p.leftOut[i] = p.measure(s.references[i], slices.Concat(s.references[:i], s.references[i+1:]))
	})
	p.usual = stat.Mean(p.leftOut, nil)
	return p
}

func (s *style) score(matcher string, probe *Signature) float64 {
	switch {
	case matcher == combination:
		return combine(s.score("contour", probe), s.score("gsc", probe))
	case matcher == Default && probe.drawn:
		matcher = shapeOnly
	}
	p := s.prepared[matcher]()
	score := p.score(p.measure(probe, s.references), p.usual, len(s.references))
	if matcher == Default && len(s.references) < 4 {
		// A broad nib thickens everyone's line alike. Few references cannot show that, so width may add only so much.
		const mostFromWidth = 3
		return min(score, s.score(shapeOnly, probe)+mostFromWidth)
	}
	return score
}

// fits reports whether a reference belongs to the style and would not be clearly rejected by the others in it.
func (s *style) fits(reference *Signature, only bool) bool {
	const clearlyForged = -5
	i := slices.IndexFunc(s.references, func(r *Signature) bool { return sameInk(r, reference) })
	if i < 0 || len(s.references) == 1 {
		return i >= 0 && only
	}
	p := s.prepared[Default]()
	others := float64(len(s.references) - 1)
	usual := (p.usual*(others+1) - p.leftOut[i]) / others
	return p.score(p.leftOut[i], usual, len(s.references)-1) > clearlyForged
}
