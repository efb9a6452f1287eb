package page

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

// The limits of a table. A field on printed lines has as many as a table has rows.
const (
	maxRows    = 200
	maxColumns = 50
)

// checkTable divides a field's box into rows of equal height, and columns in the proportions given.
func (c *layoutChecker) checkTable(f *formField) {
	columns := len(f.Columns)
	switch {
	case f.Rows < 1 || f.Rows > maxRows:
		c.refuse(f.index, "rows", "give from 1 to %d rows, as in rows = 5", maxRows)
		return
	case columns < 1 || columns > maxColumns || slices.ContainsFunc(f.Columns, func(w float64) bool { return !(w > 0) || math.IsInf(w, 1) }):
		c.refuse(f.index, "columns", "give the widths of from 1 to %d columns, as in columns = [30, 90, 25]", maxColumns)
		return
	case f.ColumnAlign != nil && len(f.ColumnAlign) != columns:
		c.refuse(f.index, "column-align", "it has %d columns but %d alignments; give one for each", columns, len(f.ColumnAlign))
	case f.Sources != nil && len(f.Sources) != columns:
		c.refuse(f.index, "sources", "it has %d columns but %d sources; give one for each", columns, len(f.Sources))
	}
	for _, name := range f.ColumnAlign {
		var options Options
		c.note(f.index, "column-align", options.Set("align", name))
		f.aligns = append(f.aligns, options.Align)
	}
	total := 0.0
	for _, width := range f.Columns {
		total += width
	}
	height := f.box.Height() / float64(f.Rows)
	for row := range f.Rows {
		corner := samples.Point{X: f.box.Min.X, Y: f.box.Min.Y + float64(row)*height}
		for _, width := range f.Columns {
			opposite := corner.Add(samples.Point{X: f.box.Width() * width / total, Y: height})
			f.cells = append(f.cells, samples.Box{Min: corner, Max: opposite})
			corner.X = opposite.X
		}
	}
}

// tableRows returns the texts of a table's cells. A template parts its cells with bars, and loses the rows whose values are
// all empty. A table that is one value parts them with tabs or, if it has none, with bars.
func (f *filler) tableRows(e entry) (rows [][]string) {
	template := strings.TrimSpace(e.template)
	oneValue := len(placeholder.In(template)) == 1 && strings.HasPrefix(template, "{{") && strings.HasSuffix(template, "}}")
	if oneValue {
		value := strings.TrimRight(placeholder.Fill(template, f.values, e.options.Markup), "\r\n")
		separator := "|"
		if strings.Contains(value, "\t") {
			separator = "\t"
		}
		for line := range strings.Lines(value) {
			rows = append(rows, strings.Split(line, separator))
		}
		return rows
	}
	for line := range strings.Lines(template) {
		cells := placeholder.Split(line, '|')
		for i := range cells {
			cells[i] = placeholder.Fill(cells[i], f.values, e.options.Markup)
		}
		if !isBlank(strings.Join(cells, "")) || placeholder.In(line) == nil {
			rows = append(rows, cells)
		}
	}
	return rows
}

func (f *filler) writeTable(table entry) error {
	rows, columns := f.tableRows(table), len(table.Columns)
	if len(rows) > table.Rows {
		return noRoom("there are %d rows for the table's %d; leave some out, or give it more", len(rows), table.Rows)
	}
	for i, row := range rows {
		if len(row) > columns && !isBlank(strings.Join(row[columns:], "")) {
			return noRoom("row %d has %d cells for the table's %d columns; leave some out, or give it more", i+1, len(row), columns)
		}
	}
	var mistakes []error
	for i, box := range table.cells {
		row, column := i/columns, i%columns
		cell := table
		cell.label = fmt.Sprintf("%s.%d.%d", table.Name, row+1, column+1)
		cell.box = box
		cell.options.Seed = chance.Derive(table.options.Seed, uint64(i))
		if table.aligns != nil {
			cell.options.Align = table.aligns[column]
		}
		if row < len(rows) && column < len(rows[row]) {
			cell.text = strings.TrimSpace(rows[row][column])
		}
		if err := f.writeText(cell); err != nil {
			mistakes = append(mistakes, fmt.Errorf("row %d, column %d: %w", row+1, column+1, err))
		}
	}
	return errors.Join(mistakes...)
}
