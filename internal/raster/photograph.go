package raster

import (
	"encoding/binary"
	"image"
	"slices"
)

// clamped maps a level from -256 to 767, plus 256, into a byte.
var clamped = func() (table [1024]uint8) {
	for i := range table {
		table[i] = uint8(min(255, max(0, i-256)))
	}
	return table
}()

// appendPhotographRow appends row y as RGB, less the row above, which takes out the light and the colour cast.
func (p *PNG) appendPhotographRow(band []byte, img *image.YCbCr, y int) []byte {
	const word = 8
	size := 3 * img.Rect.Dx()
	padded := size + 3 + word // for the twin of an odd last pixel, and for a last whole word
	p.rows[0], p.rows[1] = slices.Grow(p.rows[1][:0], padded)[:padded], slices.Grow(p.rows[0][:0], padded)[:padded]
	row, above := p.rows[0], p.rows[1]
	if y == 0 {
		clear(above)
	}
	toRGB(row, img.Y[y*img.YStride:][:img.Rect.Dx()], img.Cb[y/2*img.CStride:], img.Cr[y/2*img.CStride:])
	band = append(band, filterUp)
	end := len(band) + size
	for at := 0; at < size; at += word {
		const high = 0x8080808080808080 // subtracting below these bits keeps each byte's borrow to itself
		a, b := binary.LittleEndian.Uint64(row[at:]), binary.LittleEndian.Uint64(above[at:])
		band = binary.LittleEndian.AppendUint64(band, ((a|high)-(b&^high))^((a^^b)&high))
	}
	return band[:end]
}

// toRGB converts a row by the JFIF formula, in which two pixels share each chroma sample.
func toRGB(rgb, luma, cb, cr []uint8) {
	for x := 0; x < len(luma); x += 2 {
		blue, red := int(cb[x/2])-128, int(cr[x/2])-128
		r := 256 + (91881*red+1<<15)>>16
		g := 256 + (1<<15-22554*blue-46802*red)>>16
		b := 256 + (116130*blue+1<<15)>>16
		left, right := int(luma[x]), int(luma[min(x+1, len(luma)-1)])
		out := (*[6]uint8)(rgb[3*x:])
		out[0], out[1], out[2] = clamped[(left+r)&1023], clamped[(left+g)&1023], clamped[(left+b)&1023]
		out[3], out[4], out[5] = clamped[(right+r)&1023], clamped[(right+g)&1023], clamped[(right+b)&1023]
	}
}
