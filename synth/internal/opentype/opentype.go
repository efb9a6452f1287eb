// Package opentype writes fonts with TrueType outlines, contextual alternates and kerning, as TTF and WOFF2 files.
// It follows the OpenType 1.9 specification, and the same font always gives the same bytes.
package opentype

import (
	"encoding/binary"
	"image"
)

// GlyphID is an index into a font's glyphs. Glyph 0 stands for a missing character.
type GlyphID = uint16

// Font is a whole font. Lengths are in its units, with y up.
type Font struct {
	Family, Description string
	UnitsPerEm          int
	Ascent, Descent     int // both positive; together they are the distance between lines
	XHeight, CapHeight  int
	LineWidth           int     // of underlines
	Slant               float64 // tangent; right is positive
	Glyphs              []Glyph
	Characters          map[rune]GlyphID
	Alternates          []Pass // applied in order, as the calt feature
	Kerning             []Kerning
}

// Glyph has contours of its own, or is put together from simple glyphs.
type Glyph struct {
	Advance  int
	Contours []Contour
	Parts    []Part
}

// Contour is a closed path of lines and quadratic curves, with its ink on the right.
type Contour []Point

// Point lies on a contour, or is the control point of a curve.
type Point struct {
	image.Point
	Control bool
}

// Part is a glyph placed within another.
type Part struct {
	Glyph  GlyphID
	Offset image.Point
}

// table is the bytes of a table, or of a part of one.
type table []byte

// u16 appends values of 16 bits, signed or not.
func (t table) u16(values ...int) table {
	for _, value := range values {
		t = binary.BigEndian.AppendUint16(t, uint16(value))
	}
	return t
}

func (t table) u32(values ...int) table {
	for _, value := range values {
		t = binary.BigEndian.AppendUint32(t, uint32(value))
	}
	return t
}

// tree is a table that points to others, which follow it.
type tree struct {
	table
	links    []int // where each offset is
	children []table
}

func (t *tree) put(values ...int) *tree {
	t.table = t.u16(values...)
	return t
}

// point appends the 16-bit offsets of tables.
func (t *tree) point(children ...table) *tree {
	for _, child := range children {
		t.links, t.children = append(t.links, len(t.table)), append(t.children, child)
		t.put(0)
	}
	return t
}

// list appends a count and that many offsets.
func (t *tree) list(children ...table) *tree { return t.put(len(children)).point(children...) }

func (t *tree) tag(tag string) *tree {
	t.table = append(t.table, tag...)
	return t
}

func (t *tree) bytes() table {
	whole := t.table
	for i, child := range t.children {
		binary.BigEndian.PutUint16(whole[t.links[i]:], uint16(len(whole)))
		whole = append(whole, child...)
	}
	return whole
}

// tables returns the font's tables by their tags.
func (f *Font) tables() map[string]table {
	outlines := f.outlines()
	tables := map[string]table{
		"glyf": outlines.glyf, "loca": outlines.loca, "cmap": f.cmap(), "name": f.name(), "post": f.post(),
		"head": f.head(outlines), "hhea": f.hhea(outlines), "hmtx": f.hmtx(outlines), "maxp": f.maxp(), "OS/2": f.os2(outlines),
		"gasp": table{}.u16(1, 1, 0xffff, 0b1010), // smooth at every size, and never fit to the grid
		"GSUB": f.gsub(), "GPOS": f.gpos(),
	}
	return tables
}
