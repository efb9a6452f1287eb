package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/plot"
)

type scanModel struct {
	*offline.Model
	matchers []matcher.Set[*offline.Signature] // for each style
}

func newScanModel(references []*Signature, digest *offline.Digest) *scanModel {
	scans := make([]*offline.Signature, len(references))
	for i, reference := range references {
		scans[i] = reference.scan.Best().Signature
	}
	m := &scanModel{Model: offline.Resume(scans, digest)}
	for _, style := range m.Styles() {
		m.matchers = append(m.matchers, matcher.NewSet(scanMethods, style))
	}
	return m
}

// locateReferences returns scans with the signature that they have in common found in each, and ink as it is.
func locateReferences(references []*Signature) ([]*Signature, error) {
	located := slices.Clone(references)
	if references[0].Kind() == Online {
		return located, nil
	}
	scans := make([]*offline.Scan, len(references))
	for i, reference := range references {
		scans[i] = reference.scan
	}
	scans, err := offline.LocateReferences(scans)
	if unsigned, ok := errors.AsType[*offline.UnsignedError](err); ok {
		return nil, named(cmp.Or(references[unsigned.Reference].Source, fmt.Sprint("reference ", unsigned.Reference+1)), err)
	}
	if err != nil {
		return nil, err
	}
	for i, scan := range scans {
		located[i] = references[i].withScan(scan)
	}
	return located, nil
}

func (m *scanModel) locate(probe *Signature) (*Signature, error) {
	scan, err := probe.asScan()
	if err != nil {
		return nil, err
	}
	return probe.withScan(m.Locate(scan)), nil
}

func (m *scanModel) measure(name string, probe *Signature, calibration *matcher.Calibration) []matcher.Evidence {
	evidence := make([]matcher.Evidence, len(m.matchers))
	for i, set := range m.matchers {
		evidence[i] = set[name]().Measure(probe.scan.Best().Signature, calibration)
	}
	return evidence
}

func (m *scanModel) doubt(probe *Signature) matcher.Doubt { return probe.scan.Best().Doubt() }
func (m *scanModel) affinity(probe *Signature) float64 {
	return m.Affinity(probe.scan.Best().Signature)
}

func (m *scanModel) panels(probe *Signature) []Panel {
	found := probe.scan.Best()
	panels := plot.Scan(m.Explain(found.Signature))
	if d, page := probe.scan.Document, found.Mark.Page; d != nil && d.Previews[page] != nil {
		return slices.Insert(panels, 0, plot.Page(d.Previews[page], d.Sizes[page], found.Mark.Box))
	}
	return panels
}
