package render

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/choice"
)

// Format is a kind of output file.
type Format int

// The formats.
const (
	PNG Format = iota
	SVG
	PDF
	AnimatedSVG
	PlotterSVG // centre lines in millimetres, for AxiDraw and vpype
	GCode
	InkML
	JSONL
)

var formats = [...]struct {
	name, mediaType string
	extensions      []string // the first is the usual one
}{
	PNG:         {"png", "image/png", []string{".png"}},
	SVG:         {"svg", "image/svg+xml", []string{".svg"}},
	PDF:         {"pdf", "application/pdf", []string{".pdf"}},
	AnimatedSVG: {"animated-svg", "image/svg+xml", []string{".svg"}},
	PlotterSVG:  {"plotter-svg", "image/svg+xml", []string{".svg"}},
	GCode:       {"gcode", "text/x-gcode", []string{".gcode", ".nc", ".ngc", ".gc"}},
	InkML:       {"inkml", "application/inkml+xml", []string{".inkml"}},
	JSONL:       {"jsonl", "application/jsonl", []string{".jsonl"}},
}

// FormatNames lists the formats' names, in the order of their values.
func FormatNames() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// ParseFormat returns the format that has the name.
func ParseFormat(name string) (Format, error) {
	return choice.Parse[Format]("format", name, FormatNames())
}

// FormatOf returns the format that a file's extension calls for.
func FormatOf(path string) (Format, error) {
	for i, format := range formats {
		if slices.Contains(format.extensions, strings.ToLower(filepath.Ext(path))) {
			return Format(i), nil
		}
	}
	return 0, fmt.Errorf("cannot tell what format %s should have; end its name in .png, .svg, .pdf, .gcode, .inkml or .jsonl", path)
}

func (f Format) String() string { return formats[f].name }

// Extension returns the usual ending of a file's name, with its dot.
func (f Format) Extension() string { return formats[f].extensions[0] }

// MediaType returns the format's MIME type.
func (f Format) MediaType() string { return formats[f].mediaType }

// ManyPages reports whether one file can hold more than one page.
func (f Format) ManyPages() bool { return f == PDF || f == JSONL }

// Timed reports whether the format records when each point was written.
func (f Format) Timed() bool { return f == AnimatedSVG || f == InkML || f == JSONL }
