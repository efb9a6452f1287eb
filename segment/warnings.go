package segment

import (
	"fmt"
	"strconv"
	"strings"
)

// Warnings describes each sample that could not be cut or seems mistranscribed.
func (r *Result) Warnings() []string {
	var warnings []string
	for i, s := range r.Samples {
		if s.Err != nil {
			warnings = append(warnings, s.Err.Error())
		}
		var words []string
		line := 0
		for k, w := range s.Words {
			if w.Doubtful {
				words = append(words, strconv.Quote(w.Text()))
			}
			if !w.EndsLine {
				continue
			}
			if line++; len(words) > 0 {
				err := fmt.Errorf("the ink does not look like %s; check its text", strings.Join(words, ", "))
				if line > 1 || k < len(s.Words)-1 {
					err = fmt.Errorf("written line %d: %w", line, err)
				}
				warnings = append(warnings, named(s.Ink, i, err).Error())
				words = nil
			}
		}
	}
	return warnings
}

// Text returns the word's characters.
func (w Word) Text() string {
	var text strings.Builder
	for _, c := range w.Letters {
		text.WriteString(string(c.Char) + c.Combining)
	}
	return text.String()
}
