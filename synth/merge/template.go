package merge

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/synth/page"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{[^{}\n]+\}\}`) })

// key is the form in which a column's name is compared: without regard to case or spacing.
func key(name string) string {
	return norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(name), " ")))
}

// fields returns the column names that the templates use, as they are written.
func fields(templates ...string) (names []string) {
	seen := map[string]bool{}
	for _, template := range templates {
		for _, match := range placeholder().FindAllString(template, -1) {
			if name := strings.Trim(match, "{}"); !seen[key(name)] {
				seen[key(name)] = true
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return names
}

// fill puts a row's cells in place of the template's placeholders. A cell is never read as a template itself.
// A line that holds only empty cells is left out, as the second line of an address should be.
func fill(template string, cells map[string]string) string {
	var text strings.Builder
	room := page.MaxTextBytes
	for line := range strings.Lines(template) {
		filled := placeholder().ReplaceAllStringFunc(line, func(match string) string {
			if room < 0 { // already too long to be written
				return ""
			}
			cell := cells[key(strings.Trim(match, "{}"))]
			room -= len(cell)
			return cell
		})
		if filled == line || strings.TrimSpace(filled) != "" {
			text.WriteString(filled)
		}
	}
	return text.String()
}
