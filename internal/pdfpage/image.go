package pdfpage

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// renderers runs PDFium as WebAssembly, which sees no files.
var renderers = sync.OnceValues(func() (pdfium.Pool, error) {
	const memoryPages = 1 << 14 // of 64 KB
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages)
	// Compiling PDFium takes two seconds, so the result is kept if the user has a folder for caches.
	if caches, err := os.UserCacheDir(); err == nil && isFolder(caches) {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(caches, "ductus")); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxTotal:      1,
		FSConfig:      wazero.NewFSConfig(),
		RuntimeConfig: config,
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
})

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Image returns the page as it would be printed, stretched to a size. Bare paper is transparent.
func (p *Page) Image(width, height int) (*image.NRGBA, error) {
	pool, err := renderers()
	if err != nil {
		return nil, fmt.Errorf("cannot draw a PDF on this computer (%w); save the page as a picture", err)
	}
	renderer, err := pool.GetInstance(time.Hour) // it waits for other pages
	if err != nil {
		return nil, err
	}
	defer renderer.Close() // and with it the document and the bitmap
	img, err := p.drawWith(renderer, width, height)
	if err != nil {
		return nil, damaged(err)
	}
	return img, nil
}

func (p *Page) drawWith(renderer pdfium.Pdfium, width, height int) (*image.NRGBA, error) {
	opened, err := renderer.OpenDocument(&requests.OpenDocument{File: &p.document.data})
	if err != nil {
		return nil, err
	}
	created, err := renderer.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: width, Height: height, Alpha: 1})
	if err != nil {
		return nil, err
	}
	if _, err := renderer.FPDFBitmap_FillRect(&requests.FPDFBitmap_FillRect{Bitmap: created.Bitmap, Width: width, Height: height}); err != nil {
		return nil, err
	}
	if _, err := renderer.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{
		Bitmap: created.Bitmap,
		Page:   requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: p.index}},
		SizeX:  width,
		SizeY:  height,
		Flags:  enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_PRINTING | enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER,
	}); err != nil {
		return nil, err
	}
	pixels, err := renderer.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: created.Bitmap})
	if err != nil {
		return nil, err
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	copy(img.Pix, pixels.Buffer)
	return img, nil
}
