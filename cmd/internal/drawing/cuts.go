// Package drawing pictures what the numeric packages find: cuts into letters, and lognormal fits.
package drawing

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// maxPictured is how many samples fit on a picture that can still be read.
const maxPictured = 1000

// SaveCuts writes the cuts as the path's extension asks: every sample with its points' labels (.jsonl),
// or a picture with a colour for each letter and the transcripts beneath (.svg, .png, .pdf).
func SaveCuts(cuts *segment.Result, path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".jsonl":
		inks := make([]samples.Ink, len(cuts.Samples))
		for i, s := range cuts.Samples {
			inks[i] = s.Ink
		}
		return atomicfile.Write(path, atomicfile.Private, func(w io.Writer) error { return samples.WriteJSONL(w, inks...) })
	case ".svg", ".png", ".pdf":
		if len(cuts.Samples) > maxPictured {
			return fmt.Errorf("%s: a picture holds at most %d samples, not %d; give fewer, or write .jsonl", path, maxPictured, len(cuts.Samples))
		}
		return SavePrivate(sheetOf(cuts), path)
	}
	return fmt.Errorf("%s: cuts cannot be saved in this format; end the name in .jsonl, .svg, .png or .pdf", path)
}

// SavePrivate saves a picture of a person's real ink, which only its owner may read.
func SavePrivate(page *render.Page, path string) error {
	format, err := render.FormatOf(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Private, func(w io.Writer) error { return page.Write(w, format) })
}

func sheetOf(cuts *segment.Result) *render.Page {
	const roomALine, mostRoom = 14, 280
	cells := make([]render.Cell, len(cuts.Samples))
	options := render.SheetOptions{Height: roomALine, Tint: render.ByChar}
	for i, s := range cuts.Samples {
		cells[i] = render.Cell{Ink: s.Ink, Label: strings.Join(strings.Fields(s.Ink.Text), " ")}
		if s.Doubtful || s.Err != nil {
			cells[i].Label = "(?) " + cells[i].Label
		}
		lines := 1 + strings.Count(strings.TrimSpace(s.Ink.Text), "\n")
		options.Height = max(options.Height, float64(min(roomALine*lines, mostRoom)))
	}
	return render.Sheet(cells, options)
}
