package inkfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// The roles of a table's columns. Those before colStroke hold a number for each point.
const (
	colX = iota
	colY
	colTime
	colPressure
	colAzimuth
	colAltitude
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
	"x", "y", "t time timestamp ts", "p pressure force f", "azimuth az", "altitude alt elevation", "char",
	"down isdown button buttonstatus status state touch contact onsurface", "up lift eos endofstroke",
	"stroke strokeid strokeindex strokeidx strokeno strokenumber trace traceid idx",
	"sample sampleid wordid signatureid", "text label transcript word", "writer writerid user userid", "synthetic", "locked",
}

var (
	columnName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:spline|sensor|pen|position|pos|point|coord|client)?(.+?)(?:position|pos|coordinate|coord|angle)?(mm|cm|px|ms|us|ns|seconds|sec|s|deg|rad)?$`)
	})
	groupedDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`) })
)

const maxRowBytes = 1 << 20

// header says where each role is in a row, or -1.
type header struct {
	comma    rune
	at       [colCount]int
	timeUnit string
	width    int
	line     int
}

func newTableReader(text io.Reader, comma rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = comma, -1, true
	reader.TrimLeadingSpace = comma != '\t'
	return reader
}

// findHeader looks past any title rows for one that names x and y, and returns what follows it.
func findHeader(text []byte) (h header, rows []byte, found bool) {
	for number := 1; number <= 50 && len(text) > 0; number++ {
		var line []byte
		line, text, _ = bytes.Cut(text, []byte("\n"))
		for _, comma := range ",;\t| " {
			names, _ := newTableReader(bytes.NewReader(bytes.TrimLeft(line[:min(len(line), 1<<14)], "# ")), comma).Read()
			if h = nameColumns(names); h.at[colX] >= 0 && h.at[colY] >= 0 {
				h.comma, h.line = comma, number
				return h, text, true
			}
		}
	}
	return h, nil, false
}

func nameColumns(names []string) header {
	h := header{width: len(names)}
	for role := range h.at {
		h.at[role] = -1
	}
	for i, name := range names {
		name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
		parts := columnName().FindStringSubmatch(name)
		for role, known := range columnNames {
			aliases := strings.Fields(known)
			if parts == nil || h.at[role] >= 0 && !strings.EqualFold(names[h.at[role]], "idx") {
				continue
			}
			if slices.Contains(aliases, parts[1]) || slices.Contains(aliases, parts[1]+parts[2]) {
				if h.at[role] = i; role == colTime && name != "ts" {
					h.timeUnit = parts[2]
				}
			}
		}
	}
	return h
}

// table gathers rows into samples.
type table struct {
	header
	inks    []samples.Ink
	columns [colStroke][]float64 // of the sample being read; NaN is an empty cell
	breaks  []int                // the rows at which the stroke's name changes
	last    [colCount]string
	marks   [2]decimalMark // point and comma
	tally   samples.Tally
}

// decimalMark records how a point or a comma is used, to tell 1,234 from 1.234.
type decimalMark struct {
	example string
	certain bool // seen where it cannot separate thousands
}

func decodeCSV(text []byte) ([]samples.Ink, error) {
	h, rows, found := findHeader(text)
	if !found {
		return nil, errUnknownFormat
	}
	t := table{header: h}
	source := &io.LimitedReader{R: bytes.NewReader(rows)}
	for reader := newTableReader(source, h.comma); ; {
		source.N = maxRowBytes
		row, err := reader.Read()
		if source.N == 0 {
			return nil, errors.New("a row is longer than 1 MB, which is the limit; give one point a row, and close every quote")
		}
		if errors.Is(err, io.EOF) {
			t.endSample()
			return t.inks, t.checkMarks()
		} else if err != nil {
			return nil, fmt.Errorf("below the header, %w; put the cell in quotes, and double the quotes within it", err)
		}
		if err := t.add(row); err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", h.line+line, err)
		}
	}
}

func (t *table) add(row []string) error {
	filled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
	if !slices.ContainsFunc(row, filled) || strings.HasPrefix(row[0], "#") && len(row) < t.width {
		return nil
	}
	if len(row) > t.width && slices.ContainsFunc(row[t.width:], filled) {
		return fmt.Errorf("%d cells under %d headings; with decimal commas, separate cells by semicolons", len(row), t.width)
	}
	var cells [colCount]string
	for role, at := range t.at {
		if at >= 0 && at < len(row) {
			cells[role] = strings.TrimSpace(row[at])
		}
	}
	if t.at[colChar] >= 0 && t.at[colText] < 0 { // without a text to index, it is a label
		cells[colText], cells[colChar] = cells[colChar], ""
	}
	changed := func(role int) bool { return cells[role] != "" && cells[role] != t.last[role] }
	if t.inks == nil || changed(colSample) || changed(colText) || changed(colWriter) {
		t.endSample()
		t.inks = append(t.inks, samples.Ink{Text: unguard(cells[colText]), Writer: unguard(cells[colWriter]),
			Synthetic: isTrue(cells[colSynthetic]), Locked: isTrue(cells[colLocked])})
		t.last = cells
		if err := t.tally.Add(0, 0, 1); err != nil {
			return err
		}
	}
	if cells[colX] == "" && cells[colY] == "" {
		return nil
	}
	if changed(colStroke) {
		t.breaks, t.last[colStroke] = append(t.breaks, len(t.columns[colX])), cells[colStroke]
	}
	for role := range t.columns {
		if t.at[role] >= 0 {
			value, err := t.number(role, cells[role])
			if err != nil {
				return err
			}
			t.columns[role] = append(t.columns[role], value)
		}
	}
	return t.tally.Add(1, 0, 0)
}

func isTrue(cell string) bool { return cell == "1" || strings.EqualFold(cell, "true") }

func (t *table) number(role int, cell string) (float64, error) {
	if cell == "" && role > colY {
		return math.NaN(), nil
	}
	if role == colDown || role == colUp {
		switch strings.ToLower(cell) {
		case "true", "yes", "down":
			return 1, nil
		case "false", "no", "up":
			return 0, nil
		}
	}
	if at := strings.IndexAny(cell, ".,"); at >= 0 {
		mark := &t.marks[strings.IndexByte(".,", cell[at])]
		if !mark.certain {
			mark.example, mark.certain = cell, !groupedDigits().MatchString(cell)
		}
	}
	value, ok := decimal.Parse([]byte(strings.Replace(cell, ",", ".", 1)))
	if !ok {
		return 0, fmt.Errorf("%s is %.20q; give a plain number, without units or thousands separators", strings.Fields(columnNames[role])[0], cell)
	}
	return value, nil
}

func (t *table) checkMarks() error {
	usual, other := t.marks[0], t.marks[1]
	if t.comma == ';' {
		usual, other = other, usual
	}
	if other.example != "" && (!other.certain || usual.example != "" && !usual.certain) {
		return fmt.Errorf("numbers such as %s may have decimals or thousands; save the table with commas between cells and no thousands separators", other.example)
	}
	return nil
}
