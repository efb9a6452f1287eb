package font

import (
	"bytes"
	"fmt"
	"html"
	"slices"

	svg "github.com/ajstarks/svgo/float"

	"github.com/ductus/ductus/samples"
)

// singleLine returns an SVG font of each character's plain glyph as centre lines, which is what plotter software takes.
func (f *Font) singleLine() []byte {
	var file bytes.Buffer
	doc := svg.New(&file)
	doc.Startraw()
	doc.Desc(f.file.Description)
	doc.Def()
	space := f.file.Glyphs[spaceGlyph].Advance
	fmt.Fprintf(&file, `<font id="%s" horiz-adv-x="%d">`+"\n", f.file.PostScriptName(), space)
	fmt.Fprintf(&file, `<font-face font-family="%s" units-per-em="%d" ascent="%d" descent="%d" x-height="%d" cap-height="%d"/>`+"\n",
		html.EscapeString(f.Name()), unitsPerEm, f.file.Ascent, -f.file.Descent, f.file.XHeight, f.file.CapHeight)
	fmt.Fprintf(&file, `<missing-glyph horiz-adv-x="%d"/>`+"\n"+`<glyph unicode=" " glyph-name="space" horiz-adv-x="%[1]d"/>`+"\n", space)
	for _, family := range f.families {
		g := family.glyphs[family.plain]
		var path []byte
		if g.parts == nil {
			path = f.appendPath(path, g.strokes, samples.Point{})
		}
		for _, p := range g.parts {
			path = f.appendPath(path, p.glyph.strokes, p.offset)
		}
		for _, char := range append(slices.Clip(family.aliases), family.char) {
			fmt.Fprintf(&file, `<glyph unicode="&#x%X;" horiz-adv-x="%d" d="%s"/>`+"\n", char, f.units(g.advance), bytes.TrimSpace(path))
		}
	}
	file.WriteString("</font>\n")
	doc.DefEnd()
	doc.End()
	return file.Bytes()
}

// appendPath appends strokes, moved by an offset, as path data in the font's units.
func (f *Font) appendPath(path []byte, strokes []samples.Stroke, offset samples.Point) []byte {
	toUnits := samples.Translation(offset).Then(f.toUnits)
	for _, stroke := range strokes {
		at := rounded(toUnits.Apply(stroke.Points[0]))
		path = fmt.Appendf(path, "M%d %d l", at.X, at.Y)
		if len(stroke.Points) == 1 {
			path = append(path, "1 0 "...) // a dot must have a length to be plotted
		}
		for _, p := range stroke.Points[1:] {
			next := rounded(toUnits.Apply(p))
			path = fmt.Appendf(path, "%d %d ", next.X-at.X, next.Y-at.Y)
			at = next
		}
	}
	return path
}
