package segment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
)

// Transcribe gives unlabelled ink its transcript. With as many samples as lines of text, each sample is one line.
// Otherwise the samples are pages: they are stacked into one, which Cut splits into lines.
func Transcribe(inks []samples.Ink, transcript string) ([]samples.Ink, error) {
	if at := strings.IndexAny(transcript, "\x00\ufffd"); at >= 0 {
		return nil, fmt.Errorf("line %d is not UTF-8 text; save the transcript again as plain text in UTF-8", 1+strings.Count(transcript[:at], "\n"))
	}
	var lines []string
	for line := range strings.Lines(transcript) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 || len(inks) == 0 {
		return nil, errors.New("the transcript is empty; type what the page says, one line of text for each line of ink")
	}
	if len(lines) == len(inks) {
		inks = slices.Clone(inks)
		for i := range inks {
			inks[i].Text, inks[i].Locked = lines[i], inks[i].Locked && inks[i].Text == lines[i] // labels index the old text
		}
		return inks, nil
	}
	stack := samples.Ink{Text: strings.Join(lines, "\n"), Writer: inks[0].Writer, Pen: inks[0].Pen, Source: inks[0].Source}
	bottom := 0.0
	for _, page := range inks {
		if box := page.Bounds(); !box.Empty() {
			page = page.Clone()
			page.Transform(samples.Translation(samples.Point{Y: bottom - box.Min.Y}))
			stack.Strokes = append(stack.Strokes, page.Strokes...)
			bottom += box.Height() + box.Width()/20 // room for a blank line
		}
	}
	return []samples.Ink{stack}, nil
}
