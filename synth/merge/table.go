package merge

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxRows bounds a merge.
	maxRows = 100_000
	// maxRowBytes bounds a row of the table, and maxTitleRows what may stand above its header.
	maxRowBytes  = 1 << 20
	maxTitleRows = 20
	// noSeparator reads each line as one cell. A spreadsheet of one column does not show which separator it would use.
	noSeparator = '\x1f'
)

// row is one record of the table: the wanted cells by their columns' keys, and the line where it starts.
type row struct {
	line  int
	cells map[string]string
}

// readTable returns the rows of a CSV file whose header has the wanted columns. Empty rows are skipped.
func readTable(text, name string, wanted []string) ([]row, error) {
	if longestRow(text) > maxRowBytes {
		return nil, fmt.Errorf("%s has a row of over %d MB; close any open quotation mark, and save it as CSV UTF-8", name, maxRowBytes>>20)
	}
	records, header, err := findHeader(text, wanted)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	columns := map[string]int{}
	for _, field := range wanted {
		columns[key(field)] = column(header, field)
		if column(header[columns[key(field)]+1:], field) >= 0 {
			return nil, fmt.Errorf("%s has two columns called %q; rename one", name, field)
		}
	}

	var rows []row
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf(`%s: %w; put a cell that holds a quotation mark in quotes, and double the mark: "5"" nail"`, name, err)
		}
		r := row{cells: map[string]string{}}
		r.line, _ = records.FieldPos(0)
		switch {
		case blank(record):
			continue
		case len(record) > len(header) && !blank(record[len(header):]):
			return nil, fmt.Errorf("%s, line %d has %d cells under %d headings; put quotes round a cell that holds %q", name, r.line, len(record), len(header), records.Comma)
		case len(rows) == maxRows:
			return nil, fmt.Errorf("%s has over %d rows; merge it in parts", name, maxRows)
		}
		for key, i := range columns {
			if i < len(record) {
				r.cells[key] = strings.ReplaceAll(strings.TrimSpace(record[i]), "\f", "\n") // a cell may not turn the page
			}
			if strings.ContainsRune(r.cells[key], utf8.RuneError) {
				return nil, fmt.Errorf("%s, line %d is not UTF-8; save the spreadsheet as CSV UTF-8", name, r.line)
			}
		}
		rows = append(rows, r)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no rows under its header; add one for each letter", name)
	}
	return rows, nil
}

// longestRow returns the bytes in the longest row, which goes on past a line's end inside quotes.
func longestRow(text string) (longest int) {
	length, quotes := 0, 0
	for line := range strings.Lines(text) {
		length, quotes = length+len(line), quotes+strings.Count(line, `"`)
		if longest = max(longest, length); quotes%2 == 0 {
			length = 0
		}
	}
	return longest
}

// findHeader tries each separator, and returns the widest early record that has the wanted columns,
// with a reader that stands after it. So title rows and Excel's sep= line need no rule of their own.
func findHeader(text string, wanted []string) (records *csv.Reader, header []string, err error) {
	var nearest, missing []string
	for _, separator := range []rune{noSeparator, ',', ';', '\t', '|'} {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for range maxTitleRows {
			record, err := reader.Read()
			if err != nil || blank(record) {
				continue
			}
			lacks := slices.DeleteFunc(slices.Clone(wanted), func(field string) bool { return column(record, field) >= 0 })
			if nearest == nil || len(lacks) < len(missing) || len(lacks) == len(missing) && len(record) > len(nearest) {
				nearest, missing, records = record, lacks, reader
			}
			if len(lacks) == 0 {
				break
			}
		}
	}
	switch {
	case nearest == nil:
		return nil, nil, errors.New("has no header; start it with a line of column names")
	case len(missing) > 0:
		return nil, nil, fmt.Errorf("has no column called %q; its header reads %.200q. Correct the name, and save the spreadsheet as CSV UTF-8", missing[0], strings.Join(nearest, ", "))
	}
	return records, nearest, nil
}

func column(header []string, field string) int {
	want := key(field)
	return slices.IndexFunc(header, func(heading string) bool { return key(heading) == want })
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
