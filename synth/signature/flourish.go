package signature

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// sweep is a path that grows by cubic Bézier curves, each leaving in the direction that the last arrived in.
// Lengths are in x-heights.
type sweep struct {
	path    samples.Path
	heading samples.Point
}

// to curves on to (x, y), arriving along (dx, dy). It holds its old direction for about lead, and the new one for
// about that vector's length.
func (s *sweep) to(lead, x, y, dx, dy float64) {
	const steps = 48
	from := s.path[len(s.path)-1]
	goal := samples.Point{X: x, Y: y}
	arrival := samples.Point{X: dx, Y: dy}
	first := from.Add(s.heading.Scale(lead))
	second := goal.Sub(arrival)
	for i := 1; i <= steps; i++ {
		u := float64(i) / steps
		s.path = append(s.path, samples.Bezier(from, first, second, goal, u))
	}
	s.heading = arrival.Unit()
}

// reverse makes a cusp, after which the pen heads a little below the way that it came.
func (s *sweep) reverse() { s.heading = s.heading.Scale(-1).Add(samples.Point{Y: 0.05}).Unit() }

// paraph adds a flourish to the end of a signature.
type paraph struct {
	sweep
	dice
	end                     samples.Point
	left, width, right, top float64        // of the name
	apart                   []samples.Path // strokes of their own
}

// flourish ends an untimed signature with one of the usual paraphs, or with none. The less of the name is left,
// the likelier it is to be crossed or ringed.
func flourish(ink *samples.Ink, f form, d dice) {
	last := lastLetterStroke(*ink)
	path := ink.Strokes[last].Points
	p := paraph{dice: d, end: path[len(path)-1], top: ink.Bounds().Min.Y}
	p.sweep = sweep{slices.Clip(path), p.end.Sub(path[max(0, len(path)-4)]).Unit()}
	p.left, p.width = middleZone(*ink)
	p.width = max(p.width, 2)
	p.right = p.left + p.width
	bold := 1.0
	if f >= monogram {
		bold = 2.2
	}
	kinds := []func(){func() {}, p.tail, p.crossBack, p.slash, p.ring, p.roof, p.underline, p.zigzag, p.ruleBeneath}
	kinds[weighted(d.Rand, 0.42, 0.16, 0.08*bold, 0.04*bold, 0.08*bold, 0.04, 0.05, 0.04, 0.04)]()
	ink.Strokes[last].Points = p.path
	if d.Float64() < 0.12 {
		dot := samples.Point{X: ink.Bounds().Max.X + d.between(0.3, 0.8), Y: d.between(-0.2, 0.6)}
		p.apart = append(p.apart, samples.Path{dot, dot.Add(samples.Point{X: 0.1, Y: 0.08})})
	}
	for _, path := range p.apart {
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: path})
	}
}

func (p *paraph) tail() {
	reach := p.between(2, 8)
	p.to(p.between(0.4, 1), p.end.X+reach, p.end.Y-p.between(-0.3, 1.5), reach/2, -p.between(-0.3, 0.7))
}

// crossBack loops up from the end, strikes back through the name, and often shoots out to the right again.
func (p *paraph) crossBack() {
	height := p.between(0.4, 1.6)
	p.to(0.8, max(p.end.X, p.right)+p.between(0.5, 3), min(p.end.Y, 0)-height, 0, -0.5*height)
	y := p.between(-1.2, 0.8)
	if p.Float64() < 0.35 {
		p.to(0.8*height, p.left-p.between(0, 2), y, -p.width/2, p.between(0.3, 1.2))
		return
	}
	opening := p.between(0.03, 0.7)
	p.to(0.8*height, p.left+p.between(-2.5, 0.3*p.width), y, -0.2, opening)
	p.to(opening, p.right+p.between(0, 4), y-p.between(-0.3, 1.4), p.width/2, -p.between(0, 0.8))
}

// slash lifts the pen, and strikes through the name upwards.
func (p *paraph) slash() {
	p.line(samples.Point{X: p.left - p.between(0, 2), Y: p.between(-0.8, 1.2)}, p.right+p.between(0, 3), p.top*p.between(0.15, 0.6))
}

