package model

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
)

const (
	nearestCount = 4 // examples that say how usual another is
	mostKin      = 8 // examples that share in another's shape model
	mostRivals   = 6 // examples of each other letter that one might be mistaken for
)

// comparison holds one letter's instances while they are compared.
type comparison struct {
	group    []*instance
	unlike   []float64 // each instance's mean distance to its nearest
	usualLen float64
}

// rateExamples clusters each letter's instances, finds their kin, and gives each a cost for being unlike them,
// for resembling another letter, and for a bad neighbour. Those that are plainly wrong get a fault as well.
func (h *Hand) rateExamples(groups [][]*instance) {
	const neighbourShare, fitWeight = 0.25, 0.3
	letters := make([]comparison, len(groups))
	parallel.With(len(groups), func(m *matcher, i int) {
		clusterAllographs(groups[i])
		letters[i] = m.compareWithin(groups[i])
	})
	var all []float64
	rivals := make([][]dtw.Series, len(letters))
	for i, letter := range letters {
		if len(letter.group) > 1 {
			all = append(all, letter.unlike...)
		}
		rivals[i] = letter.representatives()
	}
	usual := 0.3
	if len(all) > 0 {
		usual = max(quantile(all, 0.5), 0.02)
		h.Natural.Neatness = 1.4 - 3*usual
	}
	parallel.With(len(letters), func(m *matcher, i int) { m.rate(letters, i, rivals, usual) })

	h.rateLegibility(groups)
	misfit := func(in *instance) float64 { return fitWeight * max(0, -in.fit) }
	for _, in := range slices.Concat(groups...) {
		in.doubt += misfit(in)
		for _, neighbour := range in.joined { // the two share a cut, so one's fault is likely the other's
			in.doubt += neighbourShare * max(0, neighbour.oddness+misfit(neighbour)-1)
		}
		in.Cost = in.oddness + in.doubt
	}
	h.findFaults(groups)
}

func (m *matcher) compareWithin(group []*instance) comparison {
	const otherAllograph, kinReach, kinLimit = 1.25, 1.6, 0.5
	n := len(group)
	c := comparison{group: group, unlike: make([]float64, n)}
	lengths := make([]float64, n)
	for i, in := range group {
		lengths[i] = float64(len(in.Points))
	}
	c.usualLen = quantile(lengths, 0.5)
	distances := make([]float64, n*n)
	for i := range n {
		for j := range i {
			d := m.distance(group[i].series, group[j].series)
			distances[i*n+j], distances[j*n+i] = d, d
		}
	}
	for i, in := range group {
		row := distances[i*n : (i+1)*n]
		others := make([]int, 0, n)
		for j := range n {
			if j != i {
				others = append(others, j)
			}
		}
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(row[a], row[b]) })
		nearest := others[:min(nearestCount, (n+1)/2, len(others))]
		sum := 0.0
		for _, j := range nearest {
			sum += row[j]
		}
		c.unlike[i] = sum / float64(max(1, len(nearest)))

		for _, j := range others {
			d := row[j]
			if group[j].Allograph != in.Allograph {
				d *= otherAllograph
			}
			if len(in.kin) < mostKin && len(group[j].Ends) == len(in.Ends) && d < min(kinReach*c.unlike[i], kinLimit) {
				in.kin = append(in.kin, j)
			}
		}
	}
	return c
}

// representatives returns the series of the letter's more usual instances, spread over them.
func (c comparison) representatives() []dtw.Series {
	order := make([]int, len(c.group))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(c.unlike[a], c.unlike[b]) })
	order = order[:(2*len(order)+2)/3]
	chosen := make([]dtw.Series, min(mostRivals, len(order)))
	for i := range chosen {
		chosen[i] = c.group[order[i*len(order)/len(chosen)]].series
	}
	return chosen
}

// rate sets the oddness of one letter's instances.
func (m *matcher) rate(letters []comparison, own int, rivals [][]dtw.Series, usual float64) {
	const (
		unlikeWeight, rivalWeight, markWeight = 1.5, 1.5, 2.0
		lengthPower                           = 0.7 // without it short examples win, and words come out narrow
		rivalMargin                           = 0.5
	)
	c := letters[own]
	relative := func(i int) float64 {
		if len(c.group) == 1 {
			return usual
		}
		return max(0.01, c.unlike[i]/math.Pow(number.Clamp(float64(len(c.group[i].Points))/c.usualLen, 0.3, 1.6), lengthPower))
	}
	values := make([]float64, len(c.group))
	marked := 0
	for i, in := range c.group {
		values[i] = relative(i)
		marked += min(1, len(in.Marks))
	}
	middle := quantile(values, 0.5)
	for i, in := range c.group {
		rival := math.Inf(1)
		for other, letter := range letters {
			if char := letter.group[0].char; unicode.IsLower(char) && unicode.ToLower(char) != unicode.ToLower(in.char) {
				for _, series := range rivals[other] {
					rival = min(rival, m.distance(in.series, series))
				}
			}
		}
		in.oddness = unlikeWeight*max(-0.15, math.Log(values[i]/middle)) +
			rivalWeight*max(0, math.Log(values[i]/max(rival, 0.01))+rivalMargin)
		// A bar that runs on into the next letter is a stroke of the body.
		missing := 3*marked > len(c.group) && len(in.Marks)+len(in.Ends) == 1
		if stray := 8*marked < len(c.group) && len(in.Marks) > 0; missing || stray {
			in.oddness += markWeight
		}
	}
}
