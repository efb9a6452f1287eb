package scan

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Sheet is ink in its place on a picture. Its unit is the pixel.
type Sheet struct {
	Ink           samples.Ink
	Width, Height int
	XHeight       float64
	Rules         []samples.Path // where the ruled lines run, if the look has ruling
}

// Scanner makes pictures, reusing its memory: each is valid until the scanner's next use.
// The zero value is ready. It is not safe for concurrent use.
type Scanner struct {
	coverage   raster.Coverage
	tracer     render.Tracer
	trail      trail
	flattened  bool // whether the trail follows its spline already
	copied     []raster.Nib
	spare      []uint8
	shading    []int16
	compressed bytes.Buffer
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
	return s.Scan(&Sheet{ink, width, height, scale, []samples.Path{rule}}, look, rng)
}

// Scan applies every effect but skew and warp, which the caller applies to the ink with Look.Distortion.
func (s *Scanner) Scan(sheet *Sheet, look *Look, rng *rand.Rand) *image.Gray {
	s.coverage.Reset(sheet.Width, sheet.Height)
	s.trace(sheet, look)
	if look.ShowThrough > 0 {
		s.showThrough(sheet, look, rng)
	}
	if look.Ruling > 0 {
		s.rule(sheet, look, rng)
	}
	if look.Neighbours > 0 {
		s.neighbours(sheet, look, rng)
	}
	s.draw()
	s.blur(look.Blur)
	picture := s.expose(look, rng)
	if look.JPEG > 0 {
		return s.compress(picture, int(math.Round(look.JPEG)))
	}
	return picture
}

func (s *Scanner) showThrough(sheet *Sheet, look *Look, rng *rand.Rand) {
	const spread = 0.06 // x-heights
	mirror := samples.Affine{XX: -1, YY: 1,
		X0: float64(sheet.Width) + sheet.XHeight*rng.NormFloat64(), Y0: sheet.XHeight * (3*rng.Float64() - 1.5)}
	s.drawCopy(mirror, look.ShowThrough)
	s.blur(min(2, spread*sheet.XHeight))
}

func (s *Scanner) rule(sheet *Sheet, look *Look, rng *rand.Rand) {
	radius := sheet.XHeight * (0.025 + 0.025*rng.Float64())
	below := samples.Point{Y: sheet.XHeight * 0.25 * rng.Float64()} // writers float a little above the line
	for _, rule := range sheet.Rules {
		s.copied = s.copied[:0]
		for _, point := range rule {
			s.copied = append(s.copied, raster.Nib{At: point.Add(below), Radius: radius, Density: look.Ruling})
		}
		s.coverage.Stroke(s.copied)
	}
}

// neighbours lets the lowest ink of a line above, the highest of a line below, or both, into the picture.
func (s *Scanner) neighbours(sheet *Sheet, look *Look, rng *rand.Rand) {
	box := sheet.Ink.Bounds()
	width := float64(sheet.Width)
	const overlap = 0.1 // x-heights of the writing's own height; more would change what a row of digits says
	height := float64(sheet.Height)
	reach := look.Neighbours * sheet.XHeight
	sides := []float64{
		min(reach, box.Min.Y+overlap*sheet.XHeight) - box.Max.Y,
		max(height-reach, box.Max.Y-overlap*sheet.XHeight) - box.Min.Y,
	}
	if only := rng.IntN(3); only < len(sides) {
		sides = sides[only : only+1]
	}
	for _, down := range sides {
		across := width * (0.2 + 0.6*rng.Float64())
		s.drawCopy(samples.Translation(samples.Point{X: across, Y: down}), 1)
		s.drawCopy(samples.Translation(samples.Point{X: across - width, Y: down}), 1)
	}
}

// compress returns the picture as a JPEG file would give it back.
func (s *Scanner) compress(picture *image.Gray, quality int) *image.Gray {
	s.compressed.Reset()
	if jpeg.Encode(&s.compressed, picture, &jpeg.Options{Quality: quality}) != nil {
		return picture // JPEG stops at 65,535 pixels a side
	}
	decoded, _ := jpeg.Decode(&s.compressed) // what was just encoded decodes, and as grey
	return decoded.(*image.Gray)
}
