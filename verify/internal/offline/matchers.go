package offline

import (
	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Margin is how far from 0 a score must lie for a decision. Nearer than that, the answer is unknown.
const Margin = 1.5

const shapeOnly = "elastic"

// Methods returns the default matcher, and the parts of it that can decide alone.
func Methods() []matcher.Method[*Style, *Signature] {
	return []matcher.Method[*Style, *Signature]{
		{Name: matcher.Default, Title: "Shape and line together", Prepare: prepareFusion},
		{Name: shapeOnly, Title: "Shape, part by part", Prepare: func(s *Style) matcher.Matcher[*Signature] { return s.aligned() }},
		{Name: "hinge", Title: "How the line curves", Prepare: func(s *Style) matcher.Matcher[*Signature] {
			return NewRelative(s.references, Distance(hingeDistance))
		}},
	}
}

func prepareFusion(s *Style) matcher.Matcher[*Signature] {
	return matcher.Func[*Signature](func(probe *Signature, c *matcher.Calibration) matcher.Evidence {
		e := s.aligned().Measure(probe, c)
		byShape := c.Scan[shapeOnly].Score(e)
		if probe.drawn {
			return matcher.Evidence{LogOdds: byShape}
		}
		if len(s.references) < 4 {
			// A broad nib thickens everyone's line alike. Few references cannot show that, so width may add only so much.
			const mostFromWidth = 3
			e.LogOdds = min(0, byShape+mostFromWidth-c.Scan[matcher.Default].Score(e))
		}
		return e
	})
}

func hingeDistance(probe *Signature, references []*Signature) float64 {
	return stableDistance(probe.hinge(), each(references, func(r *Signature) feature.Vector { return r.hinge() }))
}
