package stress

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
)

const jpegQuality = 95

// depth is how many shades a picture file holds.
type depth int

const (
	twoLevels depth = iota
	greys
	colours
)

// encoding is how a corpus stores a picture. Real and made pictures alike are written anew in it, so that neither
// metadata nor the habits of an encoder tell them apart.
type encoding struct {
	container string // as package image names it; any but jpeg, tiff and bmp becomes PNG
	depth     depth
}

// scanned is a decoded picture file.
type scanned struct {
	pixels *image.NRGBA // upright, and laid on white
	encoding
	pages int
}

func decodeScan(file []byte) (s scanned, err error) {
	err = picture.DecodePages(file, func(p picture.Picture, page, pages int) error {
		if s.pages = pages; page == 0 {
			sampled := p.Sampled(1)
			s.pixels = &image.NRGBA{Pix: sampled.Pix, Stride: sampled.Stride, Rect: sampled.Rect}
		}
		return nil
	})
	if err != nil {
		return scanned{}, err
	}
	config, container, _ := image.DecodeConfig(bytes.NewReader(file)) // what it does not know becomes PNG
	s.encoding = encoding{container, depthOf(s.pixels, config.ColorModel)}
	return s, nil
}

func depthOf(img *image.NRGBA, stored color.Model) depth {
	_, paletted := stored.(color.Palette)
	if !paletted && stored != color.GrayModel && stored != color.Gray16Model {
		return colours
	}
	found := twoLevels
	for pixel := range slices.Chunk(img.Pix, 4) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			return colours
		} else if pixel[0] != 0 && pixel[0] != 255 {
			found = greys
		}
	}
	return found
}

// atLeast returns the encoding with room for so many shades.
func (e encoding) atLeast(d depth) encoding { return encoding{e.container, max(e.depth, d)} }

// encode cannot fail, since it writes a picture of some size to memory.
func (e encoding) encode(img image.Image) []byte {
	switch {
	case e.depth == twoLevels && e.container == "tiff":
		return tiffFile{}.encode(inkOf(img))
	case e.depth == twoLevels && e.container != "jpeg" && e.container != "bmp":
		return oneBitPNG(inkOf(img))
	case e.depth == twoLevels:
		img = greyOf(inkOf(img).Image())
	case e.depth == greys:
		img = greyOf(img)
	default:
		img = colourOf(img)
	}
	var file bytes.Buffer
	switch e.container {
	case "jpeg":
		_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: jpegQuality})
	case "tiff":
		_ = tiff.Encode(&file, img, nil)
	case "bmp":
		_ = bmp.Encode(&file, img)
	default:
		return (&raster.PNG{Noisy: true}).Bytes(img)
	}
	return file.Bytes()
}

func greyOf(img image.Image) *image.Gray { return picture.Upright(img).Grey(picture.MaxPixels) }

func colourOf(img image.Image) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Src)
	return out
}

// inkOf returns the pixels that are nearer black than white.
func inkOf(img image.Image) *picture.Bitmap { return picture.Above(picture.Negative(greyOf(img)), 128) }

// oneBitPNG returns a grey PNG of one bit a pixel. Package png writes that depth only with a palette, which is cut out.
func oneBitPNG(ink *picture.Bitmap) []byte {
	const header, colourType, checksum, palette, afterPalette = 12, 25, 29, 33, 33 + 12 + 6 // offsets
	img := image.NewPaletted(image.Rect(0, 0, ink.Width, ink.Height), color.Palette{color.Black, color.White})
	for i, inked := range ink.Pix {
		img.Pix[i] = 1 - inked
	}
	var buffer bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&buffer, img)
	file := buffer.Bytes()
	file[colourType] = 0
	binary.BigEndian.PutUint32(file[checksum:], crc32.ChecksumIEEE(file[header:checksum]))
	return slices.Delete(file, palette, afterPalette)
}

// tiffFile writes uncompressed two-level TIFF, with the fields that fax software uses and x/image cannot write.
type tiffFile struct {
	dpi         image.Point // zero for 200 each way
	lowBitFirst bool        // FillOrder 2
}

func (t tiffFile) encode(pages ...*picture.Bitmap) []byte {
	const short, long, rational = 3, 4, 5
	if t.dpi == (image.Point{}) {
		t.dpi = image.Pt(200, 200)
	}
	fillOrder := 1
	if t.lowBitFirst {
		fillOrder = 2
	}
	order := binary.LittleEndian
	file := []byte("II*\x00\x00\x00\x00\x00")
	for _, page := range pages {
		link, strip := len(file)-4, len(file)
		file = append(file, t.packed(page)...)
		length := len(file) - strip
		file = append(file, make([]byte, len(file)%2)...)
		resolutions := len(file)
		for _, value := range []int{t.dpi.X, 1, t.dpi.Y, 1} {
			file = order.AppendUint32(file, uint32(value))
		}
		order.PutUint32(file[link:], uint32(len(file)))
		fields := []struct{ tag, kind, value int }{
			{256, long, page.Width}, {257, long, page.Height},
			{258, short, 1}, // BitsPerSample
			{259, short, 1}, // Compression: none
			{262, short, 0}, // PhotometricInterpretation: 0 is white
			{266, short, fillOrder},
			{273, long, strip}, {278, long, page.Height}, {279, long, length},
			{282, rational, resolutions}, {283, rational, resolutions + 8},
			{296, short, 2}, // ResolutionUnit: the inch
		}
		file = order.AppendUint16(file, uint16(len(fields)))
		for _, f := range fields {
			file = order.AppendUint16(order.AppendUint16(file, uint16(f.tag)), uint16(f.kind))
			file = order.AppendUint32(order.AppendUint32(file, 1), uint32(f.value))
		}
		file = order.AppendUint32(file, 0)
	}
	return file
}

func (t tiffFile) packed(page *picture.Bitmap) []byte {
	stride := (page.Width + 7) / 8
	packed := make([]byte, stride*page.Height)
	for x, y := range page.Pixels() {
		bit := 7 - x%8
		if t.lowBitFirst {
			bit = x % 8
		}
		packed[y*stride+x/8] |= 1 << bit
	}
	return packed
}

// Exif directories of one field each, and the offset of the next. A second one describes the thumbnail.
const (
	turnedDirectory = "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00" + "\x00\x00\x00\x00" // Orientation 6
	silentDirectory = "\x00\x01" + "\x01\x28\x00\x03\x00\x00\x00\x01\x00\x02\x00\x00" + "\x00\x00\x00\x1a" // ResolutionUnit
)

func exifJPEG(img *image.Gray, directories string) []byte {
	const app1, header = "\xff\xe1", "Exif\x00\x00MM\x00*\x00\x00\x00\x08"
	segment := binary.BigEndian.AppendUint16([]byte(app1), uint16(2+len(header)+len(directories)))
	return slices.Insert(encoding{"jpeg", greys}.encode(img), 2, append(segment, header+directories...)...)
}
