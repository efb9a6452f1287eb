package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/synth/internal/placeholder"
	"github.com/ductus/ductus/synth/internal/table"
	"github.com/ductus/ductus/synth/internal/values"
	"github.com/ductus/ductus/synth/page"
)

// answer is how one of a form's values is made up.
type answer struct {
	name    string
	sources []*values.Source // one, or one for each column of a table
	rows    int              // of a table
}

// isFieldOf reports whether a filled field is the layout's field, or a cell of it.
func isFieldOf(name string, field page.Field) bool {
	return name == field.Name || field.Kind == tableKind && strings.HasPrefix(name, field.Name+".")
}

// readAnswers parses each field's source, and finds one for each other value that has no example.
func (f *form) readAnswers(s *Set) error {
	parser := &values.Parser{Language: s.language, Text: s.phrase}
	locate := func(path string) (string, error) {
		if s.recipe.Layout == "" {
			return "", fmt.Errorf("%s cannot be read for a layout that is not in a file; save the layout beside it", path)
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(s.recipe.Layout), path)
		}
		f.files = append(f.files, path)
		return path, nil
	}
	parser.Lines = func(path string) (lines []string, err error) {
		if path, err = locate(path); err != nil {
			return nil, err
		}
		return readLines(path)
	}
	parser.Column = func(path, header string) (cells []string, err error) {
		if path, err = locate(path); err != nil {
			return nil, err
		}
		return readColumn(path, header)
	}
	answered := map[string]bool{}
	var mistakes []error
	add := func(field int, name string, texts ...string) {
		a := answer{name: name}
		if of := f.Layout.Fields[field]; of.Kind == tableKind && placeholder.Key(name) == placeholder.Key(of.Name) {
			a.rows = of.Rows
		}
		for column, text := range texts {
			source, err := parser.Parse(fmt.Sprint(name, ".", column), text)
			if err != nil {
				mistakes = append(mistakes, f.Layout.Mistake(field, "source", err))
			}
			a.sources = append(a.sources, source)
		}
		f.answers = append(f.answers, a)
		answered[placeholder.Key(name)] = true
	}
	for i, field := range f.Layout.Fields {
		if field.Source != "" {
			add(i, field.Name, field.Source)
		} else if field.Sources != nil {
			add(i, field.Name, field.Sources...)
		}
	}
	f.examples = map[string]string{}
	for name, value := range f.Layout.Values {
		if !answered[placeholder.Key(name)] {
			f.examples[name] = value
		}
		answered[placeholder.Key(name)] = true
	}
	for i, template := range f.Templates() {
		for _, name := range placeholder.Names(template) {
			if !answered[placeholder.Key(name)] {
				add(i, name, f.usualSources(i)...)
			}
		}
	}
	return errors.Join(mistakes...)
}

// usualSources returns those that suit a field which names none.
func (f *form) usualSources(index int) []string {
	const charWidth, lineHeight = 3.4, 11 // millimetres
	field, box := f.Layout.Fields[index], f.Box(index)
	switch field.Kind {
	case tickKind:
		answers := []string{""}
		for other, template := range f.Templates() {
			if template == f.Templates()[index] {
				answers = append(answers, cmp.Or(f.Layout.Fields[other].When, "yes"))
			}
		}
		return []string{"choice:" + strings.Join(answers, "|")}
	case signatureKind:
		return []string{"name"}
	case "address", "return-address":
		return []string{"address#" + field.Kind}
	case tableKind:
		if field.Text == "" {
			return slices.Repeat([]string{"word"}, len(field.Columns))
		}
	case combKind:
		cells := 0
		for _, group := range field.Groups {
			cells += group
		}
		return []string{"pattern:" + strings.Repeat("X", max(cells, field.Cells))}
	}
	if placeholders := placeholder.In(field.Text); len(placeholders) > 1 || len(placeholders) == 1 && !strings.HasPrefix(field.Text, "{{") {
		return []string{"word"}
	}
	lines := max(1, field.Lines, int(box.Height()/lineHeight))
	return []string{fmt.Sprint("text:", min(5000, max(2, lines*int(box.Width()/charWidth))))}
}

// drawAnswers returns a form's values by name. Attempts holds, by subject, how often a value has been drawn again.
func (f *form) drawAnswers(seed uint64, attempts map[string]int) map[string]string {
	drawn := maps.Clone(f.examples)
	for i, a := range f.answers {
		if a.rows == 0 {
			drawn[a.name] = a.sources[0].Draw(seed, attempts[a.sources[0].Subject])
			continue
		}
		tableSeed := chance.Derive(seed, uint64(i), uint64(attempts[a.name]))
		var rows strings.Builder
		for row := range 1 + chance.New(tableSeed).IntN(a.rows) {
			for _, source := range a.sources {
				cell := source.Draw(chance.Derive(tableSeed, uint64(row)), 0)
				rows.WriteString(strings.Join(strings.Fields(cell), " ") + "\t")
			}
			rows.WriteString("\n")
		}
		drawn[a.name] = rows.String()
	}
	return drawn
}

// subjectsIn returns those of the values that the fields of a failed filling write. A table is its own subject.
func (f *form) subjectsIn(failure error) (subjects []string) {
	failures := []error{failure}
	if joined, ok := failure.(interface{ Unwrap() []error }); ok {
		failures = joined.Unwrap()
	}
	for _, err := range failures {
		var mistake *page.FieldError
		if !errors.As(err, &mistake) {
			continue
		}
		index := slices.IndexFunc(f.Layout.Fields, func(field page.Field) bool { return field.Name == mistake.Field })
		for _, a := range f.answers {
			writes := func(name string) bool { return placeholder.Key(name) == placeholder.Key(a.name) }
			switch {
			case index < 0 || !slices.ContainsFunc(placeholder.Names(f.Templates()[index]), writes):
			case a.rows > 0:
				subjects = append(subjects, a.name)
			default:
				subjects = append(subjects, a.sources[0].Subject)
			}
		}
	}
	return subjects
}

// readLines returns the lines of a text file that are not blank.
func readLines(path string) (lines []string, err error) {
	text, err := readText(path)
	for line := range strings.FieldsFuncSeq(text, isLineBreak) {
		if line = tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines, err
}

// readColumn returns a cell for each row of a spreadsheet, empty ones too, so that the columns of one row stay together.
func readColumn(path, header string) (cells []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sheet, err := table.Read(file, path, []string{header}, table.Options{})
	if err != nil {
		return nil, err
	}
	for _, row := range sheet.Rows {
		cells = append(cells, row.Cells[placeholder.Key(header)])
	}
	return cells, sheet.Report(sheet.Faults)
}
