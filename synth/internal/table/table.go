// Package table reads named columns from a spreadsheet, saved as CSV or xlsx.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

const (
	maxBytes     = 16 << 20
	maxRows      = 100_000
	maxTitleRows = 20 // the header is among this many rows
)

// Options settle what a workbook leaves open.
type Options struct {
	Worksheet string // empty means the one that was open, or else the first that has the columns
	ShortDate string // the pattern for dates that follow the computer's region; empty means d mmm yyyy
}

// Table holds the wanted columns of a spreadsheet. Empty rows are left out.
type Table struct {
	Name      string
	Worksheet string // empty unless the workbook has several
	Rows      []Row
	Hidden    []int   // the numbers of the rows that were left out because they are hidden
	Faults    []Fault // the cells that hold no value to write

	header  []string
	columns map[string]int // by key
}

// Row is one record.
type Row struct {
	Number int               // as a spreadsheet shows it
	Cells  map[string]string // by placeholder.Key of their columns
}

// Fault is something wrong in a row.
type Fault struct {
	Row    int
	Column string // its name, or empty
	Err    error
}

// record is a row as it is read.
type record struct {
	number int
	cells  []string
	hidden bool
}

// grid is one way to read a file as rows: a worksheet, or a text with one separator.
type grid interface {
	records() iter.Seq2[record, error]
	// check returns an error if a record does not belong under a header.
	check(r record, header []string) error
	// checkEmpty returns an error if a cell only seems to be empty.
	checkEmpty(row, column int) error
}

// Read returns the wanted columns of a file, whose name appears in errors.
func Read(r io.Reader, name string, wanted []string, options Options) (*Table, error) {
	t := &Table{Name: name, columns: map[string]int{}}
	return t, t.open(r, wanted, options, func(g grid, header record) error {
		for _, column := range wanted {
			at := indexOf(header.cells, column)
			if indexOf(header.cells[at+1:], column) >= 0 {
				return fmt.Errorf("%s has two columns called %q; rename one", name, column)
			}
			t.columns[placeholder.Key(column)] = at
		}
		return t.readRows(g, header, wanted)
	})
}

// Headings returns the names of a file's columns.
func Headings(r io.Reader, name string, options Options) (headings []string, err error) {
	err = (&Table{Name: name}).open(r, nil, options, func(_ grid, header record) error {
		headings = filled(header.cells)
		return nil
	})
	return headings, err
}

// open finds the grid and the header that have the wanted columns, and passes them to use.
func (t *Table) open(r io.Reader, wanted []string, options Options, use func(grid, record) error) error {
	data, err := limited.Read(r, maxBytes, "merge it in parts")
	if err != nil {
		return fmt.Errorf("%s: %w", t.Name, err)
	}
	var grids []grid
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		var book *excelize.File
		if book, grids, err = openWorkbook(data, options); book != nil {
			defer book.Close()
		}
	case options.Worksheet != "":
		err = errors.New("is text, and has no worksheets; name none")
	default:
		grids, err = openText(data)
	}
	if err != nil {
		return fmt.Errorf("%s %w", t.Name, err)
	}
	best, header, err := findHeader(grids, wanted)
	if err != nil {
		return fmt.Errorf("%s %w", t.Name, err)
	}
	if sheet, ok := best.(*worksheet); ok && len(grids) > 1 {
		t.Worksheet = sheet.name
	}
	t.header = header.cells
	return use(best, header)
}

