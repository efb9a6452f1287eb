package scan

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Sheet is ink in its place on paper. Its unit is the pixel.
type Sheet struct {
	Ink           samples.Ink
	Width, Height int
	XHeight       float64
	// Cropped says that the sheet is a strip cut from a larger one, so that no picture shows its edges.
	Cropped bool
	Rules   []samples.Path // where the ruled lines run, if the look has ruling
	// Pens is nothing for the look's own pen, or one for all strokes, or one for each. A Width of 0 is the look's.
	Pens []render.Pen
	// Others are lines that show through from the back, or reach in from above and below.
	Others []samples.Ink
	// Printed is what is on the paper already, at the sheet's size.
	Printed *Surface
	// Backdrop is a picture that the paper is cut from, or that a printed sheet lies on.
	Backdrop *Surface
}

// Shot is a picture that a Scanner has made.
type Shot struct {
	Grey   *image.Gray
	Colour *image.YCbCr // nil unless the look has colour; Grey is its luma

	view  *view // nil when the picture is the flat sheet
	trail *trail
}

// Image returns the picture in colour if it has any, and otherwise in grey.
func (s Shot) Image() image.Image {
	if s.Colour != nil {
		return s.Colour
	}
	return s.Grey
}

// Place returns where a point of the sheet shows in the picture. Both are in pixels.
func (s Shot) Place(point samples.Point) samples.Point {
	if s.view == nil {
		return point
	}
	return s.view.place(point)
}

// Moved reports whether Place moves any point.
func (s Shot) Moved() bool { return s.view != nil }

// Flat returns the shot with its places and boxes as they are on the sheet itself.
func (s Shot) Flat() Shot {
	s.view = nil
	return s
}

// Scanner makes pictures, reusing its memory: each is valid until the scanner's next use.
// The zero value is ready. It is not safe for concurrent use.
type Scanner struct {
	surface, other *Surface
	bare           bool            // nothing is on the surface yet
	coverage       raster.Coverage // the layer being drawn
	tracer         render.Tracer
	trail          trail
	lighting       lighting
	copied         []raster.Nib
	path           samples.Path
	spare          []uint8
	compressed     bytes.Buffer
}

// Picture scans any ink, in any unit, with a margin around it. xHeight is the size of the writing in the ink's unit;
// a third of its height serves for a signature. The picture is height pixels high, unless that would make it
// more than 64 times as wide. The ink is left as it was.
func (s *Scanner) Picture(ink samples.Ink, xHeight float64, height int, look *Look, rng *rand.Rand) *image.Gray {
	const margin, widest = 0.5, 64
	ink = ink.Clone()
	ink.Transform(samples.Scaling(1/xHeight, 1/xHeight))
	box := ink.Bounds()
	distortion := look.Distortion(box.Centre(), rng)
	baseline := box.Min.Y + 0.7*box.Height()
	rule := samples.Path{{X: box.Min.X - box.Height() - 1, Y: baseline}, {X: box.Max.X + box.Height() + 1, Y: baseline}}
	rule.Transform(distortion.Turn)
	for _, stroke := range ink.Strokes {
		distortion.Apply(stroke.Points)
	}
	if box = ink.Bounds(); box.Empty() {
		box = samples.Box{}
	}
	room := 2 * (margin + look.Reach())
	scale := float64(height) / max(box.Height()+room, (box.Width()+room)/widest)
	width := int(math.Ceil(scale * (box.Width() + room)))
	place := samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).
		Then(samples.Translation(samples.Point{X: float64(width) / 2, Y: float64(height) / 2}))
	ink.Transform(place)
	rule.Transform(place)
	return s.Scan(&Sheet{Ink: ink, Width: width, Height: height, XHeight: scale, Cropped: true, Rules: []samples.Path{rule}}, look, rng).Grey
}

// Capture scans, photographs or faxes the picture of a whole page, which must not be empty, into one of the same size.
// Of the effects on paper it applies grain, print and stamp; those of the pen and the writer need ink.
func (s *Scanner) Capture(page image.Image, look *Look, rng *rand.Rand) Shot {
	const xHeightsAcross = 70 // on the shorter side of a usual page
	size := page.Bounds().Size()
	sheet := &Sheet{Width: size.X, Height: size.Y, XHeight: float64(min(size.X, size.Y)) / xHeightsAcross}
	s.begin(sheet)
	s.surface.read(page, look.Colour > 0)
	if look.Grain > 0 {
		s.surface.breakUpInk(look.Grain, rng)
	}
	return s.finish(sheet, look, look.Tilted() || look.Skew != 0, rng)
}

