package plot

import (
	"image"
	"image/color"

	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// The picture's layout, in pixels: two panels above a chart.
const (
	pictureWidth, pictureHeight = 960, 560
	gutter                      = 28.0
	panelTop, panelHeight       = 44.0, 280.0
	panelWidth                  = (pictureWidth - 3*gutter) / 2
	chartTop, chartHeight       = 376.0, 130.0
)

// alarming is how far above the references' own a local mismatch is drawn red.
const alarming = 0.12

var (
	calm  = color.RGBA{0x1f, 0x5f, 0xa8, 0xff}
	wary  = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	alarm = color.RGBA{0xd0, 0x1c, 0x1c, 0xff}
	dark  = color.Gray{0x30}
	faint = color.Gray{0xd4}
)

// Pen draws the references beside the probe, which is coloured by how far its movement departs from the nearest
// reference's, beyond what the references do among themselves at that place. A chart shows the same against time.
func Pen(e online.Explanation) image.Image {
	dc := gg.NewContext(pictureWidth, pictureHeight)
	dc.SetColor(color.White)
	dc.Clear()
	box := e.Probe.Path.Bounds()
	for _, reference := range e.References {
		box = box.Union(reference.Path.Bounds())
	}
	left := panel(box, gutter)
	right := panel(box, 2*gutter+panelWidth)
	for _, reference := range e.References {
		drawTrack(dc, reference, left, 1.5, func(int) color.Color { return faint })
	}
	drawTrack(dc, e.Nearest, left, 2.5, func(int) color.Color { return dark })
	drawTrack(dc, e.Probe, right, 3.5, func(i int) color.Color {
		return shade((e.Departure[e.Partner[i]] - e.Usual[e.Partner[i]]) / alarming)
	})
	drawChart(dc, e.Departure, e.Usual)

	setTypeface(dc)
	dc.SetColor(dark)
	dc.DrawString("References, with the nearest in black", gutter, gutter)
	dc.DrawString("Probe", 2*gutter+panelWidth, gutter)
	dc.DrawString("Difference in movement, from the first stroke to the last. Grey: the signer's usual range.", gutter, chartTop-12)
	for i, meaning := range []string{"moves as the signer does", "differs somewhat", "departs from the signer"} {
		x, y := gutter+230*float64(i), pictureHeight-gutter
		dc.SetColor(shade(float64(i) / 2))
		dc.DrawRectangle(x, y-3, 22, 6)
		dc.Fill()
		dc.SetColor(dark)
		dc.DrawStringAnchored(meaning, x+30, y, 0, 0.35)
	}
	return dc.Image()
}

// shade runs from calm at 0 through wary to alarm at 1.
func shade(excess float64) color.Color {
	from, to, share := calm, wary, number.Clamp(2*excess, 0, 2)
	if share > 1 {
		from, to, share = wary, alarm, share-1
	}
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// panel returns the map that fits a box into the panel whose left edge is given.
func panel(box samples.Box, left float64) samples.Affine {
	scale := min(panelWidth/(box.Width()+signal.Tiny), panelHeight/(box.Height()+signal.Tiny))
	centre := samples.Point{X: left + panelWidth/2, Y: panelTop + panelHeight/2}
	return samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).Then(samples.Translation(centre))
}

func drawTrack(dc *gg.Context, tr online.Track, place samples.Affine, width float64, colour func(frame int) color.Color) {
	dc.SetLineWidth(width)
	for i := 1; i < len(tr.Path); i++ {
		if tr.Down[i] == 1 && tr.Down[i-1] == 1 {
			from := place.Apply(tr.Path[i-1])
			to := place.Apply(tr.Path[i])
			dc.SetColor(colour(i))
			dc.DrawLine(from.X, from.Y, to.X, to.Y)
			dc.Stroke()
		}
	}
}

func drawChart(dc *gg.Context, departure, usual []float64) {
	const top = 0.8 // the mismatch at the chart's upper edge
	x := func(i int) float64 { return gutter + (pictureWidth-2*gutter)*float64(i)/float64(len(usual)-1) }
	y := func(mismatch float64) float64 { return chartTop + chartHeight*(1-min(mismatch/top, 1)) }
	dc.MoveTo(x(0), y(0))
	for i, mismatch := range usual {
		dc.LineTo(x(i), y(mismatch))
	}
	dc.LineTo(x(len(usual)-1), y(0))
	dc.SetColor(faint)
	dc.Fill()
	dc.SetLineWidth(2.5)
	for i := 1; i < len(departure); i++ {
		dc.SetColor(shade((departure[i] - usual[i]) / alarming))
		dc.DrawLine(x(i-1), y(departure[i-1]), x(i), y(departure[i]))
		dc.Stroke()
	}
}
