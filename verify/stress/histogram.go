package stress

import (
	"math"
	"slices"
)

const histogramBins = 64

// histograms shows every grade's scores on one axis. Places and sizes are percentages of the plot.
type histograms struct {
	Rows      []histogram
	Ticks     []tick
	Threshold float64
}

type histogram struct {
	Grade Grade
	Bars  []bar
}

type bar struct {
	Left, Width, Top float64
	Accepted         bool
}

type tick struct{ Place, Value float64 }

// Histograms bins the scores so that the threshold falls between two bins. The end bins also hold whatever lies
// beyond them, so that a long tail of hopeless forgeries does not squeeze the rest.
func (v view) Histograms() histograms {
	var all []float64
	for _, g := range v.Grades {
		all = append(all, g.Scores...)
	}
	slices.Sort(all)
	low := min(all[len(all)/20], v.Threshold)
	high := max(all[len(all)-1-len(all)/500], v.Threshold)
	low = max(low, v.Threshold-4*max(high-v.Threshold, (high-low)/20))
	width := (high - low) / (histogramBins - 3)
	if !(width > 1e-12*math.Abs(high)) {
		width = max(1, math.Abs(high)) / histogramBins
	}
	cut := 1 + math.Ceil((v.Threshold-low)/width) // the first bin that is accepted
	place := func(score float64) float64 { return cut + (score-v.Threshold)/width }
	const binWidth = 100.0 / histogramBins

	h := histograms{Threshold: cut * binWidth}
	for _, g := range v.Run() {
		var counts [histogramBins]float64
		for _, score := range g.Scores {
			counts[int(min(max(place(score), 0), histogramBins-1))]++
		}
		row, most := histogram{Grade: g.Grade}, slices.Max(counts[:])
		for i, count := range counts {
			if count > 0 {
				row.Bars = append(row.Bars, bar{float64(i) * binWidth, 0.88 * binWidth, 97 * (1 - count/most), float64(i) >= cut})
			}
		}
		h.Rows = append(h.Rows, row)
	}
	step := roundStep(width * histogramBins / 6)
	for k := math.Ceil(low / step); k*step <= high; k++ {
		h.Ticks = append(h.Ticks, tick{place(k*step) * binWidth, k*step + 0}) // adding 0 turns -0 into 0
	}
	return h
}

// roundStep returns 1, 2 or 5 times a power of ten, near to step.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	switch {
	case step < 1.5*power:
		return power
	case step < 3.5*power:
		return 2 * power
	}
	return 5 * power
}
