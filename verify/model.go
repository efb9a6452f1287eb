package verify

import (
	"errors"
	"image"

	"github.com/ductus/ductus/verify/offline"
	"github.com/ductus/ductus/verify/online"
)

// matching is what the models of both kinds of signature S can do.
type matching[S any] interface {
	Score(matcher string, probe S) (float64, error)
	Affinity(probe S) float64
	Explain(probe S) image.Image
	Misfits() []int
}

// model is matching for any Signature.
type model interface {
	score(matcher string, probe *Signature) (float64, error)
	affinity(probe *Signature) (float64, error)
	explain(probe *Signature) (image.Image, error)
	Misfits() []int
}

// adapter makes a model of a matching and the way to get its kind of signature.
type adapter[S any] struct {
	matching[S]
	convert func(*Signature) (S, error)
}

func newModel(references []*Signature) (model, error) {
	if references[0].Kind() == Online {
		return adapt(references, (*Signature).penOnly, online.Enroll)
	}
	return adapt(references, (*Signature).Scan, offline.Enroll)
}

func adapt[S any, M matching[S]](references []*Signature, convert func(*Signature) (S, error), enroll func([]S) (M, error)) (model, error) {
	converted := make([]S, len(references))
	for i, reference := range references {
		var err error
		if converted[i], err = convert(reference); err != nil {
			return nil, err
		}
	}
	m, err := enroll(converted)
	return adapter[S]{m, convert}, err
}

// penOnly refuses a scan: to draw the references instead would let a photocopy pass for a signing.
func (s *Signature) penOnly() (*online.Signature, error) {
	if s.pen == nil {
		return nil, named(s.Source, errors.New("an image cannot be checked against pen signatures; give ink, or enrol from images"))
	}
	return s.pen, nil
}

func (a adapter[S]) score(matcher string, probe *Signature) (float64, error) {
	converted, err := a.convert(probe)
	if err != nil {
		return 0, err
	}
	return a.Score(matcher, converted)
}

func (a adapter[S]) affinity(probe *Signature) (float64, error) {
	converted, err := a.convert(probe)
	if err != nil {
		return 0, err
	}
	return a.Affinity(converted), nil
}

func (a adapter[S]) explain(probe *Signature) (image.Image, error) {
	converted, err := a.convert(probe)
	if err != nil {
		return nil, err
	}
	return a.Explain(converted), nil
}

// DefaultMatcher fuses the others, for both kinds.
const DefaultMatcher = "fusion"

// Matchers returns the names that Options.Matcher takes for a kind of template.
func (k Kind) Matchers() []string {
	if k == Online {
		return online.Matchers()
	}
	return offline.Matchers()
}

// margin returns how far from the threshold a score must be to decide anything.
func (k Kind) margin() float64 {
	if k == Online {
		return online.Margin
	}
	return offline.Margin
}
