package offline

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/verify/offline/elastic"
	"github.com/ductus/ductus/verify/offline/feature"
)

// Explain draws the probe, red where it departs from the references, above the nearest reference, red where
// the probe lacks what it has. Blue is as close as the references are to each other.
func (m *Model) Explain(probe *Signature) image.Image {
	const zoom, caption = 2, 26
	scores := each(m.styles, func(s *style) float64 { return s.score(Default, probe) })
	references := likeliest(probe, m.styles[slices.Index(scores, slices.Max(scores))].references, mostCompared)
	shapes := each(references, func(r *Signature) *elastic.Shape { return r.shape() })
	posed := straightened(probe, references)
	departing := elastic.Compare(posed.shape(), shapes)
	closest := slices.Index(departing.Costs, slices.Min(departing.Costs))
	lacking := elastic.Compare(shapes[closest], []*elastic.Shape{posed.shape()})

	usualAlone, usualAmongAll := 55.0, 55.0 // bits, for a typical signer
	if others := slices.Delete(slices.Clone(shapes), closest, closest+1); len(others) > 0 {
		own := elastic.Compare(shapes[closest], others)
		usualAlone, usualAmongAll = nearest(own.Costs), own.Patch
	}

	top, bottom := posed.form(), references[closest].form()
	page := gg.NewContext(max(zoom*max(top.Ink.Width, bottom.Ink.Width), 440), zoom*(top.Ink.Height+bottom.Ink.Height)+2*caption)
	page.SetColor(color.White)
	page.Clear()
	page.SetColor(color.Black)
	y := 0
	for _, panel := range []struct {
		title string
		image image.Image
	}{
		{"Probe: red where it departs from the references", tinted(top, departing, usualAmongAll)},
		{"Nearest reference: red where the probe does not follow it", tinted(bottom, lacking, usualAlone)},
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
func tinted(form *feature.Form, c elastic.Consensus, usual float64) image.Image {
	const calm, alarming = 1.25, 2.0
	picture := image.NewRGBA(image.Rect(0, 0, form.Ink.Width, form.Ink.Height))
	for x, y := range form.Ink.Pixels() {
		var sum, total float64
		for i, anchor := range c.Anchors {
			dx, dy := float64(anchor.X)-float64(x), float64(anchor.Y)-float64(y)
			spread := dx*dx + dy*dy + 16
			sum, total = sum+c.Departure[i]/(spread*spread), total+1/(spread*spread)
		}
		heat := min(max((sum/total/usual-calm)/(alarming-calm), 0), 1)
		mix := func(blue, red float64) uint8 { return uint8(math.Round(blue + heat*(red-blue))) }
		picture.SetRGBA(x, y, color.RGBA{mix(70, 230), mix(120, 20), mix(190, 20), 255})
	}
	return picture
}
