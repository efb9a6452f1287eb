package inkfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/ductus/ductus/internal/decimal"
)

// The roles of a table's columns. Those before colStroke hold a number for each point.
const (
	colX = iota
	colY
	colTime
	colPressure
	colAzimuth
	colAltitude
	colTiltX
	colTiltY
	colChar
	colDown
	colUp
	colStroke
	colSample
	colText
	colWriter
	colSynthetic
	colLocked
	colCount
)

// columnNames are matched without case, punctuation, a device's prefix or a unit.
var columnNames = [colCount]string{
	colX:         "x",
	colY:         "y",
	colTime:      "t time timestamp ts timeoffset datetime",
	colPressure:  "p pressure force f",
	colAzimuth:   "azimuth az",
	colAltitude:  "altitude alt elevation",
	colTiltX:     "tiltx xtilt",
	colTiltY:     "tilty ytilt",
	colChar:      "char",
	colDown:      "down isdown button buttonstatus status state touch contact onsurface",
	colUp:        "up lift eos endofstroke",
	colStroke:    "stroke strokeid strokeindex strokeidx strokeno strokenumber trace traceid idx",
	colSample:    "sample sampleid wordid signatureid",
	colText:      "text label transcript word",
	colWriter:    "writer writerid user userid",
	colSynthetic: "synthetic",
	colLocked:    "locked",
}

var columnName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:spline|sensor|pen|position|pos|point|coord|client)?(.+?)(?:position|pos|coordinate|coord|angle)?` +
		`(mm|cm|px|ms|us|µs|ns|seconds|sec|s|degrees|deg|radians|rad|percent|pct)?$`)
})

// statedRange finds the full pressure in a heading such as "pressure (0-255)".
var statedRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b0 ?(?:-|–|\.\.|to) ?(\d+)`) })

// mostTitleRows may stand above a table.
const mostTitleRows = 50

// header says where each role is in a row, or -1.
type header struct {
	comma        rune
	at           [colCount]int
	unit         [colCount]string
	fullPressure float64 // or 0 if it is not stated
	width        int
	line         int // the last before the rows
	promised     int // the count of rows that the file begins with, if it does
}

func (h header) uses(column int) bool { return slices.Contains(h.at[:], column) }

func newTableReader(text io.Reader, comma rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = comma, -1, true
	reader.TrimLeadingSpace = comma != '\t'
	return reader
}

func splitRow(line []byte, comma rune) []string {
	cells, _ := newTableReader(bytes.NewReader(line[:min(len(line), 1<<14)]), comma).Read()
	return cells
}

// findHeader looks past any title rows for one that names x and y, and returns what follows it.
func findHeader(text []byte) (h header, rows []byte, found bool) {
	for number := 1; number <= mostTitleRows && len(text) > 0; number++ {
		var line []byte
		line, text, _ = bytes.Cut(text, []byte("\n"))
		for _, comma := range ",;\t| " {
			if h = nameColumns(splitRow(bytes.TrimLeft(line, "# "), comma)); h.at[colX] >= 0 && h.at[colY] >= 0 {
				h.comma, h.line = comma, number
				return h, text, true
			}
		}
	}
	return h, nil, false
}

func isNumber(cell string) bool {
	_, ok := decimal.Parse([]byte(strings.Replace(strings.TrimSpace(cell), ",", ".", 1)))
	return ok
}

// isRow tells points from titles. A row of the right width with one bad number is still a row, so that it is reported.
func (h header) isRow(cells []string) bool {
	if len(cells) <= max(h.at[colX], h.at[colY]) {
		return false
	}
	hasX, hasY := isNumber(cells[h.at[colX]]), isNumber(cells[h.at[colY]])
	return hasX && hasY || (hasX || hasY) && len(cells) == h.width && h.width > 2
}

// findRows looks past any titles for the first row with numbers under x and y, and returns the text from there on.
// It also returns how many cells that row has, or 0 if there is none.
func (h *header) findRows(text []byte) (rows []byte, width int) {
	for ; h.line < mostTitleRows && len(text) > 0; h.line++ {
		line, rest, _ := bytes.Cut(text, []byte("\n"))
		for _, h.comma = range ";\t|, " {
			cells := splitRow(line, h.comma)
			for len(cells) > h.width && strings.TrimSpace(cells[len(cells)-1]) == "" {
				cells = cells[:len(cells)-1]
			}
			if h.isRow(cells) {
				return text, len(cells)
			}
		}
		if h.line == 0 {
			h.promised, _ = strconv.Atoi(string(bytes.TrimSpace(line)))
		}
		text = rest
	}
	return nil, 0
}

// tableHeader returns the header that the options give, or else the table's own, and the rows under it.
func (o Options) tableHeader(text []byte) (header, []byte, error) {
	if o.Columns == "" {
		if h, rows, found := findHeader(text); found {
			return h, rows, nil
		}
		guess := nameColumns([]string{"x", "y"})
		if _, width := guess.findRows(text); width > 0 {
			return guess, nil, fmt.Errorf("a table of %d columns, with no header that names x and y; add one, or %w", width, ErrColumns)
		}
		return guess, nil, errUnknownFormat
	}
	h, err := o.header()
	if err != nil {
		return h, nil, err
	}
	rows, width := h.findRows(text)
	if width == 0 {
		return h, nil, fmt.Errorf("no row has numbers for x and y under the columns %q; check their order", o.Columns)
	} else if width != h.width {
		return h, nil, fmt.Errorf("line %d has %d columns, but %d are named; name each, with - for one to pass over", h.line+1, width, h.width)
	}
	return h, rows, nil
}

func nameColumns(names []string) header {
	h := header{width: len(names)}
	for role := range h.at {
		h.at[role] = -1
	}
	for i, heading := range names {
		name := strings.ReplaceAll(statedRange().ReplaceAllString(strings.ToLower(heading), ""), "%", "percent")
		name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
		parts := columnName().FindStringSubmatch(name)
		for role, known := range columnNames {
			if parts == nil || h.at[role] >= 0 && !strings.EqualFold(names[h.at[role]], "idx") {
				continue
			}
			if aliases := strings.Fields(known); slices.Contains(aliases, parts[1]+parts[2]) {
				h.at[role] = i
			} else if slices.Contains(aliases, parts[1]) {
				h.at[role], h.unit[role] = i, parts[2]
			}
		}
	}
	if unit := h.unit[colPressure]; unit == "percent" || unit == "pct" {
		h.fullPressure = 100
	} else if at := h.at[colPressure]; at >= 0 {
		if stated := statedRange().FindStringSubmatch(names[at]); stated != nil {
			h.fullPressure, _ = strconv.ParseFloat(stated[1], 64)
		}
	}
	return h
}
