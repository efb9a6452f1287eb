package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxUnpackedBytes = 256 << 20

// worksheet is one sheet of an xlsx workbook. Its cells are read as their number formats show them.
type worksheet struct {
	book       *excelize.File
	name       string
	emptyCells map[int]int // how many have been checked, by column
}

// openWorkbook returns the worksheets that may be meant, the likeliest first.
func openWorkbook(data []byte, options Options) (book *excelize.File, grids []grid, err error) {
	// The usual date format is stored without a pattern, and each computer shows it in its region's. This one cannot be misread.
	shortDate := strings.ToLower(cmp.Or(options.ShortDate, "d mmm yyyy"))
	if strings.Trim(shortDate, "dmy/.-, ") != "" {
		return nil, nil, fmt.Errorf("cannot show dates as %q; give a pattern such as dd/mm/yyyy or d mmmm yyyy", options.ShortDate)
	}
	book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit:    maxUnpackedBytes,
		UnzipXMLSizeLimit: maxUnpackedBytes, // so nothing goes to temporary files
		ShortDatePattern:  shortDate,
	})
	if err != nil || len(book.GetSheetList()) == 0 {
		return book, nil, fmt.Errorf("is not an xlsx workbook, or has a password, is damaged or unpacks to over %d MB; save it as plain xlsx or CSV UTF-8", maxUnpackedBytes>>20)
	}
	for index, name := range book.GetSheetList() {
		sheet := &worksheet{book, name, map[int]int{}}
		switch visible, _ := book.GetSheetVisible(name); {
		case options.Worksheet != "":
			if strings.EqualFold(name, options.Worksheet) {
				return book, []grid{sheet}, nil
			}
		case index == book.GetActiveSheetIndex():
			grids = slices.Insert(grids, 0, grid(sheet))
		case visible:
			grids = append(grids, sheet)
		}
	}
	if options.Worksheet != "" {
		return book, nil, fmt.Errorf("has no worksheet called %q; choose %s", options.Worksheet, quoted(book.GetSheetList()))
	}
	return book, grids, nil
}

func (w *worksheet) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		rows, err := w.book.Rows(w.name)
		if err != nil { // a chart's sheet has none
			return
		}
		defer rows.Close()
		number := 1
		for ; rows.Next(); number++ {
			hidden := rows.GetRowOpts().Hidden
			cells, err := rows.Columns()
			for column, cell := range cells {
				cells[column] = w.rounded(cell, number, column)
			}
			if (len(cells) > 0 || err != nil) && !yield(record{number, cells, hidden}, err) {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(record{number: number}, err)
		}
	}
}

// rounded shortens a fraction that has no number format, as Excel does: it shows 11 characters of the 15 digits that it keeps.
func (w *worksheet) rounded(text string, row, column int) string {
	const shown = 11
	whole, _, isFraction := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	if !isFraction || len(text) <= shown {
		return text
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	cell, _ := excelize.CoordinatesToCellName(column+1, row)
	kind, _ := w.book.GetCellType(w.name, cell)
	id, _ := w.book.GetCellStyle(w.name, cell)
	style, err := w.book.GetStyle(id)
	if err != nil || kind != excelize.CellTypeNumber && kind != excelize.CellTypeUnset {
		return text
	}
	if custom := style.CustomNumFmt; custom == nil && style.NumFmt != 0 || custom != nil && !strings.EqualFold(*custom, "general") {
		return text
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', max(shown-1-len(whole), 0), 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func (*worksheet) check(record, []string) error { return nil }

// checkEmpty finds formulas without results, as programs that write workbooks leave them. Such a workbook has no results
// at all, and looking a cell up is slow, so only the first few of a column are checked.
func (w *worksheet) checkEmpty(row, column int) error {
	const mostChecked = 50
	w.emptyCells[column]++
	if w.emptyCells[column] > mostChecked {
		return nil
	}
	cell, _ := excelize.CoordinatesToCellName(column+1, row)
	if formula, _ := w.book.GetCellFormula(w.name, cell); formula == "" {
		return nil
	}
	w.emptyCells[column] = mostChecked // working a formula out is slower still
	stored, _ := w.book.GetCellValue(w.name, cell, excelize.Options{RawCellValue: true})
	kind, _ := w.book.GetCellType(w.name, cell)
	result, err := w.book.CalcCellValue(w.name, cell)
	if stored == "" && (kind != excelize.CellTypeFormula || err == nil && strings.Trim(result, "0") != "") {
		return errors.New("its formula has never been worked out; open the workbook in a spreadsheet program, and save it")
	}
	return nil
}
