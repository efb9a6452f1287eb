package scan

import (
	"encoding/binary"
	"math"
	"slices"
)

// blur spreads a plane by a standard deviation in pixels, in passes of a three-point filter.
func (s *Scanner) blur(p *plane, sigma float64) {
	const mostVariance = 0.5 // of one pass: weights ¼ ½ ¼
	passes := math.Ceil(sigma * sigma / mostVariance)
	pix, width := p.pix, p.width
	if passes == 0 || width < 2 || len(pix) < 2*width {
		return
	}
	side := uint64(256*sigma*sigma/passes/2 + 0.5)
	s.spare = slices.Grow(s.spare[:0], len(pix))[:len(pix)]
	for range int(passes) {
		for at := 0; at < len(pix); at += width {
			row, out := pix[at:at+width], s.spare[at:at+width]
			out[0], out[width-1] = row[0], row[width-1]
			mix(out[1:width-1], row, row[1:], row[2:], side)
		}
		copy(pix[:width], s.spare)
		copy(pix[len(pix)-width:], s.spare[len(pix)-width:])
		mix(pix[width:len(pix)-width], s.spare, s.spare[width:], s.spare[2*width:], side)
	}
}

// mix sets out to middle, with side/256 of it replaced by each of before and after.
// It works on eight pixels at once, in the 16-bit lanes of two words.
func mix(out, before, middle, after []uint8, side uint64) {
	const lanes, halves = 0x00ff00ff00ff00ff, 0x0080008000800080
	weigh := func(a, b, c uint64) uint64 {
		return ((a&lanes+c&lanes)*side + b&lanes*(256-2*side) + halves) >> 8 & lanes
	}
	i := 0
	for ; i+8 <= len(out); i += 8 {
		a, b, c := binary.LittleEndian.Uint64(before[i:]), binary.LittleEndian.Uint64(middle[i:]), binary.LittleEndian.Uint64(after[i:])
		binary.LittleEndian.PutUint64(out[i:], weigh(a, b, c)|weigh(a>>8, b>>8, c>>8)<<8)
	}
	for ; i < len(out); i++ {
		out[i] = uint8(weigh(uint64(before[i]), uint64(middle[i]), uint64(after[i])))
	}
}
