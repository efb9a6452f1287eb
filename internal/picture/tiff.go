package picture

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"io"
	"math/bits"
	"slices"

	"golang.org/x/image/tiff"

	"github.com/ductus/ductus/internal/picture/fax"
)

// TIFF's codes for the compressions that golang.org/x/image/tiff reads badly or not at all.
const (
	huffmanRuns = 2
	group3      = 3
	group4      = 4
	oldJPEG     = 6
	newJPEG     = 7
)

// tiffPages returns a TIFF file's pages, without its thumbnails.
func tiffPages(data []byte) (pages []page) {
	const reduced = 1
	for d := range directories(data) {
		if len(pages) > MaxPages {
			break
		}
		if len(pages) == 0 || d.number(tagSubfileType)&reduced == 0 {
			pages = append(pages, d.page())
		}
	}
	return pages
}

func (d directory) page() page {
	config, err := tiff.DecodeConfig(d.reader())
	if err != nil {
		config = image.Config{Width: d.number(tagWidth), Height: d.number(tagHeight)}
	}
	return page{config, func() (Picture, error) {
		stored, err := d.decode(image.Rect(0, 0, config.Width, config.Height))
		if err != nil {
			return Picture{}, unreadable(err)
		}
		return d.layout().picture(stored), nil
	}}
}

func (d directory) decode(box image.Rectangle) (image.Image, error) {
	const lowestBitFirst = 2
	compression := d.number(tagCompression)
	if d.number(tagFillOrder) == lowestBitFirst && compression != oldJPEG && compression != newJPEG {
		d = d.withBitsReversed(box)
	}
	switch compression {
	case huffmanRuns, group3, group4:
		return d.decodeFax(box)
	case oldJPEG:
		return decodeJPEG(part(d.file, d.number(tagOldJPEG), len(d.file)), box.Size())
	case newJPEG:
		return d.decodeJPEGBlocks(box)
	}
	return tiff.Decode(d.reader())
}

// reader returns the file as if this directory were its first.
func (d directory) reader() io.Reader { return io.NewSectionReader(d, 0, int64(len(d.file))) }

// ReadAt serves reader.
func (d directory) ReadAt(p []byte, offset int64) (int, error) {
	n, err := bytes.NewReader(d.file).ReadAt(p, offset)
	if offset == 0 && n >= 8 {
		d.order.PutUint32(p[4:], uint32(d.offset))
	}
	return n, err
}

// block is a strip or tile. Tiles may reach past the picture's edge.
type block struct {
	box  image.Rectangle
	data []byte
}

func (d directory) blocks(box image.Rectangle) (blocks []block) {
	size := image.Pt(d.number(tagTileWidth), d.number(tagTileHeight))
	offsets, lengths := d.numbers(tagTileOffsets), d.numbers(tagTileLengths)
	if min(size.X, size.Y) < 16 || max(size.X, size.Y) > 2048 {
		size = box.Size()
		if rows := d.number(tagRowsPerStrip); rows > 0 {
			size.Y = min(size.Y, rows)
		}
		offsets, lengths = d.numbers(tagStripOffsets), d.numbers(tagStripLengths)
	}
	across := (box.Dx() + size.X - 1) / size.X
	for i, offset := range offsets[:min(len(offsets), len(lengths))] {
		if corner := image.Pt(i%across*size.X, i/across*size.Y); corner.In(box) {
			blocks = append(blocks, block{image.Rectangle{corner, corner.Add(size)}, part(d.file, offset, lengths[i])})
		}
	}
	return blocks
}

func (d directory) withBitsReversed(box image.Rectangle) directory {
	d.file = slices.Clone(d.file)
	left := len(d.file) // blocks that overlap must not multiply the work
	for _, b := range d.blocks(box) {
		for i, value := range part(b.data, 0, left) {
			b.data[i] = bits.Reverse8(value)
		}
		left -= len(b.data)
	}
	return d
}

var errNoBlocks = errors.New("its pixels are missing")

func (d directory) decodeFax(box image.Rectangle) (image.Image, error) {
	const blackIsZero, twoDimensional = 1, 1
	compression, coding := d.number(tagCompression), fax.Group3
	if compression == group4 {
		coding = fax.Group4
	} else if compression == group3 && d.number(tagGroup3)&twoDimensional != 0 {
		coding = fax.Group3Mixed
	}
	grey, blocks := image.NewGray(box), d.blocks(box)
	if len(blocks) == 0 {
		return nil, errNoBlocks
	}
	for _, b := range blocks {
		b.box.Max.Y = min(b.box.Max.Y, box.Max.Y)
		piece := image.NewGray(b.box)
		if err := fax.Decode(piece, b.data, coding, compression == huffmanRuns); err != nil {
			return nil, err
		}
		draw.Draw(grey, b.box, piece, b.box.Min, draw.Src)
	}
	if d.number(tagPhotometric) == blackIsZero {
		invert(grey.Pix)
	}
	return grey, nil
}

// decodeJPEGBlocks reads blocks that are each a JPEG file, less the tables that they share.
func (d directory) decodeJPEGBlocks(box image.Rectangle) (image.Image, error) {
	const marker = 2 // bytes: the tables' end and each block's start are left out
	tables, _ := d.field(tagJPEGTables)
	colour, blocks := image.NewRGBA(box), d.blocks(box)
	if len(blocks) == 0 {
		return nil, errNoBlocks
	}
	for _, b := range blocks {
		if len(tables) > 2*marker {
			b.data = slices.Concat(tables[:len(tables)-marker], part(b.data, marker, len(b.data)))
		}
		piece, err := decodeJPEG(b.data, b.box.Size())
		if err != nil {
			return nil, err
		}
		draw.Draw(colour, b.box, piece, image.Point{}, draw.Src)
	}
	return colour, nil
}

// decodeJPEG refuses a picture that is larger than its directory said.
func decodeJPEG(data []byte, most image.Point) (image.Image, error) {
	const padding = 16
	if config, err := jpeg.DecodeConfig(bytes.NewReader(data)); err == nil && (config.Width > most.X+padding || config.Height > most.Y+padding) {
		return nil, errors.New("its sizes disagree")
	}
	return jpeg.Decode(bytes.NewReader(data))
}
