package opentype

import "image"

// outlines holds the glyf and loca tables, and the boxes that other tables repeat. Max lies on the ink's edge.
type outlines struct {
	glyf, loca table
	boxes      []image.Rectangle
	all        image.Rectangle
}

func (f *Font) outlines() outlines {
	o := outlines{boxes: make([]image.Rectangle, len(f.Glyphs))}
	for id, glyph := range f.Glyphs {
		box := f.box(glyph)
		o.loca, o.boxes[id], o.all = o.loca.u32(len(o.glyf)), box, o.all.Union(box)
		switch {
		case glyph.Parts != nil:
			o.glyf = appendParts(o.glyf.u16(-1, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y), glyph.Parts)
		case glyph.Contours != nil:
			o.glyf = appendContours(o.glyf.u16(len(glyph.Contours), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y), glyph.Contours)
		}
		o.glyf = append(o.glyf, make([]byte, len(o.glyf)%2)...)
	}
	o.loca = o.loca.u32(len(o.glyf))
	return o
}

func (f *Font) box(glyph Glyph) (box image.Rectangle) {
	for _, part := range glyph.Parts {
		box = box.Union(f.box(f.Glyphs[part.Glyph]).Add(part.Offset))
	}
	for i, contour := range glyph.Contours {
		if i == 0 {
			box = image.Rectangle{contour[0].Point, contour[0].Point}
		}
		for _, p := range contour {
			box = image.Rect(min(box.Min.X, p.X), min(box.Min.Y, p.Y), max(box.Max.X, p.X), max(box.Max.Y, p.Y))
		}
	}
	return box
}

func appendParts(t table, parts []Part) table {
	const wordOffsets, more = 0x0003, 0x0020
	for i, part := range parts {
		flags := wordOffsets
		if i < len(parts)-1 {
			flags |= more
		}
		t = t.u16(flags, int(part.Glyph), part.Offset.X, part.Offset.Y)
	}
	return t
}

func appendContours(t table, contours []Contour) table {
	const onCurve = 0x01
	var flags, xs, ys table
	var at image.Point
	for _, contour := range contours {
		for _, p := range contour {
			var xFlags, yFlags byte
			xs, xFlags = appendStep(xs, p.X-at.X)
			ys, yFlags = appendStep(ys, p.Y-at.Y)
			if flags = append(flags, xFlags|yFlags<<1); !p.Control {
				flags[len(flags)-1] |= onCurve
			}
			at = p.Point
		}
		t = t.u16(len(flags) - 1)
	}
	t = t.u16(0) // no instructions
	return append(append(append(t, flags...), xs...), ys...)
}

// appendStep appends a change in one coordinate, and returns its flags as they are for x.
func appendStep(t table, step int) (table, byte) {
	const short, sameOrPositive = 0x02, 0x10
	switch {
	case step == 0:
		return t, sameOrPositive
	case step > 0 && step < 256:
		return append(t, byte(step)), short | sameOrPositive
	case step < 0 && step > -256:
		return append(t, byte(-step)), short
	}
	return t.u16(step), 0
}

// size returns the numbers of a glyph's points and contours.
func (f *Font) size(glyph Glyph) (points, contours int) {
	for _, part := range glyph.Parts {
		p, c := f.size(f.Glyphs[part.Glyph])
		points, contours = points+p, contours+c
	}
	for _, contour := range glyph.Contours {
		points += len(contour)
	}
	return points, contours + len(glyph.Contours)
}

func (f *Font) maxp() table {
	var simple, composite struct{ points, contours int }
	parts := 0
	for _, glyph := range f.Glyphs {
		most := &simple
		if glyph.Parts != nil {
			most = &composite
		}
		points, contours := f.size(glyph)
		most.points, most.contours = max(most.points, points), max(most.contours, contours)
		parts = max(parts, len(glyph.Parts))
	}
	const zones = 1
	t := table{}.u32(version1).u16(len(f.Glyphs), simple.points, simple.contours, composite.points, composite.contours, zones)
	t = t.u16(make([]int, 6)...) // what instructions would need
	return t.u16(parts, min(parts, 1))
}
