package document

import (
	"image"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

const (
	paperCell = 4 // pixels that share one estimate of the paper's brightness

	faintestInk = 16 // of 255: how much darker than its paper ink must be
)

type histogram [256]int

// histogramOf counts every step-th pixel.
func histogramOf(pix []uint8, step int) *histogram {
	var h histogram
	for i := 0; i < len(pix); i += step {
		h[pix[i]]++
	}
	return &h
}

// from returns the count of the levels from first up.
func (h *histogram) from(first int) (count int) {
	for _, n := range h[min(first, len(h)):] {
		count += n
	}
	return count
}

// quantile returns the level below which lies a share of the levels from first up.
func (h *histogram) quantile(first int, share float64) int {
	left := share * float64(h.from(first))
	for level := first; level < len(h); level++ {
		if left -= float64(h[level]); left < 0 {
			return level
		}
	}
	return min(first, len(h)-1)
}

// darknessOf returns how much darker each pixel is than its paper, or how much lighter if the picture is a negative.
// It may change grey.
func darknessOf(grey *image.Gray) (darkness *image.Gray, twoLevel, negative bool) {
	levels := histogramOf(grey.Pix, 3)
	if levels[0]+levels[255] == levels.from(0) {
		if negative = levels[0] > levels[255]; !negative {
			invert(grey)
		}
		return grey, true, negative
	}
	// A negative is dark, and its bright parts are narrow: strokes, and not a sheet on a table.
	ground, brightest := levels.quantile(0, 0.5), levels.quantile(0, 0.999)
	if ground <= 110 && brightest-ground >= 2*(ground-levels.quantile(0, 0.001)) {
		inverse := &image.Gray{Pix: slices.Clone(grey.Pix), Stride: grey.Stride, Rect: grey.Rect}
		invert(inverse)
		lightness := belowPaper(inverse)
		if 5*histogramOf(lightness.Pix, 3).from((brightest-ground)/2) > 3*levels.from((ground+brightest)/2) {
			return lightness, false, true
		}
	}
	return belowPaper(grey), false, false
}

func invert(grey *image.Gray) {
	for i, level := range grey.Pix {
		grey.Pix[i] = ^level
	}
}

// belowPaper turns brightness, in place, into the share of the paper's light that each pixel lacks.
func belowPaper(grey *image.Gray) *image.Gray {
	paper := paperOf(grey)
	// The floor keeps the grain of a dark table from counting as much as ink.
	floor := max(histogramOf(paper.Pix, 1).quantile(0, 0.95)*2/3, 100)
	var gain [256]int32
	for level := range gain {
		gain[level] = 255 << 16 / int32(max(level, floor))
	}
	for y := range grey.Rect.Dy() {
		row, cells := grey.Pix[y*grey.Stride:][:grey.Stride], paper.Pix[y/paperCell*paper.Stride:]
		for x, level := range row {
			bright := cells[x/paperCell]
			row[x] = uint8(max(int32(bright)-int32(level), 0) * gain[bright] >> 16)
		}
	}
	return grey
}

// paperOf returns the brightness of each cell without its narrow dark marks. This grey closing follows the edges of
// shadows and of the sheet, which a blur would turn into ink. It ends a cell inside the bright side of such an edge.
func paperOf(grey *image.Gray) *image.Gray {
	width, height := grey.Rect.Dx(), grey.Rect.Dy()
	paper := image.NewGray(image.Rect(0, 0, (width+paperCell-1)/paperCell, (height+paperCell-1)/paperCell))
	for y := 0; y < height; y += 2 {
		row, cells := grey.Pix[y*grey.Stride:][:width], paper.Pix[y/paperCell*paper.Stride:]
		for x := 0; x < width; x += 2 {
			cells[x/paperCell] = max(cells[x/paperCell], row[x])
		}
	}
	reach := max(3, max(width, height)/(60*paperCell))
	return picture.Darkest(picture.Brightest(paper, reach), reach+1)
}

// floors is the least darkness that is ink, tile by tile: more than the paper's grain or pattern has there.
type floors struct {
	columns int
	levels  []uint8
}

const floorTile = 48 // pixels

func floorsOf(darkness *image.Gray) floors {
	columns, rows := (darkness.Rect.Dx()+floorTile-1)/floorTile, (darkness.Rect.Dy()+floorTile-1)/floorTile
	tiles := make([]histogram, columns)
	ground := make([]int, 0, columns*rows)
	var all histogram
	for row := range rows {
		clear(tiles)
		for y := row * floorTile; y < min((row+1)*floorTile, darkness.Rect.Dy()); y += 2 {
			for x := y / 2 % 2; x < darkness.Stride; x += 2 {
				level := darkness.Pix[y*darkness.Stride+x]
				tiles[x/floorTile][level]++
				all[level]++
			}
		}
		for i := range tiles {
			ground = append(ground, tiles[i].quantile(0, 0.88))
		}
	}
	grain := all.quantile(0, 0.5)
	least := grain + max(faintestInk, 4*(grain-all.quantile(0, 0.16)))
	most := max(least, all.quantile(least, 0.97)*3/5) // so that dense writing is not taken for a pattern
	f := floors{columns, make([]uint8, len(ground))}
	var around []int
	for i := range ground {
		around = around[:0]
		for row := max(i/columns-3, 0); row <= min(i/columns+3, rows-1); row++ {
			around = append(around, ground[row*columns+max(i%columns-3, 0):row*columns+min(i%columns+4, columns)]...)
		}
		slices.Sort(around)
		f.levels[i] = uint8(min(max(around[len(around)/6]*3/2, least), most, 255))
	}
	return f
}

func (f floors) at(x, y int) uint8 { return f.levels[y/floorTile*f.columns+x/floorTile] }

// strokesOf returns the pixels that reach the floor, and half of the greatest darkness within reach. So a stroke's
// width does not depend on how dark it is, and a pen that fades leaves no gap. Darkness counts up to ceiling.
func strokesOf(darkness *image.Gray, floor func(x, y int) uint8, reach int, ceiling uint8) *picture.Bitmap {
	width, height := darkness.Rect.Dx(), darkness.Rect.Dy()
	ink := picture.NewBitmap(width, height)
	for y := range height {
		for x, level := range darkness.Pix[y*width:][:width] {
			if level < faintestInk || level < floor(x, y) {
				continue
			}
			if level >= ceiling/2 || !darkerNear(darkness, x, y, reach, 2*level) {
				ink.Pix[y*width+x] = 1
			}
		}
	}
	return ink
}

func darkerNear(darkness *image.Gray, x, y, reach int, than uint8) bool {
	for row := max(y-reach, 0); row <= min(y+reach, darkness.Rect.Dy()-1); row++ {
		for _, level := range darkness.Pix[row*darkness.Stride:][max(x-reach, 0):min(x+reach+1, darkness.Stride)] {
			if level > than {
				return true
			}
		}
	}
	return false
}
