package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ductus/ductus/samples/inkfile"
)

// The flags that name a file or folder, on whichever command has them.
var (
	outputFlags = []string{"output", "det", "explain", "preview", "fit"}
	inputFlags  = []string{"hand", "background", "text", "template", "layout", "manifest", "with"}
)

// addInkFlags gives a command that reads ink the flags for what a file leaves unsaid. They fill the options.
func addInkFlags(cmd *cobra.Command) *inkfile.Options {
	var options inkfile.Options
	set := cmd.Flags()
	set.StringVar(&options.Columns, "columns", "", "the `NAMES` of a table's columns, such as \"x y t p\"; - passes over one")
	set.StringVar(&options.YAxis, "y-axis", "", "the `WAY` that y grows in the ink files, up or down (default: as is usual in the format)")
	set.StringVar(&options.TimeUnit, "time-unit", "", "the `UNIT` of time where an ink file states none: s, ms, us or ns")
	set.StringVar(&options.AngleUnit, "angle-unit", "", "the `UNIT` of a table's pen angles: deg, decideg or rad")
	set.Float64Var(&options.FullPressure, "full-pressure", 0, "the `VALUE` of the hardest press where an ink file states none, such as 255")
	for name, values := range map[string][]string{
		"columns": nil, "y-axis": {"up", "down"}, "time-unit": {"s", "ms", "us", "ns"}, "angle-unit": {"deg", "decideg", "rad"},
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, oneOf(values...))
	}
	return &options
}

// keepInputs refuses a command line whose output would replace something that it reads, under any name.
func keepInputs(cmd *cobra.Command, args []string) error {
	for _, output := range flagValues(cmd, outputFlags) {
		replaced, err := os.Stat(output)
		if err != nil {
			continue
		}
		if stdin, err := os.Stdin.Stat(); err == nil && stdin.Mode().IsRegular() && os.SameFile(replaced, stdin) {
			return fmt.Errorf("%s is both standard input and the output; give the output another name", output)
		}
		for _, input := range inputsOf(cmd, args) {
			if read, err := os.Stat(input); err == nil && os.SameFile(replaced, read) {
				return fmt.Errorf("%s is both an input and the output; give the output another name or folder", input)
			}
		}
	}
	return nil
}

// inputsOf returns every name that may be a file which the command reads.
func inputsOf(cmd *cobra.Command, args []string) []string {
	names := flagValues(cmd, inputFlags)
	if cmd.Name() != "write" { // its arguments are words
		names = append(names, args...)
	}
	inputs := slices.Clone(names)
	for _, name := range names {
		inFolder, _ := inkfile.List([]string{name})
		inBlend := strings.FieldsFunc(name, func(r rune) bool { return r == '+' || r == '@' })
		inputs = append(append(inputs, inFolder...), inBlend...)
		if cmd.Name() == "sign" && strings.HasPrefix(filepath.Base(name), "synthetic-") { // as it names the files in its output
			inputs = append(inputs, filepath.Dir(name))
		}
	}
	return inputs
}

func flagValues(cmd *cobra.Command, names []string) []string {
	var values []string
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if flag == nil || !flag.Changed || flag.Value.Type() == "bool" {
			continue
		}
		if several, ok := flag.Value.(pflag.SliceValue); ok {
			values = append(values, several.GetSlice()...)
		} else {
			values = append(values, flag.Value.String())
		}
	}
	return values
}

// checkFolderOf finds that an output's folder is missing before a long job, not after it.
func checkFolderOf(output string) error {
	if folder, err := os.Stat(filepath.Dir(output)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s; make the folder first", output, filepath.Dir(output))
	}
	return nil
}

// explain returns an error's message, with the system's own complaints about files put in a user's terms.
func explain(err error) string {
	message := err.Error()
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			message = strings.Replace(message, part.Error(), explain(part), 1)
		}
		return message
	}
	if errors.Is(err, inkfile.ErrColumns) {
		return strings.Replace(message, inkfile.ErrColumns.Error(), `name its columns, as in --columns "x y t p"`, 1)
	}
	var failure *fs.PathError
	if !errors.As(err, &failure) || !strings.HasSuffix(message, failure.Error()) {
		return message
	}
	remedy := "give a file that you may read"
	switch {
	case failure.Op == "mkdir":
		remedy = "choose a folder that you may write to"
	case failure.Op == "write" || failure.Op == "sync":
		remedy = "make room, or write somewhere else"
	case errors.Is(failure, fs.ErrNotExist):
		remedy = "check the name, and the folder that you are in"
	}
	return fmt.Sprintf("%s%s: %v; %s", strings.TrimSuffix(message, failure.Error()), failure.Path, failure.Err, remedy)
}
