package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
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
  ductus write "Watch me write" --format animated-svg -o watch.svg
  ductus write --each-line -o words.jsonl < words.txt`,
	}
	cmd.Flags().SortFlags = false
	output := cmd.Flags().StringP("output", "o", "", "the `file` to write, or - for standard output")
	formatName := cmd.Flags().String("format", "", "one of "+strings.Join(render.FormatNames(), ", ")+" (default: by the file's extension)")
	eachLine := cmd.Flags().Bool("each-line", false, "make each line a page or, in .jsonl, one unwrapped sample")
	readOptions := addPageFlags(cmd)
	openHand := addHandFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := outputFormat(*output, *formatName)
		if err != nil {
			return err
		}
		options, err := readOptions()
		if err != nil {
			return err
		}
		options.EachLine = *eachLine
		hand, err := openHand()
		if err != nil {
			return err
		}
		text, err := textToWrite(cmd, args)
		if err != nil {
			return err
		}
		document, err := page.New(hand, text, options)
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
		if err == nil && !format.ManyPages() {
			reportPages(cmd.ErrOrStderr(), names)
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

// reportPages names the files of a document of several pages, and warns of one that an earlier, longer document left.
func reportPages(w io.Writer, names []string) {
	if len(names) > 1 {
		fmt.Fprintf(w, "%d pages: %s to %s\n", len(names), names[0], names[len(names)-1])
	}
	stale := page.FileName(names[0], len(names)+1)
	if _, err := os.Stat(stale); err == nil {
		fmt.Fprintf(w, "%s and any later pages are from an earlier writing.\n", stale)
	}
}
