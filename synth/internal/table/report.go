package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ductus/ductus/synth/internal/placeholder"
)

// Place names some rows, which must be in order, and a column unless that is empty: "rows 2-4, 7, column B (Gift)".
func (t *Table) Place(rows []int, column string) string {
	var runs []string
	for first := 0; first < len(rows); {
		last := first
		for last+1 < len(rows) && rows[last+1] <= rows[last]+1 {
			last++
		}
		run := strconv.Itoa(rows[first])
		if rows[last] > rows[first] {
			run += "-" + strconv.Itoa(rows[last])
		}
		runs = append(runs, run)
		first = last + 1
	}
	place := "row "
	if rows[len(rows)-1] > rows[0] {
		place = "rows "
	}
	place += strings.Join(runs, ", ")
	if at, ok := t.columns[placeholder.Key(column)]; ok && column != "" {
		letters, _ := excelize.ColumnNumberToName(at + 1)
		place += fmt.Sprintf(", column %s (%s)", letters, strings.TrimSpace(t.header[at]))
	}
	return place
}

// faultsError is the faults of a table, in one message.
type faultsError struct {
	message string
	causes  []error
}

func (e *faultsError) Error() string   { return e.message }
func (e *faultsError) Unwrap() []error { return e.causes }

// Report returns nil for no faults, and otherwise an error with a line for each. Rows with the same fault share a line.
func (t *Table) Report(faults []Fault) error {
	const mostLines = 200
	if len(faults) == 0 {
		return nil
	}
	type kind struct{ column, message string }
	var kinds []kind
	rows := map[kind][]int{}
	report := &faultsError{}
	for _, fault := range slices.SortedStableFunc(slices.Values(faults), func(a, b Fault) int { return cmp.Compare(a.Row, b.Row) }) {
		k := kind{fault.Column, fault.Err.Error()}
		if rows[k] == nil {
			kinds = append(kinds, k)
			report.causes = append(report.causes, fault.Err)
		}
		rows[k] = append(rows[k], fault.Row)
	}
	var lines []string
	for _, k := range kinds[:min(len(kinds), mostLines)] {
		lines = append(lines, fmt.Sprintf("%s, %s: %s", t.Name, t.Place(rows[k], k.column), k.message))
	}
	if len(kinds) > mostLines {
		lines = append(lines, fmt.Sprintf("and %d more faults", len(kinds)-mostLines))
		report.causes = report.causes[:mostLines]
	}
	report.message = strings.Join(lines, "\n")
	return report
}
