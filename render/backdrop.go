package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"os"
	"sync"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/pdfpage"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// Backdrop is a user's picture, or a page of their PDF, to write on. Only its look is kept,
// so a photograph's location never reaches the output. It is safe for concurrent use.
type Backdrop struct {
	artwork     artwork
	pixels      image.Point   // zero unless it is a picture
	millimetres samples.Point // zero if it is
	encoded     func() (pictureFile, error)
}

// artwork is what a backdrop shows.
type artwork interface {
	// paint lays it over a canvas, stretched to a rectangle that may be larger.
	paint(canvas *image.RGBA, over image.Rectangle) error
	// drawPDF draws it over a box of the page that is being written.
	drawPDF(w *pdfWriter, over samples.Box) error
}

// pictureFile is a picture to embed.
type pictureFile struct {
	data      []byte
	mediaType string
}

// ReadBackdrop reads a PNG, JPEG, WebP, GIF, TIFF or BMP file, or the first page of a PDF.
func ReadBackdrop(path string) (*Backdrop, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return DecodeBackdrop(file, path)
}

// DecodeBackdrop reads a picture, turned upright as its camera recorded, or the first page of a PDF. The name appears in errors.
func DecodeBackdrop(r io.Reader, name string) (*Backdrop, error) {
	backdrops, err := DecodeBackdrops(r, name)
	if err != nil {
		return nil, err
	}
	return backdrops[0], nil
}

// DecodeBackdrops is DecodeBackdrop for every page of a PDF.
func DecodeBackdrops(r io.Reader, name string) (backdrops []*Backdrop, err error) {
	data, err := limited.Read(r, picture.MaxBytes, "crop it, or save a smaller copy")
	switch {
	case err != nil:
	case pdfpage.Is(data):
		var pages []*pdfpage.Page
		pages, err = pdfpage.Read(data)
		for _, page := range pages {
			backdrops = append(backdrops, drawnBackdrop(pdfArtwork{page}, page.Width, page.Height))
		}
	default:
		err = picture.Decode(data, func(p picture.Picture) error {
			backdrops = []*Backdrop{decodedBackdrop(p, data)}
			return nil
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return backdrops, nil
}

// NewBackdrop returns a backdrop that shows a copy of img, which must not be empty.
func NewBackdrop(img image.Image) *Backdrop { return decodedBackdrop(picture.Upright(img), nil) }

// drawnBackdrop returns the backdrop of artwork that has a size but no pixels. In an SVG, it is a picture.
func drawnBackdrop(art artwork, width, height float64) *Backdrop {
	const dpi, mostPixels = 200, 16e6
	b := &Backdrop{artwork: art, millimetres: samples.Point{X: width, Y: height}}
	b.encoded = sync.OnceValues(func() (pictureFile, error) {
		scale := min(dpi/mmPerInch, math.Sqrt(mostPixels/(width*height)))
		img, err := b.Image(int(math.Ceil(width*scale)), int(math.Ceil(height*scale)))
		if err != nil {
			return pictureFile{}, err
		}
		return pictureFile{bytes.Clone(new(raster.PNG).Bytes(picture.Upright(img).Colour())), "image/png"}, nil
	})
	return b
}

// Pixels returns the size of a picture, or zero for a PDF's page.
func (b *Backdrop) Pixels() image.Point { return b.pixels }

// Millimetres returns the size of a PDF's page, or zero for a picture.
func (b *Backdrop) Millimetres() samples.Point { return b.millimetres }

// Aspect returns the backdrop's width over its height.
func (b *Backdrop) Aspect() float64 {
	if b.pixels.X == 0 {
		return b.millimetres.X / b.millimetres.Y
	}
	return float64(b.pixels.X) / float64(b.pixels.Y)
}

// Cover returns the smallest box of the backdrop's shape that is centred on a sheet and covers it.
func (b *Backdrop) Cover(width, height float64) samples.Box {
	centre := samples.Point{X: width / 2, Y: height / 2}
	half := samples.Point{X: 1, Y: 1 / b.Aspect()}.Scale(max(width, height*b.Aspect()) / 2)
	return samples.Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// Image returns the backdrop stretched to a size in pixels. The bare paper of a PDF is transparent.
func (b *Backdrop) Image(width, height int) (*image.RGBA, error) {
	if err := checkPixels(width, height); err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	return img, b.artwork.paint(img, img.Rect)
}

func checkPixels(width, height int) error {
	if width < 1 || height < 1 || float64(width)*float64(height) > maxPixels {
		return fmt.Errorf("a background of %d by %d pixels cannot be drawn; keep it within %d million, by a lower DPI", width, height, maxPixels/1_000_000)
	}
	return nil
}

// pdfArtwork is a page of a user's PDF.
type pdfArtwork struct{ page *pdfpage.Page }

func (a pdfArtwork) paint(canvas *image.RGBA, over image.Rectangle) error {
	if err := checkPixels(over.Dx(), over.Dy()); err != nil {
		return err
	}
	img, err := a.page.Image(over.Dx(), over.Dy())
	if err == nil {
		draw.Draw(canvas, over, img, image.Point{}, draw.Over)
	}
	return err
}

func (a pdfArtwork) drawPDF(w *pdfWriter, over samples.Box) error {
	return w.place(a, over, func() (int, error) { return w.copier.Copy(a.page) })
}

// scaledBackdrop keeps a backdrop at the size of the page, since every page of a document shows the same one.
type scaledBackdrop struct {
	picture *Backdrop
	paper   color.NRGBA
	pixels  *image.RGBA
}

func (s *scaledBackdrop) of(page *Page) (*image.RGBA, error) {
	width, height := page.Pixels()
	if s.picture == page.Paper.Picture && s.paper == page.Paper.colour() && s.pixels.Rect.Max == image.Pt(width, height) {
		return s.pixels, nil
	}
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(page.Paper.colour()), image.Point{}, draw.Src)
	cover := page.Paper.Picture.Cover(page.Width, page.Height)
	overhang := image.Pt(int(-cover.Min.X*page.pixelsPerMM()), int(-cover.Min.Y*page.pixelsPerMM()))
	if err := page.Paper.Picture.artwork.paint(canvas, image.Rectangle{overhang.Mul(-1), canvas.Rect.Max.Add(overhang)}); err != nil {
		return nil, err
	}
	*s = scaledBackdrop{page.Paper.Picture, page.Paper.colour(), canvas}
	return canvas, nil
}
