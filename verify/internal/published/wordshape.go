package published

import (
	"math/bits"

	"github.com/ductus/ductus/verify/internal/offline/feature"

	"github.com/ductus/ductus/internal/picture"
)

const shapeColumns, shapeRows = 8, 4

// The first bit of each group within a cell.
const (
	gradientBits   = 0  // 12 directions of the outline
	structuralBits = 12 // 4 kinds of level or upright edge, 4 of diagonal, 4 of corner
	densityBit     = 24
	longStrokeBits = 25 // level, upright
	concavityBits  = 27 // open to the left, right, top, bottom; a hole
)

// wordShape is the 1,024-bit gradient, structural and concavity code: 32 bits for each of 4 by 8 cells that
// share the ink equally.
type wordShape [shapeRows * shapeColumns]uint32

// newWordShape codes a form. A bit is set where a cell has more of its feature than the form's cells have on average.
func newWordShape(f *feature.Form) *wordShape {
	ink := f.Ink
	inColumn := make([]int, ink.Width)
	inRow := make([]int, ink.Height)
	for x, y := range ink.Pixels() {
		inColumn[x]++
		inRow[y]++
	}
	column := equalShares(inColumn, shapeColumns)
	row := equalShares(inRow, shapeRows)
	var counts [len(wordShape{})][32]int
	count := func(x, y, bit int) { counts[row[y]*shapeColumns+column[x]][bit]++ }

	countOutline(f, count)
	for x, y := range ink.Pixels() {
		count(x, y, densityBit)
	}
	long := int(3 * ink.StrokeWidth())
	for axis, turned := range []*picture.Bitmap{ink, ink.Transposed()} {
		for run := range turned.Runs() {
			for along := run.From; along < run.To && run.To-run.From > long; along++ {
				at := [2]int{along, run.Y}
				count(at[axis], at[1-axis], longStrokeBits+axis)
			}
		}
	}
	countConcavities(ink, count)

	shape := new(wordShape)
	for bit := range 32 {
		total := 0
		for c := range counts {
			total += counts[c][bit]
		}
		for c := range counts {
			if counts[c][bit]*len(counts) > total {
				shape[c] |= 1 << bit
			}
		}
	}
	return shape
}

// equalShares gives each position the number of its part, when the parts hold equal amounts.
func equalShares(amounts []int, parts int) []int {
	total, sum := 1, 0
	for _, amount := range amounts {
		total += amount
	}
	part := make([]int, len(amounts))
	for i, amount := range amounts {
		part[i], sum = sum*parts/total, sum+amount
	}
	return part
}

// countOutline counts gradient directions, and the lines and corners that the outline makes over a few pixels.
func countOutline(f *feature.Form, count func(x, y, bit int)) {
	const leg = 4
	for _, e := range f.Edges {
		count(int(e.X), int(e.Y), gradientBits+int(e.Angle*12+0.5)%12)
	}
	for _, contour := range feature.Contours(f.Ink) {
		for i := leg; i < len(contour)-leg; i++ {
			p := contour[i]
			in, out := p.Sub(contour[i-leg]), contour[i+leg].Sub(p)
			if in.X*out.X+in.Y*out.Y > leg*leg*3/4 {
				count(p.X, p.Y, structuralBits+int(feature.Turns(float64(in.X+out.X), float64(in.Y+out.Y))*8+0.5)%8)
			} else {
				count(p.X, p.Y, structuralBits+8+int(feature.Turns(float64(in.X-out.X), float64(in.Y-out.Y))*4))
			}
		}
	}
}

// countConcavities counts the paper that has ink on three or four sides.
func countConcavities(ink *picture.Bitmap, count func(x, y, bit int)) {
	columns := make([]struct{ top, bottom int }, ink.Width)
	rows := make([]struct{ left, right int }, ink.Height)
	for x, y := range ink.Pixels() {
		// The margin means that 0 is never ink.
		if columns[x].top == 0 {
			columns[x].top = y
		}
		if rows[y].left == 0 {
			rows[y].left = x
		}
		columns[x].bottom, rows[y].right = y, x
	}
	for y, row := range rows {
		for x, column := range columns {
			if row.left == 0 || column.top == 0 || ink.Pix[y*ink.Width+x] != 0 {
				continue
			}
			openings, side := 0, 4
			for s, open := range [4]bool{x < row.left, x > row.right, y < column.top, y > column.bottom} {
				if open {
					openings, side = openings+1, s
				}
			}
			if openings <= 1 {
				count(x, y, concavityBits+side)
			}
		}
	}
}

// Similarity is (C₁₁ + C₀₀/2) / 1024, where C₁₁ counts the bits set in both and C₀₀ those set in neither.
func (w *wordShape) Similarity(other *wordShape) float64 {
	both, neither := 0, 0
	for c, code := range w {
		both += bits.OnesCount32(code & other[c])
		neither += bits.OnesCount32(^(code | other[c]))
	}
	return (float64(both) + float64(neither)/2) / 1024
}
