// Package fax decodes the two-level pictures of ITU-T T.4 and T.6, as TIFF and PDF files hold them.
// golang.org/x/image/ccitt lacks two-dimensional Group 3, padded line ends and recovery from a bad row.
package fax

import (
	"errors"
	"image"
	"slices"
)

// Coding is how the rows are coded.
type Coding int

// The codings.
const (
	Group3      Coding = iota // every row as runs
	Group3Mixed               // a bit before each row says whether it is runs, or changes from the row above
	Group4                    // every row as changes from the row above
)

var errCode = errors.New("bad fax code")

// Decode fills dst with 255 for white and 0 for black. If aligned, each row starts on a byte.
// As on a fax machine, a garbled Group 3 row repeats the row above.
func Decode(dst *image.Gray, data []byte, coding Coding, aligned bool) error {
	d := decoder{data: data, width: dst.Rect.Dx(), tables: runTables()}
	garbled := 0
	for y := range dst.Rect.Dy() {
		if !d.row(coding, aligned) {
			garbled++
			if coding == Group4 || garbled > dst.Rect.Dy()/10 {
				return errCode
			}
			d.changes = append(d.changes[:0], d.above...)
			for d.at < 8*len(data) && d.peek(11) != 0 {
				d.at++
			}
		}
		d.paint(dst.Pix[y*dst.Stride:][:d.width])
		d.above, d.changes = d.changes, d.above[:0]
	}
	return nil
}

type decoder struct {
	data           []byte
	at             int // bits read
	width          int
	tables         *[2]runTable
	above, changes []int // the columns where a row changes colour, starting from white
}

// peek returns the next bits, at most 17 of them. Zeros follow the data.
func (d *decoder) peek(bits int) int {
	window := 0
	for i := d.at / 8; i < d.at/8+3; i++ {
		window <<= 8
		if i < len(d.data) {
			window |= int(d.data[i])
		}
	}
	return window >> (24 - d.at%8 - bits) & (1<<bits - 1)
}

// take reads the given code if it comes next.
func (d *decoder) take(code, bits int) bool {
	if d.peek(bits) != code {
		return false
	}
	d.at += bits
	return true
}

// skipLineEnd passes over an end-of-line code and the zeros that pad it.
func (d *decoder) skipLineEnd() bool {
	if d.peek(11) != 0 {
		return false
	}
	for d.at < 8*len(d.data) && !d.take(1, 1) {
		d.at++
	}
	return true
}

func (d *decoder) row(coding Coding, aligned bool) bool {
	if ended := coding != Group4 && d.skipLineEnd(); aligned && !ended {
		d.at = (d.at + 7) &^ 7
	}
	if coding == Group4 || coding == Group3Mixed && !d.take(1, 1) && d.take(0, 1) {
		return d.rowOfChanges()
	}
	x, ok := 0, true
	for ok && x < d.width {
		x, ok = d.run(x)
	}
	return ok
}

// run reads a run of the current colour that starts at x, and returns its end.
func (d *decoder) run(x int) (int, bool) {
	for {
		entry := d.tables[len(d.changes)%2][d.peek(longestCode)]
		d.at += int(entry.bits)
		x += int(entry.run)
		if entry.bits == 0 || x > d.width {
			return x, false
		}
		if entry.run < 64 {
			d.changes = append(d.changes, x)
			return x, true
		}
	}
}

// verticalModes are the codes for a change that lies within three columns of the one above.
var verticalModes = [...]struct{ code, bits, shift int }{
	{1, 1, 0}, {3, 3, 1}, {2, 3, -1}, {3, 6, 2}, {2, 6, -2}, {3, 7, 3}, {2, 7, -3},
}

func (d *decoder) rowOfChanges() bool {
	for x, ok := -1, true; x < d.width; {
		next, _ := slices.BinarySearch(d.above, x+1)
		next += (next + len(d.changes)) % 2 // the first that changes to the other colour
		switch {
		case d.take(1, 4): // pass mode
			x = d.changeAbove(next + 1)
		case d.take(1, 3): // horizontal mode
			if x, ok = d.run(max(x, 0)); ok {
				x, ok = d.run(x)
			}
		default:
			x, ok = d.vertical(max(x, 0), d.changeAbove(next))
		}
		if !ok {
			return false
		}
	}
	return true
}

func (d *decoder) vertical(from, above int) (int, bool) {
	for _, mode := range verticalModes {
		if d.take(mode.code, mode.bits) {
			x := above + mode.shift
			d.changes = append(d.changes, x)
			return x, x >= from && x <= d.width
		}
	}
	return 0, false
}

func (d *decoder) changeAbove(i int) int {
	if i < len(d.above) {
		return d.above[i]
	}
	return d.width
}

func (d *decoder) paint(row []uint8) {
	x, level := 0, uint8(255)
	for _, change := range append(d.changes, d.width) {
		for ; x < change; x++ {
			row[x] = level
		}
		level = ^level
	}
}
