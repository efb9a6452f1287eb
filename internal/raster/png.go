package raster

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
)

// PNG colour types and row filters.
const (
	grey, trueColour, indexed, trueColourAlpha = 0, 2, 3, 6
	filterNone, filterUp                       = 0, 2
)

// bandBytes is how much of an image is handed to deflate at once: enough to spread the cost of a call, and within cache.
const bandBytes = 64 << 10

// Text is a note stored in a PNG file. Key is up to 79 ASCII characters, and Value is any UTF-8.
type Text struct{ Key, Value string }

// SyntheticMark is the note that says that a picture is not of real handwriting.
var SyntheticMark = Text{"Comment", "Synthetic handwriting made by Ductus"}

// PNG encodes images, reusing its memory from one to the next.
// The zero value is ready. It is not safe for concurrent use.
type PNG struct {
	DPI   float64 // 0 states none
	Text  []Text
	Noisy bool // skip the search for repeats, which only costs time on grainy paper
	Clean bool // in a grey image, look only for runs of one level, which suits a strip of ink on bare paper

	deflaters [2]*zlib.Writer // for smooth and for noisy images
	file      bytes.Buffer
	band      []byte
	rows      [2][]byte // the last two of a photograph, in RGB
}

// Encode writes img as a PNG file.
func (p *PNG) Encode(w io.Writer, img image.Image) error {
	_, err := w.Write(p.Bytes(img))
	return err
}

// Bytes returns img, which must not be empty, as a PNG file that is valid until p's next use.
// Gray, Paletted, YCbCr 4:2:0, NRGBA and opaque RGBA images are written as they are, and any other as NRGBA.
// An opaque image is stored without alpha.
func (p *PNG) Bytes(img image.Image) []byte {
	size := img.Bounds().Size()
	pixels := layoutOf(img)
	p.file.Reset()
	p.file.WriteString("\x89PNG\r\n\x1a\n")
	p.chunk("IHDR", func() {
		p.number(uint32(size.X))
		p.number(uint32(size.Y))
		p.file.Write([]byte{8, pixels.colourType, 0, 0, 0})
	})
	if paletted, ok := img.(*image.Paletted); ok {
		p.palette(paletted.Palette)
	}
	p.notes()
	p.chunk("IDAT", func() { p.deflate(pixels, size) })
	p.chunk("IEND", func() {})
	return p.file.Bytes()
}

// layout is an image's memory, and how it is to be stored.
type layout struct {
	pix           []uint8
	stride, depth int // bytes a row and a pixel
	colourType    byte
	photograph    *image.YCbCr // in place of pix
}

func layoutOf(img image.Image) layout {
	switch img := img.(type) {
	case *image.Gray:
		return layout{img.Pix, img.Stride, 1, grey, nil}
	case *image.Paletted:
		return layout{img.Pix, img.Stride, 1, indexed, nil}
	case *image.YCbCr:
		if img.SubsampleRatio == image.YCbCrSubsampleRatio420 && img.Rect.Min == (image.Point{}) {
			return layout{colourType: trueColour, photograph: img}
		}
	case *image.RGBA:
		if img.Opaque() {
			return layout{img.Pix, img.Stride, 4, trueColour, nil}
		}
	case *image.NRGBA:
		if img.Opaque() {
			return layout{img.Pix, img.Stride, 4, trueColour, nil}
		}
		return layout{img.Pix, img.Stride, 4, trueColourAlpha, nil}
	}
	straight := image.NewNRGBA(img.Bounds())
	draw.Draw(straight, straight.Rect, img, straight.Rect.Min, draw.Src)
	return layoutOf(straight)
}

// deflate appends the compressed rows. Writes to a bytes.Buffer cannot fail.
func (p *PNG) deflate(pixels layout, size image.Point) {
	if p.Clean && pixels.colourType == grey {
		p.band = deflateRuns(p.band[:0], pixels.pix, pixels.stride, size.X, size.Y)
		p.file.Write(p.band)
		return
	}
	slot := &p.deflaters[0]
	level := zlib.BestSpeed
	if p.Noisy {
		slot = &p.deflaters[1]
		level = zlib.HuffmanOnly
	}
	if *slot == nil {
		*slot, _ = zlib.NewWriterLevel(nil, level)
	}
	deflater := *slot
	deflater.Reset(&p.file)
	band := p.band[:0]
	for y := range size.Y {
		row := pixels.pix[y*pixels.stride:][:size.X*pixels.depth]
		switch {
		case pixels.photograph != nil:
			band = p.appendPhotographRow(band, pixels.photograph, y)
		case pixels.colourType == trueColour:
			band = appendWithoutAlpha(append(band, filterNone), row)
		default:
			band = append(append(band, filterNone), row...)
		}
		if len(band) >= bandBytes || y == size.Y-1 {
			_, _ = deflater.Write(band)
			band = band[:0]
		}
	}
	p.band = band
	_ = deflater.Close()
}

func appendWithoutAlpha(band, row []byte) []byte {
	start := len(band)
	band = append(band, row...)
	out := band[start:]
	for ; len(row) >= 4; row, out = row[4:], out[3:] {
		*(*[4]byte)(out) = [4]byte(row) // the next pixel overwrites the alpha
	}
	return band[:len(band)-len(out)]
}

func (p *PNG) palette(colours color.Palette) {
	var rgb, alpha []byte
	for _, c := range colours {
		straight := color.NRGBAModel.Convert(c).(color.NRGBA)
		rgb = append(rgb, straight.R, straight.G, straight.B)
		alpha = append(alpha, straight.A)
	}
	p.chunk("PLTE", func() { p.file.Write(rgb) })
	if bytes.Count(alpha, []byte{255}) < len(alpha) {
		p.chunk("tRNS", func() { p.file.Write(alpha) })
	}
}

func (p *PNG) notes() {
	if p.DPI > 0 {
		p.chunk("pHYs", func() {
			perMetre := uint32(math.Round(p.DPI / 0.0254))
			p.number(perMetre)
			p.number(perMetre)
			p.file.WriteByte(1) // the unit is the metre
		})
	}
	for _, note := range p.Text {
		p.chunk("iTXt", func() {
			p.file.WriteString(note.Key)
			p.file.WriteString("\x00\x00\x00\x00\x00") // not compressed, in no stated language
			p.file.WriteString(note.Value)
		})
	}
}

// chunk frames what body appends with its length, kind and checksum.
func (p *PNG) chunk(kind string, body func()) {
	start := p.file.Len()
	p.number(0)
	p.file.WriteString(kind)
	body()
	chunk := p.file.Bytes()[start:]
	binary.BigEndian.PutUint32(chunk, uint32(len(chunk)-8))
	p.number(crc32.ChecksumIEEE(chunk[4:]))
}

func (p *PNG) number(n uint32) {
	p.file.Write(binary.BigEndian.AppendUint32(p.file.AvailableBuffer(), n))
}
