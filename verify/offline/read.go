package offline

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/tiff" // registers the format

	"github.com/ductus/ductus/verify/offline/bitmap"
	"github.com/ductus/ductus/verify/offline/clean"
)

// Limits on one picture. They admit an A4 page at 600 dots an inch and a 50-megapixel photograph.
// A picture in CMYK or 16-bit colour may have half as many pixels.
const (
	MaxPixels = 52_000_000
	MaxSide   = 30_000
	MaxBytes  = 200 << 20
)

// IsImage reports whether a file's name ends as a PNG, JPEG, TIFF or BMP file's does.
func IsImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp"}, strings.ToLower(filepath.Ext(name)))
}

// FromImage returns the signature in an upright picture.
func FromImage(picture image.Image) (*Signature, error) {
	ink, err := clean.Picture(picture)
	if err != nil {
		return nil, err
	}
	return newSignature(ink), nil
}

// decodingLarge keeps one large picture in memory at a time, however many workers read.
var decodingLarge sync.Mutex

// Decode returns the signature in the bytes of a PNG, JPEG, TIFF or BMP file.
func Decode(data []byte) (*Signature, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is over %d MB; crop the picture to the signature", MaxBytes>>20)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	pixels, limit := config.Width*config.Height, MaxPixels
	switch config.ColorModel {
	case color.RGBA64Model, color.NRGBA64Model, color.CMYKModel:
		limit /= 2
	}
	if max(config.Width, config.Height) > MaxSide || pixels > limit {
		return nil, fmt.Errorf("the picture is %d by %d pixels, over the limit of %d megapixels or %d a side; crop it to the signature",
			config.Width, config.Height, limit/1_000_000, MaxSide)
	}
	if pixels > MaxPixels/4 {
		decodingLarge.Lock()
		defer decodingLarge.Unlock()
		defer runtime.GC()
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	ink, err := clean.Picture(picture)
	if err != nil {
		return nil, err
	}
	return newSignature(upright(ink, orientation(bytes.NewReader(data), format))), nil
}

func unreadable(err error) error {
	if errors.Is(err, image.ErrFormat) {
		return errors.New("not a PNG, JPEG, TIFF or BMP picture; save it as one of those")
	}
	return fmt.Errorf("the picture is damaged or of a rare kind (%w); save it again as PNG", err)
}

// orientation returns the EXIF orientation, in which 1 is upright.
func orientation(file io.ReadSeeker, format string) uint16 {
	value := uint16(1)
	kind, ok := map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "tiff": imagemeta.TIFF, "png": imagemeta.PNG}[format]
	if !ok {
		return value
	}
	// As in any viewer, a picture with damaged metadata is taken as it is stored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: kind, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			value, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return value
}

// upright undoes an EXIF orientation.
func upright(ink *bitmap.Bitmap, orientation uint16) *bitmap.Bitmap {
	if orientation >= 5 && orientation <= 8 {
		ink, orientation = ink.Transposed(), orientation-4
	}
	if orientation == 3 || orientation == 4 {
		slices.Reverse(ink.Pix)
	}
	if orientation == 2 || orientation == 4 {
		for y := range ink.Height {
			slices.Reverse(ink.Row(y))
		}
	}
	return ink
}