// findHeader returns the early record that lacks the fewest wanted columns and, of those, is the widest.
// So title rows and Excel's sep= line need no rule of their own.
func findHeader(grids []grid, wanted []string) (best grid, header record, err error) {
	var missing []string
	for _, g := range grids {
		seen := 0
		for r, err := range g.records() {
			if seen++; seen > maxTitleRows {
				break
			}
			if err != nil || blank(r.cells) {
				continue
			}
			lacks := slices.DeleteFunc(slices.Clone(wanted), func(column string) bool { return indexOf(r.cells, column) >= 0 })
			if best == nil || len(lacks) < len(missing) || len(lacks) == len(missing) && len(filled(r.cells)) > len(filled(header.cells)) {
				best, header, missing = g, r, lacks
			}
			if len(lacks) == 0 && len(wanted) > 0 {
				break
			}
		}
		if _, isWorksheet := g.(*worksheet); isWorksheet && best != nil && len(missing) == 0 {
			break
		}
	}
	switch {
	case best == nil:
		return nil, header, errors.New("has no header; start it with a row of column names")
	case len(missing) > 0:
		return nil, header, fmt.Errorf("has no column called %s; its header reads %.200q. Correct the name, or save the spreadsheet as xlsx or CSV UTF-8",
			quoted(missing), strings.Join(header.cells, ", "))
	}
	return best, header, nil
}

func (t *Table) readRows(g grid, header record, wanted []string) error {
	for r, err := range g.records() {
		switch {
		case r.number <= header.number:
			continue
		case err != nil:
			return fmt.Errorf("%s, row %d: %w", t.Name, r.number, err)
		case blank(r.cells):
			continue
		case r.hidden:
			t.Hidden = append(t.Hidden, r.number)
			continue
		case len(t.Rows) == maxRows:
			return fmt.Errorf("%s has over %d rows; merge it in parts", t.Name, maxRows)
		}
		if err := g.check(r, header.cells); err != nil {
			t.Faults = append(t.Faults, Fault{Row: r.number, Err: err})
		}
		row := Row{r.number, map[string]string{}}
		for _, column := range wanted {
			key := placeholder.Key(column)
			cell, err := readCell(g, r, t.columns[key])
			if err != nil {
				t.Faults = append(t.Faults, Fault{r.number, column, err})
			}
			row.Cells[key] = cell
		}
		t.Rows = append(t.Rows, row)
	}
	if len(t.Rows) == 0 {
		return fmt.Errorf("%s has no rows under its header; add one for each letter", t.Name)
	}
	return nil
}

// formulaErrors are what a failed formula shows in Excel, in English, German, French and Spanish, and in Google Sheets.
const formulaErrors = "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #FIELD! #BLOCKED! #UNKNOWN! #ERROR! " +
	"#NV #BEZUG! #WERT! #ZAHL! #ÜBERLAUF! #VALEUR! #NOM? #NOMBRE! #NUL! #N/D #¡REF! #¡VALOR! #¡DIV/0! #¿NOMBRE? #¡NUM!"

func readCell(g grid, r record, column int) (string, error) {
	cell := ""
	if column < len(r.cells) {
		cell = strings.TrimSpace(r.cells[column])
	}
	isLibreOfficeError := len(cell) == len("Err:502") && strings.HasPrefix(cell, "Err:5")
	switch {
	case cell == "":
		return "", g.checkEmpty(r.number, column)
	case strings.ContainsRune(cell, utf8.RuneError):
		return "", errors.New("it is not UTF-8; save the spreadsheet as xlsx or CSV UTF-8")
	case isLibreOfficeError || cell[0] == '#' && slices.Contains(strings.Fields(formulaErrors), cell):
		return "", fmt.Errorf("%s is a formula's error; mend the formula, or empty the cell", cell)
	case len(cell) > 3 && strings.Trim(cell, "#") == "":
		return "", errors.New("#### stands for a value that the spreadsheet could not show; mend it, or widen its column")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n").Replace(cell), nil // a cell may not turn the page
}

func indexOf(header []string, column string) int {
	want := placeholder.Key(column)
	return slices.IndexFunc(header, func(heading string) bool { return placeholder.Key(heading) == want })
}

// filled returns the cells that are not blank, without the space round them.
func filled(cells []string) (kept []string) {
	for _, cell := range cells {
		if cell = strings.TrimSpace(cell); cell != "" {
			kept = append(kept, cell)
		}
	}
	return kept
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func quoted(names []string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(parts, " or ")
}
