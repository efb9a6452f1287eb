package pdfpage

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// Output is a PDF that is being written.
type Output interface {
	// Reserve returns the number of an object to be written later.
	Reserve() int
	// Object writes a reserved object. Unless stream is nil, body is its dictionary, with its length.
	Object(number int, body string, stream []byte)
	// Deflated writes a stream whose dictionary has the entries, and returns its number.
	Deflated(entries string, data []byte) int
}

// Copier copies pages into one PDF. What they share, such as a font, is written once.
type Copier struct {
	Output  Output
	numbers map[source]int
	pending []source
	// Layers is the catalogue's OCProperties of the first document that has them: they say which layers are hidden.
	Layers string
}

// source is an object of a document that is copied from.
type source struct {
	document *document
	ref      types.IndirectRef
}

// Copy writes a page, with the fields and stamps that would be printed on it, as a form XObject that fills the unit square.
// It returns the object's number. Scripts, links, attachments and the document's properties are left behind.
func (c *Copier) Copy(p *Page) (number int, err error) {
	d := p.document
	d.mu.Lock()
	defer d.mu.Unlock()
	defer reportPanic(&err)
	if c.numbers == nil {
		c.numbers = map[source]int{}
	}
	content, err := p.content()
	if err != nil {
		return 0, damaged(err)
	}
	form := fmt.Sprintf("/Type/XObject/Subtype/Form/BBox[%f %f %f %f]", p.box.LL.X, p.box.LL.Y, p.box.UR.X, p.box.UR.Y)
	entries := form + "/Resources" + c.text(d, p.resources)
	if group := p.dict["Group"]; group != nil {
		entries += "/Group " + c.text(d, group)
	}
	names := fmt.Sprintf("/Page %d 0 R", c.Output.Deflated(entries, content))
	drawing := "0 g 0 G 1 w /Page Do\n" // a form inherits the state, but a page counts on the initial one
	for i, a := range p.printedAnnotations() {
		names += fmt.Sprintf("/A%d %s", i, c.text(d, a.appearance))
		drawing += fmt.Sprintf("q %s cm /A%d Do Q\n", a.place, i)
	}
	if catalogue, err := d.Catalog(); err == nil && catalogue["OCProperties"] != nil && c.Layers == "" {
		c.Layers = c.text(d, catalogue["OCProperties"])
	}
	number = c.Output.Deflated(fmt.Sprintf("%s/Matrix[%s]/Resources<</XObject<<%s>>>>", form, p.toUnitSquare(), names), []byte(drawing))
	return number, c.flush()
}

