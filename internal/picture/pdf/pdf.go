// Package pdf draws the pages of a scanned or signed PDF: its pictures, paths and annotations, but not its typeset text.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/fogleman/gg"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

const mostStreamBytes = 200 << 20

// File is an open PDF.
type File struct {
	objects    *model.XRefTable
	mostPixels int
}

// Open reads a file's structure. No picture in it, and no page as drawn, may have more than mostPixels.
func Open(data []byte, mostPixels int) (file *File, err error) {
	defer recoverTo(&err)
	configuration := model.NewStatelessConfiguration()
	configuration.Limits.MaxDecodeBytes = mostStreamBytes
	parsed, err := pdfcpu.Read(context.Background(), bytes.NewReader(data), configuration)
	if errors.Is(err, pdfcpu.ErrWrongPassword) {
		return nil, errors.New("it is locked with a password")
	}
	if err != nil {
		return nil, err
	}
	return &File{parsed.XRefTable, mostPixels}, parsed.EnsurePageCount()
}

// recoverTo turns a panic into an error, since pdfcpu panics at some faults of files that it has not validated.
func recoverTo(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%v", fault)
	}
}

// Pages returns the number of pages.
func (f *File) Pages() int { return f.objects.PageCount }

// Page returns a page, counted from 0, the way up that a viewer shows it.
// It has the resolution of its finest large picture, or else 300 dots an inch.
func (f *File) Page(index int) (page image.Image, err error) {
	defer recoverTo(&err)
	dict, _, inherited, err := f.objects.PageDict(context.Background(), index+1, false)
	if err != nil {
		return nil, err
	}
	box := inherited.CropBox
	if box == nil {
		box = inherited.MediaBox
	}
	if box == nil || box.Width()*box.Height() == 0 {
		return nil, errors.New("a page has no size")
	}
	content, err := f.objects.PageContent(dict, index+1)
	if err != nil && !errors.Is(err, model.ErrNoContent) {
		return nil, err
	}
	view, size := viewOf(box, inherited.Rotate)
	reader := interpreter{File: f}
	start := state{matrix: view, lineWidth: 1, fill: black, stroke: black}
	if err := reader.run(content, inherited.Resources, start, 0); err != nil {
		return nil, err
	}
	for _, annotation := range f.array(dict["Annots"]) {
		if err := reader.annotate(f.dict(annotation), start); err != nil {
			return nil, err
		}
	}
	return f.draw(reader.marks, size)
}

// viewOf returns the map from a page's own points to points from the top left as it is shown, and its size there.
func viewOf(box *types.Rectangle, degrees int) (gg.Matrix, gg.Point) {
	size := gg.Point{X: math.Abs(box.Width()), Y: math.Abs(box.Height())}
	view := gg.Matrix{XX: 1, YY: -1, X0: -min(box.LL.X, box.UR.X), Y0: max(box.LL.Y, box.UR.Y)}
	for range degrees / 90 & 3 {
		view = view.Multiply(gg.Matrix{YX: 1, XY: -1, X0: size.Y})
		size.X, size.Y = size.Y, size.X
	}
	return view, size
}

// The accessors follow references, and give a zero value for anything missing or of another type.

func (f *File) resolve(object types.Object) types.Object {
	object, _ = f.objects.Dereference(object)
	return object
}

func (f *File) dict(object types.Object) types.Dict {
	dict, _ := f.resolve(object).(types.Dict)
	return dict
}

func (f *File) array(object types.Object) types.Array {
	array, _ := f.resolve(object).(types.Array)
	return array
}

func (f *File) stream(object types.Object) (types.StreamDict, bool) {
	stream, ok := f.resolve(object).(types.StreamDict)
	return stream, ok
}

func (f *File) name(object types.Object) string {
	name, _ := f.resolve(object).(types.Name)
	return string(name)
}

func (f *File) flag(object types.Object) bool {
	flag, _ := f.resolve(object).(types.Boolean)
	return bool(flag)
}

func (f *File) number(object types.Object) float64 {
	number, _ := f.objects.DereferenceNumber(object)
	return number
}

func (f *File) numbers(object types.Object) []float64 {
	var numbers []float64
	for _, item := range f.array(object) {
		numbers = append(numbers, f.number(item))
	}
	return numbers
}
