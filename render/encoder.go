package render

import (
	"errors"
	"fmt"
	"io"
	"iter"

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

// ErrManyPages is returned, before anything is written, for several pages in a format that holds one.
var ErrManyPages = errors.New("the writing takes more than one page, and the format holds one; write a PDF, or a file a page")

// Encode writes a file of one page.
func (e *Encoder) Encode(w io.Writer, page *Page) error {
	if e.Format == JSONL { // ink alone needs no sheet, so it may be longer than any
		return samples.WriteJSONL(w, page.Ink.Rounded(3))
	}
	if err := page.Check(); err != nil {
		return err
	}
	switch e.Format {
	case PNG:
		return e.painter.writePNG(w, page)
	case SVG, AnimatedSVG:
		return writeSVG(w, page, e.Format == AnimatedSVG)
	case PDF:
		pdf := newPDFWriter(w)
		return errors.Join(pdf.add(page), pdf.close())
	case PlotterSVG:
		return writePlotterSVG(w, page)
	case GCode:
		return writeGCode(w, page, e.Plotter)
	case InkML:
		return inkfile.WriteInkML(w, inkfile.Millimetres, page.Ink.Rounded(3))
	}
	return fmt.Errorf("there is no format %d", int(e.Format))
}

// EncodeAll writes one file of all the pages, holding one at a time.
func (e *Encoder) EncodeAll(w io.Writer, pages iter.Seq2[*Page, error]) error {
	var only *Page
	add, finish := func(page *Page) error {
		if only != nil {
			return ErrManyPages
		}
		only = page
		return nil
	}, func() error { return e.Encode(w, only) }
	switch e.Format {
	case PDF:
		pdf := newPDFWriter(w)
		add, finish = pdf.add, pdf.close
	case JSONL:
		add = func(page *Page) error { return e.Encode(w, page) }
		finish = func() error { return nil }
	}
	empty := true
	for page, err := range pages {
		if empty = false; err == nil {
			err = add(page)
		}
		if err != nil {
			return err
		}
	}
	if empty {
		return errors.New("there are no pages to write")
	}
	return finish()
}
