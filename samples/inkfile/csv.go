package inkfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

const maxRowBytes = 1 << 20

var groupedDigits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`) })

// table gathers rows into samples.
type table struct {
	header
	inks      []samples.Ink
	columns   [colStroke][]float64 // NaN is an empty cell
	firstRows []int                // of each sample
	breaks    []int                // the rows at which the stroke's name changes
	last      [colCount]string
	marks     [2]decimalMark // point and comma
	tally     samples.Tally
}

// decimalMark records how a point or a comma is used, to tell 1,234 from 1.234.
type decimalMark struct {
	example string
	certain bool // seen where it cannot separate thousands
}

func (o Options) decodeTable(text []byte) ([]samples.Ink, error) {
	h, rows, err := o.tableHeader(text)
	if err != nil {
		return nil, err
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
			t.divide(o)
			return t.inks, errors.Join(t.checkMarks(), checkCount(h.promised, len(t.columns[colX])))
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
		t.firstRows = append(t.firstRows, len(t.columns[colX]))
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
	if role == colTime && strings.Contains(cell, ":") {
		if milliseconds, ok := parseDate(cell); ok {
			t.unit[colTime] = "ms"
			return milliseconds, nil
		}
	}
	if percentage, ok := strings.CutSuffix(cell, "%"); ok && role == colPressure {
		cell, t.fullPressure = strings.TrimSpace(percentage), 100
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
