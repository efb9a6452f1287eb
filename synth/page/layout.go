package page

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Layout is a layout file as plain data: a sheet or a background, and the fields that are written on it.
// docs/layouts.md describes each key. Form checks it and opens the files that it names.
type Layout struct {
	Page        string  `toml:"page,omitempty" json:"page,omitempty"`
	Landscape   bool    `toml:"landscape,omitempty" json:"landscape,omitempty"`
	Background  string  `toml:"background,omitempty" json:"background,omitempty"`
	Width       Length  `toml:"width,omitempty" json:"width,omitempty"` // of a picture, which keeps its shape
	Paper       string  `toml:"paper,omitempty" json:"paper,omitempty"`
	PaperColour string  `toml:"paper-colour,omitempty" json:"paper-colour,omitempty"`
	DPI         float64 `toml:"dpi,omitempty" json:"dpi,omitempty"`
	PrintOn     string  `toml:"print-on,omitempty" json:"print-on,omitempty"` // the sheet that a merge puts several cards on
	Units       string  `toml:"units,omitempty" json:"units,omitempty"`       // of boxes and gaps
	Language    string  `toml:"language,omitempty" json:"language,omitempty"` // of made-up values
	Style               // for the fields that do not say
	// Values are examples, which Fill writes if it is given no values at all.
	Values map[string]string `toml:"values,omitempty" json:"values,omitempty"`
	Fields []Field           `toml:"field,omitempty" json:"field"`

	source layoutSource
}

// Style says how a field is written. What is zero is left to the layout, and then to the hand.
type Style struct {
	Hand        string             `toml:"hand,omitempty" json:"hand,omitempty"`
	Controls    map[string]float64 `toml:"controls,omitempty,inline" json:"controls,omitempty"`
	Pen         string             `toml:"pen,omitempty" json:"pen,omitempty"`
	Colour      string             `toml:"colour,omitempty" json:"colour,omitempty"`
	PenWidth    Length             `toml:"pen-width,omitempty" json:"pen-width,omitempty"`
	Size        Length             `toml:"size,omitempty" json:"size,omitempty"`
	MinSize     Length             `toml:"min-size,omitempty" json:"min-size,omitempty"`
	LineSpacing Length             `toml:"line-spacing,omitempty" json:"line-spacing,omitempty"`
	Indent      Length             `toml:"indent,omitempty" json:"indent,omitempty"`
	Align       string             `toml:"align,omitempty" json:"align,omitempty"`
	VAlign      string             `toml:"valign,omitempty" json:"valign,omitempty"`
	Drift       *float64           `toml:"drift,omitempty" json:"drift,omitempty"`
	Markup      *bool              `toml:"markup,omitempty" json:"markup,omitempty"`
	Capitals    *bool              `toml:"capitals,omitempty" json:"capitals,omitempty"`
	SameSize    *bool              `toml:"same-size,omitempty" json:"same-size,omitempty"`
}

// Field is one place to write.
type Field struct {
	Name   string    `toml:"name" json:"name"`
	Kind   string    `toml:"kind,omitempty" json:"kind,omitempty"`   // one of FieldKinds; empty means text
	Sheet  int       `toml:"sheet,omitempty" json:"sheet,omitempty"` // from 1; 0 means the first
	Box    []float64 `toml:"box,omitempty" json:"box,omitempty"`     // left, top, width and height
	Text   string    `toml:"text,omitempty" json:"text,omitempty"`   // a template; empty means the value of the field's name
	Source string    `toml:"source,omitempty" json:"source,omitempty"`
	Style

	Lines int `toml:"lines,omitempty" json:"lines,omitempty"`

	Cells  int     `toml:"cells,omitempty" json:"cells,omitempty"`
	Groups []int   `toml:"groups,omitempty" json:"groups,omitempty"`
	Gap    float64 `toml:"gap,omitempty" json:"gap,omitempty"`
	Omit   string  `toml:"omit,omitempty" json:"omit,omitempty"`

	Mark string `toml:"mark,omitempty" json:"mark,omitempty"`
	When string `toml:"when,omitempty" json:"when,omitempty"`

	Rows        int       `toml:"rows,omitempty" json:"rows,omitempty"`
	Columns     []float64 `toml:"columns,omitempty" json:"columns,omitempty"`
	ColumnAlign []string  `toml:"column-align,omitempty" json:"column-align,omitempty"`
	Sources     []string  `toml:"sources,omitempty" json:"sources,omitempty"`

	References []string `toml:"references,omitempty" json:"references,omitempty"`
	Variation  *float64 `toml:"variation,omitempty" json:"variation,omitempty"`
}

// Length is in millimetres. A file may give it as a number, or as text with a unit, such as "12pt".
type Length float64

// UnmarshalText reads a length with or without a unit.
func (l *Length) UnmarshalText(text []byte) error {
	length, err := parseLength(string(text))
	*l = Length(length)
	return err
}

// UnmarshalJSON reads a JSON number or string.
func (l *Length) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return l.UnmarshalText([]byte(strings.Trim(string(data), `"`)))
}

// setting is a key of a layout that is also one of Settings.
type setting struct{ name, value string }

func formatNumber(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// settings returns those that the style gives.
func (s Style) settings() (given []setting) {
	for _, word := range []setting{{"pen", s.Pen}, {"colour", s.Colour}, {"align", s.Align}, {"valign", s.VAlign}} {
		if word.value != "" {
			given = append(given, word)
		}
	}
	length := func(name string, value Length) {
		if value != 0 {
			given = append(given, setting{name, formatNumber(float64(value))})
		}
	}
	length("pen-width", s.PenWidth)
	length("size", s.Size)
	length("line-spacing", s.LineSpacing)
	length("indent", s.Indent)
	if s.Drift != nil {
		given = append(given, setting{"drift", formatNumber(*s.Drift)})
	}
	if s.Markup != nil {
		given = append(given, setting{"markup", strconv.FormatBool(*s.Markup)})
	}
	return given
}

// switchedOn reports whether the first of the switches that is given is on.
func switchedOn(switches ...*bool) bool {
	first := cmp.Or(switches...)
	return first != nil && *first
}

// FieldError is a mistake in a layout, or a value that a field cannot take.
type FieldError struct {
	File  string
	Line  int    // 0 if the layout was not read from a file
	Field string // empty outside any field
	Err   error
}

func (e *FieldError) Unwrap() error { return e.Err }

func (e *FieldError) Error() string {
	where := cmp.Or(e.File, "the layout")
	if e.Line > 0 {
		where += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Field != "" {
		where += fmt.Sprintf(", field %q", e.Field)
	}
	return where + ": " + e.Err.Error()
}

// topLevel stands for a field's index where a key belongs to none.
const topLevel = -1

// Mistake returns err as a *FieldError at a key of the field that has an index, or of the top level if that is negative.
func (l *Layout) Mistake(field int, key string, err error) error {
	mistake := &FieldError{File: l.source.name, Line: l.source.lineOf(field, key), Err: err}
	if field >= 0 && field < len(l.Fields) {
		mistake.Field = l.Fields[field].Name
	}
	return mistake
}
