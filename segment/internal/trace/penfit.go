package trace

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

const (
	pointSpacing = 0.06 // x-heights between the points of a finished stroke
	penRounds    = 6
	stiffness    = 1.5  // the weight of a stroke's second differences
	bendAngle    = 1.2  // radians of turn at which it is halved
	cuspAngle    = 1.7  // and from which a sharpest point is let go
	inertia      = 0.08 // the weight of staying put
	leanShare    = 0.15 // of the way to its template that a point starts from, which parts the two passes of a retrace
	blankBreak   = faintToll + 0.7*blankToll
)

// draw returns the route's strokes in pixels, fitted to the ink, with Char counting letters.
func (r *route) draw(s *style) []samples.Stroke {
	var strokes []samples.Stroke
	for _, steps := range r.strokes {
		if blob := r.graph.nodes[steps[0].node].blob; blob != none && len(steps) == 1 {
			path := slices.Clone(r.graph.blobs[blob].path)
			if way := path[len(path)-1].Sub(path[0]); way.X+0.7*way.Y < 0 {
				slices.Reverse(path)
			}
			r.dots = append(r.dots, len(strokes))
			strokes = append(strokes, samples.Stroke{Points: path, Char: slices.Repeat([]int{steps[0].letter}, len(path))})
			continue
		}
		strokes = append(strokes, samples.Stroke{})
		for i, step := range steps {
			if i > 1 && i < len(steps)-1 && step.between && r.graph.toll(steps[i-1].node, step.node) > blankBreak {
				strokes = append(strokes, samples.Stroke{})
			}
			lean := s.inPixels(&r.zone, step.lean).Scale(leanShare)
			lean = lean.Scale(min(1, 0.5*r.radius/(lean.Norm()+1e-9)))
			last := &strokes[len(strokes)-1]
			last.Points = append(last.Points, r.graph.nodes[step.node].pixel.Add(lean))
			last.Char = append(last.Char, step.letter)
		}
	}
	r.fitPen(strokes)
	r.press(strokes)
	return strokes
}

// isDot reports whether a drawn stroke is a whole blob.
func (r *route) isDot(stroke samples.Stroke) bool {
	return slices.ContainsFunc(r.dots, func(i int) bool { return &r.drawn[i].Points[0] == &stroke.Points[0] })
}

// fitPen moves strokes so that a round pen along them fills the ink, as smoothly as it can: each point of the
// outline pulls the nearest point of a stroke to one radius inside it. This takes out the kinks that
// thinning leaves at junctions, and reopens loops that the ink has filled.
func (l *line) fitPen(strokes []samples.Stroke) {
	spacing := pointSpacing * l.zone.xHeight
	var grid pointGrid
	var spline smoother
	var pulls []pull
	for round := range penRounds {
		if round%2 == 0 {
			for i := range strokes {
				strokes[i] = strokes[i].Resampled(spacing)
			}
		}
		grid.fill(strokes, 2*max(1.6*l.radius, spacing))
		pulls = append(pulls[:0], make([]pull, len(grid.points))...)
		for _, r := range l.outline {
			i := grid.nearest(r, l.radius)
			if i == none {
				continue
			}
			i = grid.abreast(i, r, 2*spacing)
			inside := grid.points[i].Sub(r.at)
			weight := l.rimSpacing / (2 * spacing) / (1 + square(inside.Cross(r.inward)/(l.radius/2+spacing/2)))
			pulls[i].sum = pulls[i].sum.Add(r.inward.Scale(weight * (l.radius - inside.Dot(r.inward))))
			pulls[i].weight += weight
		}
		rest := pulls
		for _, stroke := range strokes {
			spline.smooth(stroke.Points, rest[:len(stroke.Points)])
			rest = rest[len(stroke.Points):]
		}
	}
}

// pull is the weighted sum of the moves that the outline asks of a point.
type pull struct {
	sum    samples.Point
	weight float64
}

// pointGrid finds the points of strokes within half a cell.
type pointGrid struct {
	points        samples.Path
	origin        samples.Point
	cell          float64
	columns, rows int
	heads, next   []int32 // each cell's list of points, from 1
}

