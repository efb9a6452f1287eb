package merge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/synth/internal/placeholder"
	"github.com/ductus/ductus/synth/internal/table"
	"github.com/ductus/ductus/synth/page"
)

// ErrSpills is among the errors of a table with a row whose text would run on to a second card.
var ErrSpills = errors.New("the text would run on to a second card; shorten it, fit it to the card, or let it spill")

// checkRows lays out every letter, reports all that cannot be written, and settles the sizes that the letters share.
func (m *Merge) checkRows() error {
	var mu sync.Mutex
	faults := make([][]table.Fault, m.Len())
	least := map[string]float64{}
	faulty := map[int]bool{}
	for _, fault := range m.table.Faults {
		faulty[fault.Row] = true
	}
	parallel.For(m.Len(), func(i int) {
		row := m.table.Rows[i]
		extent, borrowed, err := m.checkRow(i)
		for _, part := range joinedIn(err) {
			if _, unwritable := errors.AsType[*page.UnwritableError](part); unwritable || !faulty[row.Number] { // the rest may be their echo
				faults[i] = append(faults[i], m.faultsOf(row, part)...)
			}
		}
		mu.Lock()
		defer mu.Unlock()
		for name, size := range extent.Sizes {
			least[name] = min(size, cmp.Or(least[name], size))
		}
		m.Borrowed = append(m.Borrowed, borrowed...)
		slices.Sort(m.Borrowed)
		m.Borrowed = slices.Compact(m.Borrowed)
	})
	if err := m.table.Report(slices.Concat(m.table.Faults, slices.Concat(faults...))); err != nil {
		return err
	}
	switch form := m.options.Form; {
	case m.options.SameSize:
		m.options.Page.SizeLimits = least
	case form != nil:
		m.options.Page.SizeLimits = map[string]float64{}
		for _, name := range form.SameSize() {
			m.options.Page.SizeLimits[name] = least[name]
		}
	}
	return nil
}

func (m *Merge) checkRow(i int) (extent page.Extent, borrowed []rune, err error) {
	_, badHeader := m.options.Mail.header(m.table.Rows[i].Cells)
	letter, err := m.Letter(i)
	if err == nil {
		borrowed = letter.Borrowed()
		extent, err = letter.Measure()
	}
	if extent.Spills && !m.options.Spill {
		err = ErrSpills
	}
	return extent, borrowed, errors.Join(err, badHeader)
}

// joinedIn returns the errors that are joined in err.
func joinedIn(err error) (all []error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok && err != nil {
		return []error{err}
	}
	if ok {
		for _, part := range joined.Unwrap() {
			all = append(all, joinedIn(part)...)
		}
	}
	return all
}

// faultsOf traces unwritable characters to the cells that they came from. Any other error is the whole row's.
func (m *Merge) faultsOf(row table.Row, err error) (faults []table.Fault) {
	if unwritable, ok := errors.AsType[*page.UnwritableError](err); ok {
		for _, column := range m.columns {
			if chars := charsIn(row.Cells[placeholder.Key(column)], unwritable); chars != "" {
				faults = append(faults, table.Fault{Row: row.Number, Column: column,
					Err: fmt.Errorf("cannot write %s; change the cell, or use a hand learned from samples in that script", chars)})
			}
		}
	}
	if faults == nil {
		return []table.Fault{{Row: row.Number, Err: err}}
	}
	return faults
}

// charsIn lists the unwritable characters that a cell holds.
func charsIn(cell string, unwritable *page.UnwritableError) string {
	const mostListed = 12
	var listed []string
	for _, c := range unwritable.Chars {
		first := []rune(c.Text)[0]
		name := fmt.Sprintf("%q (%U)", first, first)
		if strings.ContainsRune(norm.NFC.String(cell), first) && !slices.Contains(listed, name) && len(listed) < mostListed {
			listed = append(listed, name)
		}
	}
	return strings.Join(listed, ", ")
}
