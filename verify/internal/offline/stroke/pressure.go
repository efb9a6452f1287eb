package stroke

import (
	"image"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// Line is the ink that strokes were recovered from, at the scan's own resolution.
type Line struct {
	Ink    *picture.Bitmap
	Shades *image.Gray // nil for a two-level picture
}

// Across returns the line's width in pixels and its greatest shade, across each point of a stroke. pen is its usual width.
func (l Line) Across(stroke samples.Path, pen float64) (widths, shades []float64) {
	const steps = 12 // to either side
	widths, shades = make([]float64, len(stroke)), make([]float64, len(stroke))
	ink := &image.Gray{Pix: l.Ink.Pix, Stride: l.Ink.Width, Rect: image.Rect(0, 0, l.Ink.Width, l.Ink.Height)}
	step := (pen + 2.5) / steps
	for i, point := range stroke {
		tangent := stroke[min(i+1, len(stroke)-1)].Sub(stroke[max(i-1, 0)]).Unit()
		for k := -steps; k <= steps; k++ {
			x, y := point.X-tangent.Y*step*float64(k), point.Y+tangent.X*step*float64(k)
			inked := picture.LevelAt(ink, x, y)
			widths[i] += step * inked
			if inked > 0 && l.Shades != nil && max(k, -k) <= steps/2 {
				shades[i] = max(shades[i], picture.LevelAt(l.Shades, x, y))
			}
		}
	}
	return widths, shades
}
