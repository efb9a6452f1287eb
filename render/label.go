package render

import (
	"image/color"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/ductus/ductus/samples"
)

// Label is one line of printed text, such as a caption. Plotter and ink formats leave labels out.
type Label struct {
	Text string
	At   samples.Point // left end of the baseline
	Size float64       // millimetres to the em
}

var labelColour = color.NRGBA{0x6a, 0x6e, 0x78, 0xff}

var labelFont = sync.OnceValue(func() *sfnt.Font {
	face, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return face
})

// outline sends the contours of the label's glyphs. A character that the font lacks shows as its empty box.
func (l Label) outline(sink pathSink) {
	const em = 1024
	var buffer sfnt.Buffer
	face := labelFont()
	origin := l.At
	unit := l.Size / (em * 64)
	place := func(p fixed.Point26_6) samples.Point {
		return origin.Add(samples.Point{X: float64(p.X), Y: float64(p.Y)}.Scale(unit))
	}
	for _, r := range l.Text {
		glyph, _ := face.GlyphIndex(&buffer, r)
		segments, _ := face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		var at samples.Point
		for _, segment := range segments {
			a := place(segment.Args[0])
			switch segment.Op { // TrueType has no cubics
			case sfnt.SegmentOpMoveTo:
				sink.moveTo(a)
			case sfnt.SegmentOpLineTo:
				sink.curveTo(at, a, a)
			case sfnt.SegmentOpQuadTo:
				end := place(segment.Args[1])
				sink.curveTo(at.Lerp(a, 2.0/3), end.Lerp(a, 2.0/3), end)
				a = end
			}
			at = a
		}
		advance, _ := face.GlyphAdvance(&buffer, glyph, fixed.I(em), font.HintingNone)
		origin.X += float64(advance) * unit
	}
}
