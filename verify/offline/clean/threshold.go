package clean

import (
	"image"

	"github.com/ductus/ductus/verify/offline/bitmap"
)

const (
	faintestInk = 20  // of 255: how much darker than its paper ink must be
	mostInk     = 0.3 // the largest share of a picture that a signature covers
)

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

// threshold separates ink from paper, whatever the light, the paper's shade and the ink's.
func threshold(grey *image.Gray) *bitmap.Bitmap {
	ink := bitmap.New(grey.Rect.Dx(), grey.Rect.Dy())
	levels := histogramOf(grey.Pix)
	darkest, brightest := levels.quantile(0), levels.quantile(1)
	if levels[0]+levels[255] == len(grey.Pix) {
		paper := uint8(levels.quantile(0.5))
		for i, level := range grey.Pix {
			ink.Pix[i] = (level ^ paper) & 1
		}
		return ink
	}
	window := max(15, max(ink.Width, ink.Height)/20)
	depth := depthOf(grey, window)
	// Light ink on a dark ground stands out from the median, upwards, further than anything does downwards.
	if median := levels.quantile(0.5); median < 100 && brightest-median > 2*(median-darkest) && levels.quantile(0.8) < 100 {
		invert(grey.Pix)
		if light := depthOf(grey, window); histogramOf(light).quantile(0.995) > histogramOf(depth).quantile(0.995) {
			depth = light
		}
	}
	split := inkDepth(histogramOf(depth))
	for i, d := range depth {
		if int(d) >= split {
			ink.Pix[i] = 1
		}
	}
	return ink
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
	if darkest, _ := depths.from(darker); marked > mostInk*total || explained > 0.8 && darkest < 0.4*marked && marked > 0.06*total {
		split = darker
	}
	return max(split, median+faintestInk)
}
