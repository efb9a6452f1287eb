package picture

import (
	"image"
	"math"

	"golang.org/x/image/draw"
)

// MostInk is the largest share of a picture that writing covers.
const MostInk = 0.3

const faintestInk = 20 // of 255: how much darker than its paper ink must be

// Threshold separates ink from paper, whatever the light, the paper's shade and the ink's.
func Threshold(grey *image.Gray) *Bitmap {
	levels := LevelsOf(grey.Pix)
	if levels[0]+levels[255] == len(grey.Pix) {
		if levels[255] > levels[0] {
			invert(grey.Pix)
		}
		return Above(grey, 128)
	}
	window := max(15, max(grey.Rect.Dx(), grey.Rect.Dy())/20)
	if LightOnDark(grey, window) {
		invert(grey.Pix)
	}
	depth := &image.Gray{Pix: depthOf(grey, window), Stride: grey.Stride, Rect: grey.Rect}
	split := inkDepth(LevelsOf(depth.Pix))
	ink := Above(depth, split)
	// At a low resolution the greys tell where within a pixel the stroke's edge lies.
	box := ink.Box().Inset(-window).Intersect(grey.Rect)
	factor := min(4.5/ink.StrokeWidth(), 3, math.Sqrt(WorkingPixels/float64(box.Dx()*box.Dy())))
	if ink.Area() == 0 || factor < 1.3 {
		return ink
	}
	enlarged := image.NewGray(image.Rect(0, 0, int(factor*float64(box.Dx())), int(factor*float64(box.Dy()))))
	draw.CatmullRom.Scale(enlarged, enlarged.Rect, depth, box, draw.Src, nil)
	return Above(enlarged, split)
}

// inkDepth returns the least depth that is ink.
func inkDepth(depths *Levels) int {
	// Paper grain is gathered into one level, or on a large sheet Otsu's method would split the grain.
	median := depths.Quantile(0.5)
	grain := min(median+max(4*(median-depths.Quantile(0.16)), faintestInk/2), 200)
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
