package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/segment/paper"
	"github.com/ductus/ductus/synth/page"
)

// writingFlags say how learn, segment and convert are to read their files.
type writingFlags struct {
	ink        *inkfile.Options
	transcript string
}

func addWritingFlags(cmd *cobra.Command) *writingFlags {
	flags := &writingFlags{ink: addInkFlags(cmd)}
	cmd.Flags().StringVar(&flags.transcript, "text", "", "a text `file` that says what the pages say")
	return flags
}

// writing is what learn, segment and convert are given: pen ink, which is read at once, and pictures, which are large.
type writing struct {
	inks     []samples.Ink
	pictures []paper.Source
	text     string // of the pictures that have none of their own
}

func (f *writingFlags) read(paths []string) (w writing, err error) {
	if err := f.ink.Check(); err != nil {
		return w, err
	}
	if w.pictures, paths, err = paper.List(paths); err != nil {
		return w, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == f.transcript && len(w.pictures) > 0 })
	if w.inks, err = f.ink.ReadAll(paths); err != nil || f.transcript == "" {
		return w, err
	}
	file, err := os.Open(f.transcript)
	if err != nil {
		return w, err
	}
	defer file.Close()
	if w.text, err = page.ReadText(file, f.transcript); err != nil {
		return w, err
	}
	switch {
	case slices.ContainsFunc(w.pictures, func(s paper.Source) bool { return !s.Transcribed() }):
	case len(w.inks) == 0:
		return w, fmt.Errorf("%s is not needed, as each picture has its own transcript; leave out --text", f.transcript)
	default:
		if w.inks, err = segment.Transcribe(w.inks, w.text); err != nil {
			return w, fmt.Errorf("%s: %w", f.transcript, err)
		}
	}
	return w, nil
}

// tracing is one writer's pictures, traced.
type tracing struct {
	pages  []*paper.Page
	placed []samples.Ink // for each page, in its own pixels
	inks   []samples.Ink // for each line that can be learned from
	notes  []string      // what was left out, and why
	faults []error       // the pages and lines that were left out whole
}

func trace(pictures []paper.Source, text string, report func(done, total int)) (t tracing, err error) {
	characters := utf8.RuneCountInString(strings.Join(strings.Fields(text), ""))
	for _, source := range pictures {
		characters += source.Characters()
	}
	if characters > segment.MaxLetters {
		return t, fmt.Errorf("the transcripts have %d characters, over the limit of %d for one writer; give fewer, or one writer's at a time", characters, segment.MaxLetters)
	}
	t.pages = paper.Read(pictures, text)
	var lines []paper.Line
	for _, page := range t.pages {
		page.Lines = slices.DeleteFunc(page.Lines, func(line paper.Line) bool { return line.Text == "" })
		lines = append(lines, page.Lines...)
	}
	traced := paper.Trace(lines, report)
	for _, page := range t.pages {
		t.add(page, traced[:len(page.Lines)])
		traced = traced[len(page.Lines):]
	}
	return t, nil
}

func (t *tracing) add(page *paper.Page, lines []paper.Traced) {
	var placed []samples.Ink
	var faults []error
	notes := page.Notes
	for _, line := range lines {
		placed, notes = append(placed, line.Placed), append(notes, line.Notes...)
		if line.Err == nil {
			t.inks = append(t.inks, line.Ink)
		} else {
			faults = append(faults, line.Err)
		}
	}
	if len(lines) > 1 && len(faults) == len(lines) { // one message serves for the page
		page.Err, faults, notes = errors.Unwrap(faults[0]), nil, nil
	}
	if errors.Is(page.Err, paper.ErrNoText) {
		faults = append(faults, fmt.Errorf("%s: %w into a file, and give that with --text", page.Name, page.Err))
	} else if page.Err != nil {
		faults = append(faults, fmt.Errorf("%s: %w", page.Name, page.Err))
	}
	t.placed, t.notes, t.faults = append(t.placed, page.Sample(placed)), append(t.notes, notes...), append(t.faults, faults...)
}

// failure returns why nothing could be traced, or nil if something was or nothing was asked.
func (t *tracing) failure() error {
	switch {
	case len(t.inks) > 0 || len(t.pages) == 0:
		return nil
	case len(t.faults) == 0:
		return fmt.Errorf("%s: no line of it has both writing and a text; check that the two belong together", t.pages[0].Name)
	case len(t.pages) > 1:
		return fmt.Errorf("none of the %d pictures can be traced: %w", len(t.pages), t.faults[0])
	}
	return t.faults[0]
}

func (t *tracing) leftOut() (reasons []string) {
	for _, fault := range t.faults {
		reasons = append(reasons, explain(fault))
	}
	return append(reasons, t.notes...)
}

// traceAll traces the pictures as one writer's. It fails if nothing comes of them.
func (w writing) traceAll(cmd *cobra.Command) (tracing, error) {
	if len(w.pictures) == 0 {
		return tracing{}, nil
	}
	t, err := trace(w.pictures, w.text, progress.Reporter(cmd.ErrOrStderr(), "tracing"))
	if err == nil {
		err = t.failure()
	}
	return t, err
}

// traceEach traces each writer's pictures on their own, and returns the lines' ink. The text serves each writer anew.
func (w writing) traceEach(cmd *cobra.Command) (inks []samples.Ink, failed int) {
	writers := paper.ByWriter(w.pictures)
	report := progress.Reporter(cmd.ErrOrStderr(), "tracing")
	for i, pictures := range writers {
		t, err := trace(pictures, w.text, nil)
		if err == nil {
			err = t.failure()
		}
		if report(i+1, len(writers)); err != nil {
			cmd.PrintErrf("Left out writer %q: %s\n", pictures[0].Writer, explain(err))
			failed++
			continue
		}
		reportSkipped(cmd, t.leftOut())
		inks = append(inks, t.inks...)
	}
	return inks, failed
}

func reportSkipped(cmd *cobra.Command, reasons []string) {
	for _, reason := range reasons {
		cmd.PrintErrln("Left out:", reason)
	}
}
