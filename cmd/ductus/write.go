package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

func init() { commands = append(commands, newWriteCommand) }

func newWriteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "write [TEXT] -o OUT.{png,svg,pdf,gcode,inkml,jsonl}",
		Short: "Write text in a hand",
		Long: `Write TEXT, or standard input, in a hand. Lengths are millimetres unless they end in cm, in or pt.
PDF and JSON Lines hold every page. In other formats, later pages go beside the first: OUT_page002.png and so on.`,
		Example: `  ductus write "Hello, world" -o hello.png
  ductus write --hand me.hand --page a5 --paper ruled --pen fountain -o letter.pdf < letter.txt
  ductus write "Thank you!" --page card --fit --align centre --valign middle -o card.gcode
  ductus write --layout cheque.toml --set Payee="Ann Lee" -o cheque.pdf
  ductus write "Watch me write" --format animated-svg -o watch.svg
  ductus write --each-line -o words.jsonl < words.txt`,
	}
	cmd.Flags().SortFlags = false
	output := cmd.Flags().StringP("output", "o", "", "the `file` to write, or - for standard output")
	formatName := cmd.Flags().String("format", "", "one of "+strings.Join(render.FormatNames(), ", ")+" (default: by the file's extension)")
	eachLine := cmd.Flags().Bool("each-line", false, "make each line a page or, in .jsonl, one unwrapped sample")
	layout := cmd.Flags().String("layout", "", "a layout `file` (.toml), whose fields are written")
	values := cmd.Flags().StringArray("set", nil, "a value for the layout, as `NAME=TEXT`; give it once for each")
	readStyle := addStyleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := outputFormat(*output, *formatName)
		if err != nil {
			return err
		}
		if *layout == "" && len(*values) > 0 {
			return errors.New("--set gives values to a layout; add --layout FILE.toml")
		}
		style, err := readStyle(*layout)
		if err != nil {
			return err
		}
		style.options.EachLine = *eachLine
		var document *page.Document
		if style.form != nil {
			document, err = fillForm(style, args, *values)
		} else {
			document, err = writeText(cmd, style, args)
		}
		if err != nil {
			return err
		}
		reportBorrowed(cmd.ErrOrStderr(), document.Borrowed())
		// Only one page is ever live, so collecting early is cheap, and keeps a long run as small as a short one.
		debug.SetGCPercent(40)
		if *output == "-" {
			return document.Write(cmd.OutOrStdout(), format)
		}
		names, err := document.Save(*output, format)
		if len(names) > 1 {
			fmt.Fprintf(cmd.ErrOrStderr(), "%d pages: %s to %s\n", len(names), names[0], names[len(names)-1])
		}
		return err
	}
	return cmd
}

// outputFormat returns the named format, or else the one that the file's extension calls for.
func outputFormat(path, name string) (render.Format, error) {
	switch {
	case path == "":
		return 0, errors.New("name the file to write, as in -o note.png")
	case name == "" && path == "-":
		return 0, errors.New("standard output has no extension to tell the format by; add one, as in --format svg")
	case name == "":
		return render.FormatOf(path)
	}
	format, err := render.ParseFormat(name)
	if implied, unknown := render.FormatOf(path); err == nil && unknown == nil && implied.Extension() != format.Extension() {
		return 0, fmt.Errorf("%s is no name for a %s file; end it in %s", path, format, format.Extension())
	}
	return format, err
}

func textToWrite(cmd *cobra.Command, args []string) (string, error) {
	if len(args) > 0 {
		return strings.Join(args, " "), nil
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(cmd.ErrOrStderr(), "Type the text, then Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return page.ReadText(cmd.InOrStdin(), "standard input")
}

func writeText(cmd *cobra.Command, style writingStyle, args []string) (*page.Document, error) {
	text, err := textToWrite(cmd, args)
	if err != nil {
		return nil, err
	}
	document, err := page.New(style.hand, text, style.optionsFor(text))
	if err != nil || style.options.Fit || style.options.EachLine {
		return document, err
	}
	extent, err := document.Measure()
	if extent.Spills {
		fmt.Fprintln(cmd.ErrOrStderr(), "The text runs on to another card; add --fit to keep it to one.")
	}
	return document, err
}

// fillForm fills a layout with the values of --set. The command's TEXT is the value of a layout that takes only one more.
func fillForm(style writingStyle, args, assignments []string) (*page.Document, error) {
	inputs := style.form.Inputs()
	unset := slices.Clone(inputs)
	values := map[string]string{}
	for _, assignment := range assignments {
		name, value, ok := strings.Cut(assignment, "=")
		named := func(input string) bool { return strings.EqualFold(input, strings.TrimSpace(name)) }
		switch {
		case !ok:
			return nil, fmt.Errorf("--set %s has no value; write --set NAME=TEXT", assignment)
		case !slices.ContainsFunc(inputs, named):
			return nil, fmt.Errorf("--set: the layout takes no value called %q; it takes %s", name, listOfInputs(inputs))
		case !slices.ContainsFunc(unset, named):
			return nil, fmt.Errorf("--set gives %s twice; remove one", name)
		}
		values[name] = value
		unset = slices.DeleteFunc(unset, named)
	}
	if len(args) > 0 {
		if len(unset) != 1 {
			return nil, fmt.Errorf("the layout has no one place for that text; give each value as --set NAME=TEXT. It takes %s", listOfInputs(inputs))
		}
		values[unset[0]] = strings.Join(args, " ")
	}
	return style.form.Fill(style.hand, values, style.optionsFor(fmt.Sprint(style.form.Templates(), values)))
}

func listOfInputs(inputs []string) string { return cmp.Or(strings.Join(inputs, ", "), "none") }
