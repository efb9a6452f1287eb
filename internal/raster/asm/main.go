// Command asm generates the AVX2 twin of fillPlain. It rounds as the plain code does, so both give the same pixels.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Byte offsets of the fields of capsule, and its size.
const (
	x, y, dx, dy, inverseLength2 = 0, 4, 8, 12, 16
	reach, dReach, ink, dInk     = 20, 24, 28, 32
	columns, rows, first, size   = 36, 40, 48, 56
)

const lanes = 8

func main() {
	ramp := GLOBL("ramp", RODATA|NOPTR)
	for i := range lanes + 1 {
		DATA(4*i, F32(i))
	}
	half := ConstData("half", F32(0.5))
	masks := GLOBL("masks", RODATA|NOPTR) // n bytes from the end of the first half, n lanes are kept
	DATA(0, U64(1<<64-1))
	DATA(8, U64(0))

	TEXT("fillAVX2", NOSPLIT, "func(pix *uint8, width int, capsules *byte, count int)")
	pix, width := Load(Param("pix"), GP64()), Load(Param("width"), GP64())
	capsule, count := Mem{Base: Load(Param("capsules"), GP64())}, Load(Param("count"), GP64())
	broadcast := func(from Mem) VecVirtual {
		v := YMM()
		VBROADCASTSS(from, v)
		return v
	}
	field := func(offset int) VecVirtual { return broadcast(capsule.Offset(offset)) }
	zero, one := YMM(), broadcast(ramp.Offset(4))
	VXORPS(zero, zero, zero)
	clampUnit := func(v VecVirtual) {
		VMAXPS(zero, v, v)
		VMINPS(one, v, v)
	}
	mask := GP64()
	LEAQ(masks.Offset(lanes), mask)

	Label("capsule")
	stepX, stepY, inverse := field(dx), field(dy), field(inverseLength2)
	column, top, left := YMM(), GP64(), GP64()
	VMOVUPS(ramp, column)
	MOVQ(capsule.Offset(first), top)
	ADDQ(pix, top)
	MOVLQSX(capsule.Offset(columns), left)

	Label("strip")
	keep, kept := GP64(), XMM()
	MOVQ(U32(lanes), keep)
	CMPQ(left, keep)
	CMOVQLT(left, keep)
	NEGQ(keep)
	VMOVQ(Mem{Base: mask, Index: keep, Scale: 1}, kept)
	atX, alongX, row := field(x), YMM(), YMM()
	VADDPS(column, atX, atX)
	VMULPS(stepX, atX, alongX)
	VXORPS(row, row, row)
	at, rowsLeft := GP64(), GP32()
	MOVQ(top, at)
	MOVL(capsule.Offset(rows), rowsLeft)

	Label("row")
	atY, along, off := field(y), YMM(), YMM()
	VADDPS(row, atY, atY)
	VMULPS(stepY, atY, along)
	VADDPS(alongX, along, along)
	VMULPS(inverse, along, along)
	clampUnit(along)
	VMULPS(stepY, along, off)
	VSUBPS(off, atY, atY)
	VMULPS(stepX, along, off)
	VSUBPS(off, atX, off)
	VMULPS(atY, atY, atY)
	VMULPS(off, off, off)
	VADDPS(atY, off, off)
	VSQRTPS(off, off)
	blend := func(start, change int) VecVirtual {
		v := field(change)
		VMULPS(along, v, v)
		VADDPS(field(start), v, v)
		return v
	}
	value := blend(reach, dReach)
	VSUBPS(off, value, value)
	clampUnit(value)
	VMULPS(blend(ink, dInk), value, value)
	VADDPS(broadcast(half), value, value)
	VCVTTPS2DQ(value, value)
	bytes := XMM()
	VEXTRACTI128(Imm(1), value, bytes)
	VPACKUSDW(bytes, value.AsX(), bytes)
	VPACKUSWB(bytes, bytes, bytes)
	VPAND(kept, bytes, bytes)
	old := XMM()
	VMOVQ(Mem{Base: at}, old)
	VPMAXUB(old, bytes, bytes)
	VMOVQ(bytes, Mem{Base: at})
	VADDPS(one, row, row)
	ADDQ(width, at)
	DECL(rowsLeft)
	JNZ(LabelRef("row"))

	VADDPS(broadcast(ramp.Offset(4*lanes)), column, column)
	ADDQ(Imm(lanes), top)
	SUBQ(Imm(lanes), left)
	JG(LabelRef("strip"))
	ADDQ(Imm(size), capsule.Base)
	DECQ(count)
	JNZ(LabelRef("capsule"))
	VZEROUPPER()
	RET()
	Generate()
}
