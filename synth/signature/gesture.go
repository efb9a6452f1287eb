package signature

import (
	"math"
	"strings"

	"github.com/ductus/ductus/samples"
)

// turn is a place where the pen changes direction: the top or bottom of a stroke, or the far end of a sweep. Its way is
// the direction there, as long as the turn is wide. A zero way is a cusp, and a leftward one at a top makes a loop.
type turn struct{ at, way samples.Point }

// gestures is writing that has worn down to its movements. Lengths are in x-heights, from the baseline y = 0.
type gestures struct {
	turns []turn
	x     float64 // how far the hand has come
}

// to moves the hand on, and turns at a height, on a level way of the given width.
func (g *gestures) to(advance, y, width float64) {
	g.x += advance
	g.turns = append(g.turns, turn{samples.Point{X: g.x, Y: y}, samples.Point{X: width}})
}

// ripple is the small stroke that a signer repeats in place of letters.
type ripple struct {
	top, bottom  float64 // the widths of its turns, in steps
	step, height float64
	fading       float64 // the share of its height that it keeps each time
}

func newRipple(d dice) ripple {
	shapes := []ripple{{top: 0, bottom: 0.45}, {top: 0.42, bottom: 0.03}, {top: -0.4, bottom: 0.55}, {top: 0.08, bottom: 0.1}, {top: 0.25, bottom: 0.25}}
	r := shapes[d.IntN(len(shapes))] // garlands, arcades, loops, angles and a thread
	r.step, r.height, r.fading = d.between(0.55, 1.25), d.between(0.6, 1.4), d.between(0.72, 1)
	return r
}

func (g *gestures) minim(r *ripple, d dice) {
	step := r.step * d.between(0.7, 1.35)
	g.to(step/2, -r.height*d.between(0.65, 1.25), step*(r.top+d.between(-0.12, 0.12)))
	g.to(step/2, d.between(-0.25, 0.15), step*r.bottom)
	r.height = max(0.25, r.height*r.fading)
}

func (g *gestures) ascender(size float64, d dice) {
	g.to(d.between(0.5, 1), -size*d.between(2, 3.3), -size*max(0, d.between(-0.25, 0.7)))
	g.to(d.between(0, 0.4), d.between(-0.2, 0.3), d.between(0.05, 0.5))
}

func (g *gestures) descender(size float64, d dice) {
	g.to(d.between(0.5, 0.9), -d.between(0.5, 1.1), d.between(0, 0.15))
	g.to(d.between(-0.5, 0.1), size*d.between(1.5, 3), -size*d.between(0.1, 0.9))
	g.to(d.between(1, 1.7), -d.between(0.4, 1), 0.2)
	g.to(0.4, 0, 0.3)
}

// oval goes round anticlockwise, as an O or a C does, or else clockwise, as a D or a P does.
func (g *gestures) oval(size float64, clockwise bool, d dice) {
	width := size * d.between(0.7, 1.9)
	if !clockwise {
		width = -width
	}
	g.to(d.between(0.3, 1.4), -size*d.between(1.8, 3), width)
	g.to(d.between(-0.6, 0.6), size*d.between(-0.7, 0.6), -width*d.between(0.5, 1.1))
}

// dart sweeps far to the right, back through what is written, and is ready to go on.
func (g *gestures) dart(d dice) {
	reach, y := d.between(3, 8), -d.between(0, 2.5)
	width := math.Copysign(d.between(0.05, 1), d.Float64()-0.6)
	back := samples.Point{X: d.between(-3, 0.3*g.x), Y: y + d.between(0.3, 2)}
	g.turns = append(g.turns, turn{samples.Point{X: g.x + reach, Y: y}, samples.Point{Y: width}}, turn{back, samples.Point{Y: d.between(-0.3, 0.8)}})
	g.x = max(back.X+1.5, 0.6*g.x)
}

// wave stands for letters, most of which it skips.
func (g *gestures) wave(letters string, r ripple, d dice) {
	const mostGestures = 6
	kept := d.Float64()*0.4 + 0.35
	g.to(0, -0.1, 0.3)
	for _, letter := range letters {
		switch throw := d.Float64(); {
		case len(g.turns) > 2*mostGestures:
		case strings.ContainsRune("bdfhklt", letter) && throw < 0.6:
			g.ascender(1, d)
		case strings.ContainsRune("gjpqyz", letter):
			g.descender(1, d)
		case throw < kept || len(g.turns) == 1:
			g.minim(&r, d)
		}
	}
	g.to(d.between(0.6, 2.2), -d.between(0, 0.6), 0.4)
}

// abstractScrawl returns a few large gestures with small ones between them, in one or two strokes.
func abstractScrawl(slant float64, d dice) (ink samples.Ink) {
	habit := newRipple(d)
	slant += d.between(0, 0.5)
	var g gestures
	for part := range 1 + weighted(d.Rand, 0.65, 0.35) {
		g.turns = nil
		g.to(-0.4*g.x*d.Float64(), d.between(-2, 1.5), d.between(0, 0.6))
		size := d.between(1.3, 2.1)
		for range 2 + d.IntN(3-part) {
			switch weighted(d.Rand, 0.3, 0.14, 0.2, 0.16, 0.2*min(1, float64(len(g.turns)-1))) {
			case 0:
				g.ascender(size, d)
			case 1:
				g.descender(size, d)
			case 2:
				g.oval(size, false, d)
			case 3:
				g.oval(size, true, d)
			default:
				g.dart(d)
			}
			for range weighted(d.Rand, 0.5, 0.15, 0.15, 0.1, 0.05, 0.05) {
				g.minim(&habit, d)
			}
			size = max(0.9, size*d.between(0.6, 1))
		}
		g.to(d.between(0.8, 3), -d.between(0, 1.5), 0.5)
		ink.Strokes = append(ink.Strokes, samples.Stroke{Points: g.path(slant, d.fork())})
	}
	return ink
}

// path joins the turns by curves, each a little bowed, as the joints of a hand make them.
func (g *gestures) path(slant float64, d dice) samples.Path {
	turns := g.turns
	if d.forger != nil {
		turns = d.forger.misread(turns)
	}
	s := sweep{path: samples.Path{turns[0].at}}
	for i, next := range turns[1:] {
		from := len(s.path) - 1
		s.heading = turns[i].way.Unit()
		s.to(turns[i].way.Norm(), next.at.X, next.at.Y, next.way.X, next.way.Y)
		chord := next.at.Sub(turns[i].at)
		bow := samples.Point{X: chord.Y, Y: -chord.X}.Scale(d.between(-0.07, 0.07))
		for k := from; k < len(s.path); k++ {
			rise := math.Sin(math.Pi * float64(k-from) / float64(len(s.path)-1-from))
			s.path[k] = s.path[k].Add(bow.Scale(rise))
		}
	}
	s.path.Transform(samples.Shear(slant))
	return s.path.Smoothed(3).Resampled(scrawlStep)
}
