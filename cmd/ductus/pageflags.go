package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

// addPageFlags gives a command the flags of layout, pen and paper, and returns a function that reads them.
func addPageFlags(cmd *cobra.Command) func() (page.Options, error) {
	flags := cmd.Flags()
	seed := flags.Uint64("seed", chance.DefaultSeed, "another seed gives another writing")
	background := flags.String("background", "", "a picture `file` to write on")
	for _, setting := range page.Settings() {
		help := setting.Help
		if setting.Choices != nil {
			help += ": " + strings.Join(setting.Choices, ", ")
		}
		if setting.Switch {
			flags.Bool(setting.Name, false, help)
		} else {
			flags.String(setting.Name, "", help)
		}
	}
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "color", "colour", 1))
	})
	return func() (options page.Options, err error) {
		options.Seed = *seed
		for _, setting := range page.Settings() {
			if flag := flags.Lookup(setting.Name); flag.Changed {
				if err := options.Set(setting.Name, flag.Value.String()); err != nil {
					return options, fmt.Errorf("--%w", err)
				}
			}
		}
		if *background != "" {
			options.Paper.Picture, err = render.ReadBackdrop(*background)
		}
		return options, err
	}
}

// reportBorrowed says which characters the writer never wrote.
func reportBorrowed(w io.Writer, borrowed []rune) {
	if len(borrowed) > 0 {
		fmt.Fprintf(w, "From the copybook, since the samples lack them: %s\n", strings.Join(strings.Split(string(borrowed), ""), " "))
	}
}
