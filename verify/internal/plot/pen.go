package plot

import (
	"image/color"

	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/fogleman/gg"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// The sizes of the panels, in pixels.
const (
	panelWidth, panelHeight = 720, 300
	chartHeight             = 150
	gutter                  = 12.0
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

// Pen draws the probe, coloured by how far its movement departs from the nearest reference's, beyond what the
// references do among themselves at that place. Then come the references, and a chart of the same against time.
func Pen(e online.Explanation) []Panel {
	box := e.Probe.Path.Bounds()
	for _, reference := range e.References {
		box = box.Union(reference.Path.Bounds())
	}
	place := fitted(box)
	probe, references, chart := blank(panelWidth, panelHeight), blank(panelWidth, panelHeight), blank(panelWidth, chartHeight)
	drawTrack(probe, e.Probe, place, 3.5, func(i int) color.Color {
		return shade((e.Departure[e.Partner[i]] - e.Usual[e.Partner[i]]) / alarming)
	})
	for _, reference := range e.References {
		drawTrack(references, reference, place, 1.5, func(int) color.Color { return faint })
	}
	drawTrack(references, e.Nearest, place, 2.5, func(int) color.Color { return dark })
	drawChart(chart, e.Departure, e.Usual)
	return []Panel{
		{"The signature: blue where it moves as the signer does, red where it departs", probe.Image()},
		{"The references, with the nearest in black", references.Image()},
		{"The difference in movement from start to end, against the signer's usual range in grey", chart.Image()},
	}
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

// fitted returns the map that fits a box into a panel.
func fitted(box samples.Box) samples.Affine {
	scale := min((panelWidth-2*gutter)/(box.Width()+signal.Tiny), (panelHeight-2*gutter)/(box.Height()+signal.Tiny))
	centre := samples.Point{X: panelWidth / 2, Y: panelHeight / 2}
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
	x := func(i int) float64 { return gutter + (panelWidth-2*gutter)*float64(i)/float64(len(usual)-1) }
	y := func(mismatch float64) float64 { return chartHeight * (1 - min(mismatch/top, 1)) }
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
