package picture

import (
	"math"
	"slices"
)

const (
	steepestRule = 0.09 // about 5 degrees
	mostRules    = 80
	voteStep     = 4 // columns between those that vote for a line
)

// rule is the line y = offset + slope·x.
type rule struct{ offset, slope float64 }

// RemoveRuling erases printed lines, boxes and grids, and keeps the strokes that cross them.
func RemoveRuling(ink *Bitmap) *Bitmap {
	offsets := eraseRules(ink, 0.55*float64(ink.Width))
	// Upright pen strokes are often straight, so an upright rule must span the picture or a box.
	span := float64(ink.Height)
	if len(offsets) > 1 {
		span = max(slices.Max(offsets)-slices.Min(offsets), span/2)
	}
	turned := ink.Transposed()
	if len(eraseRules(turned, max(0.93*span, 15*ink.StrokeWidth()))) == 0 {
		return ink
	}
	return turned.Transposed()
}

// eraseRules erases the nearly level rules of at least the given length, and returns their offsets.
func eraseRules(ink *Bitmap, length float64) (offsets []float64) {
	for _, line := range longLines(ink, length) {
		if line.erase(ink, length) {
			offsets = append(offsets, line.offset)
		}
	}
	return offsets
}

// longLines returns the lines that cross at least length of ink, by a Hough transform: the fullest first.
func longLines(ink *Bitmap, length float64) []rule {
	var xs, ys []int
	for run := range ink.Runs() {
		for x := (run.From + voteStep - 1) / voteStep * voteStep; x < run.To; x += voteStep {
			xs, ys = append(xs, x-ink.Width/2), append(ys, run.Y)
		}
	}
	rise := min(int(steepestRule*float64(ink.Width)), 250)
	votes, best := make([]int, ink.Height+2*rise+2), make([]int, ink.Height+2*rise+2)
	slopes := make([]float64, len(best))
	for r := -rise; r <= rise; r++ {
		clear(votes)
		slope := r << 16 / ink.Width
		for i, x := range xs {
			votes[ys[i]+rise-(x*slope+1<<15)>>16]++
		}
		for row, count := range votes {
			if count > best[row] {
				best[row], slopes[row] = count, float64(slope)/(1<<16)
			}
		}
	}
	var lines []rule
	for len(lines) < mostRules {
		row := slices.Index(best, slices.Max(best))
		if float64(best[row]*voteStep) < 0.7*length || best[row] == 0 {
			break
		}
		lines = append(lines, rule{float64(row-rise) - slopes[row]*float64(ink.Width/2), slopes[row]})
		clear(best[max(row-2, 0):min(row+3, len(best))])
	}
	return lines
}

// crossing is the ink of one column that a line passes through, from row top up to bottom.
type crossing struct{ x, top, bottom int }

func (c crossing) middle() float64 { return float64(c.top+c.bottom-1) / 2 }

func (r rule) crossings(ink *Bitmap) (found []crossing) {
	for x := range ink.Width {
		y := int(math.Round(r.offset + r.slope*float64(x)))
		for _, top := range [3]int{y, y - 1, y + 1} {
			if !ink.Ink(x, top) {
				continue
			}
			bottom := top
			for ink.Ink(x, top-1) {
				top--
			}
			for ink.Ink(x, bottom) {
				bottom++
			}
			found = append(found, crossing{x, top, bottom})
			break
		}
	}
	return found
}

// erase removes the line if it is long, and straighter than a hand draws.
func (r rule) erase(ink *Bitmap, length float64) bool {
	bare := r.crossings(ink)
	if float64(len(bare)) < max(length, 40) {
		return false
	}
	thicknesses := make([]int, len(bare))
	for i, c := range bare {
		thicknesses[i] = c.bottom - c.top
	}
	slices.Sort(thicknesses)
	thickness := thicknesses[len(bare)/2]
	bare = slices.DeleteFunc(bare, func(c crossing) bool { return c.bottom-c.top > thickness+1+thickness/4 })
	var n, sx, sy, xx, xy float64
	for _, c := range bare {
		x := float64(c.x)
		n, sx, sy, xx, xy = n+1, sx+x, sy+c.middle(), xx+x*x, xy+x*c.middle()
	}
	r.slope = (n*xy - sx*sy) / (n*xx - sx*sx)
	r.offset = (sy - r.slope*sx) / n
	wander := 0.0
	for _, c := range bare {
		wander += math.Abs(c.middle()-r.offset-r.slope*float64(c.x)) / n
	}
	if n < 0.6*length || wander > 0.3+n/5000 {
		return false
	}
	for _, c := range bare {
		for y := c.top; y < c.bottom; y++ {
			ink.Pix[y*ink.Width+c.x] = 0
		}
	}
	return true
}
