package dataset

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
)

// writing is a sample's ink on its way from x-heights to pixels, with the lines that move along with it.
// Strokes that the text does not describe, such as crossings-out and ticks, have no Char.
type writing struct {
	scan.Sheet
	lines  []writtenLine
	fields []writtenField
	paper  samples.Point // a page's size; a word or line is cropped instead

	text  strings.Builder // of a page or form, as it is gathered
	chars int             // code points in it
}

type writtenLine struct {
	block    string
	baseline samples.Path
}

// addWord appends a word to the text, and makes the Char of its strokes, in which it began at first, index that.
func (w *writing) addWord(text string, strokes []samples.Stroke, first int) {
	if w.chars > 0 {
		w.text.WriteByte(' ')
		w.chars++
	}
	for _, stroke := range strokes {
		for i, char := range stroke.Char {
			if char != samples.NoChar {
				stroke.Char[i] = w.chars + char - first
			}
		}
	}
	w.text.WriteString(text)
	w.chars += utf8.RuneCountInString(text)
}

// endLine closes the line that the latest words make, given the ends of their baselines.
func (w *writing) endLine(block string, ends samples.Path, xHeight float64) {
	if len(ends) == 0 {
		return
	}
	w.lines = append(w.lines, writtenLine{block, baselineThrough(ends, xHeight)})
	if w.Ink.Text != "" {
		w.Ink.Text += "\n"
	}
	w.Ink.Text += strings.TrimPrefix(w.text.String(), " ")
	w.text.Reset()
}

// baselineThrough joins up the ends of words' baselines, with enough points in each to follow a warp.
func baselineThrough(ends samples.Path, xHeight float64) (path samples.Path) {
	const step = 2 // x-heights
	for word := range slices.Chunk(ends, 2) {
		pieces := 1 + int(word.Length()/xHeight/step)
		for i := range pieces + 1 {
			path = append(path, word[0].Lerp(word[1], float64(i)/float64(pieces)))
		}
	}
	return path
}

func (w *writing) distort(look scan.Look, rng *rand.Rand) {
	if w.TurnsWhole(&look) {
		look.Skew = 0
	}
	if look.Skew == 0 && look.Warp == 0 {
		return
	}
	distortion := look.Distortion(w.Ink.Bounds().Centre(), rng)
	for i := range w.Ink.Strokes {
		distortion.Apply(w.Ink.Strokes[i].Points)
	}
	for _, line := range w.lines {
		distortion.Apply(line.baseline)
	}
	for _, rule := range w.Rules {
		rule.Transform(distortion.Turn)
	}
}

// frame moves the writing into the pixels of a picture of the given height, and cuts off none of its ink.
func (w *writing) frame(height int, look *scan.Look) {
	// Room above and below the baseline keeps "on" and "." about as large as they are beside other words.
	const above, below, margin, sideMargin = 1.7, 0.6, 0.12, 0.3
	const mostPixels = 64 << 20
	room := samples.Point{X: sideMargin + look.Reach(), Y: margin + look.Reach()}
	middle := w.lines[0].baseline.Bounds().Centre()
	box := w.Ink.Bounds().With(middle.Add(samples.Point{Y: -above})).With(middle.Add(samples.Point{Y: below}))
	box = samples.Box{Min: box.Min.Sub(room), Max: box.Max.Add(room)}
	w.Height = height
	if w.Cropped {
		w.XHeight = min(float64(height)/box.Height(), mostPixels/float64(height)/box.Width())
		w.Width = int(math.Ceil(box.Width() * w.XHeight))
	} else {
		box = box.Union(samples.Box{Max: w.paper})
		w.Width = int(math.Round(float64(height) * w.paper.X / w.paper.Y))
		w.XHeight = min(float64(height)/box.Height(), float64(w.Width)/box.Width())
	}
	w.transform(samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(w.XHeight, w.XHeight)).
		Then(samples.Translation(samples.Point{X: float64(w.Width) / 2, Y: float64(height) / 2})))
}

func (w *writing) transform(move samples.Affine) {
	w.Ink.Transform(move)
	for _, line := range w.lines {
		line.baseline.Transform(move)
	}
	for _, rule := range w.Rules {
		rule.Transform(move)
	}
}
