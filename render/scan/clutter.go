package scan

import (
	"image/color"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// others returns writing that is not the sheet's own, in pixels. Without any, the sheet's own has to stand in.
func (sheet *Sheet) others() []samples.Ink {
	if len(sheet.Others) > 0 {
		return sheet.Others
	}
	return []samples.Ink{sheet.Ink}
}

// showThrough lays other writing, mirrored and spread by the paper, along rows as far apart as lines usually are.
func (s *Scanner) showThrough(sheet *Sheet, look *Look, ink pigment, rng *rand.Rand) {
	const spread, linePitch = 0.06, 3.6 // x-heights
	width, height := float64(sheet.Width), float64(sheet.Height)
	y, last := height/2+sheet.XHeight*(3*rng.Float64()-1.5), height
	if !sheet.Cropped {
		y, last = height*(0.05+0.1*rng.Float64()), height*(0.4+0.5*rng.Float64())
	}
	for {
		back := anyOf(sheet.others(), rng)
		box := back.Bounds()
		right := width/2 + box.Centre().X + sheet.XHeight*rng.NormFloat64()
		s.drawOther(sheet, look, back, samples.Affine{XX: -1, YY: 1, X0: right, Y0: y - box.Centre().Y})
		if y += max(linePitch*sheet.XHeight, box.Height()); y > last {
			break
		}
	}
	s.blur(&plane{s.coverage.Pix, sheet.Width, sheet.Height}, min(2, spread*sheet.XHeight))
	s.deposit(pigment{colour: ink.colour, strength: ink.strength * look.ShowThrough}, rng)
}

func (s *Scanner) rule(sheet *Sheet, look *Look, rng *rand.Rand) {
	radius := sheet.XHeight * (0.025 + 0.025*rng.Float64())
	below := samples.Point{Y: sheet.XHeight * 0.25 * rng.Float64()} // writers float a little above the line
	for _, rule := range sheet.Rules {
		s.copied = s.copied[:0]
		for _, point := range rule {
			s.copied = append(s.copied, raster.Nib{At: point.Add(below), Radius: radius, Density: 1})
		}
		s.coverage.Polyline(s.copied)
	}
	s.deposit(pigment{colour: color.NRGBA{0x00, 0x28, 0x90, 0xff}, strength: look.Ruling * look.Contrast}, rng)
}

// neighbours lets the lowest ink of a line above, the highest of a line below, or both, into the picture.
func (s *Scanner) neighbours(sheet *Sheet, look *Look, rng *rand.Rand) {
	const overlap = 0.1 // x-heights of the writing's own height; more would change what a row of digits says
	other := anyOf(sheet.others(), rng)
	own, box := sheet.Ink.Bounds(), other.Bounds()
	reach := look.Neighbours * sheet.XHeight
	sides := []float64{
		min(reach, own.Min.Y+overlap*sheet.XHeight) - box.Max.Y,
		max(float64(sheet.Height)-reach, own.Max.Y-overlap*sheet.XHeight) - box.Min.Y,
	}
	if only := rng.IntN(3); only < len(sides) {
		sides = sides[only : only+1]
	}
	pitch := box.Width() + sheet.XHeight
	for _, down := range sides {
		for left := -pitch * rng.Float64(); left < float64(sheet.Width); left += pitch {
			s.drawOther(sheet, look, other, samples.Translation(samples.Point{X: left - box.Min.X, Y: down}))
		}
	}
}
