package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

func init() { commands = append(commands, newConvertCommand) }

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert FILE... -o OUT.{jsonl,inkml,csv,svg,png}",
		Short: "Convert ink between formats, recover it from pictures, or draw it",
		Long: `Read ink JSON Lines, InkML, UNIPEN, IAM-OnDB XML, SVC, signature_pad JSON, Xournal++,
reMarkable, centre-line SVG, CSV or TSV, from files or folders, and write all the samples
to one file. A picture of several samples is a labelled sheet.

Photographs and scans are traced, with their transcripts, and each line becomes a sample.`,
		Example: `  ductus convert page.xopp -o page.jsonl
  ductus convert photo.jpg --text photo.txt -o lines.jsonl
  ductus convert signatures/ -o sheet.png`,
		Args: cobra.MinimumNArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "the file to write; its extension chooses the format")
	input := addWritingFlags(cmd)
	_ = cmd.MarkFlagRequired("output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := input.read(args)
		if err != nil {
			return err
		}
		traced, err := w.traceAll(cmd)
		if err != nil {
			return err
		}
		reportSkipped(cmd, traced.leftOut())
		return saveInks(*output, slices.Concat(w.inks, traced.inks))
	}
	return cmd
}

// saveInks keeps a person's real writing from the machine's other users.
func saveInks(path string, inks []samples.Ink) error {
	var write func(io.Writer, ...samples.Ink) error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".jsonl":
		write = samples.WriteJSONL
	case ".csv":
		write = inkfile.WriteCSV
	case ".inkml":
		write = func(w io.Writer, inks ...samples.Ink) error {
			return inkfile.WriteInkML(w, inkfile.DeviceUnits, inks...)
		}
	case ".svg":
		write = func(w io.Writer, inks ...samples.Ink) error { return drawInks(w, render.SVG, inks) }
	case ".png":
		write = func(w io.Writer, inks ...samples.Ink) error { return drawInks(w, render.PNG, inks) }
	default:
		return fmt.Errorf("cannot tell the format of %s; end its name with .jsonl, .inkml, .csv, .svg or .png", path)
	}
	mode := atomicfile.Shared
	if slices.ContainsFunc(inks, func(ink samples.Ink) bool { return !ink.Synthetic }) {
		mode = atomicfile.Private
	}
	return atomicfile.Write(path, mode, func(w io.Writer) error { return write(w, inks...) })
}

func drawInks(w io.Writer, format render.Format, inks []samples.Ink) error {
	const mostCells = 5000
	if len(inks) > mostCells {
		return fmt.Errorf("%d samples are too many for one picture; draw at most %d at a time", len(inks), mostCells)
	}
	if len(inks) == 1 {
		if format == render.SVG { // centre lines, so that the file can be read again
			format = render.PlotterSVG
		}
		return render.Picture(inks[0], render.OneColour).Write(w, format)
	}
	cells := make([]render.Cell, len(inks))
	for i, ink := range inks {
		cells[i] = render.Cell{Ink: ink, Label: ink.Text}
	}
	return render.Sheet(cells, render.SheetOptions{}).Write(w, format)
}
