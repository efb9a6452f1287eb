package dataset

import (
	"errors"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/page"
)

// writePage writes running text on an A4 sheet, which it fills or nearly fills.
func (w *worker) writePage(part *split, index int, rng *rand.Rand) (*writing, error) {
	text, err := w.pageText(part, index, rng)
	if err != nil {
		return nil, err
	}
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	document, err := page.New(w.writer.Hand(), text, page.Options{
		Size: page.A4, XHeight: between(2, 3.2), Indent: max(0, between(-10, 15)), Steadiness: between(-0.5, 0.7), Seed: rng.Uint64(),
		Margins: &page.Margins{Top: between(14, 30), Right: between(10, 24), Bottom: between(12, 28), Left: between(12, 30)},
	})
	if err != nil {
		return nil, err
	}
	for first, err := range document.Pages() {
		if err != nil {
			return nil, err
		}
		return writingOf(first), nil
	}
	return nil, errors.New("the text made no page")
}

// pageText runs lines of the text on from the sample's place in it, in paragraphs.
func (w *worker) pageText(part *split, index int, rng *rand.Rand) (string, error) {
	const fewestChars, mostChars, paragraphChars = 700, 2200, 350
	first, place, err := w.chooseText(part, index, rng)
	var text strings.Builder
	text.WriteString(first)
	for wanted, tries := fewestChars+rng.IntN(mostChars-fewestChars), 0; err == nil && text.Len() < wanted && tries < mostChars; tries++ {
		next := w.set.generated(rng)
		if next == "" {
			place++
			next = w.set.corpus.entry(place)
		}
		if !canWrite(w.writer.Hand(), next) {
			continue
		}
		separator := " "
		if rng.IntN(paragraphChars) < len(next) {
			separator = "\n"
		}
		text.WriteString(separator + next)
	}
	return text.String(), err
}

// writingOf restates a page in x-heights, with its text broken where its lines are.
func writingOf(sheet *page.Page) *writing {
	w := &writing{paper: samples.Point{X: sheet.Width, Y: sheet.Height}.Scale(1 / sheet.XHeight)}
	var text []byte
	index := 0
	for _, line := range sheet.Lines {
		var baseline samples.Path
		for _, word := range line.Words {
			for _, stroke := range sheet.Ink.Strokes[word.Strokes[0]:word.Strokes[1]] {
				for i, char := range stroke.Char {
					if char != samples.NoChar {
						stroke.Char[i] = index + char + sheet.Start - word.Start
					}
				}
			}
			text = append(text, word.Text+" "...)
			index = index + utf8.RuneCountInString(word.Text) + 1
			baseline = append(baseline, word.Baseline[:]...)
		}
		text[len(text)-1] = '\n'
		w.baselines = append(w.baselines, baselineThrough(baseline))
		w.Rules = append(w.Rules, samples.Path{{X: -sheet.Width, Y: line.Baseline}, {X: 2 * sheet.Width, Y: line.Baseline}})
	}
	w.Ink = sheet.Ink
	w.Ink.Text = string(text[:len(text)-1])
	w.transform(samples.Scaling(1/sheet.XHeight, 1/sheet.XHeight))
	return w
}
