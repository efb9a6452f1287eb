// Package picture decodes scans and photographs, separates their ink from their paper, and thins it.
package picture

import (
	"image"
	"image/draw"
)

// Picture is a scan or photograph, with the way up that its camera recorded.
type Picture struct {
	stored      image.Image
	orientation orientation
}

// Upright returns the picture of an image that needs no turning.
func Upright(img image.Image) Picture { return Picture{stored: img} }

// Colour returns a copy of the picture, upright.
func (p Picture) Colour() *image.NRGBA {
	box := p.stored.Bounds()
	colour := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	var target draw.Image = colour
	if opaque, ok := p.stored.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		target = (*image.RGBA)(colour) // the same bytes, by draw's fast paths
	}
	draw.Draw(target, colour.Rect, p.stored, box.Min, draw.Src)
	colour.Pix, colour.Rect.Max = p.orientation.undo(colour.Pix, colour.Rect.Max, 4)
	colour.Stride = 4 * colour.Rect.Dx()
	return colour
}
