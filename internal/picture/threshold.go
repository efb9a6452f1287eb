package picture

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
)

// MostInk is the largest share of a picture that writing covers.
const MostInk = 0.3

const faintestInk = 20 // of 255: how much darker than its paper ink must be

type histogram [256]int

func histogramOf(pix []uint8) *histogram {
	// Four tables keep runs of one level from waiting on each other's counts.
	var parts [4]histogram
	for i, level := range pix {
		parts[i&3][level]++
	}
	for level := range parts[0] {
		parts[0][level] += parts[1][level] + parts[2][level] + parts[3][level]
	}
	return &parts[0]
}

// from returns the count and the sum of the levels from first up.
func (h *histogram) from(first int) (count, sum float64) {
	for level := first; level < len(h); level++ {
		count, sum = count+float64(h[level]), sum+float64(level*h[level])
	}
	return count, sum
}

func (h *histogram) quantile(share float64) int {
	left, _ := h.from(0)
	left *= share
	for level, count := range h {
		if left -= float64(count); left < 0 {
			return level
		}
	}
	return len(h) - 1
}

// otsu splits the levels from first up. It returns the upper class's first level, and the share of the
// variance that the split explains.
func (h *histogram) otsu(first int) (split int, explained float64) {
	count, sum := h.from(first)
	var lowCount, lowSum, best, variance float64
	split, last := len(h), len(h)
	for level := first; level < len(h); level++ {
		n, offset := float64(h[level]), float64(level)-sum/count
		variance += n * offset * offset
		lowCount, lowSum = lowCount+n, lowSum+n*offset
		if lowCount == 0 || lowCount == count {
			continue
		}
		between := lowSum * lowSum * count / (lowCount * (count - lowCount))
		if between > best {
			best, split = between, level+1
		}
		if between == best {
			last = level + 1
		}
	}
	return (split + last) / 2, best / max(variance, 1)
}

// Threshold separates ink from paper, whatever the light, the paper's shade and the ink's.
func Threshold(grey *image.Gray) *Bitmap {
	levels := histogramOf(grey.Pix)
	if levels[0]+levels[255] == len(grey.Pix) {
		if levels[255] > levels[0] {
			invert(grey.Pix)
		}
		return above(grey, 128)
	}
	window := max(15, max(grey.Rect.Dx(), grey.Rect.Dy())/20)
	if lightOnDark(grey, levels, window) {
		invert(grey.Pix)
	}
	depth := &image.Gray{Pix: depthOf(grey, window), Stride: grey.Stride, Rect: grey.Rect}
	split := inkDepth(histogramOf(depth.Pix))
	ink := above(depth, split)
	// At a low resolution the greys tell where within a pixel the stroke's edge lies.
	box := ink.Box().Inset(-window).Intersect(grey.Rect)
	factor := min(4.5/ink.StrokeWidth(), 3, math.Sqrt(WorkingPixels/float64(box.Dx()*box.Dy())))
	if ink.Area() == 0 || factor < 1.3 {
		return ink
	}
	enlarged := image.NewGray(image.Rect(0, 0, int(factor*float64(box.Dx())), int(factor*float64(box.Dy()))))
	draw.CatmullRom.Scale(enlarged, enlarged.Rect, depth, box, draw.Src, nil)
	return above(enlarged, split)
}

func above(grey *image.Gray, least int) *Bitmap {
	ink := NewBitmap(grey.Rect.Dx(), grey.Rect.Dy())
	for i, level := range grey.Pix {
		if int(level) >= least {
			ink.Pix[i] = 1
		}
	}
	return ink
}

// lightOnDark reports whether the picture is dark and its bright parts are narrow: strokes, and not a sheet on a table.
func lightOnDark(grey *image.Gray, levels *histogram, window int) bool {
	ground, brightest := levels.quantile(0.5), levels.quantile(0.999)
	if ground > 110 || brightest-ground < 2*(ground-levels.quantile(0.001)) {
		return false
	}
	negative := &image.Gray{Pix: slices.Clone(grey.Pix), Stride: grey.Stride, Rect: grey.Rect}
	invert(negative.Pix)
	bright, _ := levels.from((ground + brightest) / 2)
	narrow, _ := histogramOf(depthOf(negative, window)).from((brightest - ground) / 2)
	return narrow > 0.6*bright
}

// depthOf returns how much darker each pixel is than the paper around it, as a share of 255.
func depthOf(grey *image.Gray, window int) []uint8 {
	depth := paperOf(grey, window)
	// The floor keeps the grain of a dark table from counting as much as ink.
	floor := max(histogramOf(depth).quantile(0.95)*2/3, 128)
	var gain [256]int
	for paper := range gain {
		gain[paper] = 255 << 16 / max(paper, floor)
	}
	for i, paper := range depth {
		depth[i] = uint8(int(paper-grey.Pix[i]) * gain[paper] >> 16)
	}
	return depth
}

// inkDepth returns the least depth that is ink.
func inkDepth(depths *histogram) int {
	// Paper grain is gathered into one level, or on a large sheet Otsu's method would split the grain.
	median := depths.quantile(0.5)
	grain := min(median+max(4*(median-depths.quantile(0.16)), faintestInk/2), 200)
	for level := range grain {
		if level != median {
			depths[median] += depths[level]
			depths[level] = 0
		}
	}
	split, _ := depths.otsu(0)
	// A printed pattern is a class of its own: wider spread than the ink, and clearly paler.
	total, _ := depths.from(0)
	marked, _ := depths.from(split)
	darker, explained := depths.otsu(split)
	if darkest, _ := depths.from(darker); marked > MostInk*total || explained > 0.8 && darkest < 0.4*marked && marked > 0.06*total {
		split = darker
	}
	return max(split, grain, median+faintestInk)
}
