package offline

import (
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"

	"github.com/ductus/ductus/verify/internal/offline/elastic"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Explanation says where a probe departs from the references, and where it lacks what the nearest one has.
type Explanation struct{ Probe, Nearest Departures }

// Departures are those of one form's anchors.
type Departures struct {
	Form *feature.Form
	elastic.Consensus
	Usual float64 // the references' own departure from each other, in bits
}

// Explain compares the probe with the style that suits it best.
func (m *Model) Explain(probe *Signature) Explanation {
	scores := each(m.styles, func(s *Style) float64 { return matcher.Bundled().Scan[shapeOnly].Score(s.evidence(s.measure(probe))) })
	references := likeliest(probe, m.styles[slices.Index(scores, slices.Max(scores))].references, mostCompared)
	shapes := each(references, func(r *Signature) *elastic.Shape { return r.shape() })
	posed := straightened(probe, references)
	departing := elastic.Compare(posed.shape(), shapes)
	closest := slices.Index(departing.Costs, slices.Min(departing.Costs))
	lacking := elastic.Compare(shapes[closest], []*elastic.Shape{posed.shape()})

	usualAlone, usualAmongAll := 50.0, 50.0 // bits, for a typical signer
	if others := slices.Delete(slices.Clone(shapes), closest, closest+1); len(others) > 0 {
		own := elastic.Compare(shapes[closest], others)
		usualAlone, usualAmongAll = elastic.Nearest(own.Costs), own.Patch
	}

	return Explanation{Departures{posed.form(), departing, usualAmongAll}, Departures{references[closest].form(), lacking, usualAlone}}
}
