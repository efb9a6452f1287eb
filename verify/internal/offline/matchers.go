package offline

import (
	"math"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// The scores from which a probe is genuine, and a forgery. Between them the answer is unknown. To accuse takes
// more, since a poor scan lowers a score and hardly ever raises one.
const (
	Accept = 1.0
	Reject = -2.0
)

const shapeOnly = "elastic"

// Methods returns the default matcher, and the parts of it that can decide alone.
func Methods() []matcher.Method[*Style, *Signature] {
	return []matcher.Method[*Style, *Signature]{
		{Name: matcher.Default, Title: "Shape, and the line's swell in close cases", Prepare: prepareFusion},
		{Name: shapeOnly, Title: "Shape, part by part", Prepare: prepareElastic},
		{Name: "hinge", Title: "How the line curves", Prepare: func(s *Style) matcher.Matcher[*Signature] {
			return Relative(s.references, Distance(hingeDistance))
		}},
	}
}

// measured is a probe with its distances.
type measured struct {
	probe     *Signature
	distances []matcher.Cue
}

// evidence remembers the last probe, since two matchers and an explanation may ask about it in turn.
func (s *Style) evidence(probe *Signature) matcher.Evidence {
	last := s.last.Load()
	if last == nil || last.probe != probe {
		last = &measured{probe, alignedDistances(probe, s.references)}
		s.last.Store(last)
	}
	return Evidence(last.distances, s.usual(), len(s.references))
}

func prepareElastic(s *Style) matcher.Matcher[*Signature] {
	return matcher.Func[*Signature](func(probe *Signature, _ *matcher.Calibration) matcher.Evidence { return s.evidence(probe) })
}

// prepareFusion lets shape alone decide, since another pen changes how a line swells. The swell only orders the
// probes that shape leaves unknown, and leaves them unknown.
func prepareFusion(s *Style) matcher.Matcher[*Signature] {
	return matcher.Func[*Signature](func(probe *Signature, c *matcher.Calibration) matcher.Evidence {
		e := s.evidence(probe)
		byShape := c.Scan[shapeOnly].Score(e)
		e.Adjust = func(withSwell float64) float64 {
			if probe.drawn || byShape >= Accept || byShape <= Reject {
				return byShape
			}
			room := 0.99 * Accept
			if withSwell < 0 {
				room = 0.99 * Reject
			}
			return room * math.Tanh(withSwell/room)
		}
		return e
	})
}

func hingeDistance(probe *Signature, references []*Signature) float64 {
	return stableDistance(probe.hinge(), each(references, func(r *Signature) feature.Vector { return r.hinge() }))
}
