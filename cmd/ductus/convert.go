package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

func init() { commands = append(commands, newConvertCommand) }

func newConvertCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "convert FILE... -o OUT.{jsonl,inkml,csv,svg,png}",
		Short: "Convert ink between formats, or draw it",
		Long: "Read ink JSON Lines, InkML, UNIPEN, IAM-OnDB XML, SVC, signature_pad JSON, Xournal++, centre-line SVG, CSV or TSV,\n" +
			"from files or folders, and write all the samples to one file. A picture of several samples is a labelled sheet.",
		Example: `  ductus convert page.xopp -o page.jsonl
  ductus convert signatures/ -o sheet.png`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			inks, err := inkfile.ReadAll(args)
			if err != nil {
				return err
			}
			return saveInks(output, inks)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the file to write; its extension chooses the format")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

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
	case ".svg", ".png":
		return drawInks(path, inks)
	default:
		return fmt.Errorf("cannot tell the format of %s; end its name with .jsonl, .inkml, .csv, .svg or .png", path)
	}
	return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return write(w, inks...) })
}

func drawInks(path string, inks []samples.Ink) error {
	const mostCells = 5000
	if len(inks) > mostCells {
		return fmt.Errorf("%d samples are too many for one picture; draw at most %d at a time", len(inks), mostCells)
	}
	if len(inks) == 1 {
		page := render.Picture(inks[0], render.OneColour)
		if strings.EqualFold(filepath.Ext(path), ".svg") { // centre lines, so that the file can be read again
			return atomicfile.Write(path, atomicfile.Shared, func(w io.Writer) error { return page.Write(w, render.PlotterSVG) })
		}
		return page.Save(path)
	}
	cells := make([]render.Cell, len(inks))
	for i, ink := range inks {
		cells[i] = render.Cell{Ink: ink, Label: ink.Text}
	}
	return render.Sheet(cells, render.SheetOptions{}).Save(path)
}
