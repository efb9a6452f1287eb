package dataset

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/page"
)

const (
	// formDPI is the resolution of a form whose recipe names no height.
	formDPI = 150
	// maxBlankPixels bounds the blank sheets of a form, which are held in memory.
	maxBlankPixels = 400_000_000
)

// The kinds of field that a set treats apart.
const (
	tickKind      = "tick"
	tableKind     = "table"
	combKind      = "comb"
	signatureKind = "signature"
)

// form is a layout that is ready to be filled many times.
type form struct {
	*page.Form
	blanks   []blankSheet
	answers  []answer
	examples map[string]string // the layout's own values, where no source takes their place
	files    []string          // that the layout and its sources read
	sum      string
}

type blankSheet struct {
	surface       *scan.Surface
	width, height int
}

// writtenField is a field of a filled sheet.
type writtenField struct {
	name, kind, text string
	ticked           bool
	box              samples.Box // the layout's, in pixels
	strokes          [2]int
}

// openForm reads the recipe's layout, and settles the language and the height if the recipe leaves them to it.
func (s *Set) openForm() (err error) {
	f := &form{Form: s.recipe.Form}
	if f.Form == nil {
		if f.Form, err = page.OpenForm(s.recipe.Layout); err != nil {
			return err
		}
		f.files = append([]string{s.recipe.Layout}, f.Files...)
	}
	s.form = f
	s.recipe.Language = cmp.Or(s.recipe.Language, f.Layout.Language)
	if s.recipe.Height == 0 {
		s.recipe.Height = min(int(math.Round(f.Blank(0).Height*formDPI/25.4)), unitScales[Form].maxHeight)
	}
	return nil
}

// prepare draws the blank sheets and reads the sources.
func (f *form) prepare(s *Set) error {
	dpi, pixels := float64(s.recipe.Height)*25.4/f.Blank(0).Height, 0
	if err := f.readAnswers(s); err != nil {
		return err
	}
	for sheet := range f.Sheets() {
		blank := f.Blank(sheet)
		blank.DPI = dpi
		width, height := blank.Pixels()
		if pixels += width * height; pixels > maxBlankPixels {
			return fmt.Errorf("the form's sheets have more than %d million pixels; lower the height, or use fewer sheets", maxBlankPixels/1_000_000)
		}
		img, err := blank.Image()
		if err != nil {
			return fmt.Errorf("cannot draw the form %d pixels high: %w", s.recipe.Height, err)
		}
		f.blanks = append(f.blanks, blankSheet{scan.NewSurface(img), width, height})
	}
	sum := sha256.New()
	for _, path := range f.files {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		sum.Write(data)
	}
	f.sum = fmt.Sprintf("%x", sum.Sum(nil))
	return nil
}

// writeForm fills the form, and returns one of its sheets in pixels.
func (w *worker) writeForm(at turn) (*writing, error) {
	f := w.set.form
	w.writer.Reset(w.hand)
	sheet, err := f.fill(w.hand, at.sheet, at.inkChance)
	if err != nil {
		return nil, err
	}
	blank := f.blanks[at.sheet]
	scale := float64(blank.height) / sheet.Height
	written := &writing{Sheet: scan.Sheet{Width: blank.width, Height: blank.height, XHeight: usualXHeight * scale, Printed: blank.surface}}
	written.Ink = samples.Ink{Writer: w.hand.Name, Synthetic: true, Strokes: sheet.Ink.Strokes}
	written.takeFields(sheet, scale)
	if w.set.recipe.Ink {
		synth.Time(written.Ink, usualXHeight, w.hand.Style.Tempo)
	}
	written.transform(samples.Scaling(scale, scale))
	written.Pens = f.pensOf(sheet, w.choosePen(at.look, at.lookChance), at.look, scale)
	return written, nil
}

// fill draws the answers, and draws again those that do not fit. A writer who keeps failing writes more tightly.
func (f *form) fill(hand *model.Hand, sheet int, rng *rand.Rand) (*page.Page, error) {
	const looseTries, tries = 4, 40
	seed, attempts := rng.Uint64(), map[string]int{}
	options := f.Options
	options.Seed = rng.Uint64()
	for try := 1; ; try++ {
		document, err := f.Fill(hand, f.drawAnswers(seed, attempts), options)
		if err == nil {
			return sheetOf(document, sheet)
		}
		if try == tries {
			return nil, fmt.Errorf("none of %d values would do: %w", tries, err)
		}
		for _, subject := range f.subjectsIn(err) {
			attempts[subject] = try
		}
		if try == looseTries {
			if hand, err = hand.With(tightControls(hand.Style)); err != nil {
				return nil, err
			}
		}
	}
}

func tightControls(style model.Style) model.Controls {
	return model.Controls{
		"width": min(style.Width, 0.9), "word-spacing": min(style.WordSpacing, 1.1), "letter-spacing": min(style.LetterSpacing, 0.15),
		"ascender": min(style.Ascender, 1.8), "descender": min(style.Descender, 0.8),
	}
}

func sheetOf(document *page.Document, wanted int) (*page.Page, error) {
	for sheet, err := range document.Pages() {
		if wanted--; wanted < 0 || err != nil {
			return sheet, err
		}
	}
	return nil, errors.New("the filled form lacks a sheet")
}

// takeFields gathers a sheet's text, field by field, and takes Char from the strokes that are no part of it.
func (w *writing) takeFields(sheet *page.Page, pixelsPerMM float64) {
	labelled := make([]bool, len(w.Ink.Strokes))
	for _, field := range sheet.Fields {
		for _, line := range sheet.Lines[field.Lines[0]:field.Lines[1]] {
			var ends samples.Path
			for _, word := range line.Words {
				if word.CrossedOut || word.Strokes[0] == word.Strokes[1] {
					continue
				}
				w.addWord(word.Text, w.Ink.Strokes[word.Strokes[0]:word.Strokes[1]], word.Start-sheet.Start)
				ends = append(ends, word.Baseline[:]...)
				for i := word.Strokes[0]; i < word.Strokes[1]; i++ {
					labelled[i] = true
				}
			}
			w.endLine(field.Name, ends, field.XHeight)
		}
		box := samples.Box{Min: field.Box.Min.Scale(pixelsPerMM), Max: field.Box.Max.Scale(pixelsPerMM)}
		w.fields = append(w.fields, writtenField{field.Name, field.Kind, field.Text, field.Ticked, box, field.Strokes})
	}
	for i := range labelled {
		if !labelled[i] {
			w.Ink.Strokes[i].Char = nil
		}
	}
}

// pensOf returns the pen of each stroke, in pixels: the sample's, unless the stroke's field names its own.
func (f *form) pensOf(sheet *page.Page, usual render.Pen, look *scan.Look, pixelsPerMM float64) []render.Pen {
	pens := make([]render.Pen, len(sheet.Ink.Strokes))
	for _, field := range sheet.Fields {
		pen := usual
		// Small writing in a broad pen would be blots, and its ink would leave the field.
		pen.Width = min(2*look.Reach()*usualXHeight, 0.26*cmp.Or(field.XHeight, usualXHeight), 0.7)
		if slices.ContainsFunc(f.Layout.Fields, func(own page.Field) bool { return isFieldOf(field.Name, own) && own.Pen+own.Colour != "" }) {
			pen = field.Pen
			pen.Width = pen.LineWidth()
		}
		pen.Width *= pixelsPerMM
		for i := field.Strokes[0]; i < field.Strokes[1]; i++ {
			pens[i] = pen
		}
	}
	return pens
}
