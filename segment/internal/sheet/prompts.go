package sheet

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples/prompts"
)

// erasePrompts knows the prompt sheet by the spacing of its rules, and erases the sentences printed between them.
func erasePrompts(depth *image.Gray, rules []rule) (found bool) {
	const fewestRows = 3
	var bands [][2]rule
	// Folds and stray lines may hide the pattern in one column, so it is looked for in several.
	for eighth := 1; eighth < 8; eighth++ {
		if seen := promptBands(rules, eighth*depth.Rect.Dx()/8); len(seen) > len(bands) {
			bands = seen
		}
	}
	if len(bands) < fewestRows {
		return false
	}
	for _, band := range bands {
		eraseBetween(depth, band[0], band[1])
	}
	return true
}

// promptBands returns the pairs of rules that hold a printed sentence, either way up, judging by one column.
func promptBands(rules []rule, x int) (bands [][2]rule) {
	rules = slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return x/blockWidth < r.first || x/blockWidth >= r.first+len(r.ys) })
	slices.SortFunc(rules, func(p, q rule) int { return cmp.Compare(p.at(x), q.at(x)) })
	gap := func(i int) float64 {
		if i < 0 || i+1 >= len(rules) {
			return 0
		}
		return rules[i+1].at(x) - rules[i].at(x)
	}
	is := func(i, band int, millimetres float64) bool {
		return math.Abs(gap(i)/gap(band)*prompts.SheetBand/millimetres-1) < 0.1
	}
	for i := range len(rules) - 1 {
		for _, down := range [2]int{1, -1} {
			if is(i+down, i, prompts.SheetAbove) && (is(i+2*down, i, prompts.SheetBelow) || is(i-down, i, prompts.SheetBelow)) {
				bands = append(bands, [2]rule{rules[i], rules[i+1]})
				break
			}
		}
	}
	return bands
}

// eraseBetween erases the marks between two rules, but for the tips of letters that reach in from outside.
func eraseBetween(depth *image.Gray, upper, lower rule) {
	const margin = 3 // pixels outside the band, where such a letter shows
	left := min(upper.first, lower.first) * blockWidth
	right := min(depth.Rect.Dx(), max(upper.first+len(upper.ys), lower.first+len(lower.ys))*blockWidth)
	height := int(lower.at((left+right)/2)-upper.at((left+right)/2)) + 2*margin
	band := picture.NewGrey(right-left, height)
	pixelAt := func(x, y int) *uint8 {
		return &depth.Pix[min(max(int(upper.at(left+x))-margin+y, 0), depth.Rect.Dy()-1)*depth.Stride+left+x]
	}
	for i := range band.Pix {
		band.Pix[i] = *pixelAt(i%band.Stride, i/band.Stride)
	}
	marks := picture.Above(band, max(12, picture.LevelsOf(band.Pix).Quantile(0.995)*2/5))
	for _, mark := range marks.Components() {
		if mark.Box.Min.Y > 0 && mark.Box.Max.Y < height {
			marks.Erase(mark)
		}
	}
	kept := marks.Dilated(4)
	for i := range band.Pix {
		if x, y := i%band.Stride, i/band.Stride; !kept.Ink(x+2, y+2) {
			*pixelAt(x, y) = 0
		}
	}
}
