package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/segment"
)

func init() { commands = append(commands, newSegmentCommand) }

func newSegmentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "segment FILE... -o OUT",
		Short: "Cut one writer's ink or pictures into letters",
		Long: `Cut one writer's transcribed ink or pictures into letters, as learn does.

A .jsonl output holds every sample, in order, with its own points and a "char" for each.
A picture is one sample, with the strokes that were recovered, in its own pixels.
An .svg, .png or .pdf output shows each letter in its own colour.`,
		Example: `  ductus segment photo.jpg --text photo.txt -o strokes.png
  ductus segment words.jsonl -o cuts.png
  ductus segment lines/ -o labelled.jsonl`,
		Args: cobra.MinimumNArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "the .jsonl, .svg, .png or .pdf file to write")
	input := addWritingFlags(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if err := checkFolderOf(*output); err != nil {
			return err
		}
		w, err := input.read(files)
		if err != nil {
			return err
		}
		if len(w.pictures) > 0 {
			return segmentPictures(cmd, w, *output)
		}
		result, err := segment.Cut(w.inks, segment.Options{Progress: progress.Reporter(cmd.ErrOrStderr(), "cutting")})
		if err != nil {
			return err
		}
		reportWarnings(cmd, slices.Concat(result.Notes, result.Warnings()))
		return drawing.SaveCuts(result, *output)
	}
	return cmd
}

func segmentPictures(cmd *cobra.Command, w writing, output string) error {
	extension := strings.ToLower(filepath.Ext(output))
	if !slices.Contains([]string{".jsonl", ".svg", ".png", ".pdf"}, extension) {
		return fmt.Errorf("%s: cuts cannot be saved in this format; end the name in .jsonl, .svg, .png or .pdf", output)
	}
	if len(w.inks) > 0 {
		return errors.New("the files are both pictures and pen ink; cut each kind on its own")
	}
	traced, err := w.traceAll(cmd)
	if err != nil {
		return err
	}
	reportWarnings(cmd, traced.leftOut())
	if extension == ".jsonl" {
		return saveInks(output, traced.placed)
	}
	page, err := drawing.Traces(traced.pages, traced.placed)
	if err != nil {
		return err
	}
	format, err := render.FormatOf(output)
	if err != nil {
		return err
	}
	return atomicfile.Write(output, atomicfile.Private, func(w io.Writer) error { return page.Write(w, format) })
}

func reportWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrln("warning:", warning)
	}
}
