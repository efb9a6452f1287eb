package elastic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Consensus compares a shape, anchor by anchor, with the average of its partners in several references.
// The average has lost each reference's accidents and kept the signer's habits.
type Consensus struct {
	Costs     []float64 // of the alignment with each reference
	Patch     float64   // the typical distance from the average patch, in bits
	Direction float64   // the mean distance from the average direction of the stroke
	Swell     float64   // the share of the line's thickening and thinning that the average does not explain
	Anchors   []Vector
	Departure []float64 // each anchor's distance from the average patch, in bits
}

// Compare aligns a shape with each reference. The references that it resembles most count most.
func Compare(s *Shape, references []*Shape) Consensus {
	n := len(s.anchors)
	c := Consensus{Costs: make([]float64, len(references)), Anchors: make([]Vector, n), Departure: make([]float64, n)}
	alignments := make([]*Alignment, len(references))
	weights := make([]float64, len(references))
	for r, reference := range references {
		alignments[r] = Align(s, reference)
		c.Costs[r] = alignments[r].Cost()
	}
	least := slices.Min(c.Costs) + 1
	for r, cost := range c.Costs {
		weights[r] = math.Exp(-6 * cost / least)
	}
	floats.Scale(1/floats.Sum(weights), weights)

	partners := make([]*patch, len(references))
	widths := make([]float64, n)
	averageWidths := make([]float64, n)
	for i, anchor := range s.anchors {
		var direction Vector
		for r, a := range alignments {
			partners[r] = &a.to.patches[a.partner[i]]
			partner := a.to.lines[a.partner[i]]
			direction = direction.add(partner.direction.scale(float32(weights[r])))
			averageWidths[i] += weights[r] * float64(partner.width)
		}
		own := s.lines[anchor]
		widths[i] = float64(own.width)
		c.Anchors[i] = s.points[anchor]
		c.Departure[i] = s.patches[anchor].distanceToMean(partners, weights)
		c.Patch += math.Log(c.Departure[i]+3) / float64(n)
		c.Direction += math.Sqrt(float64(direction.sub(own.direction).square())) / float64(n)
	}
	c.Patch = math.Exp(c.Patch)
	floats.AddConst(-stat.Mean(widths, nil), widths)
	floats.AddConst(-stat.Mean(averageWidths, nil), averageWidths)
	c.Swell = floats.Distance(widths, averageWidths, 1) / max(floats.Norm(widths, 1), 0.02*float64(n))
	return c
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
