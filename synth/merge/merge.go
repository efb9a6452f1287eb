// Package merge writes one letter for each row of a spreadsheet, from a template with {{Column}} placeholders.
package merge

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

// Options describe a merge.
type Options struct {
	Template string
	Name     string // a template for each file's name, without its extension; empty numbers the files
	Mail     Mail
	Page     page.Options
	Progress func(done, total int) // may be nil; must be safe for concurrent use
}

// Merge is a set of letters whose rows have all been checked.
type Merge struct {
	// Borrowed lists the characters that a learned hand takes from the copybook.
	Borrowed []rune
	// EmptyCells lists the lines of the table on which a cell that is used is empty.
	EmptyCells []int

	hand    *model.Hand
	options Options
	table   string // its name
	rows    []row
	names   []string
}

// New reads a CSV table, whose name appears in errors, and checks that each row can be written.
func New(hand *model.Hand, table io.Reader, name string, options Options) (*Merge, error) {
	wanted := fields(options.Template, options.Name, options.Mail.From, options.Mail.To, options.Mail.Subject)
	if len(wanted) == 0 {
		return nil, errors.New("the template names no column; put one in double braces, as in Dear {{Name}}")
	}
	// A fault of the template or the options is no row's.
	if _, err := page.New(hand, placeholder().ReplaceAllStringFunc(options.Template, standIn), options.Page); err != nil {
		return nil, fmt.Errorf("the template: %w", err)
	}
	text, err := page.ReadText(table, name)
	if err != nil {
		return nil, err
	}
	m := &Merge{hand: hand, options: options, table: name}
	if m.rows, err = readTable(text, name, wanted); err != nil {
		return nil, err
	}
	files := filename.Namer{}
	digits := max(3, len(strconv.Itoa(len(m.rows))))
	for i, r := range m.rows {
		document, err := m.document(i)
		if err == nil {
			_, err = options.Mail.header(r.cells)
		}
		if err != nil {
			return nil, m.rowError(i, err)
		}
		m.Borrowed = append(m.Borrowed, document.Borrowed()...)
		m.names = append(m.names, files.For(fill(options.Name, r.cells), fmt.Sprintf("%0*d", digits, i+1)))
		if slices.ContainsFunc(wanted, func(field string) bool { return r.cells[key(field)] == "" }) {
			m.EmptyCells = append(m.EmptyCells, r.line)
		}
	}
	slices.Sort(m.Borrowed)
	m.Borrowed = slices.Compact(m.Borrowed)
	return m, nil
}

// standIn returns letters that take the columns of a placeholder, whose own name need not be writable.
func standIn(match string) string {
	letters := []rune(match)
	for i := range letters {
		letters[i] = 'x'
	}
	return string(letters)
}

// Len returns the number of letters.
func (m *Merge) Len() int { return len(m.rows) }

// document returns letter i, in a writing of its own.
func (m *Merge) document(i int) (*page.Document, error) {
	options := m.options.Page
	options.Seed = chance.Derive(options.Seed, uint64(i))
	return page.New(m.hand, fill(m.options.Template, m.rows[i].cells), options)
}

func (m *Merge) rowError(i int, err error) error {
	return fmt.Errorf("the letter for %s, line %d: %w", m.table, m.rows[i].line, err)
}

func (m *Merge) report(done int) {
	if m.options.Progress != nil {
		m.options.Progress(done, m.Len())
	}
}

// Write writes all the letters as one file of a format that has ManyPages. Each starts a new page.
func (m *Merge) Write(w io.Writer, format render.Format) error {
	return (&render.Encoder{Format: format}).EncodeAll(w, func(yield func(*render.Page, error) bool) {
		for i := range m.rows {
			document, err := m.document(i)
			if err != nil {
				yield(nil, m.rowError(i, err))
				return
			}
			for sheet, err := range document.Sheets(format) {
				if err != nil {
					err = m.rowError(i, err)
				}
				if !yield(sheet, err) {
					return
				}
			}
			m.report(i + 1)
		}
	})
}

// SaveFiles writes each letter to its own file in folder, which it makes if need be.
func (m *Merge) SaveFiles(folder string, format render.Format) error {
	return m.saveEach(folder, format, func(_ int, document *page.Document, encoder *render.Encoder, path string) error {
		_, err := document.SaveWith(encoder, path+format.Extension())
		return err
	})
}

// SaveMail writes each letter as an .eml message in folder. It sends nothing.
func (m *Merge) SaveMail(folder string) error {
	return m.saveEach(folder, render.PNG, func(i int, document *page.Document, encoder *render.Encoder, path string) error {
		header, err := m.options.Mail.header(m.rows[i].cells)
		if err != nil {
			return err
		}
		return atomicfile.Write(path+".eml", atomicfile.Shared, func(w io.Writer) error {
			return writeMail(w, header, fill(m.options.Template, m.rows[i].cells), document.Sheets(render.PNG), encoder)
		})
	})
}

func (m *Merge) saveEach(folder string, format render.Format, save func(i int, document *page.Document, encoder *render.Encoder, path string) error) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("%w; choose a folder that you may write to", err)
	}
	encoders := sync.Pool{New: func() any { return &render.Encoder{Format: format, Plotter: m.options.Page.Plotter} }}
	var done atomic.Int64
	return parallel.Try(m.Len(), func(i int) error {
		encoder := encoders.Get().(*render.Encoder)
		defer encoders.Put(encoder)
		document, err := m.document(i)
		if err == nil {
			err = save(i, document, encoder, filepath.Join(folder, m.names[i]))
		}
		if err != nil {
			return m.rowError(i, err)
		}
		m.report(int(done.Add(1)))
		return nil
	})
}
