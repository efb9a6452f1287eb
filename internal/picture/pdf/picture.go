package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"

	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/picture/fax"
)

// ErrCoding says that a page has a picture that needs a full renderer.
var ErrCoding = errors.New("its pictures are compressed as JPEG 2000 or JBIG2")

// picture returns what a mark's picture paints. With a mask, it is an *image.NRGBA.
func (f *File) picture(m mark) (image.Image, error) {
	colours, err := f.decode(*m.picture)
	if err != nil {
		return nil, err
	}
	if f.flag(m.picture.Dict["ImageMask"]) {
		return masked(&image.NRGBA{Pix: []uint8{m.fill.R, m.fill.G, m.fill.B, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, colours, true), nil
	}
	stream, ok := f.maskOf(m.picture.Dict)
	if !ok {
		return colours, nil
	}
	mask, err := f.decode(stream)
	if err != nil {
		return nil, err
	}
	return masked(colours, mask, f.flag(stream.Dict["ImageMask"])), nil
}

func (f *File) maskOf(picture types.Dict) (types.StreamDict, bool) {
	if mask, ok := f.stream(picture["SMask"]); ok {
		return mask, true
	}
	return f.stream(picture["Mask"])
}

// masked returns colours with the mask as their opacity, at the mask's size. A stencil is opaque where it is black.
func masked(colours, mask image.Image, stencil bool) *image.NRGBA {
	opacity := image.NewGray(mask.Bounds())
	draw.Draw(opacity, opacity.Rect, mask, image.Point{}, draw.Src)
	if stencil {
		invert(opacity.Pix)
	}
	out := image.NewNRGBA(opacity.Rect)
	draw.NearestNeighbor.Scale((*image.RGBA)(out), out.Rect, colours, colours.Bounds(), draw.Src, nil)
	for i, alpha := range opacity.Pix {
		out.Pix[4*i+3] = alpha
	}
	return out
}

func invert(pix []uint8) {
	for i := range pix {
		pix[i] = ^pix[i]
	}
}

func (f *File) sizeOf(picture types.Dict) image.Point {
	return image.Pt(int(f.number(picture["Width"])), int(f.number(picture["Height"])))
}

func (f *File) checkSize(size image.Point) error {
	if size.X <= 0 || size.Y <= 0 || size.X > f.mostPixels/size.Y {
		return fmt.Errorf("a picture is %d by %d pixels, and the limit is %d megapixels", size.X, size.Y, f.mostPixels/1_000_000)
	}
	return nil
}

// decode returns a picture's own colours.
func (f *File) decode(stream types.StreamDict) (picture image.Image, err error) {
	size := f.sizeOf(stream.Dict)
	if err := f.checkSize(size); err != nil {
		return nil, err
	}
	var coding types.PDFFilter
	if last := len(stream.FilterPipeline) - 1; last >= 0 {
		coding = stream.FilterPipeline[last]
		if coding.Name == filter.DCT || coding.Name == filter.CCITTFax {
			stream.FilterPipeline = stream.FilterPipeline[:last]
		}
	}
	if coding.Name == filter.JPX || coding.Name == filter.JBIG2 {
		return nil, ErrCoding
	}
	if err := stream.DecodeWithLimit(mostStreamBytes); err != nil {
		return nil, err
	}
	switch coding.Name {
	case filter.DCT:
		picture, err = f.decodeJPEG(stream.Content)
	case filter.CCITTFax:
		picture, err = f.decodeFax(stream.Content, size, coding.DecodeParms)
	default:
		picture, err = f.unpack(stream, size)
	}
	grey, isGrey := picture.(*image.Gray)
	if ranges := f.numbers(stream.Dict["Decode"]); err == nil && isGrey && len(ranges) == 2 && ranges[0] > ranges[1] {
		invert(grey.Pix)
	}
	return picture, err
}

func (f *File) decodeJPEG(data []byte) (image.Image, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := f.checkSize(image.Pt(config.Width, config.Height)); err != nil {
		return nil, err
	}
	return jpeg.Decode(bytes.NewReader(data))
}

func (f *File) decodeFax(data []byte, size image.Point, parameters types.Dict) (image.Image, error) {
	if size.X = int(f.number(parameters["Columns"])); size.X == 0 {
		size.X = 1728
	}
	if err := f.checkSize(size); err != nil {
		return nil, err
	}
	coding := fax.Group3
	if k := f.number(parameters["K"]); k < 0 {
		coding = fax.Group4
	} else if k > 0 {
		coding = fax.Group3Mixed
	}
	grey := image.NewGray(image.Rectangle{Max: size})
	err := fax.Decode(grey, data, coding, f.flag(parameters["EncodedByteAlign"]))
	if f.flag(parameters["BlackIs1"]) {
		invert(grey.Pix)
	}
	return grey, err
}

// unpack reads plain samples.
func (f *File) unpack(stream types.StreamDict, size image.Point) (image.Image, error) {
	bits := max(1, int(f.number(stream.Dict["BitsPerComponent"])))
	components, palette := f.colourSpace(stream.Dict["ColorSpace"])
	stride := (size.X*components*bits + 7) / 8
	if 16%bits != 0 || len(stream.Content) < stride*size.Y {
		return nil, errors.New("a picture is cut short")
	}
	levels := make([]uint8, 0, size.X*size.Y*components)
	top := 1<<min(bits, 8) - 1
	gain := 255 / top
	if palette != nil {
		gain = 1
	}
	for y := range size.Y {
		row := stream.Content[y*stride:]
		for bit := 0; bit < size.X*components*bits; bit += bits {
			levels = append(levels, uint8(int(row[bit/8])>>max(8-bits-bit%8, 0)&top*gain))
		}
	}
	box := image.Rectangle{Max: size}
	switch {
	case palette != nil:
		return &image.Paletted{Pix: levels, Stride: size.X, Rect: box, Palette: palette}, nil
	case components == 1:
		return &image.Gray{Pix: levels, Stride: size.X, Rect: box}, nil
	case components == 4:
		return &image.CMYK{Pix: levels, Stride: 4 * size.X, Rect: box}, nil
	}
	colour := image.NewRGBA(box)
	for i := range size.X * size.Y {
		copy(colour.Pix[4*i:], levels[3*i:][:3])
		colour.Pix[4*i+3] = 255
	}
	return colour, nil
}

// colourSpace returns how many samples a pixel has, and the 256 colours that they index, if they do.
func (f *File) colourSpace(space types.Object) (components int, palette color.Palette) {
	parts := f.array(space)
	if len(parts) != 4 || f.name(parts[0]) != "Indexed" {
		return f.componentsOf(space), nil
	}
	var table []byte
	if stream, ok := f.stream(parts[3]); !ok {
		table, _ = f.objects.DereferenceStringEntryBytes(types.Dict{"table": parts[3]}, "table")
	} else if stream.DecodeWithLimit(1<<16) == nil {
		table = stream.Content
	}
	base := f.componentsOf(parts[1])
	table = append(table[:len(table):len(table)], make([]byte, 256*base)...)
	for i := range 256 {
		var shares []float64
		for _, sample := range table[i*base:][:base] {
			shares = append(shares, float64(sample)/255)
		}
		palette = append(palette, colourOf(shares, 255))
	}
	return 1, palette
}

func (f *File) componentsOf(space types.Object) int {
	name := f.name(space)
	if parts := f.array(space); len(parts) > 1 {
		name = f.name(parts[0])
		if profile, ok := f.stream(parts[1]); ok {
			name = map[float64]string{3: "DeviceRGB", 4: "DeviceCMYK"}[f.number(profile.Dict["N"])]
		}
	}
	switch name {
	case "DeviceRGB", "CalRGB":
		return 3
	case "DeviceCMYK":
		return 4
	}
	return 1
}
