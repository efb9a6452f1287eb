package rows

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// guide is the curve half way between a line's baseline and its x-line.
type guide struct {
	step    float64   // between its knots, the first of which lies half a step from the sheet's left edge
	ys      []float64 // at each knot
	written []bool    // whether the line has writing near each knot
}

func (g *guide) knot(x float64) int { return min(max(int(x/g.step), 0), len(g.ys)-1) }

func (g *guide) at(x float64) float64 {
	if len(g.ys) == 1 {
		return g.ys[0]
	}
	place := x/g.step - 0.5
	i := min(max(int(place), 0), len(g.ys)-2)
	return g.ys[i] + (place-float64(i))*(g.ys[i+1]-g.ys[i])
}

// guideOf returns a ridge in the sheet's pixels.
func guideOf(r ridge, cell samples.Point) *guide {
	const margin = 2 // knots, for a last letter or a stop that makes no ridge
	g := &guide{step: cell.X, ys: make([]float64, len(r.rows)), written: make([]bool, len(r.rows))}
	for i, row := range r.rows {
		g.ys[i] = row * cell.Y
		g.written[i] = slices.Max(r.heights[max(0, i-margin):min(len(r.rows), i+margin+1)]) > 0
	}
	return g
}

// centre moves the guide to the middle of the crossings within about a reach of it, by a step of mean shift.
// It is smoothed over several words, so that straightening the line leaves the writer's own unevenness.
func (g *guide) centre(crossings [][]float64, reach float64) {
	const sigma = 5.0 // knots
	means, weights := make([]float64, len(g.ys)), make([]float64, len(g.ys))
	for i, y := range g.ys {
		for _, crossing := range within(crossings[i], y, reach) {
			if g.written[i] {
				weight := 1 - (crossing-y)*(crossing-y)/(reach*reach)
				means[i] += weight * crossing
				weights[i] += weight
			}
		}
	}
	// A little weight on the guide as it is keeps its course where there is no writing.
	inertia := 0.02*slices.Max(weights) + 1e-9
	old := slices.Clone(g.ys)
	for i := range g.ys {
		var fit number.LineFit
		for k := max(0, i-3*sigma); k < min(len(old), i+3*sigma+1); k++ {
			near := math.Exp(-float64((k-i)*(k-i)) / (2 * sigma * sigma))
			fit.Add(float64(k-i), (means[k]+inertia*old[k])/(weights[k]+inertia), near*(weights[k]+inertia))
		}
		g.ys[i] = fit.At(0)
	}
}

// byKnot returns the rows of the crossings at each knot, in order.
func byKnot(crossings samples.Path, step float64, knots int) [][]float64 {
	rows := make([][]float64, knots)
	for _, p := range crossings {
		rows[int(p.X/step)] = append(rows[int(p.X/step)], p.Y)
	}
	for _, column := range rows {
		slices.Sort(column)
	}
	return rows
}

func within(sorted []float64, middle, reach float64) []float64 {
	from, _ := slices.BinarySearch(sorted, middle-reach)
	to, _ := slices.BinarySearch(sorted, middle+reach)
	return sorted[from:to]
}

// xHeightOf returns the width, at half its height, of the crossings' profile about the guides.
func xHeightOf(guides []*guide, crossings [][]float64, spacing float64) float64 {
	middle := int(spacing/2) + 1
	profile := make([]float64, 2*middle+1)
	for _, g := range guides {
		for i, y := range g.ys {
			for _, crossing := range within(crossings[i], y, spacing/2) {
				if g.written[i] {
					profile[int(crossing-y+0.5+float64(middle))]++
				}
			}
		}
	}
	profile = samples.Smooth(profile, 1)
	half := 0.55 * slices.Max(profile)
	width := 0.0
	for _, count := range profile {
		if count > half {
			width++
		}
	}
	return max(width, 4)
}
