package main

import (
	"bufio"
	"io"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

func init() { commands = append(commands, newWriteCommand) }

func newWriteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "write --each-line -o OUT.jsonl",
		Short:   "Write text in a hand",
		Example: `  ductus write --each-line -o words.jsonl < words.txt`,
		Args:    cobra.NoArgs,
	}
	openHand := addHandFlags(cmd)
	output := cmd.Flags().StringP("output", "o", "", "the file to write")
	seed := cmd.Flags().Uint64("seed", chance.DefaultSeed, "another seed gives another writing")
	cmd.Flags().Bool("each-line", false, "make each line one sample")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		hand, err := openHand()
		if err != nil {
			return err
		}
		writer := synth.NewWriter(hand)
		return atomicfile.Write(*output, atomicfile.Shared, func(w io.Writer) error {
			lines := bufio.NewScanner(textfile.NewReader(cmd.InOrStdin()))
			for i := uint64(0); lines.Scan(); i++ {
				ink, err := writer.Line(lines.Text(), chance.New(*seed, i))
				if err != nil {
					return err
				}
				writer.Time(ink)
				if err := samples.WriteJSONL(w, ink); err != nil {
					return err
				}
			}
			return lines.Err()
		})
	}
	return cmd
}
