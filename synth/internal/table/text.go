package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/ductus/ductus/internal/textfile"
)

const (
	maxRowBytes = 1 << 20
	// noSeparator reads each line as one cell. A spreadsheet of one column does not show which separator it would use.
	noSeparator = '\x1f'
)

// separatedText is a CSV file, read with one separator.
type separatedText struct {
	text      string
	separator rune
}

// openText returns a grid for each separator that the text might use.
func openText(data []byte) (grids []grid, err error) {
	decoded, err := io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	if longestRow(text) > maxRowBytes {
		return nil, fmt.Errorf("has a row of over %d MB; close any open quotation mark, and save it as CSV UTF-8", maxRowBytes>>20)
	}
	for _, separator := range []rune{noSeparator, ',', ';', '\t', '|'} {
		grids = append(grids, separatedText{text, separator})
	}
	return grids, nil
}

// longestRow returns the bytes in the longest row, which goes on past a line's end inside quotes.
func longestRow(text string) (longest int) {
	length, quotes := 0, 0
	for line := range strings.Lines(text) {
		length += len(line)
		quotes += strings.Count(line, `"`)
		longest = max(longest, length)
		if quotes%2 == 0 {
			length = 0
		}
	}
	return longest
}

// records numbers rows as a spreadsheet does: an empty line is one, and a line break inside a cell starts none.
func (s separatedText) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		reader := csv.NewReader(strings.NewReader(s.text))
		reader.Comma = s.separator
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = s.separator != '\t'
		notRows := 0 // lines so far
		if strings.HasPrefix(s.text, "sep=") {
			notRows++
		}
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			var line int
			if failure, ok := errors.AsType[*csv.ParseError](err); ok {
				line = failure.StartLine
				err = fmt.Errorf(`%w; put a cell that holds a quotation mark in quotes, and double the mark: "5"" nail"`, failure.Err)
			} else {
				line, _ = reader.FieldPos(0)
			}
			if !yield(record{number: line - notRows, cells: cells}, err) {
				return
			}
			for _, cell := range cells {
				notRows += strings.Count(cell, "\n")
			}
		}
	}
}

func (s separatedText) check(r record, header []string) error {
	if len(r.cells) > len(header) && !blank(r.cells[len(header):]) {
		return fmt.Errorf("it has %d cells under %d headings; put quotes round a cell that holds %q", len(r.cells), len(header), s.separator)
	}
	return nil
}

func (separatedText) checkEmpty(int, int) error { return nil }
