// Package picture decodes scans and photographs, filters their greys, and cleans and thins their ink.
package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// Picture is a scan or photograph, with the way up that its camera recorded.
type Picture struct {
	stored      image.Image
	orientation orientation
	stretched   bool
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

// Size returns the upright picture's width and height.
func (p Picture) Size() image.Point {
	size := p.stored.Bounds().Size()
	if p.orientation >= 5 && p.orientation <= 8 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Sampled returns the colour of the middle of each square of the given side, upright and laid on white as by Grey.
func (p Picture) Sampled(side int) *image.RGBA {
	box, at := p.stored.Bounds(), colourReader(p.onPaper())
	out := image.NewRGBA(image.Rect(0, 0, max(1, box.Dx()/side), max(1, box.Dy()/side)))
	for y := range out.Rect.Dy() {
		row := out.Pix[y*out.Stride:][:out.Stride]
		for x := range out.Rect.Dx() {
			c := at(min(box.Min.X+x*side+side/2, box.Max.X-1), min(box.Min.Y+y*side+side/2, box.Max.Y-1))
			paper := 0xffff - c.A
			row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = uint8((c.R+paper)>>8), uint8((c.G+paper)>>8), uint8((c.B+paper)>>8), 255
		}
	}
	out.Pix, out.Rect.Max = p.orientation.undo(out.Pix, out.Rect.Max, 4)
	out.Stride = 4 * out.Rect.Dx()
	return out
}

func colourReader(img image.Image) func(x, y int) color.RGBA64 {
	if fast, ok := img.(image.RGBA64Image); ok {
		return fast.RGBA64At
	}
	return func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(img.At(x, y)).(color.RGBA64) }
}

// onPaper returns the stored picture, or its ink in black if that would not show on white: a dark-themed pad saves it so.
func (p Picture) onPaper() image.Image {
	if opaque, ok := p.stored.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		return p.stored
	}
	const paleInk = 200
	box, at := p.stored.Bounds(), colourReader(p.stored)
	inked, showing := 0, 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if c := at(x, y); c.A > 0x8000 {
				inked++
				if onWhite(c) < paleInk {
					showing++
				}
			}
		}
	}
	if inked == 0 || showing > inked/100 || inked > box.Dx()*box.Dy()/2 {
		return p.stored
	}
	black := image.NewRGBA(box)
	draw.DrawMask(black, box, image.Black, image.Point{}, p.stored, box.Min, draw.Src)
	return black
}

// AsStored reports whether the picture is shown just as its pixels are stored, neither turned nor stretched.
func (p Picture) AsStored() bool { return !p.stretched && (p.orientation < 2 || p.orientation > 8) }