func (p *paraph) ruleBeneath() {
	under := p.between(0.8, 1.7)
	p.line(samples.Point{X: p.left + p.width*p.between(-0.05, 0.25), Y: under + p.between(0, 0.7)}, p.right+p.width*p.between(-0.1, 0.12), under-p.between(0, 0.5))
}

func (p *paraph) line(start samples.Point, x, y float64) {
	line := sweep{samples.Path{start}, samples.Point{X: 1, Y: (y-start.Y)/p.width - p.between(0.05, 0.25)}.Unit()}
	line.to(p.width/3, x, y, p.width/3, (y-start.Y)/3+p.between(-0.2, 0.3))
	p.apart = append(p.apart, line.path)
}

// ring goes round the name, or through its tall letters, over the top first or underneath first.
func (p *paraph) ring() {
	first, second := p.top*p.between(0.5, 1.05), p.between(0.7, 2)
	if p.Float64() < 0.35 {
		first, second = second, first
	}
	middle, way := (first+second)/2, (first-second)*0.28
	lean := p.between(0, 0.9)
	p.to(1.2, p.right+p.between(0.8, 2.2), middle-lean, 0, way)
	p.to(math.Abs(way), p.left+p.width*0.5, first, -p.width*0.33, lean/2)
	p.to(p.width*0.33, p.left-p.between(0.8, 2.2), middle+lean, 0, -way)
	p.to(math.Abs(way), p.left+p.width*0.45, second, p.width*0.33, -lean/2)
	p.to(p.width*0.15, p.right+p.between(-0.2*p.width, 3), second+(middle-second)*p.between(0.3, 0.9), p.width*0.15, (middle-second)*0.3)
}

// roof comes back over the name, as the bar of a t does.
func (p *paraph) roof() {
	y := p.top * p.between(0.55, 0.9)
	p.to(1, max(p.end.X, p.right)+p.between(0.3, 1.5), y/2, 0, y/4)
	p.to(-y/3, p.left+p.width*p.between(-0.1, 0.4), y+p.between(0, 0.8), -p.width/2, p.between(0.2, 0.9))
}

// turnBack rounds the end of the name, and returns how far beneath it the pen sets off.
func (p *paraph) turnBack() (under float64) {
	under = p.between(0.8, 1.7)
	reach := p.between(0.8, 2.2)
	p.to(reach/2, p.end.X+reach, min(p.end.Y, 0)+p.between(-0.2, 0.2), 0, 0.45)
	p.to(0.6, p.end.X-p.width*0.2, under*0.7, -p.width*0.15, 0.15)
	return under
}

func (p *paraph) underline() {
	under := p.turnBack()
	p.to(p.width/4, p.left+p.width*p.between(-0.05, 0.3), under+p.between(0.2, 1), -p.width/5, p.between(0.1, 0.7))
}

// zigzag goes back beneath the name, and forth again once or twice.
func (p *paraph) zigzag() {
	under := p.turnBack()
	corner := p.left + p.width*p.between(0, 0.35)
	p.to(p.width/5, corner, under+0.4, -p.width/6, 0.3)
	p.reverse()
	if p.IntN(2) == 0 {
		p.to(p.width/5, p.right-p.width*p.between(0.1, 0.25), under+0.6, p.width/6, 0)
		p.reverse()
		p.to(p.width/8, corner+p.width*0.3, under+1.3, -p.width/8, 0.2)
		p.reverse()
	}
	p.to(p.width/4, p.right+p.width*p.between(-0.15, 0.15), p.path[len(p.path)-1].Y+p.between(-0.3, 0.3), p.width/4, p.between(-0.2, 0.3))
}

// lastLetterStroke returns the stroke that ends furthest right, passing over dots and bars.
func lastLetterStroke(ink samples.Ink) int {
	merit := func(k int) float64 {
		path := ink.Strokes[k].Points
		return path[len(path)-1].X + min(path.Length(), 4)
	}
	best := 0
	for k := range ink.Strokes {
		if merit(k) > merit(best) {
			best = k
		}
	}
	return best
}
