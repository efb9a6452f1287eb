package inkfile

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// WriteCSV writes one row for each point. A sample's text, writer and marks stand on its first row.
// Read gives the inks back.
func WriteCSV(w io.Writer, inks ...samples.Ink) error {
	beyondASCII := func(r rune) bool { return r > unicode.MaxASCII }
	if slices.ContainsFunc(inks, func(ink samples.Ink) bool { return strings.ContainsFunc(ink.Text+ink.Writer, beyondASCII) }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil { // Excel reads UTF-8 only after this mark
			return err
		}
	}
	out := csv.NewWriter(w) // keeps the first error for Error
	row := strings.Fields("sample stroke x y t_ms pressure azimuth altitude char text writer synthetic locked")
	_ = out.Write(row)
	var digits []byte
	number := func(value float64) string {
		digits = decimal.Append(digits[:0], value)
		return string(digits)
	}
	for n, ink := range inks {
		clear(row)
		row[0] = strconv.Itoa(n + 1)
		copy(row[9:], []string{guard(ink.Text), guard(ink.Writer), strconv.FormatBool(ink.Synthetic), strconv.FormatBool(ink.Locked)})
		if len(ink.Strokes) == 0 {
			_ = out.Write(row)
		}
		for k, s := range ink.Strokes {
			row[1] = strconv.Itoa(k + 1)
			for i, point := range s.Points {
				row[2], row[3] = number(point.X), number(point.Y)
				for c, values := range optionalValues(&s) {
					if values != nil {
						row[4+c] = number(values[i])
					}
				}
				if s.Char != nil {
					row[8] = strconv.Itoa(s.Char[i])
				}
				_ = out.Write(row)
				clear(row[2:])
			}
		}
	}
	out.Flush()
	return out.Error()
}

// guard puts apostrophes round text that a spreadsheet would take for a formula, number, date or truth value, or trim.
func guard(text string) string {
	if needsGuard(text) {
		return "'" + text + "'"
	}
	return text
}

func needsGuard(text string) bool {
	return text != "" && (strings.IndexFunc(text, unicode.IsLetter) != 0 || strings.ContainsFunc(text, unicode.IsDigit) ||
		strings.TrimSpace(text) != text || strings.EqualFold(text, "true") || strings.EqualFold(text, "false"))
}

func unguard(cell string) string {
	if last := len(cell) - 1; last > 0 && cell[0] == '\'' && cell[last] == '\'' && needsGuard(cell[1:last]) {
		return cell[1:last]
	}
	return cell
}
