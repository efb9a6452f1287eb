package picture

import (
	"image"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
)

// The filters take pictures whose rows are contiguous and start at (0, 0), and return such pictures.

// NewGrey returns a black picture.
func NewGrey(width, height int) *image.Gray { return image.NewGray(image.Rect(0, 0, width, height)) }

func greyOf(pix []uint8, size image.Point) *image.Gray {
	return &image.Gray{Pix: pix, Stride: size.X, Rect: image.Rectangle{Max: size}}
}

// Row returns one row, sharing memory with the picture.
func Row(grey *image.Gray, y int) []uint8 { return grey.Pix[y*grey.Stride:][:grey.Rect.Dx()] }

// InBands calls do for bands of rows that together make up the height, on every processor.
func InBands(height int, do func(top, bottom int)) {
	const rows = 128
	if height <= 2*rows {
		do(0, height)
		return
	}
	parallel.For((height+rows-1)/rows, func(band int) { do(band*rows, min((band+1)*rows, height)) })
}

// Shrunk returns the mean of each block of the given size. Blocks at the right and the bottom may be smaller.
func Shrunk(grey *image.Gray, block image.Point) *image.Gray {
	size := grey.Rect.Size()
	small := NewGrey((size.X+block.X-1)/block.X, (size.Y+block.Y-1)/block.Y)
	InBands(small.Rect.Dy(), func(top, bottom int) {
		sums := make([]uint32, size.X)
		for y := top; y < bottom; y++ {
			clear(sums)
			rows := min(block.Y, size.Y-y*block.Y)
			for dy := range rows {
				for x, level := range Row(grey, y*block.Y+dy)[:len(sums)] {
					sums[x] += uint32(level)
				}
			}
			out := Row(small, y)
			for x := range out {
				columns := sums[x*block.X : min((x+1)*block.X, size.X)]
				count := uint32(rows * len(columns))
				total := count / 2
				for _, sum := range columns {
					total += sum
				}
				out[x] = uint8(total / count)
			}
		}
	})
	return small
}

// Softened returns the picture blurred by the kernel 1 2 1 each way, which is a Gaussian of 0.7 pixels.
func Softened(grey *image.Gray) *image.Gray {
	size := grey.Rect.Size()
	soft := NewGrey(size.X, size.Y)
	InBands(size.Y, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			out := Row(soft, y)
			above, row, below := Row(grey, max(y-1, 0))[:len(out)], Row(grey, y)[:len(out)], Row(grey, min(y+1, size.Y-1))[:len(out)]
			here := uint32(above[0]) + 2*uint32(row[0]) + uint32(below[0])
			left := here
			for x := 1; x < len(out); x++ {
				right := uint32(above[x]) + 2*uint32(row[x]) + uint32(below[x])
				out[x-1] = uint8((left + 2*here + right + 8) >> 4)
				left, here = here, right
			}
			out[len(out)-1] = uint8((left + 3*here + 8) >> 4)
		}
	})
	return soft
}

// Brightest returns the maximum within reach of each pixel, across and down.
func Brightest(grey *image.Gray, reach int) *image.Gray {
	size := grey.Rect.Size()
	turned := transposed(brightestInColumn(grey.Pix, size.X, size.Y, reach), size.X, size.Y)
	return greyOf(transposed(brightestInColumn(turned, size.Y, size.X, reach), size.Y, size.X), size)
}

// Darkest returns the minimum within reach of each pixel, across and down.
func Darkest(grey *image.Gray, reach int) *image.Gray {
	return Negative(Brightest(Negative(grey), reach))
}

// Negative returns the picture with black and white exchanged.
func Negative(grey *image.Gray) *image.Gray {
	pix := slices.Clone(grey.Pix)
	invert(pix)
	return greyOf(pix, grey.Rect.Size())
}

// Transposed returns the picture with x and y exchanged.
func Transposed(grey *image.Gray) *image.Gray {
	return greyOf(orientation(5).undo(grey.Pix, grey.Rect.Size(), 1))
}

// Turned returns the picture turned clockwise by quarter turns. After none, it shares memory with the original.
func Turned(grey *image.Gray, quarters int) *image.Gray {
	return greyOf([4]orientation{1, 6, 3, 8}[quarters&3].undo(grey.Pix, grey.Rect.Size(), 1))
}

// LevelAt interpolates between the pixels around a point. Their centres have whole coordinates, and outside is black.
func LevelAt(grey *image.Gray, x, y float64) float64 {
	if !(x >= 0 && y >= 0 && x < float64(grey.Rect.Max.X-1) && y < float64(grey.Rect.Max.Y-1)) {
		return 0
	}
	column, row := int(x), int(y)
	right, down := x-float64(column), y-float64(row)
	i := row*grey.Stride + column
	upper := float64(grey.Pix[i]) + right*(float64(grey.Pix[i+1])-float64(grey.Pix[i]))
	lower := float64(grey.Pix[i+grey.Stride]) + right*(float64(grey.Pix[i+grey.Stride+1])-float64(grey.Pix[i+grey.Stride]))
	return upper + down*(lower-upper)
}

// Above returns the pixels of at least the given level.
func Above(grey *image.Gray, least int) *Bitmap {
	ink := NewBitmap(grey.Rect.Dx(), grey.Rect.Dy())
	for i, level := range grey.Pix {
		if int(level) >= least {
			ink.Pix[i] = 1
		}
	}
	return ink
}
