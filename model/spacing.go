package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/number"
)

// learnLetterSpacing fits gap = mean + left letter's effect + right letter's effect to the lifts,
// and leaves with each example what that does not explain.
func (h *Hand) learnLetterSpacing(words []sampleWord) {
	const shrink, rounds = 3.0, 3
	type lift struct {
		left, right *instance
		gap         float64
	}
	var lifts []lift
	var gaps, clearances []float64
	eachPair(words, func(left, right *instance) {
		if left.Tail.Joins {
			return
		}
		gap := right.outline.Left - left.outline.Right
		lifts, gaps = append(lifts, lift{left, right, gap}), append(gaps, gap)
		if room := left.outline.Clearance(&right.outline); !math.IsInf(room, 0) {
			clearances = append(clearances, room)
		}
	})
	if len(lifts) < 3 {
		return
	}
	low, high := quantile(gaps, 0.03), quantile(gaps, 0.97)
	for i := range lifts {
		lifts[i].gap = number.Clamp(lifts[i].gap, low, high)
		gaps[i] = lifts[i].gap
	}
	h.Natural.LetterSpacing = stat.Mean(gaps, nil)
	if len(clearances) > 0 {
		h.Rhythm.Clearance = number.Clamp(quantile(clearances, 0.12), 0.15, 0.2) // any closer, "ol" fuses into a d
	}

	residual := func(l lift) float64 {
		return l.gap - h.Natural.LetterSpacing - h.learned[l.left.text].Right.Gap - h.learned[l.right.text].Left.Gap
	}
	for round := range 2 * rounds {
		sums, counts := map[*Side]float64{}, map[*Side]float64{}
		for _, l := range lifts {
			side := &h.learned[l.left.text].Right
			if round%2 == 1 {
				side = &h.learned[l.right.text].Left
			}
			sums[side] += residual(l) + side.Gap
			counts[side]++
		}
		for side, sum := range sums {
			side.Gap = sum / (counts[side] + shrink)
		}
	}
	for i, l := range lifts {
		gaps[i] = residual(l)
		l.left.Tail.Gap, l.right.Head.Gap = gaps[i], gaps[i]
	}
	h.Rhythm.LetterGap = 0.3 * stat.StdDev(gaps, nil)
}

// learnWordSpacing measures the gaps in lines. From single words it infers one that stands clear of the lifts.
func (h *Hand) learnWordSpacing(words []sampleWord) {
	const perLift = 2.3    // a space is at least so many gaps between letters
	const narrowest = 1.25 // x-heights, or letter widths if those are more; less may not read as a space
	h.Natural.WordSpacing = 0.95*h.Natural.Width + 1.3*max(h.Natural.LetterSpacing, 0.2)
	var logGaps []float64
	for i := 1; i < len(words); i++ {
		if left, right := words[i-1], words[i]; right.follows {
			logGaps = append(logGaps, math.Log(max(0.2, left.gap+left.rightMargin+right.leftMargin)))
		}
	}
	if len(logGaps) >= 4 {
		sigma := min(spread(logGaps), 0.4)
		h.Natural.WordSpacing = math.Exp(quantile(logGaps, 0.5) + sigma*sigma/2) // the mean of a lognormal
		h.Rhythm.WordGap = min(0.8*sigma, 0.22)
	}
	h.Natural.WordSpacing = max(h.Natural.WordSpacing, narrowest*max(1, h.Natural.Width), perLift*h.Natural.LetterSpacing)
}

// quantile leaves values in their order.
func quantile(values []float64, p float64) float64 {
	return stat.Quantile(p, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

// spread is the standard deviation as the quartiles give it, which bad cuts do not inflate.
func spread(values []float64) float64 {
	return (quantile(values, 0.75) - quantile(values, 0.25)) / 1.349
}
