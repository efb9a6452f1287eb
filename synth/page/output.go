package page

import (
	"archive/zip"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"time"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// Sheets returns the pages as a format needs them: on its default sheet, and timed if it records time.
func (d *Document) Sheets(format render.Format) iter.Seq2[*render.Page, error] {
	suited := *d
	switch o := &suited.options; {
	case format == render.PDF && o.Size == (Size{}) && o.Paper.Picture == nil:
		o.Size = A4
	case format == render.JSONL && o.EachLine:
		o.Size, o.Landscape, o.Box, o.Fit, o.Paper.Picture = Size{}, false, samples.Box{}, false, nil
	}
	return func(yield func(*render.Page, error) bool) {
		for page, err := range suited.Pages() {
			if err != nil {
				yield(nil, err)
				return
			}
			if format.Timed() {
				synth.Time(page.Ink, page.XHeight, d.hand.Style.Tempo)
			}
			if format == render.JSONL || format == render.InkML {
				synth.Record(page.Ink)
			}
			if !yield(&page.Page, nil) {
				return
			}
		}
	}
}

// Write writes the document as one file. If it has more pages than the format holds,
// the error is render.ErrManyPages, and nothing is written: use Save or WriteZip.
func (d *Document) Write(w io.Writer, format render.Format) error {
	return d.encoder(format).EncodeAll(w, d.Sheets(format))
}

func (d *Document) encoder(format render.Format) *render.Encoder {
	return &render.Encoder{Format: format, Plotter: d.options.Plotter}
}

// FileName returns the name of a page, counted from 1, in a format that holds one page a file.
// The first page has the path itself, and the others sort after it: note.png, note_page002.png.
func FileName(path string, page int) string {
	if page == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s_page%03d%s", strings.TrimSuffix(path, extension), page, extension)
}

// Save writes the document to path, and further pages that the format cannot hold beside it, under FileName.
// Each file is whole or untouched. It returns the names of those written.
func (d *Document) Save(path string, format render.Format) ([]string, error) {
	return d.SaveWith(d.encoder(format), path)
}

// SaveWith is Save with an encoder whose memory is reused between documents.
func (d *Document) SaveWith(encoder *render.Encoder, path string) (names []string, err error) {
	err = d.eachFile(encoder, path, func(name string, fill func(io.Writer) error) error {
		if err := atomicfile.Write(name, atomicfile.Shared, fill); err != nil {
			return err
		}
		names = append(names, name)
		return nil
	})
	return names, err
}

// WriteZip writes a zip archive of the files that Save would make under name.
func (d *Document) WriteZip(w io.Writer, name string, format render.Format) error {
	archive := zip.NewWriter(w)
	err := d.eachFile(d.encoder(format), name, func(name string, fill func(io.Writer) error) error {
		// The earliest date that zip can hold keeps the bytes the same from run to run.
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return err
		}
		return fill(file)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func (d *Document) eachFile(encoder *render.Encoder, path string, create func(name string, fill func(io.Writer) error) error) error {
	sheets := d.Sheets(encoder.Format)
	if encoder.Format.ManyPages() {
		return create(path, func(w io.Writer) error { return encoder.EncodeAll(w, sheets) })
	}
	number := 0
	for sheet, err := range sheets {
		if err != nil {
			return err
		}
		number++
		if err := create(FileName(path, number), func(w io.Writer) error { return encoder.Encode(w, sheet) }); err != nil {
			return err
		}
	}
	return nil
}
