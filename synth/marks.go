package synth

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// mark is a dot, bar or accent of the word being written.
type mark struct {
	path samples.Path // in its glyph's coordinates, and in the word's once it is settled
	box  samples.Box  // of the settled path
	// The mark follows one point of the body, which lay at anchorAt when the mark was drawn.
	anchor   int
	anchorAt samples.Point
	floats   bool // it must touch no ink, where a bar crosses its own letter
}

// drawMarks gives each glyph its example's marks, varied in place, length and angle.
func (w *Writer) drawMarks(rng *rand.Rand) {
	count, points := 0, 0
	for i := range w.glyphs {
		for _, source := range w.glyphs[i].example.Marks {
			count++
			points += len(source.Path)
		}
	}
	w.marks = slices.Grow(w.marks[:0], count)
	w.markArena = slices.Grow(w.markArena[:0], points)
	for i := range w.glyphs {
		g := &w.glyphs[i]
		first := len(w.marks)
		for _, source := range g.example.Marks {
			start := len(w.markArena)
			w.markArena = append(w.markArena, source.Path...)
			m := mark{path: slices.Clip(w.markArena[start:]), anchor: source.Anchor, anchorAt: g.points[source.Anchor]}
			m.floats = g.letter.Floats(g.example, source)
			m.path.Transform(w.markPlacement(g, source, m.floats, rng))
			if g.small && !m.floats {
				m.path = withinReach(m.path, g.drawn())
			}
			w.marks = append(w.marks, m)
		}
		g.marks = w.marks[first:]
	}
}

// markPlacement takes a mark from its example to its glyph. A dot that strayed far from its letter is brought back.
func (w *Writer) markPlacement(g *glyph, source model.Mark, floats bool, rng *rand.Rand) samples.Affine {
	const acrossSigma, upSigma, sizeSigma, turnSigma = 0.05, 0.035, 0.09, 0.06
	const furthest = 0.6 // x-heights beside the body
	vary := func(sigma float64) float64 { return sigma * w.manner.unevenness * boundedNormal(rng, 2) }
	centre := source.Path.Bounds().Centre()
	size, turn := 1+vary(sizeSigma), vary(turnSigma)
	anchor := g.points[source.Anchor]
	to := centre.Add(anchor.Sub(g.example.Points[source.Anchor])).Add(samples.Point{X: vary(acrossSigma), Y: vary(upSigma)})
	if floats {
		to.X = max(anchor.X-furthest, min(to.X, anchor.X+furthest))
	}
	return samples.Translation(centre.Scale(-1)).Then(samples.Affine{XX: size, XY: -turn, X0: to.X, YX: turn, YY: size, Y0: to.Y})
}

// settleMarks moves the marks into the word, where the bodies now lie, and keeps them off ink that is not theirs.
func (w *Writer) settleMarks() {
	if len(w.marks) == 0 {
		return
	}
	for i := range w.glyphs {
		g := &w.glyphs[i]
		for k := range g.marks {
			m := &g.marks[k]
			m.move(g.offset.Add(g.points[m.anchor].Sub(m.anchorAt)))
		}
	}
	for i := 1; i < len(w.glyphs); i++ {
		shareBar(&w.glyphs[i-1], &w.glyphs[i])
	}
	for i := range w.glyphs {
		for k := range w.glyphs[i].marks {
			if m := &w.glyphs[i].marks[k]; !m.floats && w.glyphs[i].small {
				w.stopShort(i, m)
			}
		}
	}
	for i := range w.glyphs {
		w.floatClear(i, above)
		w.floatClear(i, below)
	}
}

func (m *mark) move(by samples.Point) {
	for k := range m.path {
		m.path[k] = m.path[k].Add(by)
	}
	m.box = m.path.Bounds()
}

// traceMarks writes the glyphs' dots, bars and accents.
func (w *Writer) traceMarks(glyphs []glyph) {
	t := &w.trace
	for i := range glyphs {
		for _, m := range glyphs[i].marks {
			t.points = append(t.points, m.path...)
			t.label(1, glyphs[i].index)
			t.lift()
		}
	}
}

func doubleT(left, right *glyph) bool { return left.letter.Char == 't' && right.letter.Char == 't' }

// shareBar makes one bar of those of two t's, if they would run into each other.
func shareBar(left, right *glyph) {
	const near = 0.35
	if !doubleT(left, right) || len(left.marks) != 1 || len(right.marks) != 1 {
		return
	}
	bar := &left.marks[0]
	first, second := bar.box, right.marks[0].box
	if first.Width() <= math.Max(0.2, first.Height()) || second.Min.X-first.Max.X >= near {
		return
	}
	scale := max(1, (second.Max.X-first.Min.X)/first.Width())
	bar.path.Transform(samples.Affine{XX: scale, X0: first.Min.X * (1 - scale), YY: 1})
	bar.path = bar.path.Resampled(model.Step)
	bar.box = bar.path.Bounds()
	right.marks[0].box = bar.box
	right.marks = nil
}
