package plot

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/verify/internal/offline"
)

// Scan draws the probe, red where it departs from the references, and the nearest reference, red where
// the probe lacks what it has. Blue is as close as the references are to each other.
func Scan(e offline.Explanation) []Panel {
	return []Panel{
		{"The signature: red where it departs from the references", enlarged(tinted(e.Probe))},
		{"The nearest reference: red where the signature does not follow it", enlarged(tinted(e.Nearest))},
	}
}

func enlarged(picture image.Image) image.Image {
	const zoom = 2
	dc := blank(zoom*picture.Bounds().Dx(), zoom*picture.Bounds().Dy())
	dc.Scale(zoom, zoom)
	dc.DrawImage(picture, 0, 0)
	return dc.Image()
}

// Page draws a frame round what was taken for the signature. The box is in the pixels of a page of the given size.
func Page(preview *image.Gray, size image.Point, box image.Rectangle) Panel {
	const room = 4 // pixels between the frame and the ink
	dc := gg.NewContextForImage(preview)
	scale := float64(preview.Rect.Dx()) / float64(size.X)
	dc.DrawRectangle(scale*float64(box.Min.X)-room, scale*float64(box.Min.Y)-room, scale*float64(box.Dx())+2*room, scale*float64(box.Dy())+2*room)
	dc.SetColor(wary)
	dc.SetLineWidth(3)
	dc.Stroke()
	return Panel{"What was taken for the signature", dc.Image()}
}

// tinted colours a form's ink by the departure of the anchors near each pixel, as a multiple of the usual one.
func tinted(d offline.Departures) image.Image {
	const calm, alarming = 1.25, 2.0
	picture := image.NewRGBA(image.Rect(0, 0, d.Form.Ink.Width, d.Form.Ink.Height))
	for x, y := range d.Form.Ink.Pixels() {
		var sum, total float64
		for i, anchor := range d.Anchors {
			dx := float64(anchor.X) - float64(x)
			dy := float64(anchor.Y) - float64(y)
			spread := dx*dx + dy*dy + 16
			sum += d.Departure[i] / (spread * spread)
			total += 1 / (spread * spread)
		}
		heat := min(max((sum/total/d.Usual-calm)/(alarming-calm), 0), 1)
		mix := func(blue, red float64) uint8 { return uint8(math.Round(blue + heat*(red-blue))) }
		picture.SetRGBA(x, y, color.RGBA{mix(70, 230), mix(120, 20), mix(190, 20), 255})
	}
	return picture
}
