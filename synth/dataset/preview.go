package dataset

import (
	"image"
	"image/color"
	"strings"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Sample makes one sample of the first split, counted from 0, just as Write and Samples do.
func (s *Set) Sample(index int) (*Sample, error) {
	if err := within("sample", index, 0, maxCount); err != nil {
		return nil, err
	}
	return (&worker{set: s}).make(&s.splits[0], index)
}

// Preview returns a contact sheet of the set's first samples, each above its text and at its own size if that fits.
// The fields of a form are outlined.
func (s *Set) Preview() (image.Image, error) {
	const width, height, gap, captionHeight, tallest, narrowest = 1600, 1540, 10, 18, 730, 160
	// One millimetre of this page is one pixel.
	sheet := render.Page{Width: width, Height: height, DPI: 25.4, Paper: render.Paper{Colour: color.NRGBA{0x39, 0x41, 0x4d, 0xff}}}
	var shown []*Sample
	var places []image.Rectangle
	w, at, bottom := &worker{set: s}, image.Pt(gap, gap), 0
	for index := range s.splits[0].count {
		sample, err := w.make(&s.splits[0], index)
		if err != nil {
			return nil, err
		}
		shrink := min(1, (width-2*gap)/float64(sample.Width), tallest/float64(sample.Height))
		size := image.Pt(int(shrink*float64(sample.Width)), int(shrink*float64(sample.Height)))
		caption := render.Label{Size: 12, Colour: color.NRGBA{0xff, 0xff, 0xff, 0xff}}
		caption.Text, _, _ = strings.Cut(sample.Text, "\n")
		caption = caption.Shortened(max(float64(size.X), narrowest))
		cell := max(size.X, int(caption.Width()))
		if at.X > gap && at.X+cell > width-gap {
			at = image.Pt(gap, bottom)
		}
		if at.Y+size.Y+captionHeight > height {
			break
		}
		caption.At = samples.Point{X: float64(at.X), Y: float64(at.Y + size.Y + captionHeight - 5)}
		sheet.Labels = append(sheet.Labels, caption)
		sample.detach()
		shown = append(shown, sample)
		places = append(places, image.Rectangle{at, at.Add(size)})
		bottom = max(bottom, at.Y+size.Y+captionHeight+gap/2)
		at.X += cell + gap
	}
	sheet.Height = float64(bottom)
	captioned, err := sheet.Image()
	if err != nil {
		return nil, err
	}
	canvas := gg.NewContextForImage(captioned)
	for i, sample := range shown {
		drawSample(canvas, sample, places[i])
	}
	return canvas.Image(), nil
}

func drawSample(canvas *gg.Context, sample *Sample, place image.Rectangle) {
	pixels := canvas.Image().(*image.RGBA)
	if place.Size() == sample.Image.Rect.Size() {
		draw.Draw(pixels, place, sample.picture(), image.Point{}, draw.Src)
	} else {
		draw.BiLinear.Scale(pixels, place, sample.picture(), sample.Image.Rect, draw.Src, nil)
	}
	if sample.Fields == nil {
		return
	}
	shrink := float64(place.Dy()) / float64(sample.Height)
	for _, field := range sample.Fields {
		canvas.NewSubPath()
		for i := 0; i < len(field.Polygon); i += 2 {
			canvas.LineTo(float64(place.Min.X)+shrink*float64(field.Polygon[i]), float64(place.Min.Y)+shrink*float64(field.Polygon[i+1]))
		}
		canvas.ClosePath()
	}
	canvas.SetRGBA255(0xff, 0x50, 0x00, 0xa0)
	canvas.Stroke()
}
