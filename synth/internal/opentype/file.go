package opentype

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"github.com/andybalholm/brotli"
)

// TTF returns the font as a TrueType file.
func (f *Font) TTF() []byte { return sfnt(f.tables()) }

func sfnt(tables map[string]table) table {
	const headerSize, recordSize, wholeSum, adjustmentInHead = 12, 16, 0xB1B0AFBA, 8
	file := table{}.u32(version1).u16(len(tables)).u16(searchHints(len(tables), recordSize)...)
	start := headerSize + recordSize*len(tables)
	var body table
	var head int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		if tag == "head" {
			head = start + len(body)
		}
		aligned := padded(tables[tag])
		file = append(file, tag...).u32(int(checksum(aligned)), start+len(body), len(tables[tag]))
		body = append(body, aligned...)
	}
	file = append(file, body...)
	binary.BigEndian.PutUint32(file[head+adjustmentInHead:], wholeSum-checksum(file))
	return file
}

func padded(t table) table { return append(slices.Clip(t), make([]byte, -len(t)&3)...) }

func checksum(t table) (sum uint32) {
	for word := range slices.Chunk(t, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// WOFF2 returns the font compressed for web pages. Its outlines are stored as they are, which the format allows.
func (f *Font) WOFF2() []byte {
	const (
		headerSize, quality = 48, 9
		spelledTag          = 63
		untransformed       = 3 << 6 // for glyf and loca; for other tables it is 0
	)
	tables := f.tables()
	var directory table
	var packed bytes.Buffer
	packer := brotli.NewWriterLevel(&packed, quality)
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		flags := byte(spelledTag)
		if tag == "glyf" || tag == "loca" {
			flags |= untransformed
		}
		directory = appendBase128(append(append(directory, flags), tag...), len(tables[tag]))
		_, _ = packer.Write(tables[tag]) // a buffer cannot fail
	}
	_ = packer.Close()
	body := padded(append(directory, packed.Bytes()...))
	file := table("wOF2").u32(version1, headerSize+len(body)).u16(len(tables), 0)
	file = file.u32(len(sfnt(tables)), packed.Len(), version1).u32(make([]int, 5)...) // no metadata or private block
	return append(file, body...)
}

// appendBase128 appends seven bits a byte, the highest first.
func appendBase128(t table, value int) table {
	for shift := (bits.Len(uint(value)) - 1) / 7 * 7; shift > 0; shift -= 7 {
		t = append(t, byte(value>>shift)|0x80)
	}
	return append(t, byte(value)&0x7f)
}
