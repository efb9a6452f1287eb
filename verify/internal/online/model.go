package online

import (
	"math"
	"slices"
)

// Margin is how far from the threshold a score must lie to decide anything.
const Margin = 1.0

// Model is a signer's references, ready to score probes. It is safe for concurrent use.
type Model struct {
	styles  []*Style
	misfits []int
}

// Enroll builds the model of one or more references.
func Enroll(references []*Signature) *Model {
	styles, misfits := findStyles(references)
	return &Model{styles, misfits}
}

// Members returns the indices of each style's references.
func (m *Model) Members() (members [][]int) {
	for _, s := range m.styles {
		members = append(members, slices.Clone(s.members))
	}
	return members
}

// Misfits returns the indices of the references that do not fit the rest.
func (m *Model) Misfits() []int { return slices.Clone(m.misfits) }

// Styles returns the one or two ways in which the references are signed.
func (m *Model) Styles() []*Style { return m.styles }

// Affinity ranks signers for identification: the highest is the likeliest.
func (m *Model) Affinity(probe *Signature) float64 {
	_, _, _, mismatch := m.nearest(probe)
	return -mismatch
}

// nearest returns the reference most like the probe, its style, and the probe turned to suit.
func (m *Model) nearest(probe *Signature) (in *Style, reference, turned *Signature, mismatch float64) {
	mismatch = math.Inf(1)
	for _, s := range m.styles {
		upright := probe.turnedLike(s.references[0])
		for _, r := range s.references {
			if c := compare(r, upright); c.movement+c.shape/4 < mismatch {
				in = s
				reference = r
				turned = upright
				mismatch = c.movement + c.shape/4
			}
		}
	}
	return in, reference, turned, mismatch
}
