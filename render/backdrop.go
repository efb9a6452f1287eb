package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"os"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// Backdrop is a user's picture to write on. Only its pixels are kept, so a photograph's location never reaches the output.
// It is safe for concurrent use.
type Backdrop struct {
	pixels *image.NRGBA
	jpeg   func() []byte // the colours, without transparency
	png    func() []byte
}

// ReadBackdrop reads a PNG, JPEG, WebP, GIF, TIFF or BMP file.
func ReadBackdrop(path string) (*Backdrop, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return DecodeBackdrop(file, path)
}

// DecodeBackdrop reads a picture, turned upright as its camera recorded. The name appears in errors.
func DecodeBackdrop(r io.Reader, name string) (*Backdrop, error) {
	var backdrop *Backdrop
	data, err := limited.Read(r, picture.MaxBytes, "crop it, or save a smaller copy")
	if err == nil {
		err = picture.Decode(data, func(p picture.Picture) error {
			backdrop = backdropOf(p.Colour())
			return nil
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return backdrop, nil
}

// NewBackdrop returns a backdrop that shows a copy of img, which must not be empty.
func NewBackdrop(img image.Image) *Backdrop { return backdropOf(picture.Upright(img).Colour()) }

func backdropOf(pixels *image.NRGBA) *Backdrop {
	return &Backdrop{
		pixels: pixels,
		png:    sync.OnceValue(func() []byte { return new(raster.PNG).Bytes(pixels) }),
		jpeg: sync.OnceValue(func() []byte {
			var file bytes.Buffer
			// Passed as premultiplied, the colours are stored as they are, whatever their alpha.
			_ = jpeg.Encode(&file, (*image.RGBA)(pixels), &jpeg.Options{Quality: 92})
			return file.Bytes()
		}),
	}
}

// Aspect returns the picture's width over its height.
func (b *Backdrop) Aspect() float64 {
	return float64(b.pixels.Rect.Dx()) / float64(b.pixels.Rect.Dy())
}

// encoded returns the picture as a file to embed.
func (b *Backdrop) encoded() (data []byte, mediaType string) {
	if b.pixels.Opaque() {
		return b.jpeg(), "image/jpeg"
	}
	return b.png(), "image/png"
}

// cover returns the smallest box of the picture's shape that is centred on the page and covers it.
func (b *Backdrop) cover(page *Page) samples.Box {
	width := max(page.Width, page.Height*b.Aspect())
	centre, half := samples.Point{X: page.Width / 2, Y: page.Height / 2}, samples.Point{X: width / 2, Y: width / b.Aspect() / 2}
	return samples.Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// scaledBackdrop keeps a picture at the size of the page, since every page of a document shows the same one.
type scaledBackdrop struct {
	picture *Backdrop
	paper   color.NRGBA
	pixels  *image.RGBA
}

func (s *scaledBackdrop) of(page *Page) *image.RGBA {
	width, height := page.Pixels()
	if s.picture == page.Paper.Picture && s.paper == page.Paper.colour() && s.pixels.Rect.Max == image.Pt(width, height) {
		return s.pixels
	}
	*s = scaledBackdrop{page.Paper.Picture, page.Paper.colour(), image.NewRGBA(image.Rect(0, 0, width, height))}
	sheet := gg.NewContextForRGBA(s.pixels)
	sheet.SetColor(s.paper)
	sheet.Clear()
	// Cropping first keeps a long thin picture from being enlarged whole.
	size, box := s.picture.pixels.Rect.Max, s.picture.cover(page)
	cut := image.Pt(int(-box.Min.X/box.Width()*float64(size.X)), int(-box.Min.Y/box.Height()*float64(size.Y)))
	draw.BiLinear.Scale(s.pixels, s.pixels.Rect, s.picture.pixels, image.Rectangle{cut, size.Sub(cut)}, draw.Over, nil)
	return s.pixels
}
