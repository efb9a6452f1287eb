package picture

import (
	"encoding/binary"
	"iter"
)

// The TIFF tags that are read here. EXIF data has the same form.
const (
	tagSubfileType  = 254
	tagWidth        = 256
	tagHeight       = 257
	tagCompression  = 259
	tagPhotometric  = 262
	tagFillOrder    = 266
	tagStripOffsets = 273
	tagOrientation  = 274
	tagRowsPerStrip = 278
	tagStripLengths = 279
	tagXResolution  = 282
	tagYResolution  = 283
	tagGroup3       = 292
	tagTileWidth    = 322
	tagTileHeight   = 323
	tagTileOffsets  = 324
	tagTileLengths  = 325
	tagJPEGTables   = 347
	tagOldJPEG      = 513
)

// directory is the tags of one picture in a TIFF file.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	offset  int
	entries []byte
}

const entrySize = 12

// part returns length bytes from offset, or as many as there are.
func part(data []byte, offset, length int) []byte {
	data = data[min(max(offset, 0), len(data)):]
	return data[:min(max(length, 0), len(data))]
}

// directories yields a TIFF file's directories, as far as they are whole.
func directories(file []byte) iter.Seq[directory] {
	return func(yield func(directory) bool) {
		var order binary.ByteOrder = binary.LittleEndian
		if len(file) > 0 && file[0] == 'M' {
			order = binary.BigEndian
		}
		seen := map[int]bool{0: true}
		for link := part(file, 4, 4); len(link) == 4; {
			offset := int(order.Uint32(link))
			count := part(file, offset, 2)
			if seen[offset] || len(count) < 2 {
				return
			}
			seen[offset] = true
			length := entrySize * int(order.Uint16(count))
			if !yield(directory{file, order, offset, part(file, offset+2, length)}) {
				return
			}
			link = part(file, offset+2+length, 4)
		}
	}
}

// field returns a tag's bytes, and the size of each value.
func (d directory) field(tag uint16) (values []byte, size int) {
	for entries := d.entries; len(entries) >= entrySize; entries = entries[entrySize:] {
		if d.order.Uint16(entries) != tag {
			continue
		}
		size = max(1, map[uint16]int{3: 2, 4: 4, 5: 8}[d.order.Uint16(entries[2:])])
		length := size * int(d.order.Uint32(entries[4:]))
		if length <= 4 {
			return part(entries, 8, length), size
		}
		return part(d.file, int(d.order.Uint32(entries[8:])), length), size
	}
	return nil, 1
}

// numbers returns a tag's whole numbers. A fraction gives two.
func (d directory) numbers(tag uint16) []int {
	values, size := d.field(tag)
	size = min(size, 4)
	numbers := make([]int, min(len(values)/size, 1<<20))
	for i := range numbers {
		switch size {
		case 1:
			numbers[i] = int(values[i])
		case 2:
			numbers[i] = int(d.order.Uint16(values[2*i:]))
		default:
			numbers[i] = int(d.order.Uint32(values[4*i:]))
		}
	}
	return numbers
}

// number returns a tag's first value, or 0.
func (d directory) number(tag uint16) int { return append(d.numbers(tag), 0)[0] }

func (d directory) fraction(tag uint16) float64 {
	if n := d.numbers(tag); len(n) == 2 && n[1] > 0 {
		return float64(n[0]) / float64(n[1])
	}
	return 0
}

func (d directory) layout() layout {
	return layout{orientation(d.number(tagOrientation)), d.fraction(tagXResolution), d.fraction(tagYResolution)}
}
