package sheet

import (
	"image"

	"github.com/ductus/ductus/internal/picture"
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
