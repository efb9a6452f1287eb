package merge

import (
	"cmp"
	"io"
	"path/filepath"

	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/internal/pagefiles"
)

// letterPage is a page and the index of its letter.
type letterPage struct {
	*render.Page
	letter int
}

// eachPage yields the pages of the letters from first up to end, as a format needs them.
func (m *Merge) eachPage(first, end int, format render.Format, done func(), yield func(letterPage) bool) error {
	for i := first; i < end; i++ {
		letter, err := m.Letter(i)
		if err != nil {
			return m.rowError(i, err)
		}
		for sheet, err := range letter.Sheets(format) {
			if err != nil {
				return m.rowError(i, err)
			}
			if !yield(letterPage{sheet, i}) {
				return nil
			}
		}
		done()
	}
	return nil
}

// pagesOf returns the pages of the letters from first up to end.
func (m *Merge) pagesOf(first, end int, format render.Format, done func()) pagefiles.Pages {
	return func(yield func(*render.Page, error) bool) {
		if err := m.eachPage(first, end, format, done, func(p letterPage) bool { return yield(p.Page, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// counter returns a function to call as each letter is done.
func (m *Merge) counter() func() { return parallel.Counter(m.Len(), m.options.Progress) }

// imposes reports whether several cards share a sheet. They do not in formats that record one letter's timing.
func (m *Merge) imposes(format render.Format) bool {
	return m.options.Sheet.Width > 0 && !format.Timed()
}

func (m *Merge) allPages(format render.Format) pagefiles.Pages {
	if m.imposes(format) {
		return m.imposed(format, cardsOn(m.options.Sheet))
	}
	return m.pagesOf(0, m.Len(), format, m.counter())
}

func (m *Merge) encoder(format render.Format) *render.Encoder {
	return &render.Encoder{Format: format, Plotter: m.options.Page.Plotter}
}

// Write writes all the letters as one file of a format that has ManyPages. Each starts a new page or card.
func (m *Merge) Write(w io.Writer, format render.Format) error {
	return m.encoder(format).EncodeAll(w, m.allPages(format))
}

// sheetsName is the name of the file of imposed sheets, or of the first of them.
const sheetsName = "sheets"

// WriteZip writes a zip archive of the files that SaveFiles would make.
func (m *Merge) WriteZip(w io.Writer, format render.Format) error {
	encoder, done := m.encoder(format), m.counter()
	return pagefiles.Zip(w, func(create pagefiles.Creator) (err error) {
		if m.imposes(format) {
			_, err = pagefiles.Create(create, sheetsName+format.Extension(), encoder, m.allPages(format))
			return err
		}
		for i := 0; i < m.Len() && err == nil; i++ {
			_, err = pagefiles.Create(create, m.names[i]+format.Extension(), encoder, m.pagesOf(i, i+1, format, done))
		}
		return err
	})
}

// SaveFiles writes each letter, or each sheet of cards, to its own file in folder, which it makes if need be.
// The folder gets all the files or none, and never mixes them with an earlier run's.
func (m *Merge) SaveFiles(folder string, format render.Format) error {
	if m.imposes(format) {
		name := sheetsName + format.Extension()
		return outdir.Fill(folder, []string{name}, func(staged string) error {
			_, err := pagefiles.Create(pagefiles.OnDisk, filepath.Join(staged, name), m.encoder(format), m.allPages(format))
			return err
		})
	}
	return m.saveEach(folder, format.Extension(), format, func(i int, encoder *render.Encoder, path string) error {
		_, err := pagefiles.Create(pagefiles.OnDisk, path, encoder, m.pagesOf(i, i+1, format, func() {}))
		return err
	})
}

// SaveMail writes each letter as an .eml message in folder, as SaveFiles would. It sends nothing.
func (m *Merge) SaveMail(folder string) error {
	return m.saveEach(folder, ".eml", render.PNG, func(i int, encoder *render.Encoder, path string) error {
		header, err := m.options.Mail.header(m.table.Rows[i].Cells)
		if err != nil {
			return m.rowError(i, err)
		}
		letter, err := m.Letter(i)
		if err != nil {
			return m.rowError(i, err)
		}
		return pagefiles.OnDisk(path, func(w io.Writer) error {
			return writeMail(w, header, letter.Text(), letter.Sheets(render.PNG), encoder)
		})
	})
}

func (m *Merge) saveEach(folder, extension string, format render.Format, save func(i int, encoder *render.Encoder, path string) error) error {
	names := make([]string, m.Len())
	for i := range names {
		names[i] = m.names[i] + extension
	}
	return outdir.Fill(folder, names, func(staged string) error {
		errs, done := make([]error, m.Len()), m.counter()
		parallel.With(m.Len(), func(encoder *render.Encoder, i int) {
			encoder.Format, encoder.Plotter = format, m.options.Page.Plotter
			errs[i] = save(i, encoder, filepath.Join(staged, names[i]))
			done()
		})
		return cmp.Or(errs...)
	})
}

// WriteContactSheet writes every letter in small, with its row, many to an A4 sheet.
// If they take more sheets than the format holds, the error is render.ErrManyPages.
func (m *Merge) WriteContactSheet(w io.Writer, format render.Format) error {
	return m.encoder(format).EncodeAll(w, m.imposed(render.PDF, m.thumbnails))
}

// SaveContactSheet is WriteContactSheet to a path. Sheets that the format cannot hold go beside it.
func (m *Merge) SaveContactSheet(path string, format render.Format) error {
	_, err := pagefiles.Save(path, m.encoder(format), m.imposed(render.PDF, m.thumbnails))
	return err
}
