package signature

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// Lengths in this file are in x-heights.
const scrawlStep = 0.05

// haste is how one signer's signature departs from their ordinary writing.
type haste struct {
	initial  float64 // how much larger the first letter of a word is
	slur     float64 // σ of the smoothing that the last letters suffer
	shrink   float64 // the share of their height that they lose
	run      float64 // how far the hand slides right for each length written, which opens loops into waves
	skipDots float64 // the odds of leaving out a dot
}

// spell writes out the words, the less legibly the greater the hurry, which runs from 0 to about 1.
func (p penman) spell(words []string, hurry float64, d dice) (samples.Ink, error) {
	h := haste{
		initial: d.between(1.05, 1.35+0.4*hurry), slur: 0.08 + 0.36*hurry, shrink: hurry * d.between(0.2, 0.6),
		run: hurry * d.between(0.03, 0.2), skipDots: hurry,
	}
	gap := d.between(0.3, 1.1) - 0.5*hurry
	var line row
	for _, text := range words {
		word, err := p.word(text, d)
		if err != nil {
			return samples.Ink{}, err
		}
		line.add(h.apply(word, d.fork().Rand), gap, d)
	}
	return line.Ink, nil
}

// middleZone returns the extent of the ink near the line, so that tall initials may overhang their neighbours.
func middleZone(ink samples.Ink) (left, width float64) {
	box := samples.EmptyBox()
	for _, stroke := range ink.Strokes {
		for _, point := range stroke.Points {
			if point.Y > -2 && point.Y < 0.3 {
				box = box.With(point)
			}
		}
	}
	if box.Empty() {
		box = ink.Bounds()
	}
	return box.Min.X, box.Width()
}

// apply returns a word with its initial enlarged and the rest ever more slurred.
func (h haste) apply(word synth.Word, rng *rand.Rand) samples.Ink {
	initial := samples.EmptyBox()
	for _, stroke := range word.Ink.Strokes {
		for i, char := range stroke.Char {
			if char == 0 && stroke.Points[i].Y > -1.5 {
				initial = initial.With(stroke.Points[i])
			}
		}
	}
	var pivot samples.Point // the initial grows from where it meets the second letter
	if !initial.Empty() {
		pivot = samples.Point{X: initial.Max.X, Y: -0.7}
	}
	lateness := func(p samples.Point) float64 { return min(max((p.X-pivot.X)/max(word.Advance-pivot.X, 5), 0), 1) }

	var out samples.Ink
	slides := map[int]float64{} // by letter, for the dots and bars that come back to it
	slide, furthest := 0.0, 0
	for _, stroke := range word.Ink.Strokes {
		stroke = samples.Stroke{Points: stroke.Points, Char: stroke.Char}.Resampled(scrawlStep)
		delayed := stroke.Char[0] < furthest
		if stroke.Points.Length() < 0.4 && stroke.Points[0].Y < -1 && rng.Float64() < h.skipDots {
			continue
		}
		moves := make(samples.Path, len(stroke.Points))
		slurs := make([]float64, len(stroke.Points))
		for i, point := range stroke.Points {
			char := stroke.Char[i]
			late := lateness(point)
			switch {
			case char == 0:
				moves[i] = point.Sub(pivot).Scale(h.initial - 1)
				slurs[i] = h.slur / 3
				continue
			case !delayed && point.Y > -1.1 && point.Y < 0.1:
				slide += h.run * scrawlStep * (0.3 + late)
			}
			if !delayed {
				slides[char] = slide
				furthest = max(furthest, char)
			}
			moves[i] = samples.Point{X: slides[char], Y: -point.Y * h.shrink * late * 0.7}
			slurs[i] = h.slur * (0.35 + 0.65*late)
		}
		for i, move := range moves.Smoothed(3) {
			stroke.Points[i] = stroke.Points[i].Add(move)
		}
		out.Strokes = append(out.Strokes, samples.Stroke{Points: slurred(stroke.Points, samples.Smooth(slurs, 6))})
	}
	return out
}

// slurred smooths each point by its own σ, as strokes that overlap more and more in time do.
func slurred(path samples.Path, sigmas []float64) samples.Path {
	const levels = 4
	most := slices.Max(sigmas)
	smoothed := [levels + 1]samples.Path{path}
	for level := 1; level <= levels; level++ {
		smoothed[level] = path.Smoothed(most * float64(level) / levels / scrawlStep)
	}
	out := make(samples.Path, len(path))
	for i, sigma := range sigmas {
		level, between := math.Modf(sigma / most * levels * (1 - 1e-9))
		out[i] = smoothed[int(level)][i].Lerp(smoothed[int(level)+1][i], between)
	}
	return out
}
