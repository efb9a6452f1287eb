package sheet

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// dotField is the small marks of a sheet, by where they lie.
type dotField struct {
	marks []picture.Component
	cells map[image.Point][]int
}

const dotCell = 16 // pixels

func middleOf(mark picture.Component) samples.Point {
	return samples.Point{X: float64(mark.Box.Min.X + mark.Box.Max.X), Y: float64(mark.Box.Min.Y + mark.Box.Max.Y)}.Scale(0.5)
}

// dottedRules returns the marks that make up dotted and dashed rules, and grids of dots: many alike, evenly spaced in a row.
func dottedRules(marks []picture.Component, pen float64) (dots []picture.Component) {
	const fewest = 8
	f := dotField{cells: map[image.Point][]int{}}
	for _, mark := range marks {
		if float64(min(mark.Box.Dx(), mark.Box.Dy())) < 2.5*pen && float64(max(mark.Box.Dx(), mark.Box.Dy())) < 10*pen {
			at := middleOf(mark)
			cell := image.Pt(int(at.X/dotCell), int(at.Y/dotCell))
			f.cells[cell], f.marks = append(f.cells[cell], len(f.marks)), append(f.marks, mark)
		}
	}
	for _, along := range [2]samples.Point{{X: 1}, {Y: 1}} {
		taken := make([]bool, len(f.marks))
		for first := range f.marks {
			if taken[first] {
				continue
			}
			if row := f.rowThrough(first, along, min(30*pen, 200)); len(row) >= fewest {
				for _, i := range row {
					taken[i], dots = true, append(dots, f.marks[i])
				}
			}
		}
	}
	return dots
}

// like returns a mark of about the size of the given one, within a reach of a point.
func (f dotField) like(model int, at samples.Point, reach float64) (found int, ok bool) {
	for y := int((at.Y - reach) / dotCell); y <= int((at.Y+reach)/dotCell); y++ {
		for x := int((at.X - reach) / dotCell); x <= int((at.X+reach)/dotCell); x++ {
			for _, i := range f.cells[image.Pt(x, y)] {
				if i != model && middleOf(f.marks[i]).Distance(at) <= reach && alike(float64(f.marks[i].Area), float64(f.marks[model].Area)) {
					return i, true
				}
			}
		}
	}
	return 0, false
}

// rowThrough returns the marks that repeat the step from one mark to the next along a direction, both ways.
// Writing may hide some, but not most.
func (f dotField) rowThrough(first int, along samples.Point, longestStep float64) []int {
	const mostHidden = 12
	start, second, found := middleOf(f.marks[first]), 0, false
	for distance := 4.0; distance < longestStep && !found; distance += 3 {
		second, found = f.like(first, start.Add(along.Scale(distance)), 2.5+0.05*distance)
	}
	if !found {
		return nil
	}
	row, hidden := []int{first}, 0
	for _, way := range [2]float64{1, -1} {
		last, step := start, middleOf(f.marks[second]).Sub(start).Scale(way)
		for steps := 1.0; steps <= mostHidden; steps++ {
			next, ok := f.like(first, last.Add(step.Scale(steps)), 1.5+math.Sqrt(steps))
			if !ok || slices.Contains(row, next) {
				continue
			}
			at := middleOf(f.marks[next])
			row, hidden = append(row, next), hidden+int(steps)-1
			last, step, steps = at, step.Lerp(at.Sub(last).Scale(1/steps), 0.25), 0
		}
	}
	if hidden > len(row) {
		return nil
	}
	return row
}
