package dataset

import (
	"image"
	"strings"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// Preview returns a contact sheet of the set's first samples, each above its text and at its own size if that fits.
func (s *Set) Preview() (image.Image, error) {
	const width, height, gap, captionHeight, tallest = 1600, 1300, 10, 18, 600
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 12, DPI: 72})
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	sheet := gg.NewContextForRGBA(canvas)
	sheet.SetHexColor("#39414d")
	sheet.Clear()
	sheet.SetHexColor("#ffffff")
	sheet.SetFontFace(face)
	w := &worker{set: s}
	at := image.Pt(gap, gap)
	bottom := 0
	for index := range s.splits[0].count {
		sample, err := w.make(&s.splits[0], index)
		if err != nil {
			return nil, err
		}
		shrink := min(1, (width-2*gap)/float64(sample.Width), tallest/float64(sample.Height))
		size := image.Pt(int(shrink*float64(sample.Width)), int(shrink*float64(sample.Height)))
		caption, _, _ := strings.Cut(sample.Text, "\n")
		captionWidth, _ := sheet.MeasureString(caption)
		cell := max(size.X, int(captionWidth))
		if at.X > gap && at.X+cell > width-gap {
			at = image.Pt(gap, bottom)
		}
		if at.Y+size.Y+captionHeight > height {
			break
		}
		if place := (image.Rectangle{at, at.Add(size)}); shrink < 1 {
			draw.BiLinear.Scale(canvas, place, sample.Image, sample.Image.Rect, draw.Src, nil)
		} else {
			draw.Draw(canvas, place, sample.Image, image.Point{}, draw.Src)
		}
		sheet.DrawString(caption, float64(at.X), float64(at.Y+size.Y+captionHeight-5))
		at.X = at.X + cell + gap
		bottom = max(bottom, at.Y+size.Y+captionHeight+gap/2)
	}
	return canvas.SubImage(image.Rect(0, 0, width, bottom)), nil
}
