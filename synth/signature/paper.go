package signature

import (
	"image"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
)

// Paper says how large a signature comes out when it is written on paper and scanned. The zero value suits ink in
// any unit, and looks like a scan at 300 dots an inch.
type Paper struct {
	Scale float64 // pixels for each unit of ink
	Pen   float64 // the usual width of the line, in pixels
	// WidthFromPressure makes the width follow pressure, from nothing to twice Pen, and adds no effects. It redraws ink
	// that was recovered from a scan, whose pressure already holds what pen and scanner did to the line.
	WidthFromPressure bool
}

// Scan returns the ink as a scanner sees it, with a pen, paper, blur and noise drawn at random.
func (p Paper) Scan(ink samples.Ink, rng *rand.Rand) *image.Gray {
	const (
		usualSide, longestSide = 330.0, 2400.0 // pixels: the root of the area, and a limit
		usualPen               = 4.5
		xHeight                = 30.0 // the pixels that the effects take as their unit
	)
	box := ink.Bounds()
	longer := max(box.Width(), box.Height(), 1e-100)
	if p.Scale == 0 {
		p.Scale = usualSide / math.Sqrt(longer) / math.Sqrt(max(min(box.Width(), box.Height()), longer/8))
	}
	if p.Pen == 0 {
		p.Pen = usualPen
	}
	p.Scale = min(p.Scale, longestSide/longer)
	if p.WidthFromPressure {
		return p.redraw(ink)
	}
	always := func(low, high float64) scan.Setting { return scan.Setting{Low: low, High: high, Share: 1} }
	look := scan.Effects{
		"pen": always(0.7*p.Pen/xHeight, 1.3*p.Pen/xHeight), "flow": always(0.4, 0.8), "nib": always(0, 0.25), "grain": always(0.55, 1),
		"contrast": always(0.7, 1), "paper": always(0, 0.2), "skew": always(-1, 1), "blur": always(0.3, 0.6), "noise": always(1, 3),
	}.Draw(rng)
	var scanner scan.Scanner
	height := box.Height()*p.Scale + xHeight*(1+2*look.Reach())
	return scanner.Picture(exaggeratePressure(ink), xHeight/p.Scale, int(height), look, rng)
}

func (p Paper) redraw(ink samples.Ink) *image.Gray {
	box := ink.Bounds()
	margin := 10 + p.Pen
	var page raster.Coverage
	page.Reset(int(box.Width()*p.Scale+2*margin), int(box.Height()*p.Scale+2*margin))
	for _, stroke := range ink.Strokes {
		nibs := make([]raster.Nib, len(stroke.Points))
		for i, point := range stroke.Points {
			nibs[i] = raster.Nib{At: point.Sub(box.Min).Scale(p.Scale).Add(samples.Point{X: margin, Y: margin}), Radius: p.Pen / 2, Density: 1}
			if stroke.P != nil {
				nibs[i].Radius = p.Pen * stroke.P[i]
			}
		}
		page.Stroke(nibs)
	}
	return page.Invert()
}

// exaggeratePressure returns the ink with its pressure spread out about the scanner's middling 0.6. The scanner's pen then thins
// and fades mostly where the signer eases off, as a ballpoint does, and less by chance.
func exaggeratePressure(ink samples.Ink) samples.Ink {
	const gain = 5.0
	var pressures []float64
	for _, stroke := range ink.Strokes {
		pressures = append(pressures, stroke.P...)
	}
	usual := stat.Mean(pressures, nil)
	if !(usual > 0) {
		return ink
	}
	ink = ink.Clone()
	for _, stroke := range ink.Strokes {
		for i, pressure := range stroke.P {
			stroke.P[i] = 0.6 + gain*(pressure/usual-1)
		}
	}
	return ink
}
