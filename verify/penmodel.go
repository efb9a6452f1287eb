package verify

import (
	"errors"
	"image"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/plot"
)

type penModel struct {
	*online.Model
	matchers []matcher.Set[*online.Signature] // for each style
}

func newPenModel(references []*Signature) *penModel {
	m := &penModel{Model: online.Enroll(pensOf(references))}
	for _, style := range m.Styles() {
		m.matchers = append(m.matchers, matcher.NewSet(penMethods, style))
	}
	return m
}

func pensOf(signatures []*Signature) []*online.Signature {
	pens := make([]*online.Signature, len(signatures))
	for i, signature := range signatures {
		pens[i] = signature.pen
	}
	return pens
}

// penOnly refuses a scan: to draw the references instead would let a photocopy pass for a signing.
func (s *Signature) penOnly() (*online.Signature, error) {
	if s.pen == nil {
		return nil, named(s.Source, errors.New("an image cannot be checked against pen signatures; give ink, or enrol from images"))
	}
	return s.pen, nil
}

func (m *penModel) measure(name string, probe *Signature, calibration *matcher.Calibration) ([]matcher.Evidence, error) {
	pen, err := probe.penOnly()
	if err != nil {
		return nil, err
	}
	evidence := make([]matcher.Evidence, len(m.matchers))
	for i, style := range m.Styles() {
		evidence[i] = m.matchers[i][name]().Measure(style.Upright(pen), calibration)
	}
	return evidence, nil
}

func (m *penModel) affinity(probe *Signature) (float64, error) {
	pen, err := probe.penOnly()
	if err != nil {
		return 0, err
	}
	return m.Affinity(pen), nil
}

func (m *penModel) explain(probe *Signature) (image.Image, error) {
	pen, err := probe.penOnly()
	if err != nil {
		return nil, err
	}
	return plot.Pen(m.Explain(pen)), nil
}
