// Package plot draws what the verifier measured: why a probe scored as it did, and error trade-offs.
package plot

import (
	"image"
	"image/color"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

// setTypeface chooses the captions' type. Should it fail to load, gg's own stays.
func setTypeface(dc *gg.Context) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return
	}
	if face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 15, DPI: 72}); err == nil {
		dc.SetFontFace(face)
	}
}

// Panel is one picture of an explanation, with no text in it.
type Panel struct {
	Caption string
	Image   image.Image
}

// Stack draws panels one below another, each under its caption.
func Stack(panels []Panel) image.Image {
	const margin, captionHeight, leastWidth = 16, 36, 660
	width, height := leastWidth, margin
	for _, panel := range panels {
		width = max(width, panel.Image.Bounds().Dx())
		height += captionHeight + panel.Image.Bounds().Dy()
	}
	dc := blank(width+2*margin, height)
	setTypeface(dc)
	dc.SetColor(dark)
	y := 0
	for _, panel := range panels {
		y += captionHeight
		dc.DrawString(panel.Caption, margin, float64(y-8))
		dc.DrawImage(panel.Image, margin, y)
		y += panel.Image.Bounds().Dy()
	}
	return dc.Image()
}

func blank(width, height int) *gg.Context {
	dc := gg.NewContext(width, height)
	dc.SetColor(color.White)
	dc.Clear()
	return dc
}