func (g *pointGrid) fill(strokes []samples.Stroke, cell float64) {
	g.points = g.points[:0]
	for _, stroke := range strokes {
		g.points = append(g.points, stroke.Points...)
	}
	box := g.points.Bounds()
	g.origin, g.cell = box.Min.Sub(samples.Point{X: cell, Y: cell}), cell
	g.columns, g.rows = int(box.Width()/cell)+3, int(box.Height()/cell)+3
	g.heads, g.next = append(g.heads[:0], make([]int32, g.columns*g.rows)...), g.next[:0]
	for i, p := range g.points {
		head := &g.heads[int((p.Y-g.origin.Y)/cell)*g.columns+int((p.X-g.origin.X)/cell)]
		g.next, *head = append(g.next, *head), int32(i+1)
	}
}

// nearest returns the point that drew a part of the outline, or none.
func (g *pointGrid) nearest(r rim, radius float64) int32 {
	target := r.at.Add(r.inward.Scale(radius / 2))
	column := int(number.Clamp((target.X-g.origin.X)/g.cell-0.5, 0, float64(g.columns-2)))
	row := int(number.Clamp((target.Y-g.origin.Y)/g.cell-0.5, 0, float64(g.rows-2)))
	nearest, least := int32(none), square(0.7*g.cell)
	for _, offset := range [4]int{0, 1, g.columns, g.columns + 1} {
		for i := g.heads[row*g.columns+column+offset] - 1; i != none; i = g.next[i] - 1 {
			if d := g.points[i].Sub(target); d.Dot(d) < least && d.Dot(r.inward) > -0.8*radius {
				nearest, least = i, d.Dot(d)
			}
		}
	}
	return nearest
}

// abreast slides along a stroke to the point that lies squarely inside a rim. Were the nearest kept,
// a point that strayed to one side of a wide line would draw that side's pull, and the stroke would snake.
func (g *pointGrid) abreast(i int32, r rim, longestStep float64) int32 {
	aside := func(i int32) float64 { return math.Abs(g.points[i].Sub(r.at).Cross(r.inward)) }
	for _, way := range [2]int32{1, -1} {
		for range 3 {
			next := i + way
			if next < 0 || int(next) == len(g.points) || aside(next) >= aside(i) || g.points[next].Distance(g.points[i]) > longestStep {
				break
			}
			i = next
		}
	}
	return i
}

// smoother minimises Σ w·|p − pulled|² + Σ β·|p₋ − 2p + p₊|², whose equations have five diagonals.
type smoother struct {
	band  [][3]float64 // the diagonal, and the two to its right
	turns []float64
}

func (s *smoother) smooth(path samples.Path, pulls []pull) {
	const chord, held = 2, 0.5 // points; the weight that keeps an end or a cusp in place
	count := len(path)
	if count < 5 {
		return
	}
	s.band, s.turns = append(s.band[:0], make([][3]float64, count)...), s.turns[:0]
	for i, p := range path {
		in, out := p.Sub(path[max(0, i-chord)]), path[min(count-1, i+chord)].Sub(p)
		s.turns = append(s.turns, math.Abs(math.Atan2(in.Cross(out), in.Dot(out))))
	}
	band := s.band
	for i, angle := range s.turns {
		stay := held
		if i > 0 && i < count-1 {
			beta := stiffness / 100
			if angle < cuspAngle || angle < max(s.turns[i-1], s.turns[i+1]) {
				beta, stay = stiffness/(1+square(angle/bendAngle)), inertia
			}
			band[i-1][0] += beta
			band[i-1][1] -= 2 * beta
			band[i-1][2] += beta
			band[i][0] += 4 * beta
			band[i][1] -= 2 * beta
			band[i+1][0] += beta
		}
		band[i][0] += stay + pulls[i].weight
		path[i] = path[i].Scale(stay + pulls[i].weight).Add(pulls[i].sum)
	}
	for i := range count {
		for d := 1; d <= 2 && i+d < count; d++ {
			factor := band[i][d] / band[i][0]
			for e := d; e <= 2; e++ {
				band[i+d][e-d] -= factor * band[i][e]
			}
			path[i+d] = path[i+d].Sub(path[i].Scale(factor))
		}
	}
	for i := count - 1; i >= 0; i-- {
		for d := 1; d <= 2 && i+d < count; d++ {
			path[i] = path[i].Sub(path[i+d].Scale(band[i][d]))
		}
		path[i] = path[i].Scale(1 / band[i][0])
	}
}
