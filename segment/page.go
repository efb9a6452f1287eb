package segment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// maxPageLines allows for some dozens of pages stacked into one sample.
const maxPageLines = 2000

// SplitPage divides a page of ink into its lines of writing, from the top down, and gives each its line of the
// transcript. Blank lines of the transcript are passed over. Dots, bars and words may have been added at any time.
// The lines share the page's points. If ink and transcript do not match, the error says at which line.
func SplitPage(page samples.Ink, transcript string) ([]samples.Ink, error) {
	page.Text = transcript
	lines, err := linesOf(page, new(alphabet))
	if err != nil {
		return nil, named(page, 0, err)
	}
	text := []rune(transcript)
	inks := make([]samples.Ink, len(lines))
	for i, l := range lines {
		first := slices.MinFunc(l.letters, func(a, b letter) int { return a.Index - b.Index })
		rest := string(text[first.Index:])
		if end := strings.IndexFunc(rest, breaksLine); end >= 0 {
			rest = rest[:end]
		}
		for k, place := range l.places {
			l.raw[k] = page.Strokes[place]
			l.raw[k].Char = nil
		}
		inks[i] = samples.Ink{Text: strings.TrimSpace(rest), Writer: page.Writer, Pen: page.Pen, Synthetic: page.Synthetic, Strokes: l.raw}
		inks[i].Source = strings.TrimPrefix(fmt.Sprintf("%s, written line %d", page.Source, i+1), ", ")
	}
	return inks, nil
}

// splitLines returns the page's strokes, which are those at places, as one line for each line of text.
func splitLines(page samples.Ink, places []int, text [][]glyph, known *alphabet) ([]*line, error) {
	if len(text) > maxPageLines {
		return nil, fmt.Errorf("its text has %d lines, over the limit of %d; give the pages as separate samples", len(text), maxPageLines)
	}
	xHeight, _ := newLine(page, places, slices.Concat(text...), known).guessXHeight()
	strokes := make([]placed, len(places))
	for i, place := range places {
		path := slices.Clone(page.Strokes[place].Points)
		path.Transform(samples.Scaling(1/xHeight, 1/xHeight))
		box := path.Bounds()
		strokes[i] = placed{place, box, samples.Point{X: box.Centre().X, Y: middleOf([]samples.Path{path})}, path.Length()}
	}
	rows := findRows(strokes, len(text))
	if len(rows) != len(text) {
		return nil, miscounted(page, rows, text)
	}
	lines := pair(page, rows, text, known)
	// A line broken in another place than the writing shows as too much or too little ink beside the other lines.
	ratios := make([]float64, len(lines))
	for i, l := range lines {
		const slack = 15 // x-heights; short lines vary most
		written, drawn := l.lengths(xHeight)
		ratios[i] = (written + slack) / (drawn + slack)
	}
	usual := number.Median(slices.Clone(ratios), 1)
	for i, ratio := range ratios {
		if ratio > 2*usual || ratio < usual/2 {
			return nil, fmt.Errorf("%s does not match the length of written line %d; %s", describe(text[i], i), i+1, sameBreaks)
		}
	}
	return lines, nil
}

const sameBreaks = "type one line of text for each line of writing, breaking them in the same places"

// pair makes a line of each row and the text at the same place.
func pair(page samples.Ink, rows [][]int, text [][]glyph, known *alphabet) []*line {
	lines := make([]*line, len(rows))
	for i := range lines {
		lines[i] = newLine(page, rows[i], text[i], known)
	}
	return lines
}

// miscounted finds where the rows and the text part company. Before that place they match counted from the top,
// and after it counted from the bottom.
func miscounted(page samples.Ink, rows [][]int, text [][]glyph) error {
	both := min(len(rows), len(text))
	fromTop := misfits(page, rows[:both], text[:both])
	fromBottom := misfits(page, rows[len(rows)-both:], text[len(text)-both:])
	at, least, total := 0, 0.0, 0.0
	for i := range both {
		if total += fromTop[i] - fromBottom[i]; total < least {
			at, least = i+1, total
		}
	}
	var cause string
	switch {
	case len(text) > len(rows):
		cause = describe(text[at], at) + " seems not to be written"
	case at == 0:
		cause = "written line 1 seems to have no text"
	default:
		cause = fmt.Sprintf("written line %d, after %s, seems to have no text", at+1, describe(text[at-1], at-1))
	}
	return fmt.Errorf("lines of writing: %d, lines of text: %d; %s; %s", len(rows), len(text), cause, sameBreaks)
}

// misfits returns the mean cost of a frame when each row is cut to its text with the copybook alone.
func misfits(page samples.Ink, rows [][]int, text [][]glyph) []float64 {
	var known alphabet
	return copybookCosts(pair(page, rows, text, &known), &known)
}

// describe names a line of text by its number and its opening words.
func describe(glyphs []glyph, index int) string {
	const shown = 24
	var text strings.Builder
	for k, g := range glyphs {
		if k > 0 && g.startsWord {
			text.WriteByte(' ')
		}
		if k >= shown && g.startsWord || k >= 2*shown {
			text.WriteString("...")
			break
		}
		text.WriteString(g.String())
	}
	return fmt.Sprintf("text line %d (%q)", index+1, text.String())
}
