package picture

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/gif"  // registers the format
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"path/filepath"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format

	"github.com/ductus/ductus/internal/pdfpage"
	"github.com/ductus/ductus/internal/picture/pdf"
	"github.com/ductus/ductus/internal/textfile"
)

var extensions = []string{
	".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".tif", ".tiff", ".webp", ".gif", ".bmp", ".pdf", ".heic", ".heif", ".avif",
}

// Named reports whether a file's name ends as a picture's does.
func Named(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// HeadBytes is how much of a file's start Is needs.
const HeadBytes = 128

// Is reports whether a file's first bytes are those of a picture: one that Decode reads, or says how to save.
func Is(head []byte) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(part(head, 0, HeadBytes)))
	return !errors.Is(err, image.ErrFormat) || isPDF(head) || isHEIF(head) || isDataURL(head)
}

func isTIFF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
}

func isPDF(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(part(data, 0, HeadBytes)), []byte("%PDF-"))
}

func isHEIF(data []byte) bool {
	brands := []string{"heic", "heix", "heim", "heis", "hevc", "mif1", "msf1", "avif"}
	return string(part(data, 4, 4)) == "ftyp" && slices.Contains(brands, string(part(data, 8, 4)))
}

// dataURL returns the text of a file that may hold a data URL, as a signature pad's page gives it.
func dataURL(data []byte) string {
	text, _ := io.ReadAll(textfile.NewReader(bytes.NewReader(data))) // neither reader fails
	return strings.Trim(string(text), "\"' \t\r\n")
}

// isDataURL leaves out SVG, which is ink.
func isDataURL(data []byte) bool {
	url := dataURL(part(data, 0, HeadBytes))
	return strings.HasPrefix(url, "data:image/") && !strings.HasPrefix(url, "data:image/svg") || strings.HasPrefix(url, "data:application/pdf")
}

// page is a picture that is not yet decoded.
type page struct {
	config image.Config
	decode func() (Picture, error)
}

// pagesOf tells a file's format by its bytes. It returns at least one page, and stops after MaxPages+1.
func pagesOf(data []byte) ([]page, error) {
	if isDataURL(data) {
		_, coded, _ := strings.Cut(dataURL(data), ",")
		var err error
		if data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(coded, "=")); err != nil {
			return nil, errors.New("the data URL is damaged; copy the whole of it again")
		}
	}
	switch {
	case isHEIF(data):
		return nil, errors.New("HEIC and AVIF pictures cannot be read; save it as JPEG: on a Mac, open it in Preview and choose File > Export; " +
			"on Windows, open it in Photos and choose Save as; on an iPhone, choose Settings > Camera > Formats > Most Compatible and take it again")
	case isPDF(data):
		return pdfPages(data)
	case isTIFF(data):
		if pages := tiffPages(data); len(pages) > 0 {
			return pages, nil
		}
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(err)
	}
	return []page{{config, func() (Picture, error) {
		stored, _, err := image.Decode(bytes.NewReader(data))
		if err != nil {
			return Picture{}, unreadable(err)
		}
		return layoutOf(data, format).picture(stored), nil
	}}}, nil
}

func pdfPages(data []byte) ([]page, error) {
	failed := func(err error) error {
		return fmt.Errorf("the PDF cannot be read (%w); save its pages as JPEG or PNG", err)
	}
	file, err := pdf.Open(data, MaxPixels)
	if err != nil {
		return nil, failed(err)
	}
	if file.Pages() < 1 {
		return nil, failed(errors.New("it has no pages"))
	}
	pages := make([]page, min(file.Pages(), MaxPages+1))
	for i := range pages {
		// A page's size is not known until it is drawn, so it counts as large.
		pages[i] = page{image.Config{Width: 5000, Height: 5000}, func() (Picture, error) {
			stored, err := file.Page(i)
			if errors.Is(err, pdf.ErrCoding) {
				stored, err = rendered(data, i)
			}
			if err != nil {
				return Picture{}, failed(err)
			}
			return Upright(stored), nil
		}}
	}
	return pages, nil
}

// rendered draws a page of a PDF at 300 dots an inch with the full renderer, which takes seconds to start.
func rendered(data []byte, index int) (image.Image, error) {
	pages, err := pdfpage.Read(data)
	if err != nil {
		return nil, err
	}
	page := pages[min(index, len(pages)-1)]
	scale := min(300/25.4, 5000/max(page.Width, page.Height))
	return page.Image(max(1, int(page.Width*scale)), max(1, int(page.Height*scale)))
}

func unreadable(err error) error {
	if errors.Is(err, image.ErrFormat) {
		return errors.New("not a PNG, JPEG, TIFF, WebP, GIF, BMP or PDF picture; save it as one of those")
	}
	return fmt.Errorf("the picture is damaged or of a rare kind (%w); save it again as PNG", err)
}
