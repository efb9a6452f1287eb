package opentype

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
)

const (
	version1 = 0x00010000
	// made is 2020-01-01 in seconds since 1904. A fixed date keeps the bytes the same, and tells nothing.
	made = 3_660_681_600
)

func (f *Font) head(o outlines) table {
	const (
		magic                    = 0x5F0F3CF5
		baselineAndBearingAtZero = 0b11
		smallestPixels           = 8
		leftToRight              = 2
		longOffsets              = 1
	)
	t := table{}.u32(version1, version1, 0, magic).u16(baselineAndBearingAtZero, f.UnitsPerEm)
	for range 2 { // created and modified
		t = binary.BigEndian.AppendUint64(t, made)
	}
	t = t.u16(o.all.Min.X, o.all.Min.Y, o.all.Max.X, o.all.Max.Y)
	return t.u16(0, smallestPixels, leftToRight, longOffsets, 0)
}

func (f *Font) hhea(o outlines) table {
	widest, leastRight := 0, 0
	for id, glyph := range f.Glyphs {
		widest, leastRight = max(widest, glyph.Advance), min(leastRight, glyph.Advance-o.boxes[id].Max.X)
	}
	const rise = 1000 // of the caret
	t := table{}.u32(version1).u16(f.Ascent, -f.Descent, 0, widest, o.all.Min.X, leastRight, o.all.Max.X)
	t = t.u16(rise, int(rise*f.Slant)).u16(make([]int, 6)...)
	return t.u16(len(f.Glyphs))
}

func (f *Font) hmtx(o outlines) (t table) {
	for id, glyph := range f.Glyphs {
		t = t.u16(glyph.Advance, o.boxes[id].Min.X)
	}
	return t
}

// repertoires are the bits by which a font says which scripts and code pages it covers, each with a character that shows it.
var repertoires = []struct {
	char            rune
	block, codePage int
}{
	{'a', 0, 0}, {'é', 1, 0}, {'ł', 2, 1}, {'ğ', 2, 4}, {'ė', 2, 7}, {'ș', 3, 1}, {'α', 7, 3}, {'я', 9, 2}, {'א', 11, 5},
	{'ệ', 29, 8}, {'’', 31, 0}, {'²', 32, 0}, {'€', 33, 0}, {'→', 37, 0}, {'≤', 38, 0}, {'♥', 46, 0}, {'✓', 47, 0},
}

func (f *Font) os2(o outlines) table {
	const (
		version, regularWeight, normalWidth, installable = 4, 400, 5, 0
		scriptClass                                      = 10 << 8
		handwritten                                      = 3 << 8 // PANOSE
		regular, useTypoMetrics                          = 1 << 6, 1 << 7
		longestContext                                   = 3
	)
	advances := 0
	for _, glyph := range f.Glyphs {
		advances += glyph.Advance
	}
	var blocks [4]int
	codePages := 0
	for _, r := range repertoires {
		if _, ok := f.Characters[r.char]; ok {
			blocks[r.block/32] |= 1 << (r.block % 32)
			codePages |= 1 << r.codePage
		}
	}
	chars, small := slices.Sorted(maps.Keys(f.Characters)), f.UnitsPerEm*13/20
	t := table{}.u16(version, advances/len(f.Glyphs), regularWeight, normalWidth, installable)
	t = t.u16(small, small, 0, f.XHeight/3) // subscripts
	t = t.u16(small, small, 0, f.XHeight)   // superscripts
	t = t.u16(f.LineWidth, f.XHeight/2)     // striking out
	t = t.u16(scriptClass, handwritten, 0, 0, 0, 0).u32(blocks[:]...)
	t = append(t, "    "...).u16(regular|useTypoMetrics, int(chars[0]), int(min(chars[len(chars)-1], 0xffff)))
	// Windows clips ink beyond the last two.
	t = t.u16(f.Ascent, -f.Descent, 0, max(f.Ascent, o.all.Max.Y), max(f.Descent, -o.all.Min.Y))
	return t.u32(codePages, 0).u16(f.XHeight, f.CapHeight, 0, ' ', longestContext)
}

func (f *Font) post() table {
	const withoutNames = 0x00030000
	degrees := -math.Atan(f.Slant) * 180 / math.Pi
	return table{}.u32(withoutNames, int(degrees*(1<<16))).u16(-f.XHeight/3, f.LineWidth).u32(make([]int, 5)...)
}
