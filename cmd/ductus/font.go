package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/synth/font"
)

func init() { commands = append(commands, newFontCommand) }

func newFontCommand() *cobra.Command {
	var output string
	var options font.Options
	cmd := &cobra.Command{
		Use:   "font HAND -o FILE",
		Short: "Make a font of a hand, which joins and varies",
		Long: `Make a font of a hand: a .hand file, a bundled hand, random:SEED or a blend.
A .ttf file is to install, a .woff2 file is for web pages, and an .svg file has centre lines for plotter software.
Letters join and vary where a program applies contextual alternates. In Word, tick them under Font > Advanced.`,
		Example: `  ductus font mine.hand -o mine.ttf
  ductus font clara --pen fountain --name "Clara Ink" -o clara.woff2`,
		Args: cobra.ExactArgs(1),
	}
	open := addControlFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "the font file: .ttf, .woff2 or .svg")
	flags.StringVar(&options.Name, "name", "", "the font's name in menus (default: Ductus and the hand's name)")
	flags.StringVar(&options.Pen, "pen", "", strings.Join(render.PenNames(), ", ")+" (default: the hand's own)")
	flags.Float64Var(&options.PenWidth, "pen-width", 0, "millimetres, for small letters 2.7 mm high (default: the pen's own)")
	flags.Uint64Var(&options.Seed, "seed", chance.DefaultSeed, "another seed gives other writings of each letter")
	_ = cmd.MarkFlagRequired("output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := font.FormatOf(output); err != nil {
			return err
		}
		hand, err := open(args[0])
		if err != nil {
			return err
		}
		made, err := font.New(hand, options)
		if err == nil {
			err = made.Save(output)
		}
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote the font %q to %s.\n", made.Name(), output)
		}
		return err
	}
	return cmd
}
