package render

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"sort"
	"strings"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/samples"
)

// Label is one line of printed text, such as a caption. Plotter and ink formats leave labels out.
// In PNG and PDF, a character outside the typeface, DejaVu Sans, is spelled by its code point.
type Label struct {
	Text   string
	At     samples.Point // left end of the baseline
	Size   float64       // millimetres to the em
	Colour color.NRGBA   // the zero value means grey
	Bold   bool
}

var labelColour = color.NRGBA{0x6a, 0x6e, 0x78, 0xff}

var labelFont = sync.OnceValue(func() *sfnt.Font {
	face, err := sfnt.Parse(dejavusans.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return face
})

const (
	labelEm      = 1024 // the size at which glyphs are loaded
	boldWidening = 0.05 // ems
)

func (l Label) colour() color.NRGBA { return cmp.Or(l.Colour, labelColour) }

// Width returns the length of the label's baseline.
func (l Label) Width() float64 {
	return l.setGlyphs(func(sfnt.GlyphIndex, samples.Point) {}) - l.At.X
}

// Shortened returns the label on one line, and cut off with an ellipsis if it would be wider than width.
func (l Label) Shortened(width float64) Label {
	const mostChars = 1000
	chars := []rune(strings.Join(strings.Fields(l.Text), " "))
	chars = chars[:min(len(chars), mostChars)]
	if l.Text = string(chars); l.Width() <= width {
		return l
	}
	kept := sort.Search(len(chars), func(count int) bool {
		l.Text = string(chars[:count+1]) + "…"
		return l.Width() > width
	})
	l.Text = string(chars[:kept]) + "…"
	return l
}

// Outline returns the contours of the label's glyphs, to be filled by the non-zero rule.
func (l Label) Outline() []Contour {
	var contours contourList
	l.outline(&contours)
	return contours.all
}

func (l Label) outline(sink pathSink) {
	var buffer sfnt.Buffer
	l.setGlyphs(func(glyph sfnt.GlyphIndex, origin samples.Point) {
		segments, _ := labelFont().LoadGlyph(&buffer, glyph, fixed.I(labelEm), nil)
		l.outlineGlyph(sink, segments, origin)
		if l.Bold { // struck twice, as on a typewriter
			l.outlineGlyph(sink, segments, origin.Add(samples.Point{X: boldWidening * l.Size}))
		}
	})
}

// setGlyphs calls put for each glyph from left to right, and returns where the line ends.
func (l Label) setGlyphs(put func(glyph sfnt.GlyphIndex, origin samples.Point)) (right float64) {
	var buffer sfnt.Buffer
	face, origin := labelFont(), l.At
	for _, char := range inVisualOrder(printable(l.Text)) {
		glyph, _ := face.GlyphIndex(&buffer, char)
		put(glyph, origin)
		advance, _ := face.GlyphAdvance(&buffer, glyph, fixed.I(labelEm), font.HintingNone)
		origin.X += l.millimetres(advance)
		if l.Bold && advance > 0 {
			origin.X += boldWidening * l.Size
		}
	}
	return origin.X
}

func (l Label) millimetres(length fixed.Int26_6) float64 {
	return float64(length) * l.Size / float64(fixed.I(labelEm))
}

func (l Label) outlineGlyph(sink pathSink, segments sfnt.Segments, origin samples.Point) {
	place := func(p fixed.Point26_6) samples.Point {
		return origin.Add(samples.Point{X: l.millimetres(p.X), Y: l.millimetres(p.Y)})
	}
	var at samples.Point
	for _, segment := range segments {
		next := place(segment.Args[0])
		switch segment.Op { // TrueType has no cubics
		case sfnt.SegmentOpMoveTo:
			sink.moveTo(next)
		case sfnt.SegmentOpLineTo:
			sink.curveTo(at, next, next)
		case sfnt.SegmentOpQuadTo:
			control := next
			next = place(segment.Args[1])
			sink.curveTo(at.Lerp(control, 2.0/3), next.Lerp(control, 2.0/3), next)
		}
		at = next
	}
}

// printable returns text in characters that the typeface has.
func printable(text string) string {
	var buffer sfnt.Buffer
	lacks := func(char rune) bool {
		glyph, _ := labelFont().GlyphIndex(&buffer, char)
		return glyph == 0
	}
	var shown strings.Builder
	for _, char := range norm.NFC.String(text) {
		if !lacks(char) {
			shown.WriteRune(char)
		} else if plain := norm.NFKD.String(string(char)); !strings.ContainsFunc(plain, lacks) {
			shown.WriteString(plain)
		} else {
			fmt.Fprintf(&shown, "‹U+%04X›", char)
		}
	}
	return shown.String()
}

// inVisualOrder returns the characters of a line from left to right.
func inVisualOrder(text string) string {
	var paragraph bidi.Paragraph
	if _, err := paragraph.SetString(text); err != nil || !strings.ContainsFunc(text, isRightToLeft) {
		return text
	}
	order, err := paragraph.Order()
	if err != nil {
		return text
	}
	runs := make([]string, order.NumRuns())
	for i := range runs {
		run := order.Run(i)
		runs[i] = run.String()
		if run.Direction() == bidi.RightToLeft {
			runs[i] = bidi.ReverseString(runs[i])
		}
	}
	if !paragraph.IsLeftToRight() {
		slices.Reverse(runs)
	}
	return strings.Join(runs, "")
}

func isRightToLeft(char rune) bool {
	properties, _ := bidi.LookupRune(char)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}
