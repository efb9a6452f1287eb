package picture

import (
	"errors"
	"fmt"
	"image/color"
	"runtime"
	"sync"
)

// Limits on one file. They admit an A4 page at 600 dots an inch and a 50-megapixel photograph.
// A picture in CMYK or 16-bit colour may have half as many pixels.
const (
	MaxPixels = 52_000_000
	MaxSide   = 30_000
	MaxBytes  = 200 << 20
	MaxPages  = 100
)

// decodingLarge keeps one large picture in memory at a time, however many workers read.
var decodingLarge sync.Mutex

// Decode passes the picture in a file's bytes to use, which should keep only what it makes of it.
// Of a TIFF or PDF file with several pages, it is the first.
func Decode(data []byte, use func(Picture) error) error { return DecodePage(data, 0, use) }

// DecodePage is Decode for a page counted from 0.
func DecodePage(data []byte, page int, use func(Picture) error) error {
	pages, err := open(data)
	if err != nil {
		return err
	}
	if page >= len(pages) {
		return fmt.Errorf("the file has no page %d", page+1)
	}
	return pages[page].passTo(use)
}

// DecodePages is Decode for every page in turn, counted from 0. It stops at the first error.
func DecodePages(data []byte, use func(p Picture, page, pages int) error) error {
	pages, err := open(data)
	if err != nil {
		return err
	}
	if len(pages) > MaxPages {
		return fmt.Errorf("the file has over %d pages; split it", MaxPages)
	}
	for i, page := range pages {
		if err := page.passTo(func(p Picture) error { return use(p, i, len(pages)) }); err != nil {
			return err
		}
	}
	return nil
}

func open(data []byte) ([]page, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is over %d MB; crop it, or save a smaller copy", MaxBytes>>20)
	}
	return pagesOf(data)
}

func (p page) passTo(use func(Picture) error) error {
	width, height, limit := p.config.Width, p.config.Height, MaxPixels
	switch p.config.ColorModel {
	case color.RGBA64Model, color.NRGBA64Model, color.CMYKModel:
		limit /= 2
	}
	if max(width, height) > MaxSide || width*height > limit {
		return fmt.Errorf("the picture is %d by %d pixels, over the limit of %d megapixels or %d a side; crop it, or save a smaller copy",
			width, height, limit/1_000_000, MaxSide)
	}
	if width*height == 0 {
		return unreadable(errors.New("it has no pixels"))
	}
	large := width*height > MaxPixels/4
	if large {
		decodingLarge.Lock()
		defer decodingLarge.Unlock()
		defer runtime.GC()
	}
	picture, err := p.decode()
	if err != nil {
		return err
	}
	if large { // a progressive JPEG leaves four times its pixels' size in coefficients
		runtime.GC()
	}
	return use(picture)
}
