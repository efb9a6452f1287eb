package page

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ductus/ductus/internal/textfile"
)

const maxLayoutBytes = 1 << 20

var errFieldHeader = errors.New(`start each field with a line [[field]], and give its name on the next, as in name = "date"`)

// ParseLayout reads a layout file. The name appears in errors, which are one *FieldError or several joined.
func ParseLayout(data []byte, name string) (*Layout, error) {
	if len(data) > maxLayoutBytes {
		return nil, fmt.Errorf("%s is over %d MB, which is too long for a layout; check that it is the right file", name, maxLayoutBytes>>20)
	}
	data, err := io.ReadAll(textfile.NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	data = []byte(withLineFeeds(string(data)))
	layout := &Layout{source: indexLayout(data, name)}
	if at := bytes.IndexRune(data, '\uFFFD'); at >= 0 {
		return nil, layout.source.errorAt(1+bytes.Count(data[:at], []byte("\n")), errors.New("the text is not UTF-8; save the file as UTF-8"))
	}
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(layout)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var mistakes []error
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			if key := e.Key(); key[0] == "field" && len(layout.source.fields) == 0 && layout.source.top["field"] == 0 {
				return nil, layout.source.errorAt(line, errFieldHeader)
			}
			mistakes = append(mistakes, layout.source.errorAt(line, unknownKey(e.Key())))
		}
		return nil, errors.Join(mistakes...)
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := invalid.Position()
		return nil, layout.source.errorAt(line, invalidValue(invalid))
	}
	if err != nil {
		return nil, &FieldError{File: name, Err: err}
	}
	return layout, nil
}

// TOML returns the layout as a file.
func (l *Layout) TOML() ([]byte, error) { return toml.Marshal(l) }

// keysOf returns the type of each key of a table.
func keysOf(table reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, member := range reflect.VisibleFields(table) {
		if name, _, _ := strings.Cut(member.Tag.Get("toml"), ","); name != "" {
			keys[name] = member.Type
		}
	}
	return keys
}

// lookUpKey returns the last part of a key, with the keys of its table and of the other kind of table.
func lookUpKey(key toml.Key) (name string, own, other map[string]reflect.Type) {
	own, other = keysOf(reflect.TypeFor[Layout]()), keysOf(reflect.TypeFor[Field]())
	if len(key) > 1 && key[0] == "field" {
		return key[1], other, own
	}
	if len(key) == 0 {
		return "", own, other
	}
	return key[0], own, other
}

func unknownKey(key toml.Key) error {
	name, own, other := lookUpKey(key)
	respelled := strings.NewReplacer("color", "colour", "_", "-", " ", "-").Replace(strings.ToLower(name))
	for _, likely := range []string{respelled, strings.TrimSuffix(respelled, "s"), respelled + "s"} {
		if own[likely] != nil {
			return fmt.Errorf("there is no key %q; write %s", name, likely)
		}
	}
	switch {
	case other[name] != nil && len(key) > 1:
		return fmt.Errorf("%s belongs to the whole layout; move it above the first [[field]]", name)
	case other[name] != nil:
		return fmt.Errorf("%s belongs to a field; put a line [[field]] above it", name)
	}
	var names []string
	for known := range own {
		names = append(names, known)
	}
	slices.Sort(names)
	return fmt.Errorf("there is no key %q; choose from %s", name, strings.Join(names, ", "))
}

// invalidValue restates the decoder's complaints about Go's types.
func invalidValue(err *toml.DecodeError) error {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	name, own, _ := lookUpKey(err.Key())
	switch {
	case !strings.HasPrefix(message, "cannot decode") && !strings.HasPrefix(message, "cannot store") || own[name] == nil:
		return errors.New(message + tomlHint(message))
	case name == "field":
		return errFieldHeader
	}
	return fmt.Errorf("%s must be %s", name, describe(own[name]))
}

func tomlHint(message string) string {
	switch {
	case strings.Contains(message, "escape"):
		return "; write a path with / in place of \\, or in 'single quotes'"
	case strings.Contains(message, "character") || strings.Contains(message, "keyword") || strings.Contains(message, "expected"):
		return `; write key = value, with text in straight "quotes" and decimals with a point`
	}
	return ""
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Slice:
		return "a list in square brackets, each item " + describe(t.Elem())
	case reflect.Map:
		return "a table of names, each with " + describe(t.Elem())
	}
	return "a number"
}

// layoutSource is where the parts of a layout stand in its file.
type layoutSource struct {
	name   string
	top    map[string]int // lines by key
	fields []fieldSource
}

type fieldSource struct {
	name        string
	first, last int            // lines; the last is 0 at the end of the file
	keys        map[string]int // lines by key
}

// indexLayout finds the line of each key, as far as the file can be parsed.
func indexLayout(data []byte, name string) layoutSource {
	source := layoutSource{name: name, top: map[string]int{}}
	keys := source.top
	var field *fieldSource
	var parser unstable.Parser
	parser.Reset(data)
	line, counted := 1, 0
	for parser.NextExpression() {
		expression := parser.Expression()
		parts := expression.Key()
		parts.Next()
		key, offset := string(parts.Node().Data), int(parts.Node().Raw.Offset)
		line += bytes.Count(data[counted:max(offset, counted)], []byte("\n"))
		counted = max(offset, counted)
		switch {
		case expression.Kind == unstable.KeyValue:
			keys[key] = line
			if key == "name" && field != nil {
				field.name = string(expression.Value().Data)
			}
			continue
		case key == "field" && !parts.IsLast(): // a table inside the field
			continue
		case field != nil:
			field.last = line - 1
		}
		field, keys = nil, map[string]int{}
		if key == "field" {
			source.fields = append(source.fields, fieldSource{first: line, keys: keys})
			field = &source.fields[len(source.fields)-1]
		} else {
			source.top[key] = line
		}
	}
	return source
}

// lineOf returns the line of a key, or else of its field.
func (s layoutSource) lineOf(field int, key string) int {
	switch {
	case field < 0:
		return s.top[key]
	case field >= len(s.fields): // the fields are one inline list
		return s.top["field"]
	case s.fields[field].keys[key] > 0:
		return s.fields[field].keys[key]
	}
	return s.fields[field].first
}

func (s layoutSource) errorAt(line int, err error) error {
	mistake := &FieldError{File: s.name, Line: line, Err: err}
	for _, field := range s.fields {
		if line >= field.first && (field.last == 0 || line <= field.last) {
			mistake.Field = field.name
		}
	}
	return mistake
}
