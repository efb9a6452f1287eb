package picture

import (
	"bytes"
	"image"
	"image/color"
	"iter"
)

// Bitmap is a two-level image. Everything outside it is paper.
type Bitmap struct {
	Width, Height int
	Pix           []uint8 // row by row: 1 for ink, 0 for paper
}

// Run is the ink of row Y from column From up to but not including To.
type Run struct{ Y, From, To int }

// NewBitmap returns blank paper.
func NewBitmap(width, height int) *Bitmap {
	return &Bitmap{width, height, make([]uint8, width*height)}
}

// Row returns one row, sharing memory with b.
func (b *Bitmap) Row(y int) []uint8 { return b.Pix[y*b.Width : (y+1)*b.Width] }

// Ink reports whether a pixel, which may lie outside, is ink.
func (b *Bitmap) Ink(x, y int) bool {
	return uint(x) < uint(b.Width) && uint(y) < uint(b.Height) && b.Pix[y*b.Width+x] != 0
}

// Area returns the number of ink pixels.
func (b *Bitmap) Area() int { return bytes.Count(b.Pix, []byte{1}) }

// Runs yields the ink from top to bottom and left to right.
func (b *Bitmap) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for y := range b.Height {
			row := b.Row(y)
			for x := 0; ; {
				gap := bytes.IndexByte(row[x:], 1)
				if gap < 0 {
					break
				}
				from := x + gap
				for x = from; x < len(row) && row[x] != 0; x++ {
					continue
				}
				if !yield(Run{y, from, x}) {
					return
				}
			}
		}
	}
}

// Pixels yields the x and y of each ink pixel.
func (b *Bitmap) Pixels() iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for run := range b.Runs() {
			for x := run.From; x < run.To; x++ {
				if !yield(x, run.Y) {
					return
				}
			}
		}
	}
}

// Paint sets the part of a run that lies inside b.
func (b *Bitmap) Paint(run Run, value uint8) {
	if run.Y < 0 || run.Y >= b.Height {
		return
	}
	row := b.Row(run.Y)
	for x := max(run.From, 0); x < min(run.To, b.Width); x++ {
		row[x] = value
	}
}

func (r Run) box() image.Rectangle { return image.Rect(r.From, r.Y, r.To, r.Y+1) }

// Box returns the smallest rectangle around the ink.
func (b *Bitmap) Box() image.Rectangle {
	var box image.Rectangle
	for run := range b.Runs() {
		box = box.Union(run.box())
	}
	return box
}

// Cropped returns a copy of the ink with a margin of paper all round.
func (b *Bitmap) Cropped(margin int) *Bitmap {
	box := b.Box()
	out := NewBitmap(box.Dx()+2*margin, box.Dy()+2*margin)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		copy(out.Row(y - box.Min.Y + margin)[margin:], b.Row(y)[box.Min.X:box.Max.X])
	}
	return out
}

// Transposed returns b with x and y exchanged.
func (b *Bitmap) Transposed() *Bitmap {
	out := NewBitmap(b.Height, b.Width)
	for x, y := range b.Pixels() {
		out.Pix[x*out.Width+y] = 1
	}
	return out
}

// StrokeWidth estimates the pen's width in pixels, as twice the area over the perimeter.
func (b *Bitmap) StrokeWidth() float64 {
	area, edges := 0, 0
	for run := range b.Runs() {
		area += run.To - run.From
		edges++
		for x := run.From; x < run.To; x++ {
			if !b.Ink(x, run.Y-1) {
				edges++
			}
		}
	}
	// Left and top edges are half of a staircase that is on average 4/π times as long as the outline.
	return 1.27 * float64(area) / float64(max(edges, 1))
}

// Image returns black ink on white, sharing memory with b.
func (b *Bitmap) Image() *image.Paletted {
	return &image.Paletted{
		Pix: b.Pix, Stride: b.Width, Rect: image.Rect(0, 0, b.Width, b.Height),
		Palette: color.Palette{color.White, color.Black},
	}
}
