// Package signature makes synthetic signatures: variants of a signer's own, signers who belong to nobody, and
// forgeries in grades for testing a verifier. All the ink that it returns is marked Synthetic.
package signature

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
)

const (
	// maxReferences is the most signatures that Learn takes.
	maxReferences = 200
	// MaxVariation is the most variation that still leaves a signature recognisable.
	MaxVariation = 3.0

	// steadyDynamics is the share of a person's variation in rhythm and grip that a variant is given. The rest comes
	// of changing its shape.
	steadyDynamics = 0.7
)

// Source gives the standard normal numbers that decide a signature. *rand.Rand is one; a search may supply its own.
type Source interface{ NormFloat64() float64 }

// Signer is a model of how one person's signature varies. It is safe for concurrent use.
type Signer struct {
	references []*reference
	looseness  float64 // how much their shapes vary, over what the spreads of perturb.go give
}

// Learn models a signer from one or more signatures, in any one unit. Ink without times is given natural ones.
// Scans come by way of paper.Recover.
func Learn(signatures []samples.Ink) (*Signer, error) {
	if len(signatures) == 0 {
		return nil, errors.New("there is no signature to learn from; give at least one")
	}
	if len(signatures) > maxReferences {
		return nil, fmt.Errorf("%d signatures are too many; give at most %d, all by one person", len(signatures), maxReferences)
	}
	references := make([]*reference, len(signatures))
	err := parallel.Try(len(signatures), func(i int) (err error) {
		references[i], err = newReference(signatures[i])
		return describe(signatures[i], err)
	})
	if err != nil {
		return nil, err
	}
	parallel.For(len(references), func(i int) { references[i].modes = fitModes(references[i], references) })
	s := &Signer{references: references}
	s.fitLooseness()
	return s, nil
}

// describe adds where the ink came from to an error about it.
func describe(ink samples.Ink, err error) error {
	if err == nil || ink.Source == "" {
		return err
	}
	return fmt.Errorf("%s: %w", ink.Source, err)
}

// Variant returns a new signature by the signer, with the pen lifts, channels, unit and sampling rate of one of the
// references. At variation 1 it differs from them about as the signer's own would; at 0 it is a copy. Variation is
// held within 0 and MaxVariation.
func (s *Signer) Variant(variation float64, source Source) samples.Ink {
	variation = number.Clamp(variation, 0, MaxVariation)
	choice := int(distuv.UnitNormal.CDF(source.NormFloat64()) * float64(len(s.references)))
	base := s.references[min(choice, len(s.references)-1)]
	d := s.varyFrom(base, variation, source)
	d.varyDynamics(variation*base.unexplained()*steadyDynamics, source)
	return d.finish()
}

// varyFrom returns a reference in a new shape. A loose signer differs from a steady one mostly in the proportions of
// the whole, and little in the single strokes, which are habit.
func (s *Signer) varyFrom(base *reference, variation float64, source Source) *draft {
	d := newDraft(base.ink, base.period, base.size)
	if base.modes != nil {
		base.modes.apply(d, variation, source)
	}
	amount := variation * base.unexplained()
	strokes := min(s.looseness, math.Pow(s.looseness, 0.12))
	d.perturbStrokes(base, amount*strokes, source)
	d.warp(amount*s.looseness, source)
	d.varyPosture(amount*strokes, source)
	return d
}

// vary returns the first reference with one variation for the shape, and another for the rhythm and grip.
func (s *Signer) vary(shape, dynamics float64, source Source) samples.Ink {
	shape, dynamics = number.Clamp(shape, 0, MaxVariation), number.Clamp(dynamics, 0, MaxVariation)
	base := s.references[0]
	d := newDraft(base.ink, base.period, base.size)
	d.perturbStrokes(base, shape, source)
	d.warp(shape/2, source)
	d.varyPosture(shape, source)
	d.varyDynamics(dynamics, source)
	return d.finish()
}
