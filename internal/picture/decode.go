package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // registers the format
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/tiff" // registers the format
	_ "golang.org/x/image/webp" // registers the format
)

// Limits on one picture. They admit an A4 page at 600 dots an inch and a 50-megapixel photograph.
// A picture in CMYK or 16-bit colour may have half as many pixels.
const (
	MaxPixels = 52_000_000
	MaxSide   = 30_000
	MaxBytes  = 200 << 20
)

var extensions = []string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".gif", ".bmp"}

// Named reports whether a file's name ends as a picture's does.
func Named(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// decodingLarge keeps one large picture in memory at a time, however many workers read.
var decodingLarge sync.Mutex

// Decode passes the picture in a file's bytes to use, which should keep only what it makes of it.
func Decode(data []byte, use func(Picture) error) error {
	if len(data) > MaxBytes {
		return fmt.Errorf("the file is over %d MB; crop it, or save a smaller copy", MaxBytes>>20)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return unreadable(err)
	}
	pixels, limit := config.Width*config.Height, MaxPixels
	switch config.ColorModel {
	case color.RGBA64Model, color.NRGBA64Model, color.CMYKModel:
		limit /= 2
	}
	if max(config.Width, config.Height) > MaxSide || pixels > limit {
		return fmt.Errorf("the picture is %d by %d pixels, over the limit of %d megapixels or %d a side; crop it, or save a smaller copy",
			config.Width, config.Height, limit/1_000_000, MaxSide)
	}
	if pixels == 0 {
		return unreadable(errors.New("it has no pixels"))
	}
	if pixels > MaxPixels/4 {
		decodingLarge.Lock()
		defer decodingLarge.Unlock()
		defer runtime.GC()
	}
	stored, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return unreadable(err)
	}
	return use(Picture{stored, orientationOf(data, format)})
}

func unreadable(err error) error {
	if errors.Is(err, image.ErrFormat) {
		return errors.New("not a PNG, JPEG, TIFF, WebP, GIF or BMP picture; save it as one of those")
	}
	return fmt.Errorf("the picture is damaged or of a rare kind (%w); save it again as PNG", err)
}
