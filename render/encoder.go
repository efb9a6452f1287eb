package render

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// Write writes the page as a file of the format.
func (p *Page) Write(w io.Writer, format Format) error {
	return (&Encoder{Format: format}).Encode(w, p)
}

// Save writes the page, whole or not at all, in the format that the path's extension calls for.
func (p *Page) Save(path string) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return p.Write(w, format) })
}

// Encoder writes files of one format, reusing its memory from one to the next. It is not safe for concurrent use.
type Encoder struct {
	Format  Format
	Plotter Plotter // for G-code

	painter painter
}

// Encode writes a file of one page.
func (e *Encoder) Encode(w io.Writer, page *Page) error {
	return e.EncodeAll(w, func(yield func(*Page, error) bool) { yield(page, nil) })
}

// EncodeAll writes a file of all the pages, holding one at a time. More than one needs a format with ManyPages.
func (e *Encoder) EncodeAll(w io.Writer, pages iter.Seq2[*Page, error]) error {
	var pdf *pdfWriter
	count := 0
	for page, err := range pages {
		if err != nil {
			return err
		}
		if err := page.Check(); err != nil {
			return err
		}
		if count++; count > 1 && !e.Format.ManyPages() {
			return fmt.Errorf("the writing takes more than one page, and a %s file holds one; write a PDF, or a file a page", e.Format)
		}
		if e.Format == PDF && pdf == nil {
			pdf = newPDFWriter(w)
		}
		if err := e.add(w, pdf, page); err != nil {
			return err
		}
	}
	switch {
	case count == 0:
		return errors.New("there is nothing to write; give some text")
	case pdf != nil:
		return pdf.close()
	}
	return nil
}

func (e *Encoder) add(w io.Writer, pdf *pdfWriter, page *Page) error {
	switch e.Format {
	case PNG:
		return e.painter.writePNG(w, page)
	case SVG, AnimatedSVG:
		return writeSVG(w, page, e.Format == AnimatedSVG)
	case PDF:
		return pdf.add(page)
	case PlotterSVG:
		return writePlotterSVG(w, page)
	case GCode:
		return writeGCode(w, page, e.Plotter)
	case InkML:
		return inkfile.WriteInkML(w, inkfile.Millimetres, rounded(page.Ink))
	case JSONL:
		return samples.WriteJSONL(w, rounded(page.Ink))
	}
	return fmt.Errorf("there is no format %d", int(e.Format))
}

// rounded returns ink to three decimals, which is finer than any pen and a third as long to write.
func rounded(ink samples.Ink) samples.Ink {
	round := func(v float64) float64 { return math.Round(v*1000) / 1000 }
	ink = ink.Clone()
	for _, stroke := range ink.Strokes {
		for i, p := range stroke.Points {
			stroke.Points[i] = samples.Point{X: round(p.X), Y: round(p.Y)}
		}
		for _, channel := range [][]float64{stroke.T, stroke.P} {
			for i, v := range channel {
				channel[i] = round(v)
			}
		}
	}
	return ink
}
