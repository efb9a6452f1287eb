package rows

import (
	"slices"

	"github.com/ductus/ductus/samples"
)

// gutterOf returns the knot that parts the two pages of an open notebook, or 0 for one page.
// It lies in an empty strip down the middle of a wide sheet, with long lines on both sides.
func gutterOf(crossings [][]float64, size samples.Point) int {
	const narrowestPage = 7 * columnsToALine
	if size.X < size.Y {
		return 0
	}
	most := len(slices.MaxFunc(crossings, func(a, b []float64) int { return len(a) - len(b) }))
	written := func(knots [][]float64) (count int) {
		for _, knot := range knots {
			if len(knot) > most/4 {
				count++
			}
		}
		return count
	}
	for i := len(crossings) / 3; i < min(2*len(crossings)/3, len(crossings)-3); i++ {
		bare := len(crossings[i])+len(crossings[i+1])+len(crossings[i+2]) < most/20
		if bare && min(written(crossings[:i]), written(crossings[i:])) >= narrowestPage {
			return i + 1
		}
	}
	return 0
}

// parted returns a guide for each side of the gutter on which a line has writing.
func parted(guides []*guide, gutter int) (halves []*guide) {
	for _, g := range guides {
		left := &guide{g.step, slices.Clone(g.ys), slices.Clone(g.written)}
		clear(left.written[gutter:])
		clear(g.written[:gutter])
		halves = append(halves, left, g)
	}
	return slices.DeleteFunc(halves, func(g *guide) bool { return !slices.Contains(g.written, true) })
}
