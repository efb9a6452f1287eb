package elastic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Consensus compares a shape, anchor by anchor, with the average of its partners in several references.
// The average has lost each reference's accidents and kept the signer's habits.
type Consensus struct {
	Costs []float64 // of the alignment with each reference
	Patch float64   // the typical distance from the average patch, in bits

	// These are of the recovered strokes, in which nothing of the pen is left.
	Course, Bend float64 // the typical departure of each kind of view
	Curves       float64 // the distance of the whole signature's bends from the references'

	Pressure Pressure

	Anchors   []Vector
	Departure []float64 // each anchor's distance from the average patch, in bits
}

// Compare aligns a shape with each reference. The references that it resembles most count most.
func Compare(s *Shape, references []*Shape) Consensus {
	const preference = 4 // for the references that cost least
	n := len(s.anchors)
	c := Consensus{Costs: make([]float64, len(references)), Anchors: make([]Vector, n), Departure: make([]float64, n)}
	alignments := make([]*Alignment, len(references))
	curves := make([]feature.Vector, len(references))
	parallel.For(len(references), func(r int) {
		alignments[r] = Align(s, references[r])
		c.Costs[r] = alignments[r].Cost()
		curves[r] = references[r].detail().curves
	})
	weights := make([]float64, len(references))
	least := slices.Min(c.Costs) + 1
	for r, cost := range c.Costs {
		weights[r] = math.Exp(-preference * cost / least)
	}
	floats.Scale(1/floats.Sum(weights), weights)

	patches := make([]*patch, len(references))
	for i, anchor := range s.anchors {
		for r, a := range alignments {
			patches[r] = &a.to.patches[a.partner[i]]
		}
		c.Anchors[i] = s.points[anchor]
		c.Departure[i] = s.patches[anchor].distanceToMean(patches, weights)
		c.Patch += math.Log(c.Departure[i] + 3)
	}
	c.Patch = math.Exp(c.Patch / float64(n))
	c.Course = compareViews(alignments, func(d *detail) []view { return d.courses })
	c.Bend = compareViews(alignments, func(d *detail) []view { return d.bends })
	c.Curves = s.detail().curves.StableDistance(curves)
	c.Pressure = comparePressure(alignments)
	return c
}

// compareViews returns the geometric mean of the anchors' departures, so that one stray flourish counts for little.
func compareViews(alignments []*Alignment, of func(*detail) []view) float64 {
	const noise = 0.03
	from := alignments[0].from
	partners := make([]*view, len(alignments))
	sum := 0.0
	for i, anchor := range from.anchors {
		for r, a := range alignments {
			partners[r] = &of(a.to.detail())[a.partner[i]]
		}
		sum += math.Log(of(from.detail())[anchor].departure(partners) + noise)
	}
	return math.Exp(sum / float64(len(from.anchors)))
}

// Nearest averages distances with weights that fall from the smallest on: steadier than the minimum, and
// less swayed by an odd reference than the mean. It sorts them.
func Nearest(distances []float64) float64 {
	slices.Sort(distances)
	sum, total, weight := 0.0, 0.0, 1.0
	for _, d := range distances {
		sum += weight * d
		total += weight
		weight *= 0.6
	}
	return sum / total
}

// distanceToMean returns the squared distance from p's bits to the weighted mean of the others' bits, which is
// the mean distance to them less their variance.
func (p *patch) distanceToMean(others []*patch, weights []float64) (distance float64) {
	for r, q := range others {
		sum := float64(p.distance(q))
		for k, earlier := range others[:r] {
			sum -= weights[k] * float64(q.distance(earlier))
		}
		distance += weights[r] * sum
	}
	return distance
}