// TurnsWhole reports whether Scan applies the look's skew itself, to paper and ink together.
func (sheet *Sheet) TurnsWhole(look *Look) bool {
	return !sheet.Cropped && (look.Tilted() || sheet.Printed != nil)
}

// Scan makes a picture of the sheet. The caller applies the effects that move the ink: Look.Restyle, and
// Look.Distortion, whose skew is left out if the sheet TurnsWhole.
func (s *Scanner) Scan(sheet *Sheet, look *Look, rng *rand.Rand) Shot {
	s.begin(sheet)
	s.bare = sheet.Printed == nil
	usual := black
	if look.Colour > 0 {
		usual = anyOf(everydayInks, rng)
	}
	if sheet.Printed != nil {
		s.surface.copyFrom(sheet.Printed, look.Colour > 0)
	} else {
		s.surface.reset(sheet.Width, sheet.Height, look.Colour > 0)
	}
	if look.ShowThrough > 0 && len(sheet.Ink.Strokes) > 0 {
		s.showThrough(sheet, look, pigmentOf(sheet.pen(0, look), usual, look), rng)
	}
	if look.Ruling > 0 {
		s.rule(sheet, look, rng)
	}
	if look.Neighbours > 0 && sheet.Cropped && len(sheet.Ink.Strokes) > 0 {
		s.neighbours(sheet, look, rng)
	}
	s.write(sheet, look, usual, rng)
	return s.finish(sheet, look, look.Tilted() || sheet.TurnsWhole(look) && look.Skew != 0, rng)
}

func (s *Scanner) begin(sheet *Sheet) {
	if s.surface == nil {
		s.surface, s.other = &Surface{}, &Surface{}
	}
	s.coverage.Reset(sheet.Width, sheet.Height)
	s.trail.reset()
}

// finish takes the written surface through the office and the camera.
func (s *Scanner) finish(sheet *Sheet, look *Look, moved bool, rng *rand.Rand) Shot {
	if look.Print > 0 {
		s.print(sheet, look, rng)
	}
	if look.Stamp > 0 {
		s.stamp(sheet, look, rng)
	}
	paper, desk := sheet.Backdrop, (*Surface)(nil)
	if sheet.Printed != nil {
		paper, desk = nil, sheet.Backdrop
	}
	if paper != nil && !sheet.Cropped {
		s.layOn(paper, rng)
	}
	shot := Shot{trail: &s.trail}
	if moved {
		shot.view = s.photograph(sheet.Cropped, desk, look, rng)
	}
	if paper != nil && sheet.Cropped { // a strip's paper reaches past its foreshortened edges
		s.layOn(paper, rng)
	}
	s.blur(&s.surface.dark, look.Blur)
	for i := range s.surface.chroma {
		s.blur(&s.surface.chroma[i], look.Blur/2)
	}
	s.expose(shot.view, look, rng)
	if look.Fax > 0 {
		s.fax(look.Fax, rng)
	}
	shot.Grey, shot.Colour = s.surface.images()
	if look.JPEG > 0 {
		s.compress(&shot, look.JPEG)
	}
	return shot
}

func (s *Scanner) layOn(paper *Surface, rng *rand.Rand) {
	s.other.resize(s.surface.dark.width, s.surface.dark.height, s.surface.chroma != nil)
	s.other.cutFrom(paper, rng)
	s.surface.multiply(s.other)
}

// images returns an exposed surface as pictures that share its pixels.
func (s *Surface) images() (grey *image.Gray, colour *image.YCbCr) {
	grey = &image.Gray{Pix: s.dark.pix, Stride: s.dark.width, Rect: image.Rect(0, 0, s.dark.width, s.dark.height)}
	if s.chroma == nil {
		return grey, nil
	}
	return grey, &image.YCbCr{
		Y: grey.Pix, YStride: grey.Stride,
		Cb: s.chroma[0].pix, Cr: s.chroma[1].pix, CStride: s.chroma[0].width,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: grey.Rect,
	}
}
