package plot

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/verify/internal/offline"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// Scan draws the probe, red where it departs from the references, above the nearest reference, red where
// the probe lacks what it has. Blue is as close as the references are to each other.
func Scan(e offline.Explanation) image.Image {
	const zoom, caption = 2, 26
	top, bottom := e.Probe.Form, e.Nearest.Form
	page := gg.NewContext(max(zoom*max(top.Ink.Width, bottom.Ink.Width), 440), zoom*(top.Ink.Height+bottom.Ink.Height)+2*caption)
	page.SetColor(color.White)
	page.Clear()
	page.SetColor(color.Black)
	y := 0
	for _, panel := range []struct {
		title string
		image image.Image
	}{
		{"Probe: red where it departs from the references", tinted(e.Probe)},
		{"Nearest reference: red where the probe does not follow it", tinted(e.Nearest)},
	} {
		page.DrawString(panel.title, zoom*feature.Margin, float64(y+caption-6))
		page.Push()
		page.Translate(0, float64(y+caption))
		page.Scale(zoom, zoom)
		page.DrawImage(panel.image, 0, 0)
		page.Pop()
		y += caption + zoom*panel.image.Bounds().Dy()
	}
	return page.Image()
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
			sum = sum + d.Departure[i]/(spread*spread)
			total = total + 1/(spread*spread)
		}
		heat := min(max((sum/total/d.Usual-calm)/(alarming-calm), 0), 1)
		mix := func(blue, red float64) uint8 { return uint8(math.Round(blue + heat*(red-blue))) }
		picture.SetRGBA(x, y, color.RGBA{mix(70, 230), mix(120, 20), mix(190, 20), 255})
	}
	return picture
}
