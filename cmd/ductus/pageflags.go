package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/page"
)

// writingStyle is what the flags and a layout say about how to write.
type writingStyle struct {
	hand    *model.Hand
	options page.Options
	form    *page.Form // nil without a layout
	seeded  bool
}

// optionsFor returns the options for a text. Without --seed, the text is the seed: the same command repeats,
// and two letters that start alike are not written alike.
func (s writingStyle) optionsFor(text string) page.Options {
	if !s.seeded {
		s.options.Seed = chance.Key(text)
	}
	return s.options
}

// addStyleFlags gives a command the flags of sheet, pen, paper and hand, and returns a function that reads them.
// With the path of a layout, they replace what its top level says.
func addStyleFlags(cmd *cobra.Command) func(layout string) (writingStyle, error) {
	flags := cmd.Flags()
	seed := flags.Uint64("seed", 0, "another seed gives another writing (default: one made from the text)")
	background := flags.String("background", "", "a picture or PDF `file` to write on")
	for _, setting := range page.Settings() {
		help := setting.Help
		if setting.Choices != nil {
			help += ": " + strings.Join(setting.Choices, ", ")
		}
		switch {
		case setting.Switch:
			flags.Bool(setting.Name, false, help)
		case setting.Name == "box":
			flags.Var(new(oneBox), setting.Name, help)
		default:
			flags.String(setting.Name, "", help)
		}
	}
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "color", "colour", 1))
	})
	openHand := addHandFlags(cmd)
	return func(layout string) (style writingStyle, err error) {
		if layout != "" {
			if style.form, err = openForm(flags, layout); err != nil {
				return style, err
			}
			style.options = style.form.Options
		}
		style.options.Seed, style.seeded = *seed, flags.Changed("seed")
		for _, setting := range page.Settings() {
			if flag := flags.Lookup(setting.Name); flag.Changed {
				if err := style.options.Set(setting.Name, flag.Value.String()); err != nil {
					return style, fmt.Errorf("--%w", err)
				}
			}
		}
		if *background != "" {
			if style.options.Paper.Picture, err = render.ReadBackdrop(*background); err != nil {
				return style, err
			}
		}
		if style.hand, err = openHand(); err == nil && style.form != nil {
			style.hand, err = handForForm(flags, style.form, style.hand)
		}
		return style, err
	}
}

// oneBox is the value of --box. People give it twice in the hope of two blocks of text.
type oneBox string

func (b *oneBox) String() string { return string(*b) }
func (*oneBox) Type() string     { return "string" }

func (b *oneBox) Set(text string) error {
	if *b != "" {
		return errors.New("there can be only one box; for several, give a layout")
	}
	*b = oneBox(text)
	return nil
}

// openForm reads a layout, and refuses the flags that it would overrule and an output that would replace one of its files.
func openForm(flags *pflag.FlagSet, path string) (*page.Form, error) {
	for _, name := range []string{"page", "landscape", "background", "margin", "box", "fit", "each-line", "spill"} {
		if flags.Changed(name) {
			return nil, fmt.Errorf("--%s does not go with a layout, which sets its own sheet and boxes; change %s instead", name, path)
		}
	}
	form, err := page.OpenForm(path)
	if err != nil {
		return nil, err
	}
	output, _ := os.Stat(flags.Lookup("output").Value.String())
	for _, file := range form.Files {
		if input, err := os.Stat(file); err == nil && os.SameFile(input, output) {
			return nil, fmt.Errorf("%s is both an input and the output; give the output another name or folder", file)
		}
	}
	return form, nil
}

// handForForm returns the hand for a layout's fields: its own unless --hand is given, under its controls and then the flags'.
func handForForm(flags *pflag.FlagSet, form *page.Form, flagged *model.Hand) (*model.Hand, error) {
	controls := model.Controls{}
	maps.Copy(controls, form.Layout.Controls)
	for _, feature := range model.Features {
		if flags.Changed(feature.Name) {
			controls[feature.Name] = feature.Of(flagged.Style)
		}
	}
	if form.Hand != nil && !flags.Changed("hand") {
		return form.Hand.With(controls)
	}
	return flagged.With(controls)
}

// reportBorrowed says which characters the writer never wrote.
func reportBorrowed(w io.Writer, borrowed []rune) {
	if len(borrowed) > 0 {
		fmt.Fprintf(w, "From the copybook, since the samples lack them: %s\n", strings.Join(strings.Split(string(borrowed), ""), " "))
	}
}
