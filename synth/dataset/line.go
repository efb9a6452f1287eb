package dataset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
)

// writeLine writes a word or a line, in pixels.
func (w *worker) writeLine(at turn) (*writing, error) {
	text, _, err := w.chooseText(at.part, at.index, at.inkChance)
	if err != nil {
		return nil, err
	}
	ink, err := w.writer.Line(text, at.inkChance)
	if err != nil {
		return nil, err
	}
	ends := w.writer.Baseline()
	if at.look.CrossingOut > 0 && w.set.recipe.Unit == Line {
		w.insertFalseStart(&ink, ends, at.look.CrossingOut, at.lookChance)
	}
	at.look.Restyle(ink, at.lookChance)
	const beyond = 4 // x-heights, which takes a ruled line off the picture
	box := ink.Bounds()
	written := &writing{
		Sheet: scan.Sheet{Ink: ink, Cropped: true, Rules: []samples.Path{{{X: box.Min.X - beyond}, {X: box.Max.X + beyond}}}},
		lines: []writtenLine{{baseline: baselineThrough(ends, 1)}},
	}
	w.place(written, at)
	return written, nil
}

// insertFalseStart opens a gap before one word of a line, and in it writes the word wrongly and strikes it out.
// The ends of the words' baselines move with them.
func (w *worker) insertFalseStart(line *samples.Ink, ends samples.Path, heaviness float64, rng *rand.Rand) {
	words := strings.Split(line.Text, " ")
	chosen := rng.IntN(len(words))
	firstChar := utf8.RuneCountInString(strings.Join(words[:chosen], "")) + chosen
	firstStroke := slices.IndexFunc(line.Strokes, func(s samples.Stroke) bool { return slices.Max(s.Char) >= firstChar })
	wrong := w.falseStart(words[chosen], heaviness, rng)
	rightToLeft := ends[0].X > ends[len(ends)-1].X
	if wrong.Strokes == nil || firstStroke < 0 || rightToLeft || len(ends) != 2*len(words) {
		return
	}
	box := wrong.Bounds()
	wrong.Transform(samples.Translation(ends[2*chosen].Sub(samples.Point{X: box.Min.X})))
	aside := samples.Translation(samples.Point{X: box.Width() + w.writer.Space(rng)})
	samples.Ink{Strokes: line.Strokes[firstStroke:]}.Transform(aside)
	ends[2*chosen:].Transform(aside)
	line.Strokes = slices.Insert(line.Strokes, firstStroke, wrong.Strokes...)
}

// otherLines writes text other than the sample's own, in pixels, to show through the paper or to reach in from outside.
func (w *worker) otherLines(written *writing, count int, rng *rand.Rand) (lines []samples.Ink) {
	const triesInTheText = 5
	for try := 0; len(lines) < count && try < count+2*triesInTheText; try++ {
		text := builtinLines()[rng.IntN(len(builtinLines()))]
		if entries := len(w.set.corpus.ends); entries > 0 && try < count+triesInTheText {
			text = w.set.corpus.entry(rng.IntN(entries))
		}
		if text == written.Ink.Text {
			continue
		}
		if line, err := w.writer.Line(text, rng); err == nil {
			line.Transform(samples.Scaling(written.XHeight, written.XHeight))
			lines = append(lines, line)
		}
	}
	return lines
}
