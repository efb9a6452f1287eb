package sheet

import (
	"image"
	"image/color"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// Ink's depth is evened so that a usual stroke's middle has usualDepth, and Sheet.Ink is what lies above EdgeDepth.
const (
	usualDepth = 200
	EdgeDepth  = 80
)

// separate finds the ink, and evens its depth in place: each stroke is taken two thirds of the way to the usual,
// so that hairlines and a second, paler pen survive a threshold. Specks and what shows through from the back are left out.
func separate(depth *image.Gray, t tones, pen float64, onRule func(image.Rectangle) bool) *picture.Bitmap {
	const cell = 4
	peaks := picture.NewGrey((depth.Rect.Dx()+cell-1)/cell, (depth.Rect.Dy()+cell-1)/cell)
	for y := range depth.Rect.Dy() {
		row := picture.Row(peaks, y/cell)
		for x, level := range picture.Row(depth, y) {
			if level > row[x/cell] {
				row[x/cell] = level
			}
		}
	}
	peaks = picture.Softened(picture.Brightest(peaks, max(1, int(pen/cell))))
	faintest := uint8(t.faintest())
	picture.InBands(depth.Rect.Dy(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			row := picture.Row(depth, y)
			for x, level := range row {
				if level < faintest {
					row[x] = 0
					continue
				}
				peak := picture.LevelAt(peaks, (float64(x)-1.5)/cell, (float64(y)-1.5)/cell)
				row[x] = uint8(min(255, usualDepth*float64(level)/(0.3*float64(t.ink)+0.65*max(peak, 0.3*float64(t.ink)))))
			}
		}
	})
	ink := picture.Above(depth, EdgeDepth)
	for _, mark := range ink.Components() {
		level, thickness := deepest(depth, mark), float64(min(mark.Box.Dx(), mark.Box.Dy()))
		// A full stop may lie on a rule too, but it is as dark and as thick as a stroke.
		crumb := (level < usualDepth*9/10 || thickness < 0.9*pen) && onRule(mark.Box)
		if float64(mark.Area) < 0.4*pen*pen || level < usualDepth*2/3 || crumb {
			ink.Erase(mark)
		}
	}
	return ink
}

func deepest(depth *image.Gray, mark picture.Component) (level uint8) {
	for _, run := range mark.Runs {
		for _, here := range picture.Row(depth, run.Y)[run.From:run.To] {
			level = max(level, here)
		}
	}
	return level
}

// ColourAt returns the colour that ink at the given points of the picture would have on white paper in white light.
// The points should lie along the middles of strokes.
func (s *Sheet) ColourAt(points samples.Path) color.NRGBA {
	var shares [3][]float64
	toSample := enlargement(float64(s.sampleSide)).Inverse()
	reach := 3 + int(2*s.Pen)/s.sampleSide
	for _, p := range points {
		p = toSample.Apply(p)
		x, y := int(p.X+0.5), int(p.Y+0.5)
		ink, paper := s.Colours.RGBAAt(x, y), color.RGBA{}
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
			if c := s.Colours.RGBAAt(x+reach*step.X, y+reach*step.Y); c.G > paper.G {
				paper = c
			}
		}
		for c, pair := range [3][2]uint8{{ink.R, paper.R}, {ink.G, paper.G}, {ink.B, paper.B}} {
			shares[c] = append(shares[c], min(1, float64(pair[0])/float64(max(pair[1], 1))))
		}
	}
	if len(points) == 0 {
		return color.NRGBA{A: 255}
	}
	// Blur only ever lightens a thin stroke, so the darker points are the truer.
	level := func(c int) uint8 { return uint8(255 * number.Quantile(shares[c], 0.2)) }
	return color.NRGBA{level(0), level(1), level(2), 255}
}
