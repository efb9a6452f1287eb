package offline

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/ductus/ductus/verify/offline/elastic"
)

// Default names the matcher that decides unless another is chosen.
const Default = "fusion"

// Matchers returns the names that Score accepts.
func Matchers() []string { return []string{Default} }

// Model is what one person's references say about their signature. It is safe for concurrent use.
type Model struct {
	references []*Signature
	usual      float64
}

// Enroll builds a model from one or more references.
func Enroll(references []*Signature) (*Model, error) {
	if len(references) == 0 {
		return nil, errors.New("no reference signatures; give at least one")
	}
	m := &Model{references: references, usual: math.Log(60)}
	if len(references) > 1 {
		m.usual /= 4
		for _, r := range references {
			m.usual += 0.75 * m.distance(r) / float64(len(references))
		}
	}
	return m, nil
}

func (m *Model) distance(probe *Signature) float64 {
	nearest := math.Inf(1)
	for _, r := range m.references {
		if r != probe || len(m.references) == 1 {
			nearest = min(nearest, elastic.Align(probe.patches(), r.patches()).Cost())
		}
	}
	return math.Log(nearest + 1)
}

// Score is higher the more genuine the probe looks, with 0 near the equal-error point.
func (m *Model) Score(matcher string, probe *Signature) (float64, error) {
	if matcher != Default {
		return 0, fmt.Errorf("no matcher %q for scanned signatures; choose from %v", matcher, Matchers())
	}
	return 20 * (m.usual + 0.17 - m.distance(probe)), nil
}

// Affinity ranks models by how likely their person made the probe: the highest wins.
func (m *Model) Affinity(probe *Signature) float64 { return -m.distance(probe) }

// Misfits returns the indices of references that resemble no other.
func (m *Model) Misfits() (indices []int) {
	for i, r := range m.references {
		if len(m.references) > 2 && m.distance(r) > m.usual+0.3 {
			indices = append(indices, i)
		}
	}
	return indices
}

// Explain draws the probe as the matchers see it.
func (m *Model) Explain(probe *Signature) image.Image { return probe.form().Ink.Image() }
