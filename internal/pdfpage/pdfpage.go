// Package pdfpage reads the pages of a user's PDF, to copy them into another PDF or to draw them in pixels.
package pdfpage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

const (
	maxPages    = 1000
	mmPerPoint  = 25.4 / 72
	headerReach = 1024 // viewers look this far for the header
)

// Page is one page as a viewer shows it: cropped, and turned upright. It is safe for concurrent use.
type Page struct {
	Width, Height float64 // millimetres

	document  *document
	index     int
	dict      types.Dict
	resources types.Dict
	box       types.Rectangle
	turns     int // quarters, clockwise
}

type document struct {
	data []byte
	mu   sync.Mutex // pdfcpu resolves objects lazily
	*model.Context
}

// Is reports whether data starts as a PDF does.
func Is(data []byte) bool { return bytes.Contains(data[:min(len(data), headerReach)], []byte("%PDF-")) }

// Read returns the pages of a PDF. It keeps data.
func Read(data []byte) (pages []*Page, err error) {
	defer reportPanic(&err)
	parsed, err := pdfcpu.Read(context.Background(), bytes.NewReader(data), model.NewStatelessConfiguration())
	if err == nil {
		err = parsed.EnsurePageCount()
	}
	switch {
	case errors.Is(err, pdfcpu.ErrWrongPassword):
		return nil, errors.New("the PDF needs a password; save a copy without one")
	case err != nil:
		return nil, damaged(err)
	case parsed.PageCount < 1 || parsed.PageCount > maxPages:
		return nil, fmt.Errorf("the PDF has %d pages; save from 1 to %d as a PDF of their own", parsed.PageCount, maxPages)
	}
	d := &document{data: data, Context: parsed}
	for index := range parsed.PageCount {
		page, err := d.page(index)
		if err != nil {
			return nil, damaged(err)
		}
		pages = append(pages, page)
	}
	return pages, nil
}

func (d *document) page(index int) (*Page, error) {
	dict, _, inherited, err := d.PageDict(context.Background(), index+1, false)
	if err != nil {
		return nil, err
	}
	if inherited.MediaBox == nil {
		return nil, fmt.Errorf("page %d has no size", index+1)
	}
	p := &Page{document: d, index: index, dict: dict, resources: inherited.Resources, box: ordered(*inherited.MediaBox)}
	if inherited.CropBox != nil {
		crop := ordered(*inherited.CropBox)
		p.box = *types.NewRectangle(max(p.box.LL.X, crop.LL.X), max(p.box.LL.Y, crop.LL.Y), min(p.box.UR.X, crop.UR.X), min(p.box.UR.Y, crop.UR.Y))
	}
	unit := mmPerPoint
	if userUnit, err := d.DereferenceNumber(dict["UserUnit"]); err == nil && userUnit > 0 {
		unit *= userUnit
	}
	p.Width, p.Height = p.box.Width()*unit, p.box.Height()*unit
	p.turns = (inherited.Rotate/90%4 + 4) % 4
	if p.turns%2 == 1 {
		p.Width, p.Height = p.Height, p.Width
	}
	if !(p.Width > 0 && p.Height > 0) || math.IsInf(p.Width*p.Height, 0) {
		return nil, fmt.Errorf("page %d has no size", index+1)
	}
	return p, nil
}

// ordered returns a rectangle, which a PDF may give by any two opposite corners, by its lower left and upper right.
func ordered(r types.Rectangle) types.Rectangle {
	return *types.NewRectangle(min(r.LL.X, r.UR.X), min(r.LL.Y, r.UR.Y), max(r.LL.X, r.UR.X), max(r.LL.Y, r.UR.Y))
}

func damaged(err error) error {
	return fmt.Errorf("the PDF is damaged or of a rare kind (%w); print it to a new PDF, or save it as a picture", err)
}

// reportPanic turns pdfcpu's panics, which some damaged files cause, into errors.
func reportPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
