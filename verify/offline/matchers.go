package offline

import (
	"math"
	"slices"

	"github.com/ductus/ductus/verify/offline/feature"
)

const (
	// Default names the matcher that decides unless another is chosen.
	Default = "fusion"
	// Margin is how far from 0 a score must lie for a decision. Nearer than that, the answer is unknown.
	Margin = 1.5

	shapeOnly   = "elastic"
	combination = "chen-srihari"
)

// measure returns how far a probe lies from some references, on a logarithmic scale.
type measure func(probe *Signature, references []*Signature) float64

type matcher struct {
	name    string
	prepare func(references []*Signature) measure
	calibration
}

func matchers() []matcher {
	untrained := func(m measure) func([]*Signature) measure { return func([]*Signature) measure { return m } }
	return []matcher{
		{Default, untrained(fusionWeights.measure), calibration{0.844, 0.81, 0.152, 0.336, 24.8}},
		{shapeOnly, untrained(shapeWeights.measure), calibration{1.551, 1.02, 0.16, 0.342, 17.9}},
		{"hinge", untrained(hingeDistance), calibration{-1.749, 0.93, 0.111, 0.643, 8.3}},
		{"contour", prepareContour, calibration{-0.824, 1.05, 0.244, 0.098, 6.4}},
		{"gsc", untrained(pairwise(wordShapeDistance)), calibration{-1.867, 0.93, 0.159, 0.103, 15}},
		{"moments", trainNetwork, calibration{0, 0, -0.838, 9.543, 0.45}},
		{"template", untrained(pairwise(templateDistance)), calibration{-1.422, 1.05, 0.261, 0.129, 3.7}},
		{"profile", untrained(pairwise(profileDistance)), calibration{-0.066, 1.05, 0.192, 0.082, 11}},
		{"svm", trainSVM, calibration{0, 0, -0.39, 0.719, 2.9}},
	}
}

// Matchers returns the names that Score accepts, the default first.
func Matchers() []string {
	return append(each(matchers(), func(m matcher) string { return m.name }), combination)
}

// calibration turns a matcher's distance into the log-odds of a genuine signature against a skilled forgery.
// The constants are fitted by logistic regression on CEDAR and BHSig260 Hindi, with 1 to 16 references.
type calibration struct {
	prior float64 // the distance of a typical person's reference from their others
	trust float64 // how far a person's own such distance replaces the prior, given very many references
	slack float64 // how much further than that the odds are even, given very many references
	few   float64 // the slack added with one reference
	gain  float64 // log-odds for each unit of distance
}

// score takes usual, the mean distance of each of count references from the others.
func (c calibration) score(distance, usual float64, count int) float64 {
	n := float64(min(count, mostCompared))
	expected := c.prior + c.trust*(n-1)/(n+2)*(usual-c.prior)
	return c.gain * (expected + c.slack + c.few/n - distance)
}

// pairwise makes a measure of a distance between two signatures.
func pairwise(distance func(a, b *Signature) float64) measure {
	return func(probe *Signature, references []*Signature) float64 {
		return math.Log(nearest(each(references, func(r *Signature) float64 { return distance(probe, r) })) + 1e-3)
	}
}

func hingeDistance(probe *Signature, references []*Signature) float64 {
	return stableDistance(probe.hinge(), each(references, func(r *Signature) feature.Vector { return r.hinge() }))
}

func wordShapeDistance(a, b *Signature) float64 {
	// A code is not wholly similar even to itself, so the distance is counted from that level.
	p, q := a.wordShape(), b.wordShape()
	return (p.Similarity(p)+q.Similarity(q))/2 - p.Similarity(q)
}

func templateDistance(a, b *Signature) float64 { return a.blurred().SquaredDistance(b.blurred()) }

func profileDistance(a, b *Signature) float64 { return a.profiles().Distance(b.profiles()) }

// prepareContour cuts every signature into segments by warping it onto the most central reference.
func prepareContour(references []*Signature) measure {
	remoteness := each(references, func(r *Signature) float64 { return pairwise(wordShapeDistance)(r, references) })
	guide := references[slices.Index(remoteness, slices.Min(remoteness))].path()
	known := make(map[*Signature]*feature.Segments)
	for _, r := range references {
		known[r] = r.path().Cut(guide)
	}
	return func(probe *Signature, references []*Signature) float64 {
		questioned := probe.path().Cut(guide)
		return math.Log(nearest(each(references, func(r *Signature) float64 { return questioned.HarmonicDistance(known[r]) })))
	}
}

// combine is Chen and Srihari's rule for their two scores. Two confident matchers that disagree give unknown,
// and a confident one overrules a doubtful one.
func combine(contour, wordShape float64) float64 {
	sure, other := contour, wordShape
	if math.Abs(other) > math.Abs(sure) {
		sure, other = other, sure
	}
	switch sum := 0.7 * (sure + other); {
	case sure*other >= 0:
		return math.Copysign(max(math.Abs(sum), math.Abs(sure)), sure)
	case math.Abs(other) >= Margin:
		return Margin * math.Tanh(sum) / 2
	case math.Abs(sure) >= Margin:
		return math.Copysign(max(math.Abs(sum), Margin), sure)
	default:
		return sum
	}
}
