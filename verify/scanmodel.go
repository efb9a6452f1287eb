package verify

import (
	"image"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/plot"
)

type scanModel struct {
	*offline.Model
	matchers []matcher.Set[*offline.Signature] // for each style
}

func newScanModel(references []*Signature) *scanModel {
	scans := make([]*offline.Signature, len(references))
	for i, reference := range references {
		scans[i] = reference.scan
	}
	m := &scanModel{Model: offline.Enroll(scans)}
	for _, style := range m.Styles() {
		m.matchers = append(m.matchers, matcher.NewSet(scanMethods, style))
	}
	return m
}

func (m *scanModel) measure(name string, probe *Signature, calibration *matcher.Calibration) ([]matcher.Evidence, error) {
	scan, err := probe.asScan()
	if err != nil {
		return nil, err
	}
	evidence := make([]matcher.Evidence, len(m.matchers))
	for i, set := range m.matchers {
		evidence[i] = set[name]().Measure(scan, calibration)
	}
	return evidence, nil
}

func (m *scanModel) affinity(probe *Signature) (float64, error) {
	scan, err := probe.asScan()
	if err != nil {
		return 0, err
	}
	return m.Affinity(scan), nil
}

func (m *scanModel) explain(probe *Signature) (image.Image, error) {
	scan, err := probe.asScan()
	if err != nil {
		return nil, err
	}
	return plot.Scan(m.Explain(scan)), nil
}
