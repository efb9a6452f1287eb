// Package merge writes one letter, card or form for each row of a spreadsheet, from a template with {{Column}} placeholders
// or from a layout.
package merge

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/filename"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/synth/internal/placeholder"
	"github.com/ductus/ductus/synth/internal/table"
	"github.com/ductus/ductus/synth/page"
)

// Options describe a merge.
type Options struct {
	Template string
	Form     *page.Form // in place of Template; Page should then start from its Options
	Name     string     // a template for each file's name, without its extension; empty numbers the files
	Mail     Mail
	Page     page.Options

	SameSize bool      // where writing shrinks to fit, give every letter the smallest size that any needs
	Spill    bool      // let a long text run on from one card to another
	Sheet    page.Size // unless zero, print several cards on each sheet of this size, with crop marks

	Worksheet string // of a workbook; empty means the one that was open, or else the first that has the columns
	ShortDate string // the pattern for a workbook's dates that follow the computer's region, such as dd/mm/yyyy

	Progress func(done, total int) // may be nil; must be safe for concurrent use
}

// Merge is a set of letters whose rows have all been checked.
type Merge struct {
	// Borrowed lists the characters that a learned hand takes from the copybook.
	Borrowed []rune
	// Notes are sentences about the table that the user should see, such as where its empty cells are.
	Notes []string

	hand    *model.Hand
	options Options
	table   *table.Table
	columns []string // that are used
	names   []string
}

// Columns returns the headings of a table, whose name appears in errors.
func Columns(r io.Reader, name string) ([]string, error) {
	return table.Headings(r, name, table.Options{})
}

// New reads a CSV or xlsx table, whose name appears in errors, and checks that each row can be written.
// The error lists every fault, by the spreadsheet's row and column.
func New(hand *model.Hand, r io.Reader, name string, options Options) (*Merge, error) {
	m := &Merge{hand: hand, options: options, columns: placeholder.Names(options.templates()...)}
	if len(m.columns) == 0 {
		return nil, errors.New("the template names no column; put one in double braces, as in Dear {{Name}}")
	}
	if options.Form == nil { // a fault of the template or the options is no row's
		if _, err := page.New(hand, placeholder.Masked(options.Template), options.Page); err != nil {
			return nil, fmt.Errorf("the template: %w", err)
		}
	}
	var err error
	if m.table, err = table.Read(r, name, m.columns, table.Options{Worksheet: options.Worksheet, ShortDate: options.ShortDate}); err != nil {
		return nil, err
	}
	if err := m.checkRows(); err != nil {
		return nil, err
	}
	files := filename.Namer{}
	for i, row := range m.table.Rows {
		m.names = append(m.names, files.For(placeholder.Fill(options.Name, row.Cells, false), numbered(i, m.Len())))
	}
	m.takeNotes()
	return m, nil
}

func (o Options) templates() []string {
	templates := []string{o.Template}
	if o.Form != nil {
		templates = o.Form.Templates()
	}
	return append(templates, o.Name, o.Mail.From, o.Mail.To, o.Mail.Subject)
}

// numbered returns the number of item i, with enough zeros to sort among count.
func numbered(i, count int) string {
	return fmt.Sprintf("%0*d", max(3, len(strconv.Itoa(count))), i+1)
}

// Len returns the number of letters.
func (m *Merge) Len() int { return len(m.table.Rows) }

// Letter returns letter i, in a writing of its own.
func (m *Merge) Letter(i int) (*page.Document, error) {
	cells := m.table.Rows[i].Cells
	options := m.options.Page
	options.Seed = chance.Derive(options.Seed, uint64(i))
	for _, column := range m.columns { // the first letters of two tables differ too
		options.Seed = chance.Derive(options.Seed, chance.Key(cells[placeholder.Key(column)]))
	}
	if form := m.options.Form; form != nil {
		return form.Fill(m.hand, cells, options)
	}
	return page.New(m.hand, placeholder.Fill(m.options.Template, cells, options.Markup), options)
}

func (m *Merge) rowError(i int, err error) error {
	return m.table.Report([]table.Fault{{Row: m.table.Rows[i].Number, Err: err}})
}

func (m *Merge) takeNotes() {
	t := m.table
	if t.Worksheet != "" {
		m.Notes = append(m.Notes, fmt.Sprintf("Read from the worksheet %q of %s.", t.Worksheet, t.Name))
	}
	if len(t.Hidden) > 0 {
		m.Notes = append(m.Notes, fmt.Sprintf("Hidden in %s, and left out: %s.", t.Name, t.Place(t.Hidden, "")))
	}
	var used []placeholder.Placeholder
	for _, template := range m.options.templates() {
		used = append(used, placeholder.In(template)...)
	}
	for _, column := range m.columns {
		key := placeholder.Key(column)
		if !slices.ContainsFunc(used, func(p placeholder.Placeholder) bool { return !p.HasFallback && placeholder.Key(p.Name) == key }) {
			continue
		}
		var empty []int
		for _, row := range t.Rows {
			if row.Cells[key] == "" {
				empty = append(empty, row.Number)
			}
		}
		if empty != nil {
			m.Notes = append(m.Notes, fmt.Sprintf("Empty in %s: %s.", t.Name, t.Place(empty, column)))
		}
	}
}
