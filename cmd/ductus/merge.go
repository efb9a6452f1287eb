package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/choice"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/merge"
	"github.com/ductus/ductus/synth/page"
)

func init() { commands = append(commands, newMergeCommand) }

func mergeFormats() []string { return append(render.FormatNames(), "eml") }

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge {TEMPLATE.txt | LAYOUT.toml} TABLE.{csv,xlsx} -o {ALL.pdf | FOLDER}",
		Short: "Write a letter, card or form for each row of a spreadsheet",
		Long: `Write a letter, card or form for each row of a CSV or xlsx table.
{{Column}} stands for the row's cell in that column, and {{Column|text}} gives text for an empty cell.`,
		Example: `  ductus merge thanks.txt guests.csv --page a5 -o thanks.pdf
  ductus merge envelope.toml guests.xlsx -o envelopes.pdf
  ductus merge name.txt guests.csv --page place-card --fit --same-size --print-on a4 -o cards.pdf
  ductus merge thanks.txt guests.csv --format png --name "{{Name}}" -o cards
  ductus merge thanks.txt guests.csv --format eml --to "{{Email}}" --subject "Thank you, {{Name}}" -o outbox`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("give a template and a table, as in ductus merge thanks.txt guests.csv -o thanks.pdf")
			}
			return nil
		},
	}
	var options merge.Options
	var to mergeOutput
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&to.path, "output", "o", "", "a .pdf or .jsonl file for all the letters, a folder for a file each, or - for standard output")
	flags.StringVar(&to.formatName, "format", "", "of the files in a folder: "+strings.Join(mergeFormats(), ", ")+" (default pdf)")
	flags.StringVar(&options.Name, "name", "", "each file's name, such as \"{{Name}}\" (default: its number)")
	flags.BoolVar(&to.contactSheet, "contact-sheet", false, "write all the letters in small, with their rows, to check before printing")
	flags.StringVar(&to.printOn, "print-on", "", "put several cards on each `sheet` of this size, such as a4, with crop marks; or none")
	flags.BoolVar(&options.SameSize, "same-size", false, "where writing shrinks to fit, give every letter the same size")
	flags.BoolVar(&options.Spill, "spill", false, "let a long text run on from one card to another")
	flags.StringVar(&options.Worksheet, "worksheet", "", "the `name` of the workbook's sheet to read")
	flags.StringVar(&options.ShortDate, "short-date", "", "the `pattern` of a workbook's dates that follow the computer's region (default \"d mmm yyyy\")")
	flags.StringVar(&options.Mail.To, "to", "", "recipient of each .eml, such as \"{{Name}} <{{Email}}>\"")
	flags.StringVar(&options.Mail.From, "from", "", "sender of each .eml")
	flags.StringVar(&options.Mail.Subject, "subject", "", "subject of each .eml")
	readStyle := addStyleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := to.check(options); err != nil {
			return err
		}
		style, err := readTemplate(args[0], readStyle, &options)
		if err != nil {
			return err
		}
		if options.Sheet, err = to.sheet(options); err != nil {
			return err
		}
		options.Progress = progress.Reporter(cmd.ErrOrStderr(), "letters")
		table, err := os.Open(args[1])
		if err != nil {
			return err
		}
		defer table.Close()
		letters, err := merge.New(style.hand, table, args[1], options)
		if errors.Is(err, merge.ErrSpills) {
			return fmt.Errorf("%w\nAdd --fit for smaller writing, or --spill for more cards", err)
		}
		if err != nil {
			return err
		}
		reportBorrowed(cmd.ErrOrStderr(), letters.Borrowed)
		for _, note := range letters.Notes {
			fmt.Fprintln(cmd.ErrOrStderr(), note)
		}
		if err := to.save(letters, cmd.OutOrStdout()); err != nil || to.path == "-" {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Letters written to %s: %d\n", to.path, letters.Len())
		return nil
	}
	return cmd
}

