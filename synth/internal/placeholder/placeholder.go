// Package placeholder fills templates in which {{Name}} stands for a value, and {{Name|text}} gives text for an empty one.
package placeholder

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/synth/internal/markup"
)

// MaxTextBytes bounds a text: about 8,000 pages. Fill stops soon after it.
const MaxTextBytes = 16 << 20

var pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{[^{}\n]+\}\}`) })

// Placeholder is one pair of double braces.
type Placeholder struct {
	Name        string
	Fallback    string
	HasFallback bool
}

func parse(match string) Placeholder {
	name, fallback, hasFallback := strings.Cut(strings.Trim(match, "{}"), "|")
	return Placeholder{strings.TrimSpace(name), strings.TrimSpace(fallback), hasFallback}
}

// Key is the form in which names are compared: without regard to case or spacing.
func Key(name string) string {
	return norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(name), " ")))
}

// In returns the placeholders of a template, in order.
func In(template string) (found []Placeholder) {
	for _, match := range pattern().FindAllString(template, -1) {
		found = append(found, parse(match))
	}
	return found
}

// Names returns each name that the templates use once, as it is first written.
func Names(templates ...string) (names []string) {
	seen := map[string]bool{}
	for _, template := range templates {
		for _, p := range In(template) {
			if !seen[Key(p.Name)] {
				seen[Key(p.Name)] = true
				names = append(names, p.Name)
			}
		}
	}
	return names
}

// Masked returns the template with x's over the names and braces, which need not be writable.
// All that is left keeps its line and column.
func Masked(template string) string {
	return pattern().ReplaceAllStringFunc(template, func(match string) string {
		name, fallback, hasFallback := strings.Cut(match, "|")
		mask := strings.Repeat("x", len([]rune(name)))
		if hasFallback {
			mask += "x" + strings.TrimSuffix(fallback, "}}") + "xx"
		}
		return mask
	})
}

// Split cuts a template at each separator outside its placeholders.
func Split(template string, separator byte) (parts []string) {
	placeholders := pattern().FindAllStringIndex(template, -1)
	start := 0
	for i := 0; i < len(template); i++ {
		if len(placeholders) > 0 && i == placeholders[0][0] {
			i = placeholders[0][1] - 1
			placeholders = placeholders[1:]
		} else if template[i] == separator {
			parts = append(parts, template[start:i])
			start = i + 1
		}
	}
	return append(parts, template[start:])
}

// Fill puts values, by their Keys, in place of the placeholders. A value is never read as a template, nor as markup
// if the template is. A line that holds only empty values is left out, as the second line of an address should be.
func Fill(template string, values map[string]string, isMarkup bool) string {
	var text strings.Builder
	room := MaxTextBytes
	for line := range strings.Lines(template) {
		filled := pattern().ReplaceAllStringFunc(line, func(match string) string {
			if room < 0 { // already too long to be written
				return ""
			}
			p := parse(match)
			value := values[Key(p.Name)]
			room -= len(value)
			switch {
			case value == "":
				return p.Fallback
			case isMarkup:
				return markup.Escape(value)
			}
			return value
		})
		if filled == line || strings.TrimSpace(filled) != "" {
			text.WriteString(filled)
		}
	}
	return text.String()
}
