package offline

import (
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Digest is what is slow to derive from a model's references. With it, a probe costs only its own alignments.
type Digest struct {
	Styles  []StyleDigest   `json:"styles"`
	Misfits []int           `json:"misfits,omitempty"`
	Grids   []feature.Bytes `json:"grids"`
}

// StyleDigest is one style's part of a Digest.
type StyleDigest struct {
	Members []int              `json:"members"`
	Usual   map[string]float64 `json:"usual,omitempty"`
}

// Digest derives all that Resume needs.
func (m *Model) Digest() *Digest {
	d := &Digest{
		Misfits: m.Misfits(),
		Grids:   each(m.references, func(r *Signature) feature.Bytes { return r.grid().Bytes() }),
	}
	for i, members := range m.Members() {
		d.Styles = append(d.Styles, StyleDigest{members, m.styles[i].usual()})
	}
	return d
}

// Resume returns the model that Enroll would, given its digest. If that cannot be the references', it does enrol.
func Resume(references []*Signature, d *Digest) *Model {
	if d == nil || !d.suits(len(references)) {
		return Enroll(references)
	}
	m := &Model{misfits: func() []int { return d.Misfits }}
	for i, r := range references {
		known := *r
		grid := d.Grids[i].Vector()
		known.grid = func() feature.Vector { return grid }
		m.references = append(m.references, &known)
	}
	for _, style := range d.Styles {
		members := each(style.Members, func(i int) *Signature { return m.references[i] })
		m.add(&Style{references: members, usual: func() map[string]float64 { return style.Usual }})
	}
	return m
}

func (d *Digest) suits(references int) bool {
	const largestLogarithm = 20
	inRange := func(indices []int) bool {
		return len(indices) <= references && !slices.ContainsFunc(indices, func(i int) bool { return i < 0 || i >= references })
	}
	for _, style := range d.Styles {
		for _, usual := range style.Usual {
			if math.Abs(usual) > largestLogarithm {
				return false
			}
		}
		if len(style.Members) == 0 || !inRange(style.Members) || len(style.Members) > 1 && len(style.Usual) == 0 {
			return false
		}
	}
	return len(d.Styles) > 0 && len(d.Styles) <= mostStyles && inRange(d.Misfits) &&
		len(d.Grids) == references && !slices.ContainsFunc(d.Grids, func(grid feature.Bytes) bool { return len(grid) != feature.GradientsLength })
}