// readTemplate puts a template or a layout in the options, with the page's options for it.
func readTemplate(path string, readStyle func(layout string) (writingStyle, error), options *merge.Options) (style writingStyle, err error) {
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		if style, err = readStyle(path); err == nil {
			options.Form = style.form
			options.Page = style.optionsFor(fmt.Sprint(style.form.Templates()))
		}
		return style, err
	}
	if style, err = readStyle(""); err != nil {
		return style, err
	}
	file, err := os.Open(path)
	if err != nil {
		return style, err
	}
	defer file.Close()
	options.Template, err = page.ReadText(file, path)
	options.Page = style.optionsFor(options.Template)
	return style, err
}

// mergeOutput is where a merge goes, and in what form.
type mergeOutput struct {
	path, formatName, printOn string
	contactSheet              bool

	format        render.Format
	mail, oneFile bool
}

// check settles the format, and whether the path is a file or a folder.
func (to *mergeOutput) check(options merge.Options) (err error) {
	if to.format, err = choice.Parse[render.Format]("format", cmp.Or(to.formatName, "pdf"), mergeFormats()); err != nil {
		return err
	}
	to.mail = mergeFormats()[to.format] == "eml"
	implied, unknown := render.FormatOf(to.path)
	if unknown == nil && to.formatName == "" {
		to.format = implied
	}
	to.oneFile = unknown == nil || to.path == "-" || strings.HasSuffix(to.path, ".eml")
	misnamed := to.path != "-" && (unknown != nil || implied != to.format)
	switch {
	case to.path == "":
		return errors.New("name a PDF or a folder to write, as in -o letters.pdf")
	case options.Mail != merge.Mail{} && !to.mail:
		return errors.New("--to, --from and --subject are for mail; add --format eml")
	case to.contactSheet && (misnamed || to.format != render.PDF && to.format != render.PNG && to.format != render.SVG):
		return errors.New("a contact sheet is a PDF, PNG or SVG file; name one, as in -o check.pdf")
	case !to.contactSheet && to.path == "-" && !to.format.ManyPages():
		return errors.New("standard output takes the letters only as pdf or jsonl; choose one, or name a folder")
	case !to.contactSheet && to.oneFile && (misnamed || !to.format.ManyPages()):
		return fmt.Errorf("%s cannot hold all the letters; name a folder and a --format, or a .pdf", to.path)
	}
	return nil
}

// sheet returns the size of the sheet that takes several cards, or zero. A layout's gives way to a file for each letter.
func (to *mergeOutput) sheet(options merge.Options) (page.Size, error) {
	separate := to.mail || to.format.Timed() || options.Name != ""
	switch {
	case to.printOn == "" && options.Form != nil && !separate:
		return options.Form.PrintOn, nil
	case to.printOn == "" || to.printOn == "none":
		return page.Size{}, nil
	case separate:
		return page.Size{}, errors.New("--print-on makes sheets to print; it does not go with --name, mail, animation or ink files")
	case options.Page.Size == page.Size{} && options.Page.Paper.Picture == nil:
		return page.Size{}, errors.New("--print-on needs the size of a card; add one, as in --page place-card")
	}
	size, err := page.SheetSize(to.printOn)
	if err != nil {
		return size, fmt.Errorf("--print-on: %w", err)
	}
	return size, nil
}

func (to *mergeOutput) save(letters *merge.Merge, stdout io.Writer) error {
	switch {
	case to.contactSheet && to.path == "-":
		return letters.WriteContactSheet(stdout, to.format)
	case to.contactSheet:
		return letters.SaveContactSheet(to.path, to.format)
	case to.path == "-":
		return letters.Write(stdout, to.format)
	case to.oneFile:
		return atomicfile.Write(to.path, atomicfile.Shared, func(w io.Writer) error { return letters.Write(w, to.format) })
	case to.mail:
		return letters.SaveMail(to.path)
	}
	return letters.SaveFiles(to.path, to.format)
}
