package paper

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/segment/internal/trace"
)

// Traced is the strokes of one line.
type Traced struct {
	// Ink is level, and has its pen. Only the letters that are fit to be learned are labelled. It is empty after an Err.
	Ink samples.Ink
	// Placed is the same strokes in the picture's pixels, with every letter labelled.
	Placed samples.Ink
	Notes  []string // what was left out, and why
	Err    error    // why nothing of the line should be learned, and the remedy; it names the line
}

var errLineMismatch = errors.New("the writing does not look like its text; check the text")

// Trace recovers the strokes of one writer's lines, each the better for being given with the others. Progress may be nil.
func Trace(lines []Line, progress func(done, total int)) []Traced {
	sources := make([]trace.Line, len(lines))
	for i, line := range lines {
		sources[i] = trace.Line{Depth: line.ink.Depth, Text: strings.TrimSpace(line.Text)}
	}
	found := trace.Lines(sources, progress)
	labelByCutting(found)
	refused := refusedPages(lines, found)
	traced := make([]Traced, len(lines))
	for i, line := range lines {
		t, err := found[i], found[i].Err
		if err == nil && refused[line.page] && line.page != nil {
			err = cmp.Or(line.page.cause, ErrWrongText)
		} else if err == nil && (t.Mismatched || refused[line.page]) {
			err = errLineMismatch
		}
		traced[i].Placed = line.own(t.Ink, t)
		for _, stroke := range traced[i].Placed.Strokes {
			for k, p := range stroke.Points {
				p = line.ink.Place(p)
				stroke.Points[k] = samples.Point{X: math.Round(100*p.X) / 100, Y: math.Round(100*p.Y) / 100}
			}
		}
		if err != nil {
			traced[i].Err = fmt.Errorf("%s: %w", line.Source, err)
			continue
		}
		traced[i].Ink, traced[i].Notes = line.own(t.Trusted, t), line.notes(t)
	}
	return traced
}

// labelByCutting finds the letters of the lines in a script that the copybook lacks, as if a pen had recorded them.
func labelByCutting(found []trace.Traced) {
	var inks []samples.Ink
	var owners []*trace.Traced
	for i, t := range found {
		if t.Err == nil && !t.Ink.Locked {
			inks, owners = append(inks, t.Ink), append(owners, &found[i])
		}
	}
	if cuts, err := segment.Cut(inks, segment.Options{}); err == nil {
		for i, sample := range cuts.Samples {
			owners[i].Ink = sample.Ink
		}
	}
}

// refusedPages returns the pages so much of whose writing does not fit its text that the rest may fit by chance:
// two thirds, or one third if the alignment was in doubt too.
// The pictures of single lines count together, as the page nil.
func refusedPages(lines []Line, found []trace.Traced) map[*Page]bool {
	balance := map[*Page]int{}
	for i, t := range found {
		letters := utf8.RuneCountInString(t.Ink.Text)
		if t.Mismatched {
			balance[lines[i].page] -= letters
		} else if page := lines[i].page; t.Err == nil && page != nil && page.unsure {
			balance[page] += letters / 2
		} else if t.Err == nil {
			balance[page] += 2 * letters
		}
	}
	refused := map[*Page]bool{}
	for page, sum := range balance {
		refused[page] = sum < 0
	}
	return refused
}

// own returns a copy of traced ink, with the line's writer, source and pen.
func (l Line) own(ink samples.Ink, t trace.Traced) samples.Ink {
	ink = ink.Clone()
	ink.Writer, ink.Source = l.Writer, l.Source
	if t.XHeight > 0 {
		ink.Pen = samples.Pen{Width: min(1, math.Round(1000*t.PenWidth/t.XHeight)/1000), Colour: hex(l.colour)}
	}
	return ink
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (l Line) notes(t trace.Traced) (notes []string) {
	if len(t.Doubted) > 0 {
		words := make([]string, len(t.Doubted))
		for i, word := range t.Doubted {
			words[i] = strconv.Quote(word)
		}
		notes = append(notes, fmt.Sprintf("%s: %s could not be made out; check the spelling", l.Source, strings.Join(words, ", ")))
	}
	if t.Untyped > 0 {
		notes = append(notes, l.Source+": some of its writing is not in its text")
	}
	return notes
}

// Sample returns the page as one sample in its own pixels, from the Placed ink of its lines.
// With none, it has no strokes, and only the page's own text.
func (p *Page) Sample(lines []samples.Ink) samples.Ink {
	if len(lines) == 0 {
		return samples.Ink{Text: p.text, Writer: p.writer, Source: p.Name}
	}
	page := samples.Ink{Writer: p.writer, Source: p.Name, Pen: lines[0].Pen, Locked: len(lines) == 1 && lines[0].Locked}
	texts, offset := make([]string, len(lines)), 0
	for i, line := range lines {
		for _, stroke := range line.Clone().Strokes {
			for k, char := range stroke.Char {
				if char != samples.NoChar {
					stroke.Char[k] += offset
				}
			}
			page.Strokes = append(page.Strokes, stroke)
		}
		texts[i] = line.Text
		offset += utf8.RuneCountInString(line.Text) + 1
	}
	page.Text = strings.Join(texts, "\n")
	return page
}
