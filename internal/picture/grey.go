package picture

import (
	"image"
	"image/color"
	"math"
)

// WorkingPixels bounds the cost of cleaning. It leaves a whole A4 page 200 dots an inch.
const WorkingPixels = 4_500_000

// Grey returns the brightness of the upright picture laid on white, reduced by a whole factor to at most mostPixels.
// White ink on transparency is shown black.
func (p Picture) Grey(mostPixels int) *image.Gray {
	box := p.stored.Bounds()
	factor := max(1, int(math.Ceil(math.Sqrt(float64(box.Dx())*float64(box.Dy())/float64(mostPixels)))))
	grey := image.NewGray(image.Rect(0, 0, box.Dx()/factor, box.Dy()/factor))
	read := rowReader(p.onPaper())
	row, sums := make([]uint8, box.Dx()), make([]int, grey.Stride)
	for y := range grey.Rect.Dy() {
		out := grey.Pix[y*grey.Stride:][:grey.Stride]
		if factor == 1 {
			read(out, box.Min.Y+y)
			continue
		}
		clear(sums)
		for dy := range factor {
			read(row, box.Min.Y+y*factor+dy)
			for x := range sums {
				for _, level := range row[x*factor:][:factor] {
					sums[x] += int(level)
				}
			}
		}
		for x, sum := range sums {
			out[x] = uint8(sum / (factor * factor))
		}
	}
	grey.Pix, grey.Rect.Max = p.orientation.undo(grey.Pix, grey.Rect.Max, 1)
	grey.Stride = grey.Rect.Dx()
	return grey
}

// rowReader returns a function that fills row with the brightness of line y.
func rowReader(picture image.Image) func(row []uint8, y int) {
	left := picture.Bounds().Min.X
	switch p := picture.(type) {
	case *image.Gray:
		return func(row []uint8, y int) { copy(row, p.Pix[p.PixOffset(left, y):]) }
	case *image.YCbCr:
		return func(row []uint8, y int) { copy(row, p.Y[p.YOffset(left, y):]) }
	case *image.Paletted:
		var levels [256]uint8
		for i, c := range p.Palette[:min(len(p.Palette), len(levels))] {
			levels[i] = onWhite(color.RGBA64Model.Convert(c).(color.RGBA64))
		}
		return func(row []uint8, y int) {
			for x, index := range p.Pix[p.PixOffset(left, y):][:len(row)] {
				row[x] = levels[index]
			}
		}
	case *image.RGBA:
		return func(row []uint8, y int) {
			pix := p.Pix[p.PixOffset(left, y):]
			for x := range row {
				c := pix[4*x:][:4]
				row[x] = onWhite(color.RGBA64{0x101 * uint16(c[0]), 0x101 * uint16(c[1]), 0x101 * uint16(c[2]), 0x101 * uint16(c[3])})
			}
		}
	case image.RGBA64Image:
		return func(row []uint8, y int) {
			for x := range row {
				row[x] = onWhite(p.RGBA64At(left+x, y))
			}
		}
	}
	return func(row []uint8, y int) {
		for x := range row {
			row[x] = onWhite(color.RGBA64Model.Convert(picture.At(left+x, y)).(color.RGBA64))
		}
	}
}

func onWhite(c color.RGBA64) uint8 {
	luma := (299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B)) / 1000
	return uint8(min(luma+0xffff-uint32(c.A), 0xffff) >> 8)
}

// paperOf returns the picture as it would be without dark marks narrower than the window. This grey
// closing follows the edges of shadows and of the sheet, which a blur would turn into ink.
func paperOf(grey *image.Gray, window int) []uint8 {
	width, height := grey.Rect.Dx(), grey.Rect.Dy()
	paper := grey.Pix
	for range 2 {
		paper = transposed(brightestInColumn(paper, width, height, window/2), width, height)
		paper = transposed(brightestInColumn(paper, height, width, window/2), height, width)
		invert(paper)
	}
	return paper
}

// brightestInColumn returns the maximum within reach rows, which it widens by doubling.
func brightestInColumn(pix []uint8, width, height, reach int) []uint8 {
	padded := make([]uint8, (height+2*reach)*width)
	copy(padded[reach*width:], pix)
	for covered := 1; covered < 2*reach+1; {
		step := min(covered, 2*reach+1-covered)
		below := padded[step*width:]
		above := padded[:len(below)]
		for i, level := range below {
			above[i] = uint8(max(uint32(above[i]), uint32(level)))
		}
		covered += step
	}
	return padded[:len(pix)]
}

func transposed(pix []uint8, width, height int) []uint8 {
	out := make([]uint8, len(pix))
	for y := range height {
		for x, level := range pix[y*width:][:width] {
			out[x*height+y] = level
		}
	}
	return out
}

func invert(pix []uint8) {
	for i := range pix {
		pix[i] = ^pix[i]
	}
}
