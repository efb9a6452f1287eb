package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/cmd/internal/specimen"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

func init() { commands = append(commands, newHandsCommand) }

func newHandsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hands [NAME|FILE]...",
		Short: "List the bundled hands, or describe, picture or save a hand",
		Long: `With no hand, or several, hands lists them, and -o pictures them side by side.
With one, it reports the hand's features and which characters its writer wrote,
and -o draws a specimen sheet, or saves the hand if OUT ends in .hand.
--examples lists or pictures the writer's examples of a character, by number.
--drop and --replace take those numbers, and need -o to save the changed hand.`,
		Example: `  ductus hands -o bundled.png
  ductus hands mine.hand -o specimen.png
  ductus hands mine.hand --modes a -o a.png
  ductus hands mine.hand --examples S -o S.png
  ductus hands mine.hand --drop S:2 -o better.hand
  ductus hands mine.hand --replace S:1 --with new.jsonl -o better.hand
  ductus hands mine.hand+random:7@0.3 --slant 20 -o blend.hand`,
		ValidArgsFunction: cobra.FixedCompletions(model.BundledNames(), cobra.ShellCompDirectiveDefault),
	}
	output := cmd.Flags().StringP("output", "o", "", "a picture (.png, .svg, .pdf) or a .hand file to write")
	modes := cmd.Flags().String("modes", "", "picture this letter's forms and their principal modes")
	seed := cmd.Flags().Uint64("seed", chance.DefaultSeed, "another seed gives another writing")
	examples := addExampleFlags(cmd)
	open := addControlFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if len(names) == 0 {
			names = model.BundledNames()
		}
		hands := make([]*model.Hand, len(names))
		for i, name := range names {
			var err error
			if hands[i], err = open(name); err != nil {
				return err
			}
		}
		if examples.given() {
			return examples.run(cmd, hands, *output)
		}
		if *output != "" || *modes != "" {
			return saveHands(hands, norm.NFC.String(*modes), *seed, *output)
		}
		if len(hands) > 1 {
			return listHands(cmd.OutOrStdout(), hands)
		}
		return describeHand(cmd.OutOrStdout(), hands[0])
	}
	return cmd
}

func saveHands(hands []*model.Hand, modes string, seed uint64, path string) (err error) {
	var page *render.Page
	switch isHand := strings.EqualFold(filepath.Ext(path), ".hand"); {
	case modes != "" && (len(hands) > 1 || utf8.RuneCountInString(modes) > 1 || path == "" || isHand):
		return errors.New("--modes pictures one letter of one hand, as in: ductus hands mine.hand --modes a -o a.png")
	case isHand && len(hands) > 1:
		return errors.New("a .hand file holds one hand; name one, or a blend such as A+B")
	case isHand:
		return hands[0].Save(path)
	case modes != "":
		page, err = specimen.Modes(hands[0], []rune(modes)[0])
	case len(hands) == 1:
		page, err = specimen.Sheet(hands[0], seed)
	default:
		page, err = specimen.Gallery(hands, specimen.Pangram, seed)
	}
	if err != nil {
		return err
	}
	return page.Save(path)
}

func listHands(w io.Writer, hands []*model.Hand) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "hand\tslant\tjoining\twidth\tneatness\t")
	for _, hand := range hands {
		s := hand.Style
		fmt.Fprintf(table, "%s\t%.0f°\t%.2f\t%.2f\t%.2f\t%s\n", hand.Name, s.Slant, s.Joining, s.Width, s.Neatness, model.BundledDescription(hand.Name))
	}
	return table.Flush()
}

func describeHand(w io.Writer, hand *model.Hand) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "hand\t%s\n", hand.Name)
	if hand.XHeight > 0 {
		fmt.Fprintf(table, "size\t%.3g\tx-height, in the samples' own unit\n", hand.XHeight)
	}
	if hand.Pen.Width > 0 {
		fmt.Fprintf(table, "pen\t%.2f\twidth of its line, in x-heights\n", hand.Pen.Width)
	}
	if hand.Pen.Colour != "" {
		fmt.Fprintf(table, "ink\t%s\tcolour of its line\n", hand.Pen.Colour)
	}
	for _, feature := range model.Features {
		fmt.Fprintf(table, "%s\t%.2f\t%s\n", feature.Name, feature.Of(hand.Style), feature.Help)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	var counts []string
	for _, char := range hand.LearnedCharacters() {
		counts = append(counts, fmt.Sprintf("%s:%d", char, countExamples(hand, char)))
	}
	if len(counts) == 0 {
		_, err := fmt.Fprintln(w, "\nEvery character comes from the copybook.")
		return err
	}
	_, err := fmt.Fprintf(w, "\nExamples kept: %s\n%s", strings.Join(counts, " "), describeBorrowed(hand))
	for _, warning := range hand.Warnings() {
		fmt.Fprintln(w, "Note:", warning)
	}
	return err
}

// countExamples counts those that a learned hand keeps of a character, or that a blend writes it from.
func countExamples(hand *model.Hand, char string) int {
	if kept := hand.Examples(char); kept != nil {
		return len(kept)
	}
	return len(hand.LetterFor(samples.AppendCharacters(nil, char)[0]).Examples)
}

// describeBorrowed returns a line that names the ASCII characters that the writer never wrote, or nothing.
func describeBorrowed(hand *model.Hand) string {
	borrowed := hand.Borrowed(strings.Join(specimen.Characters(hand), " "))
	borrowed = slices.DeleteFunc(borrowed, func(char rune) bool { return hand.Examples(string(char)) != nil })
	if len(borrowed) == 0 {
		return ""
	}
	return fmt.Sprintf("Not learned, so taken from the copybook: %s\n", string(borrowed))
}
