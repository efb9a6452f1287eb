package dataset

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/samples"
)

// misspelt returns the start of a word, with one letter in the place of another.
func misspelt(word string, rng *rand.Rand) string {
	const longest = 8
	letters := []rune(word)
	stray := letters[rng.IntN(len(letters))]
	letters = letters[:min(len(letters), 2+rng.IntN(longest-1))]
	letters[len(letters)-1] = stray
	return string(letters)
}

// falseStart writes a word wrongly, in x-heights, and strikes it out. It has no strokes if the hand cannot write it.
func (w *worker) falseStart(word string, heaviness float64, rng *rand.Rand) samples.Ink {
	written, err := w.writer.Word(misspelt(word, rng), rng)
	if err != nil || len(written.Ink.Strokes) == 0 {
		return samples.Ink{}
	}
	ink, box := written.Ink, written.Ink.Bounds()
	for i := range ink.Strokes {
		ink.Strokes[i].Char = nil
	}
	ink.Strokes = append(ink.Strokes, strikeOut(samples.Point{X: box.Min.X}, samples.Point{X: box.Max.X}, 1, heaviness, rng)...)
	return ink
}

// strikeOut returns the strokes that cancel the writing on a baseline: one line, two, or at the heaviest a scribble.
func strikeOut(left, right samples.Point, xHeight, heaviness float64, rng *rand.Rand) []samples.Stroke {
	across := func(height, swing float64) samples.Stroke {
		from := left.Add(samples.Point{X: -0.2, Y: 0.12*rng.NormFloat64() - height}.Scale(xHeight))
		to := right.Add(samples.Point{X: 0.2, Y: 0.12*rng.NormFloat64() - height}.Scale(xHeight))
		return freehand(from, to, xHeight, swing, rng)
	}
	switch {
	case heaviness < 0.45:
		return []samples.Stroke{across(0.5, 0)}
	case heaviness < 0.7:
		return []samples.Stroke{across(0.7, 0), across(0.3, 0)}
	}
	return []samples.Stroke{across(0.55, 0.6)}
}

// freehand draws a line that wavers a little, and zigzags by swing x-heights to each side.
func freehand(from, to samples.Point, xHeight, swing float64, rng *rand.Rand) (line samples.Stroke) {
	const step, zigzag = 0.06, 0.5 // x-heights
	seed, length := rng.Uint64(), from.Distance(to)/xHeight
	steps := 2 + int(length/step)
	for i := range steps + 1 {
		share := float64(i) / float64(steps)
		along := share * length
		zig := swing * (1 + 0.3*noise.Smooth(^seed, 2*along)) * math.Sin(2*math.Pi*along/zigzag)
		off := samples.Point{X: -0.4 * zig, Y: zig + 0.08*noise.Smooth(seed, along/2.5)}
		line.Points = append(line.Points, from.Lerp(to, share).Add(off.Scale(xHeight)))
		line.P = append(line.P, 0.65)
	}
	return line
}
