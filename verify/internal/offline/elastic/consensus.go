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
	Costs  []float64 // of the alignment with each reference
	Patch  float64   // the typical distance from the average patch, in bits
	Layout float64   // the same for the wide patches, which see where the other strokes lie
	Course float64   // the typical distance from the nearest partners' recovered strokes

	// These tell how the line thickens and thins, which is the hand's doing and also the pen's.
	Swell      float64 // the share of the widths that the average does not explain
	SwellOrder float64 // 1 less the rank correlation of the widths with the average

	Anchors   []Vector
	Departure []float64 // each anchor's distance from the average patch, in bits
}

// Compare aligns a shape with each reference. The references that it resembles most count most.
func Compare(s *Shape, references []*Shape) Consensus {
	const preference = 4 // for the references that cost least
	n := len(s.anchors)
	c := Consensus{Costs: make([]float64, len(references)), Anchors: make([]Vector, n), Departure: make([]float64, n)}
	alignments := make([]*Alignment, len(references))
	for r, reference := range references {
		alignments[r] = Align(s, reference)
		c.Costs[r] = alignments[r].Cost()
	}
	weights := make([]float64, len(references))
	least := slices.Min(c.Costs) + 1
	for r, cost := range c.Costs {
		weights[r] = math.Exp(-preference * cost / least)
	}
	floats.Scale(1/floats.Sum(weights), weights)

	patches, layouts := make([]*patch, len(references)), make([]*patch, len(references))
	courses := make([]float64, len(references))
	widths, averageWidths := make([]float64, n), make([]float64, n)
	for i, anchor := range s.anchors {
		own := &s.lines[anchor]
		for r, a := range alignments {
			partner := a.partner[i]
			patches[r] = &a.to.patches[partner]
			layouts[r] = &a.to.layouts[partner]
			courses[r] = own.distance(&a.to.lines[partner])
			averageWidths[i] += weights[r] * float64(a.to.lines[partner].width)
		}
		widths[i] = float64(own.width)
		c.Anchors[i] = s.points[anchor]
		c.Departure[i] = s.patches[anchor].distanceToMean(patches, weights)
		c.Patch += math.Log(c.Departure[i] + 3)
		c.Layout += math.Log(s.layouts[anchor].distanceToMean(layouts, weights) + 3)
		c.Course += math.Log(Nearest(courses) + 0.1)
	}
	for _, sum := range []*float64{&c.Patch, &c.Layout, &c.Course} {
		*sum = math.Exp(*sum / float64(n))
	}
	c.Swell, c.SwellOrder = compareWidths(widths, averageWidths)
	return c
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

func compareWidths(own, average []float64) (unexplained, disorder float64) {
	correlation := stat.Correlation(ranks(own), ranks(average), nil)
	if math.IsNaN(correlation) {
		correlation = 0
	}
	floats.AddConst(-stat.Mean(own, nil), own)
	floats.AddConst(-stat.Mean(average, nil), average)
	return floats.Distance(own, average, 1) / max(floats.Norm(own, 1), 0.02*float64(len(own))), 1 - correlation
}

func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	out := make([]float64, len(values))
	for i, value := range values {
		rank, _ := slices.BinarySearch(sorted, value)
		out[i] = float64(rank)
	}
	return out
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
