package inkfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ductus/ductus/samples"
)

// decodeIAM reads an IAM-OnDB form, which holds its transcript, or one line, whose transcript is in another file.
func decodeIAM(root *element, near neighbours) ([]samples.Ink, error) {
	ink := samples.Ink{Writer: root.find("Form").attribute("writerID")}
	var lines []string
	for line := range root.all("TextLine") {
		lines = append(lines, strings.ReplaceAll(line.attribute("text"), "&quot;", `"`))
	}
	if ink.Text = withIAMBreaks(strings.Join(lines, "\n")); ink.Text == "" {
		ink.Text = IAMLineText(string(near), iamTranscript(near))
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

// iamTranscript finds a01-000u.txt for a01-000u-03.xml: beside it, or at the same place in the corpus's ascii tree.
func iamTranscript(near neighbours) []byte {
	folder, name := filepath.Split(string(near))
	folder, _ = filepath.Abs(folder)
	form := name[:max(0, strings.LastIndex(name, "-"))] + ".txt"
	text, _ := near.text(filepath.Join(folder, form),
		filepath.Join(folder, "..", "..", "..", "ascii", filepath.Base(filepath.Dir(folder)), filepath.Base(folder), form))
	return text
}

// IAMLineText returns the text of an IAM-OnDB line from the transcript of its whole form, or "" if that is not one.
// For the file a01-000u-03.xml it is the third line under "CSR:".
func IAMLineText(name string, form []byte) string {
	name = strings.TrimSuffix(name, filepath.Ext(name))
	dash := strings.LastIndex(name, "-")
	number, err := strconv.Atoi(name[dash+1:])
	if dash < 0 || err != nil {
		return ""
	}
	_, lines, _ := strings.Cut(string(form), "CSR:")
	for line := range strings.Lines(withIAMBreaks(lines)) {
		if line = strings.TrimSpace(line); line != "" {
			if number--; number == 0 {
				return line
			}
		}
	}
	return ""
}

var iamBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*%{5,}\s*`) })

// withIAMBreaks replaces the corpus's rows of per cent signs, which mark the end of a line.
func withIAMBreaks(text string) string {
	return strings.TrimSpace(iamBreak().ReplaceAllString(text, "\n"))
}
