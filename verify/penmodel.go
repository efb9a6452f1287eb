package verify

import (
	"errors"
	"slices"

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

// locate refuses a scan: to draw the references instead would let a photocopy pass for a signing.
func (m *penModel) locate(probe *Signature) (*Signature, error) {
	if probe.pen == nil {
		return nil, named(probe.Source, errors.New("an image cannot be checked against pen signatures; give ink, or enrol from images"))
	}
	return probe, nil
}

func (m *penModel) measure(name string, probe *Signature, calibration *matcher.Calibration) (evidence []matcher.Evidence) {
	for _, reading := range slices.Concat([]*online.Signature{probe.pen}, probe.pen.WithoutTaps()) {
		for i, style := range m.Styles() {
			evidence = append(evidence, m.matchers[i][name]().Measure(style.Upright(reading), calibration))
		}
	}
	return evidence
}

func (m *penModel) doubt(probe *Signature) matcher.Doubt { return m.Doubt(probe.pen) }
func (m *penModel) affinity(probe *Signature) float64    { return m.Affinity(probe.pen) }
func (m *penModel) panels(probe *Signature) []Panel      { return plot.Pen(m.Explain(probe.pen)) }
