package picture

import (
	"math/bits"
	"slices"
	"sync"
)

// Dilated returns the ink grown by reach pixels to the right and downwards.
func (b *Bitmap) Dilated(reach int) *Bitmap {
	out := NewBitmap(b.Width+reach, b.Height+reach)
	for run := range b.Runs() {
		for dy := range reach + 1 {
			out.Paint(Run{run.Y + dy, run.From, run.To + reach}, 1)
		}
	}
	return out
}

// Eroded returns the top left corners of all inked squares of side reach+1. Dilated puts the squares back.
func (b *Bitmap) Eroded(reach int) *Bitmap {
	out := NewBitmap(max(b.Width-reach, 0), max(b.Height-reach, 0))
	lastRow, depth := make([]int, b.Width), make([]int, b.Width)
	for run := range b.Runs() {
		for x := run.From; x < run.To-reach; x++ {
			if lastRow[x] != run.Y-1 {
				depth[x] = 0
			}
			lastRow[x] = run.Y
			if depth[x]++; depth[x] > reach {
				out.Pix[(run.Y-reach)*out.Width+x] = 1
			}
		}
	}
	return out
}

// Closed returns the ink with gaps and holes of up to reach pixels filled.
func (b *Bitmap) Closed(reach int) *Bitmap { return b.Dilated(reach).Eroded(reach) }

// Opened returns the ink without whatever is at most reach pixels thick.
func (b *Bitmap) Opened(reach int) *Bitmap { return b.Eroded(reach).Dilated(reach) }

// Neighbours returns the eight pixels around Pix[i] as bits, clockwise from east. i must not lie on the border.
func (b *Bitmap) Neighbours(i int) uint8 {
	up, row, down := b.Pix[i-b.Width-1:][:3], b.Pix[i-1:][:3], b.Pix[i+b.Width-1:][:3]
	return row[2] | down[2]<<1 | down[1]<<2 | down[0]<<3 | row[0]<<4 | up[0]<<5 | up[1]<<6 | up[2]<<7
}

// removable tells, for each of Guo and Hall's two passes, which neighbourhoods let a pixel go.
var removable = sync.OnceValue(func() (table *[2][256]bool) {
	table = new([2][256]bool)
	const sides = 0b01010101
	for code := range 256 {
		n := uint8(code)
		next, previous := bits.RotateLeft8(n, -1), bits.RotateLeft8(n, 1)
		pieces := bits.OnesCount8(^n & (next | bits.RotateLeft8(n, -2)) & sides)
		pairs := min(bits.OnesCount8((n|next)&sides), bits.OnesCount8((n|previous)&sides))
		for pass := range table {
			m := bits.RotateLeft8(n, 4*pass)
			shielded := m&1 != 0 && (m&0b11000000 != 0 || m&0b10 == 0)
			table[pass][code] = pieces == 1 && pairs >= 2 && pairs <= 3 && !shielded
		}
	}
	return table
})

// Thinned returns the skeleton: lines one pixel wide with the ink's connections. The border must be paper.
func (b *Bitmap) Thinned() *Bitmap {
	out := &Bitmap{b.Width, b.Height, slices.Clone(b.Pix)}
	var ink, gone []int
	for x, y := range b.Pixels() {
		ink = append(ink, y*b.Width+x)
	}
	table := removable()
	for pass, idle := 0, 0; idle < 2; pass ^= 1 {
		kept := ink[:0]
		gone = gone[:0]
		for _, i := range ink {
			if table[pass][out.Neighbours(i)] {
				gone = append(gone, i)
			} else {
				kept = append(kept, i)
			}
		}
		ink = kept
		idle++
		for _, i := range gone {
			out.Pix[i], idle = 0, 0
		}
	}
	return out
}

// Branches returns how many lines of a skeleton leave Pix[i], which must not lie on the border.
func (b *Bitmap) Branches(i int) int {
	around := b.Neighbours(i)
	return bits.OnesCount8(around &^ bits.RotateLeft8(around, 1))
}
