package offline

import (
	"math"

	"github.com/ductus/ductus/internal/number"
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
		{Name: matcher.Default, Title: "Shape, and where the pen pressed", Prepare: prepareFusion},
		{Name: shapeOnly, Title: "Shape, part by part", Prepare: prepareElastic},
		{Name: "hinge", Title: "How the line curves", Prepare: func(s *Style) matcher.Matcher[*Signature] {
			return Relative(s.references, Distance(hingeDistance))
		}},
	}
}

// measured is a probe with its comparison.
type measured struct {
	probe *Signature
	comparison
}

// measure remembers the last probe, since two matchers and an explanation may ask about it in turn.
func (s *Style) measure(probe *Signature) comparison {
	last := s.last.Load()
	if last == nil || last.probe != probe {
		last = &measured{probe, compare(probe, s.references)}
		s.last.Store(last)
	}
	return last.comparison
}

func (s *Style) evidence(c comparison) matcher.Evidence {
	return Evidence(c.distances, s.usual(), len(s.references))
}

func prepareElastic(s *Style) matcher.Matcher[*Signature] {
	return matcher.Func[*Signature](func(probe *Signature, _ *matcher.Calibration) matcher.Evidence { return s.evidence(s.measure(probe)) })
}

func prepareFusion(s *Style) matcher.Matcher[*Signature] {
	const caution = 0.5 // where no pressure shows, so that a forger gains little by choosing an even pen
	return matcher.Func[*Signature](func(probe *Signature, calibration *matcher.Calibration) matcher.Evidence {
		c := s.measure(probe)
		e := s.evidence(c)
		byShape := calibration.Scan[shapeOnly].Score(e)
		heed := c.pressureShown * s.steadiness()
		e.Adjust = func(withPressure float64) float64 { return fuse(byShape, heed*(withPressure-byShape)-(1-heed)*caution) }
		return e
	})
}

// steadiness falls from 1 to 0 as the references agree no better than by chance on where the line is dark, as when a
// pen runs dry or blots.
func (s *Style) steadiness() float64 {
	const steady, chance = -1.45, -1.25
	usual, known := s.usual()[shade]
	if !known {
		return 1
	}
	return number.Clamp((chance-usual)/(chance-steady), 0, 1)
}

// fuse adds what pressure says to the score of shape alone. A nib can give a stranger the signer's thick and thin
// strokes, and another pen can hide them. So pressure never accepts what shape rejects, and never accuses alone.
func fuse(byShape, byPressure float64) float64 {
	const (
		mostTaken = 4.0
		room      = 1.0 // above Reject, for the scores that would have been under it
	)
	score := byShape + number.Clamp(byPressure, -mostTaken, Accept-Reject)
	if byShape > Reject && score < Reject+room {
		return Reject + room*math.Exp((score-Reject)/room-1)
	}
	return score
}

func hingeDistance(probe *Signature, references []*Signature) float64 {
	return math.Log(probe.hinge().StableDistance(each(references, func(r *Signature) feature.Vector { return r.hinge() })))
}
