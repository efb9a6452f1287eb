package page

import (
	"io"
	"iter"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/internal/pagefiles"
)

// Sheets returns the pages as a format needs them: on its default sheet, and timed if it records time.
func (d *Document) Sheets(format render.Format) iter.Seq2[*render.Page, error] {
	suited := *d
	switch o := &suited.options; {
	case format == render.PDF && o.Size == (Size{}) && o.Paper.Picture == nil && !o.Crop:
		o.Size = A4
	case format == render.JSONL && o.EachLine:
		o.Size, o.Box, o.Paper.Picture = Size{}, samples.Box{}, nil
		o.Landscape, o.Envelope, o.Fit = false, false, false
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

// Save writes the document to path. Further pages that the format cannot hold go beside it, as note_page002.png
// beside note.png, in place of those of an earlier writing. It writes all the files or none, and returns their names.
func (d *Document) Save(path string, format render.Format) ([]string, error) {
	return pagefiles.Save(path, d.encoder(format), d.Sheets(format))
}

// WriteZip writes a zip archive of the files that Save would make under name.
func (d *Document) WriteZip(w io.Writer, name string, format render.Format) error {
	return pagefiles.Zip(w, func(create pagefiles.Creator) error {
		_, err := pagefiles.Create(create, name, d.encoder(format), d.Sheets(format))
		return err
	})
}
