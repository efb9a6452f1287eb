package segment

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// maxPictured is how many samples fit on a picture that can still be read.
const maxPictured = 1000

// Save writes the cuts as the path's extension asks: every sample with its points' labels (.jsonl),
// or a picture with a colour for each letter and the transcripts beneath (.svg, .png, .pdf).
func (r *Result) Save(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".jsonl":
		inks := make([]samples.Ink, len(r.Samples))
		for i, s := range r.Samples {
			inks[i] = s.Ink
		}
		return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return samples.WriteJSONL(w, inks...) })
	case ".svg", ".png", ".pdf":
		if len(r.Samples) > maxPictured {
			return fmt.Errorf("%s: a picture holds at most %d samples, not %d; give fewer, or write .jsonl", path, maxPictured, len(r.Samples))
		}
		return r.picture().Save(path)
	}
	return fmt.Errorf("%s: cuts cannot be saved in this format; end the name in .jsonl, .svg, .png or .pdf", path)
}

func (r *Result) picture() *render.Page {
	cells := make([]render.Cell, len(r.Samples))
	options := render.SheetOptions{Height: 14, Tint: render.ByChar}
	for i, s := range r.Samples {
		cells[i] = render.Cell{Ink: s.Ink, Label: strings.Join(strings.Fields(s.Ink.Text), " ")}
		if s.Doubtful || s.Err != nil {
			cells[i].Label = "(?) " + cells[i].Label
		}
		options.Height = max(options.Height, min(14*float64(len(glyphsOf(s.Ink.Text))), 280))
	}
	return render.Sheet(cells, options)
}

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
				warnings, words = append(warnings, named(s.Ink, i, err).Error()), nil
			}
		}
	}
	return warnings
}

// Text returns the word's characters.
func (w Word) Text() string {
	chars := make([]rune, len(w.Letters))
	for i, c := range w.Letters {
		chars[i] = c.Char
	}
	return string(chars)
}
