package inkfile

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ductus/ductus/samples"
)

// decodeIAM reads an IAM-OnDB form, which holds its transcript, or one line, whose transcript is in another file.
func decodeIAM(root *element, near neighbours) ([]samples.Ink, error) {
	ink := samples.Ink{Writer: root.find("Form").attribute("writerID")}
	var lines []string
	for line := range root.all("TextLine") {
		lines = append(lines, strings.ReplaceAll(line.attribute("text"), "&quot;", `"`))
	}
	if ink.Text = strings.Join(lines, "\n"); ink.Text == "" {
		ink.Text = iamLineText(near)
	}
	for stroke := range root.all("Stroke") {
		var s samples.Stroke
		for point := range stroke.all("Point") {
			x, hasX := point.number("x")
			y, hasY := point.number("y")
			if !hasX || !hasY {
				return nil, fmt.Errorf("stroke %d, point %d: x or y is not a number; mend or remove the point", len(ink.Strokes)+1, len(s.Points)+1)
			}
			s.Points = append(s.Points, samples.Point{X: x, Y: y})
			if seconds, ok := point.number("time"); ok {
				s.T = append(s.T, 1000*seconds)
			}
		}
		ink.Strokes = append(ink.Strokes, s)
	}
	return []samples.Ink{ink}, nil
}

// iamLineText finds the text of a01-000u-03.xml as line 3 under "CSR:" in a01-000u.txt,
// which lies beside it or at the same place in the corpus's ascii tree.
func iamLineText(near neighbours) string {
	folder, name := filepath.Split(string(near))
	name = strings.TrimSuffix(name, filepath.Ext(name))
	dash := strings.LastIndex(name, "-")
	number, err := strconv.Atoi(name[dash+1:])
	if dash < 0 || err != nil {
		return ""
	}
	folder, _ = filepath.Abs(folder)
	form := name[:dash] + ".txt"
	text, _ := near.text(filepath.Join(folder, form),
		filepath.Join(folder, "..", "..", "..", "ascii", filepath.Base(filepath.Dir(folder)), filepath.Base(folder), form))
	_, lines, _ := strings.Cut(string(text), "CSR:")
	for line := range strings.Lines(lines) {
		if line = strings.TrimSpace(line); line != "" {
			if number--; number == 0 {
				return line
			}
		}
	}
	return ""
}
