package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
)

// exampleFlags are the flags with which hands lists, drops and replaces a learned hand's examples.
type exampleFlags struct {
	list, replace string
	drop, with    []string
}

func addExampleFlags(cmd *cobra.Command) *exampleFlags {
	f := &exampleFlags{}
	cmd.Flags().StringVar(&f.list, "examples", "", "list the writer's examples of this `character`, or picture them with -o")
	cmd.Flags().StringArrayVar(&f.drop, "drop", nil, "drop an `example`, such as S:2; may be repeated")
	cmd.Flags().StringVar(&f.replace, "replace", "", "replace an `example`, such as S:2, by those of the samples given with --with")
	cmd.Flags().StringArrayVar(&f.with, "with", nil, "a `file` of transcribed ink for --replace")
	cmd.MarkFlagsRequiredTogether("replace", "with")
	for _, other := range []string{"drop", "replace"} {
		cmd.MarkFlagsMutuallyExclusive("examples", other, "modes")
	}
	return f
}

func (f *exampleFlags) given() bool { return f.list != "" || f.replace != "" || f.drop != nil }

func (f *exampleFlags) run(cmd *cobra.Command, hands []*model.Hand, output string) error {
	if len(hands) != 1 {
		return errors.New("examples belong to one learned hand; name its file, as in: ductus hands mine.hand --examples S")
	}
	if f.list != "" {
		return showExamples(cmd.OutOrStdout(), hands[0], f.list, output)
	}
	if !strings.EqualFold(filepath.Ext(output), ".hand") {
		return errors.New("say where to save the changed hand with -o NAME.hand")
	}
	changed, err := f.change(hands[0])
	if err != nil {
		return err
	}
	return changed.Save(output)
}

// change looks every number up in the hand as it was listed, so that one change does not shift the next.
func (f *exampleFlags) change(listed *model.Hand) (*model.Hand, error) {
	hand := listed
	if f.replace != "" {
		char, id, err := findExample(listed, f.replace)
		if err != nil {
			return nil, err
		}
		inks, err := inkfile.ReadAll(f.with)
		if err != nil {
			return nil, err
		}
		cuts, err := segment.Cut(inks, segment.Options{Insist: len(inks) == 1})
		if err != nil {
			return nil, err
		}
		if hand, err = hand.Replace(char, id, cuts); err != nil {
			return nil, err
		}
	}
	for _, name := range f.drop {
		char, id, err := findExample(listed, name)
		if err != nil {
			return nil, err
		}
		if hand, err = hand.Without(char, id); err != nil {
			return nil, err
		}
	}
	return hand, nil
}

// findExample reads a name such as S:2.
func findExample(hand *model.Hand, name string) (char, id string, err error) {
	colon := strings.LastIndex(name, ":")
	number, err := strconv.Atoi(name[colon+1:])
	if colon < 1 || err != nil {
		return "", "", fmt.Errorf("%q names no example; give a character and its number from --examples, as in S:2", name)
	}
	char = name[:colon]
	examples := hand.Examples(char)
	if number < 1 || number > len(examples) {
		return "", "", fmt.Errorf("there is no example %s: the hand has %d of %s; see --examples", name, len(examples), char)
	}
	return char, examples[number-1].ID, nil
}

func showExamples(w io.Writer, hand *model.Hand, char, picture string) error {
	examples := hand.Examples(char)
	if len(examples) == 0 {
		return fmt.Errorf("the hand has no example of %q; ductus hands FILE lists the characters that were learned", char)
	}
	if picture != "" {
		cells := make([]render.Cell, len(examples))
		for i, example := range examples {
			cells[i] = render.Cell{Ink: example.Ink, Label: fmt.Sprintf("%s:%d", char, i+1)}
			if example.Unused {
				cells[i].Label += " unused"
				cells[i].Colour = render.Palette(1)
			}
		}
		return drawing.SavePrivate(render.Sheet(cells, render.SheetOptions{Columns: min(len(cells), 10), Height: 20, SameScale: true}), picture)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "example\twritten in\tunused because")
	for i, example := range examples {
		fmt.Fprintf(table, "%s:%d\t%s\t%s\n", char, i+1, example.Context, example.Fault)
	}
	return table.Flush()
}
