// Asm generates the AVX2 kernel of package dtw. It is a module of its own, so that avo is no dependency of the product.
package main

import (
	"math"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes       = 8
	unroll      = 4
	floatBytes  = 4
	vectorBytes = lanes * floatBytes
)

// Offsets of the fields of dtw.strip.
const (
	fieldA = 8 * iota
	fieldB
	fieldAStride
	fieldBStride
	fieldChannels
	fieldBlocks
	fieldRow
	fieldTable
	fieldTableStep
	fieldScratch
	fieldCorner
	fieldPenalty = fieldCorner + floatBytes
)

func main() {
	reverse := constants("reverse", 7, 6, 5, 4, 3, 2, 1, 0)
	shift := constants("shift", 1, 2, 3, 4, 5, 6, 7, 7)
	infinity := constants("infinity", math.Float32bits(float32(math.Inf(1))))
	magnitude := constants("magnitude", 1<<31-1)
	for _, cost := range []string{"Squared", "L1", "Euclidean"} {
		kernel(cost, reverse, shift, infinity, magnitude)
	}
	b.Generate()
}

func constants(name string, values ...uint32) op.Mem {
	data := b.GLOBL(name, b.RODATA|b.NOPTR)
	for i, value := range values {
		b.DATA(floatBytes*i, op.U32(value))
	}
	return data
}

// kernel fills one strip. Lane k holds row 7−k, so at step t it is at column t−7+k, and b is read in its own order.
func kernel(cost string, reverse, shift, infinity, magnitude op.Mem) {
	b.TEXT("strip"+cost, b.NOSPLIT, "func(s *struct{})")
	args := op.Mem{Base: b.Load(b.Param("s"), b.GP64())}
	field := func(offset int) reg.GPVirtual {
		r := b.GP64()
		b.MOVQ(args.Offset(offset), r)
		return r
	}
	broadcast := func(from op.Mem) reg.VecVirtual {
		v := b.YMM()
		b.VBROADCASTSS(from, v)
		return v
	}

	b.Comment("Gather the strip's rows of a, reversed.")
	order, gathered := b.YMM(), b.YMM()
	b.VMOVDQU(reverse, order)
	a, scratchEnd, count := field(fieldA), field(fieldScratch), field(fieldChannels)
	b.Label("gather")
	b.VPERMPS(op.Mem{Base: a}, order, gathered)
	b.VMOVUPS(gathered, op.Mem{Base: scratchEnd})
	b.ADDQ(args.Offset(fieldAStride), a)
	b.ADDQ(op.Imm(vectorBytes), scratchEnd)
	b.DECQ(count)
	b.JNZ(op.LabelRef("gather"))

	b.VMOVDQU(shift, order)
	cells, diagonal := broadcast(infinity), broadcast(args.Offset(fieldCorner))
	b.VBLENDPS(op.Imm(0x80), diagonal, cells, diagonal)
	penalty := broadcast(args.Offset(fieldPenalty))
	var mask reg.VecVirtual
	if cost == "L1" {
		mask = broadcast(magnitude)
	}
	columns, bStride, row := field(fieldB), field(fieldBStride), field(fieldRow)
	table, blocks := field(fieldTable), field(fieldBlocks)

	b.Label("block")
	var sums [unroll]reg.VecVirtual
	for t := range sums {
		sums[t] = b.YMM()
		b.VXORPS(sums[t], sums[t], sums[t])
	}
	rows, channel := field(fieldScratch), b.GP64()
	b.MOVQ(columns, channel)
	b.Label("channel")
	b.VMOVUPS(op.Mem{Base: rows}, gathered)
	for t, sum := range sums {
		difference := b.YMM()
		b.VSUBPS(op.Mem{Base: channel, Disp: t * floatBytes}, gathered, difference)
		if cost == "L1" {
			b.VANDPS(mask, difference, difference)
			b.VADDPS(difference, sum, sum)
		} else {
			b.VFMADD231PS(difference, difference, sum)
		}
	}
	b.ADDQ(bStride, channel)
	b.ADDQ(op.Imm(vectorBytes), rows)
	b.CMPQ(rows, scratchEnd)
	b.JNE(op.LabelRef("channel"))

	for t, sum := range sums {
		if cost == "Euclidean" {
			b.VSQRTPS(sum, sum)
		}
		b.Comment("The cell above needs a slow shuffle, so it joins the minimum last.")
		up, best := b.YMM(), b.YMM()
		b.VPERMPS(cells, order, up)
		b.VBLENDPS(op.Imm(0x80), broadcast(op.Mem{Base: row, Disp: t * floatBytes}), up, up)
		b.VADDPS(penalty, cells, best)
		b.VMINPS(diagonal, best, best)
		b.VADDPS(sum, best, best)
		b.VMOVAPS(up, diagonal)
		b.VADDPS(penalty, sum, sum)
		b.VADDPS(sum, up, up)
		b.VMINPS(up, best, cells)
		b.VMOVUPS(cells, op.Mem{Base: table, Disp: t * vectorBytes})
		b.VMOVSS(cells.AsX(), op.Mem{Base: row, Disp: (t - lanes + 1) * floatBytes})
	}
	b.ADDQ(op.Imm(unroll*floatBytes), columns)
	b.ADDQ(op.Imm(unroll*floatBytes), row)
	b.ADDQ(args.Offset(fieldTableStep), table)
	b.DECQ(blocks)
	b.JNZ(op.LabelRef("block"))
	b.VZEROUPPER()
	b.RET()
}
