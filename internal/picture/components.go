package picture

import (
	"image"
	"slices"
)

// Component is a piece of ink whose pixels touch by side or corner.
type Component struct {
	Runs []Run // from top to bottom
	Box  image.Rectangle
	Area int
}

// Components returns the pieces of ink, ordered by their top rows.
func (b *Bitmap) Components() []Component {
	runs := slices.Collect(b.Runs())
	parent := make([]int, len(runs))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	above := 0
	for i, run := range runs {
		parent[i] = i
		for runs[above].Y < run.Y-1 || runs[above].Y < run.Y && runs[above].To < run.From {
			above++
		}
		for j := above; runs[j].Y < run.Y && runs[j].From <= run.To; j++ {
			p, q := root(i), root(j)
			parent[max(p, q)] = min(p, q)
		}
	}
	var components []Component
	index := make([]int, len(runs))
	for i, run := range runs {
		if root(i) == i {
			index[i] = len(components)
			components = append(components, Component{})
		}
		c := &components[index[root(i)]]
		c.Runs, c.Box, c.Area = append(c.Runs, run), c.Box.Union(run.box()), c.Area+run.To-run.From
	}
	return components
}

// Erase turns a component into paper.
func (b *Bitmap) Erase(c Component) {
	for _, run := range c.Runs {
		b.Paint(run, 0)
	}
}

// steps are the eight chain-code directions, clockwise on the page from east.
var steps = [8]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Contour returns the exterior contour of one of b's components, clockwise from its leftmost pixel.
func (b *Bitmap) Contour(c Component) []image.Point {
	first := slices.MinFunc(c.Runs, func(p, q Run) int { return p.From - q.From })
	start := image.Pt(first.From, first.Y)
	contour := []image.Point{start}
	if c.Area == 1 {
		return contour
	}
	for at, direction := start, 5; ; direction = (direction + 6 - direction%2) % 8 {
		for !b.Ink(at.X+steps[direction].X, at.Y+steps[direction].Y) {
			direction = (direction + 1) % 8
		}
		next := at.Add(steps[direction])
		if at == start && len(contour) > 1 && next == contour[1] {
			return contour[:len(contour)-1]
		}
		contour, at = append(contour, next), next
	}
}
