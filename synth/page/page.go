package page

import (
	"cmp"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Page is one written sheet, and where its text lies on it. Lengths are millimetres from the top left corner.
// Its ink has the page's own part of the text, which Char indexes, and no times.
type Page struct {
	render.Page
	XHeight float64
	Start   int // where Ink.Text starts in the document's text, in code points
	Lines   []Line
	Fields  []FilledField // of a layout, in its order
}

// Span is a stretch of the text and the box around its ink's centre line.
type Span struct {
	Text       string
	Start, End int // in code points of the document's text
	Box        samples.Box
}

// Line is one line of writing. Blank lines are not listed.
type Line struct {
	Span
	Baseline float64 // the y about which it wanders; on lined paper, its rule
	Words    []Word
}

// Word is what stands between spaces. A word longer than a line is a Word on each, with one Index.
// A line that EachLine leaves unwrapped is one Word.
type Word struct {
	Span
	Index    int              // among the document's words
	Baseline [2]samples.Point // its left and right ends
	Strokes  [2]int           // it is Ink.Strokes[Strokes[0]:Strokes[1]]. Marks on it follow its line's words.

	CrossedOut bool

	key WordKey
}

func (s *typesetter) blankPage() *Page {
	f := s.frame
	return &Page{XHeight: f.xHeight, Page: render.Page{
		Width: f.size.Width, Height: f.size.Height, Pen: f.pen, Paper: f.paper, DPI: s.options.DPI,
		Ink: samples.Ink{Writer: s.hand.Name, Synthetic: true},
	}}
}

// addWord takes over the ink of w, mapped by place.
func (p *Page) addWord(w inkedWord, place samples.Affine) Word {
	w.Ink.Transform(place)
	for _, stroke := range w.Ink.Strokes {
		for i, char := range stroke.Char {
			if char != samples.NoChar {
				stroke.Char[i] = char + w.start.runes - p.Start
			}
		}
	}
	first := len(p.Ink.Strokes)
	p.Ink.Strokes = append(p.Ink.Strokes, w.Ink.Strokes...)
	word := Word{
		Span:     Span{w.Ink.Text, w.start.runes, w.start.after(w.Ink.Text).runes, w.Ink.Bounds()},
		Index:    w.index,
		key:      w.key,
		Baseline: [2]samples.Point{place.Apply(samples.Point{X: w.bounds.Min.X}), place.Apply(samples.Point{X: w.bounds.Max.X})},
		Strokes:  [2]int{first, len(p.Ink.Strokes)},
	}
	if word.Box.Empty() {
		word.Box = word.Box.With(word.Baseline[0])
	}
	return word
}

// crop cuts the page down to its writing and margins.
func (p *Page) crop(margins *Margins) {
	usual := 1.5*p.XHeight + p.Pen.Width
	m := *cmp.Or(margins, &Margins{usual, usual, usual, usual})
	box := samples.EmptyBox()
	for _, line := range p.Lines {
		box = box.Union(line.Box).With(samples.Point{X: line.Box.Min.X, Y: line.Baseline})
	}
	corner := box.Min.Sub(samples.Point{X: m.Left + p.Pen.Width, Y: m.Top + p.Pen.Width})
	p.Width = box.Max.X + p.Pen.Width + m.Right - corner.X
	p.Height = box.Max.Y + p.Pen.Width + m.Bottom - corner.Y
	p.Ink.Transform(samples.Translation(corner.Scale(-1)))
	p.Paper.Origin = p.Paper.Origin.Sub(corner)
	if p.Paper.Kind == render.Ruled {
		p.Paper.Origin.X = 0
	}
	shift := func(b samples.Box) samples.Box { return samples.Box{Min: b.Min.Sub(corner), Max: b.Max.Sub(corner)} }
	for i := range p.Lines {
		line := &p.Lines[i]
		line.Box = shift(line.Box)
		line.Baseline -= corner.Y
		for k := range line.Words {
			word := &line.Words[k]
			word.Box = shift(word.Box)
			word.Baseline = [2]samples.Point{word.Baseline[0].Sub(corner), word.Baseline[1].Sub(corner)}
		}
	}
}
