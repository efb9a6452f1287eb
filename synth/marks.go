package synth

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// traceMarks writes the glyphs' dots, bars and accents. Those of "tt" become one bar.
func (w *Writer) traceMarks(glyphs []glyph, rng *rand.Rand) {
	t := &w.trace
	for i := 0; i < len(glyphs); i++ {
		g := &glyphs[i]
		for _, mark := range g.example.Marks {
			start := len(t.points)
			t.points = append(t.points, mark.Path...)
			path := t.points[start:]
			path.Transform(w.markPlacement(g, mark, rng))
			if i+1 < len(glyphs) && sharesBar(g, &glyphs[i+1]) {
				i++
				bar := glyphs[i].example.Marks[0]
				stretchTo(path, bar.Path.Bounds().Max.X+glyphs[i].markShift(bar).X)
				t.points = append(t.points[:start], path.Resampled(model.Step)...)
			}
			t.label(1, g.index)
			t.lift()
		}
	}
}

// markShift takes a mark from its example to the word, following the part of the body that it belongs with.
func (g *glyph) markShift(mark model.Mark) samples.Point {
	return g.offset.Add(g.points[mark.Anchor].Sub(g.example.Points[mark.Anchor]))
}

// markPlacement also varies the mark's place, length and angle.
func (w *Writer) markPlacement(g *glyph, mark model.Mark, rng *rand.Rand) samples.Affine {
	const acrossSigma, upSigma, sizeSigma, turnSigma = 0.05, 0.035, 0.09, 0.06
	vary := func(sigma float64) float64 { return sigma * w.manner.unevenness * boundedNormal(rng, 2) }
	centre := mark.Path.Bounds().Centre()
	size := 1 + vary(sizeSigma)
	turn := vary(turnSigma)
	to := centre.Add(g.markShift(mark)).Add(samples.Point{X: vary(acrossSigma), Y: vary(upSigma)})
	return samples.Translation(centre.Scale(-1)).Then(samples.Affine{XX: size, XY: -turn, X0: to.X, YX: turn, YY: size, Y0: to.Y})
}

func doubleT(left, right *glyph) bool { return left.letter.Char == 't' && right.letter.Char == 't' }

// sharesBar reports whether two adjacent glyphs are t's whose bars would run into each other.
func sharesBar(left, right *glyph) bool {
	const near = 0.35
	if !doubleT(left, right) || len(left.example.Marks) != 1 || len(right.example.Marks) != 1 {
		return false
	}
	first, second := left.example.Marks[0], right.example.Marks[0]
	a, b := first.Path.Bounds(), second.Path.Bounds()
	return a.Width() > math.Max(0.2, a.Height()) && b.Min.X+right.markShift(second).X-a.Max.X-left.markShift(first).X < near
}

// stretchTo draws a bar out to the right as far as x.
func stretchTo(bar samples.Path, x float64) {
	box := bar.Bounds()
	scale := max(1, (x-box.Min.X)/box.Width())
	bar.Transform(samples.Affine{XX: scale, X0: box.Min.X * (1 - scale), YY: 1})
}
