package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/samples/prompts"
)

func init() { commands = append(commands, newPromptsCommand) }

func newPromptsCommand() *cobra.Command {
	const mostWords = 1000
	var words int
	cmd := &cobra.Command{
		Use:   "prompts",
		Short: "Print a text to copy by hand, covering the alphabet",
		Long:  "Print a text with every letter, capital and digit and the common punctuation.\nCopy it line for line in a note app, then learn from the page with the text as its transcript.",
		Example: `  ductus prompts > page.txt
  ductus prompts --words 20`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text := prompts.Page
			if cmd.Flags().Changed("words") {
				if words < 1 || words > mostWords {
					return fmt.Errorf("--words is %d; give 1 to %d", words, mostWords)
				}
				text = strings.Join(prompts.Next(nil, words), "\n") + "\n"
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().IntVar(&words, "words", 0, "print this many single words instead, the most useful first")
	return cmd
}
