// Package raster turns pen strokes into pixels, and pixels into PNG files.
//
// Lengths are in pixels. Pixel (x, y) covers the square from (x, y) to (x+1, y+1).
package raster

import (
	"encoding/binary"
	"image"
	"slices"
)

// overrun is how many bytes past the last pixel the vector kernel may rewrite with their own values.
const overrun = 8

// Coverage says how much ink lies on each pixel, from 0 to 255. Where strokes overlap, the darker wins.
// The zero value is ready for Reset. It is not safe for concurrent use.
type Coverage struct {
	Pix           []uint8 // row after row, with no padding
	Width, Height int

	spline    Spline
	flattened []Nib
	ends      [2]Nib    // of a part of a long piece
	capsules  []capsule // those of the stroke being drawn
}

// Reset makes c blank and of the given size, reusing its memory.
func (c *Coverage) Reset(width, height int) {
	c.Width, c.Height = width, height
	c.Pix = slices.Grow(c.Pix[:0], width*height+overrun)[:width*height]
	clear(c.Pix)
}

// Alpha returns c as a mask for image/draw. It shares c's pixels.
func (c *Coverage) Alpha() *image.Alpha {
	return &image.Alpha{Pix: c.Pix, Stride: c.Width, Rect: image.Rect(0, 0, c.Width, c.Height)}
}

// Invert turns c, in place, into black ink on white paper, and returns it as an image that shares c's pixels.
func (c *Coverage) Invert() *image.Gray {
	pix := c.Pix
	for ; len(pix) >= 8; pix = pix[8:] {
		binary.LittleEndian.PutUint64(pix, ^binary.LittleEndian.Uint64(pix))
	}
	for i := range pix {
		pix[i] = ^pix[i]
	}
	return (*image.Gray)(c.Alpha())
}