// content returns the page's drawing operators.
func (p *Page) content() ([]byte, error) {
	contents, err := p.document.Dereference(p.dict["Contents"])
	if contents == nil || err != nil {
		return nil, err
	}
	parts, isArray := contents.(types.Array)
	if !isArray {
		parts = types.Array{p.dict["Contents"]}
	}
	var content bytes.Buffer
	for _, part := range parts {
		stream, _, err := p.document.DereferenceStreamDict(part)
		if stream != nil && err == nil {
			err = p.document.DecodeStream(stream)
			content.Write(stream.Content)
			content.WriteByte('\n') // a part may end without white space
		}
		if err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}

// matrix is a PDF's map of (x, y) to (m0·x + m2·y + m4, m1·x + m3·y + m5).
type matrix [6]float64

func (m matrix) String() string {
	return fmt.Sprintf("%.10f %.10f %.10f %.10f %.10f %.10f", m[0], m[1], m[2], m[3], m[4], m[5])
}

func (p *Page) toUnitSquare() matrix {
	m := matrix{1 / p.box.Width(), 0, 0, 1 / p.box.Height(), -p.box.LL.X / p.box.Width(), -p.box.LL.Y / p.box.Height()}
	for range p.turns { // (x, y) goes to (y, 1 − x)
		m = matrix{m[1], -m[0], m[3], -m[2], m[5], 1 - m[4]}
	}
	return m
}

type annotation struct {
	appearance types.IndirectRef
	place      matrix
}

// printedAnnotations returns the annotations that a printer would show. A fillable form often keeps its boxes in them.
func (p *Page) printedAnnotations() (printed []annotation) {
	const hidden, prints = 1 << 1, 1 << 2
	d := p.document
	all, _ := d.DereferenceArray(p.dict["Annots"])
	for _, object := range all {
		dict, _ := d.DereferenceDict(object)
		flags, _ := d.DereferenceNumber(dict["F"])
		appearances, _ := d.DereferenceDict(dict["AP"])
		normal := appearances["N"]
		if states, err := d.DereferenceDict(normal); err == nil && dict.NameEntry("AS") != nil {
			normal = states[*dict.NameEntry("AS")]
		}
		ref, isRef := normal.(types.IndirectRef)
		stream, _, _ := d.DereferenceStreamDict(normal)
		if int(flags)&(hidden|prints) != prints || !isRef || stream == nil {
			continue
		}
		stream.Dict["Subtype"] = types.Name("Form") // viewers assume it of an appearance, but not of an XObject
		if place, ok := placement(d.numbers(stream.Dict["BBox"]), d.numbers(stream.Dict["Matrix"]), d.numbers(dict["Rect"])); ok {
			printed = append(printed, annotation{ref, place})
		}
	}
	return printed
}

// placement returns the map that stretches an appearance's box, under its own matrix, over an annotation's rectangle.
func placement(box, own, rectangle []float64) (matrix, bool) {
	if len(own) != len(matrix{}) {
		own = []float64{1, 0, 0, 1, 0, 0}
	}
	if len(box) != 4 || len(rectangle) != 4 {
		return matrix{}, false
	}
	var xs, ys []float64
	for _, corner := range [][2]float64{{box[0], box[1]}, {box[2], box[1]}, {box[0], box[3]}, {box[2], box[3]}} {
		xs = append(xs, own[0]*corner[0]+own[2]*corner[1]+own[4])
		ys = append(ys, own[1]*corner[0]+own[3]*corner[1]+own[5])
	}
	to := ordered(*types.NewRectangle(rectangle[0], rectangle[1], rectangle[2], rectangle[3]))
	scaleX, scaleY := to.Width()/(slices.Max(xs)-slices.Min(xs)), to.Height()/(slices.Max(ys)-slices.Min(ys))
	place := matrix{scaleX, 0, 0, scaleY, to.LL.X - scaleX*slices.Min(xs), to.LL.Y - scaleY*slices.Min(ys)}
	return place, scaleX*scaleY > 0 && !math.IsInf(scaleX*scaleY, 0)
}

// numbers returns an array's numbers, or nil if it is not an array of them.
func (d *document) numbers(object types.Object) (values []float64) {
	array, _ := d.DereferenceArray(object)
	for _, item := range array {
		value, err := d.DereferenceNumber(item)
		if err != nil {
			return nil
		}
		values = append(values, value)
	}
	return values
}

// leftBehind lists the keys that lead to no part of a page's look.
var leftBehind = []string{"Metadata", "PieceInfo", "Parent", "AF", "AA"}

// text returns an object as it is written, and queues those that it refers to.
func (c *Copier) text(d *document, object types.Object) string {
	var text strings.Builder
	switch object := object.(type) {
	case nil:
		return "null"
	case types.IndirectRef:
		from := source{d, object}
		if c.numbers[from] == 0 {
			c.numbers[from] = c.Output.Reserve()
			c.pending = append(c.pending, from)
		}
		return fmt.Sprintf("%d 0 R", c.numbers[from])
	case types.Array:
		for _, item := range object {
			text.WriteString(c.text(d, item) + " ")
		}
		return "[" + text.String() + "]"
	case types.Dict:
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if !slices.Contains(leftBehind, key) || object.Type() == nil && object.Subtype() == nil { // a resource may have any name
				text.WriteString(types.Name(key).PDFString() + " " + c.text(d, object[key]))
			}
		}
		return "<<" + text.String() + ">>"
	}
	return object.PDFString()
}

// flush writes the queued objects, and those that they refer to in turn.
func (c *Copier) flush() error {
	for len(c.pending) > 0 {
		from := c.pending[0]
		c.pending = c.pending[1:]
		object, err := from.document.Dereference(from.ref)
		if err != nil {
			return damaged(err)
		}
		var data []byte
		if stream, ok := object.(types.StreamDict); ok {
			dict := maps.Clone(stream.Dict)
			dict["Length"] = types.Integer(len(stream.Raw))
			object, data = dict, append([]byte{}, stream.Raw...)
		}
		if dict, ok := object.(types.Dict); ok && dict.Type() != nil && slices.Contains([]string{"Page", "Pages", "Catalog"}, *dict.Type()) {
			object, data = nil, nil // it would bring the whole document along
		}
		c.Output.Object(c.numbers[from], c.text(from.document, object), data)
	}
	return nil
}
