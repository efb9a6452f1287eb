package published

import (
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/offline/elastic"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

type scanMatcher = matcher.Matcher[*offline.Signature]

// pairwise makes a matcher of a description of level forms and a distance between two descriptions.
func pairwise[D any](describe func(*feature.Form) D, distance func(a, b D) float64) func(*offline.Style) scanMatcher {
	return func(style *offline.Style) scanMatcher {
		return offline.Relative(style.References(), offline.Distance(nearestOf(style.References(), describe, distance)))
	}
}

// nearestOf returns the logarithm of a probe's distance from some of the references, which it describes only once.
func nearestOf[D any](references []*offline.Signature, describe func(*feature.Form) D, distance func(a, b D) float64) func(*offline.Signature, []*offline.Signature) float64 {
	known := make(map[*offline.Signature]D, len(references))
	for _, r := range references {
		known[r] = describe(r.Level())
	}
	return func(probe *offline.Signature, some []*offline.Signature) float64 {
		questioned, ok := known[probe]
		if !ok {
			questioned = describe(probe.Level())
		}
		distances := each(some, func(r *offline.Signature) float64 { return distance(questioned, known[r]) })
		return math.Log(elastic.Nearest(distances) + 1e-3)
	}
}

// byClassifier makes a matcher of a classifier that is trained on the references, and gives log-odds of forgery.
func byClassifier(train func([]*offline.Signature) func(*offline.Signature) float64) func(*offline.Style) scanMatcher {
	return func(style *offline.Style) scanMatcher {
		classify := train(style.References())
		return scanFunc(func(probe *offline.Signature, _ *matcher.Calibration) matcher.Evidence {
			return offline.Evidence([]matcher.Cue{{Name: "distance", Value: classify(probe)}}, nil, len(style.References()))
		})
	}
}

func prepareWordShape(style *offline.Style) scanMatcher {
	return pairwise(newWordShape, wordShapeDistance)(style)
}

// wordShapeDistance counts from a code's similarity to itself, which is not whole.
func wordShapeDistance(a, b *wordShape) float64 {
	return (a.Similarity(a)+b.Similarity(b))/2 - a.Similarity(b)
}

// prepareContour cuts every signature into segments by warping it onto the most central reference.
func prepareContour(style *offline.Style) scanMatcher {
	references := style.References()
	distance := nearestOf(references, newWordShape, wordShapeDistance)
	remoteness := each(references, func(r *offline.Signature) float64 { return distance(r, references) })
	guide := newPseudoPath(references[slices.Index(remoteness, slices.Min(remoteness))].Level())
	cut := func(form *feature.Form) *contourSegments { return newPseudoPath(form).Cut(guide) }
	return pairwise(cut, (*contourSegments).HarmonicDistance)(style)
}

func prepareChenSrihari(style *offline.Style) scanMatcher {
	byContour := prepareContour(style)
	byWordShape := prepareWordShape(style)
	return scanFunc(func(probe *offline.Signature, c *matcher.Calibration) matcher.Evidence {
		contour := c.Scan["contour"].Score(byContour.Measure(probe, c))
		shape := c.Scan["gsc"].Score(byWordShape.Measure(probe, c))
		return matcher.Evidence{Adjust: func(float64) float64 { return combine(contour, shape) }}
	})
}

// combine is Chen and Srihari's rule for their two scores. Two confident matchers that disagree give unknown,
// and a confident one overrules a doubtful one.
func combine(contour, wordShape float64) float64 {
	const confident = -offline.Reject
	sure, other := contour, wordShape
	if math.Abs(other) > math.Abs(sure) {
		sure, other = other, sure
	}
	switch sum := 0.7 * (sure + other); {
	case sure*other >= 0:
		return math.Copysign(max(math.Abs(sum), math.Abs(sure)), sure)
	case math.Abs(other) >= confident:
		return offline.Accept * math.Tanh(sum) / 2
	case math.Abs(sure) >= confident:
		return math.Copysign(max(math.Abs(sum), confident), sure)
	default:
		return sum
	}
}
