package render

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"sync"

	"golang.org/x/image/draw"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// pictureArtwork is a user's picture. Every format gets its own pixels, with no new loss unless a JPEG had to be turned.
type pictureArtwork struct {
	pixels *image.NRGBA
	jpeg   func() jpegFile // nil unless it came as one
}

type jpegFile struct {
	data []byte
	grey bool
}

// decodedBackdrop returns the backdrop of a picture, and of the file that it came from, if any.
func decodedBackdrop(p picture.Picture, file []byte) *Backdrop {
	art := &pictureArtwork{pixels: p.Colour()}
	if config, err := jpeg.DecodeConfig(bytes.NewReader(file)); err == nil {
		reusable := p.AsStored() && (config.ColorModel == color.YCbCrModel || config.ColorModel == color.GrayModel)
		art.jpeg = sync.OnceValue(func() jpegFile {
			if bare := withoutMetadata(file); reusable && bare != nil {
				return jpegFile{bare, config.ColorModel == color.GrayModel}
			}
			var turned bytes.Buffer
			_ = jpeg.Encode(&turned, (*image.RGBA)(art.pixels), &jpeg.Options{Quality: 95}) // a bytes.Buffer takes all
			return jpegFile{data: turned.Bytes()}
		})
	}
	return &Backdrop{artwork: art, pixels: art.pixels.Rect.Max, encoded: sync.OnceValues(func() (pictureFile, error) {
		if art.jpeg != nil {
			return pictureFile{art.jpeg().data, "image/jpeg"}, nil
		}
		return pictureFile{new(raster.PNG).Bytes(art.pixels), "image/png"}, nil
	})}
}

// withoutMetadata returns a JPEG without its application segments, its comments and what follows its end.
// It returns nil for one that it cannot follow.
func withoutMetadata(file []byte) []byte {
	const firstRestart, start, end, firstApplication, adobe, comment = 0xd0, 0xd8, 0xd9, 0xe0, 0xee, 0xfe
	const adobeLength = 16 // of the segment that says how the colours are coded
	var bare []byte
	for at := 0; at+1 < len(file); {
		marker, length := file[at+1], 2
		switch {
		case file[at] != 0xff || marker == 0xff: // coded data, or padding
			marker, length = 0, 1
		case marker == end:
			return append(bare, 0xff, end)
		case marker == 0 || marker >= firstRestart && marker <= start: // these have no length
		case at+3 < len(file):
			length += int(binary.BigEndian.Uint16(file[at+2:]))
		}
		if at+length > len(file) {
			return nil
		}
		if marker < firstApplication || marker > comment || marker == adobe && length == adobeLength {
			bare = append(bare, file[at:at+length]...)
		}
		at += length
	}
	return nil
}

func (a *pictureArtwork) paint(canvas *image.RGBA, over image.Rectangle) error {
	size := a.pixels.Rect.Max
	if over.Size() == size {
		draw.Draw(canvas, over, a.pixels, image.Point{}, draw.Over)
		return nil
	}
	// Cropping first keeps a long thin picture from being enlarged whole.
	shown := over.Intersect(canvas.Rect)
	inPicture := func(p image.Point, roundUp int) image.Point {
		p = p.Sub(over.Min)
		return image.Pt((p.X*size.X+roundUp*(over.Dx()-1))/over.Dx(), (p.Y*size.Y+roundUp*(over.Dy()-1))/over.Dy())
	}
	draw.BiLinear.Scale(canvas, shown, a.pixels, image.Rectangle{inPicture(shown.Min, 0), inPicture(shown.Max, 1)}, draw.Over, nil)
	return nil
}

func (a *pictureArtwork) drawPDF(w *pdfWriter, over samples.Box) error {
	return w.place(a, over, func() (int, error) {
		if a.jpeg != nil {
			return w.addJPEG(a.pixels.Rect.Max, a.jpeg()), nil
		}
		return w.addImage(a.pixels), nil
	})
}
