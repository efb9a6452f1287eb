package raster

import (
	"encoding/binary"
	"math/bits"
)

// The shortest and longest repeats that deflate can state.
const shortestRepeat, longestRepeat = 3, 258

// code is a symbol's bits, lowest first.
type code struct {
	bits   uint32
	length uint8
}

// fixedCode returns a symbol of deflate's fixed Huffman code (RFC 1951, 3.2.6).
func fixedCode(symbol int) code {
	first, base, length := 0, 0x30, 8
	switch {
	case symbol >= 280:
		first, base, length = 280, 0xc0, 8
	case symbol >= 256:
		first, base, length = 256, 0, 7
	case symbol >= 144:
		first, base, length = 144, 0x190, 9
	}
	return code{bits.Reverse32(uint32(base+symbol-first)) >> (32 - length), uint8(length)}
}

// literalCodes spell a byte, and repeatCodes so many more of the last one.
var literalCodes, repeatCodes = func() (literals [256]code, repeats [longestRepeat + 1]code) {
	const distanceBits = 5 // all zero, for a distance of 1
	for value := range literals {
		literals[value] = fixedCode(value)
	}
	for count := shortestRepeat; count <= longestRepeat; count++ {
		beyond := count - shortestRepeat
		extra := max(0, bits.Len(uint(beyond))-3)
		symbol := 257 + 4*extra + beyond>>extra
		if count == longestRepeat {
			symbol, extra = 285, 0
		}
		c := fixedCode(symbol)
		repeats[count] = code{c.bits | uint32(beyond&(1<<extra-1))<<c.length, c.length + uint8(extra) + distanceBits}
	}
	return literals, repeats
}()

// runDeflater writes a zlib stream whose only repeats are runs of one byte. On clean writing, which is mostly blank,
// that is several times as fast as a general deflater, and the checksum of a run has a closed form.
type runDeflater struct {
	out     []byte
	pending uint64 // bits that are not yet in out
	count   uint8
	a, b    uint64 // Adler-32's two sums
}

func (d *runDeflater) put(c code) {
	d.pending |= uint64(c.bits) << (d.count & 63)
	if d.count += c.length; d.count >= 32 {
		d.out = binary.LittleEndian.AppendUint32(d.out, uint32(d.pending))
		d.pending >>= 32
		d.count -= 32
	}
}

// deflateRuns appends the unfiltered rows of a one-byte image to out.
func deflateRuns(out []byte, pix []uint8, stride, width, height int) []byte {
	const adlerBase, endOfBlock = 65521, 256
	d := runDeflater{out: append(out, 0x78, 0x01), a: 1}
	d.put(code{0b011, 3}) // the last block, in the fixed code
	for y := range height {
		d.put(literalCodes[filterNone])
		d.b += d.a
		d.addRow(pix[y*stride:][:width])
		d.a, d.b = d.a%adlerBase, d.b%adlerBase
	}
	d.put(fixedCode(endOfBlock))
	for written := uint8(0); written < d.count; written += 8 {
		d.out = append(d.out, byte(d.pending>>written))
	}
	return binary.BigEndian.AppendUint32(d.out, uint32(d.b<<16|d.a))
}

func (d *runDeflater) addRow(row []uint8) {
	for at := 0; at < len(row); {
		value, run := row[at], runAt(row, at)
		at += run
		length := uint64(run)
		d.b += length*d.a + uint64(value)*(length*(length+1)/2)
		d.a += length * uint64(value)
		d.put(literalCodes[value])
		for run--; run >= shortestRepeat; run -= min(run, longestRepeat) {
			d.put(repeatCodes[min(run, longestRepeat)])
		}
		for range run {
			d.put(literalCodes[value])
		}
	}
}

// runAt returns how many bytes from start on are the same.
func runAt(row []uint8, start int) int {
	end, same := start+1, uint64(row[start])*0x0101010101010101
	for ; end+8 <= len(row); end += 8 {
		if other := binary.LittleEndian.Uint64(row[end:]) ^ same; other != 0 {
			return end + bits.TrailingZeros64(other)/8 - start
		}
	}
	for end < len(row) && row[end] == row[start] {
		end++
	}
	return end - start
}
