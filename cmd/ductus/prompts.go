package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/samples/prompts"
)

func init() { commands = append(commands, newPromptsCommand) }

func newPromptsCommand() *cobra.Command {
	const mostWords = 1000
	var words int
	var output, languageName string
	cmd := &cobra.Command{
		Use:   "prompts",
		Short: "Print a sheet or a text to copy by hand, covering the alphabet",
		Long: `Print a text with every letter, capital and digit and the common punctuation.

With -o it is a sheet to print and fill in, whose photograph needs no transcript.
Or copy the text line for line in a note app, and learn from that page with --text.`,
		Example: `  ductus prompts -o sheet.pdf
  ductus prompts > page.txt
  ductus prompts --words 20`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			language, err := prompts.ParseLanguage(languageName)
			if err != nil {
				return err
			}
			if output != "" {
				return saveSheet(output, language, cmd.Flags().Changed("words"))
			}
			text := language.Page()
			if cmd.Flags().Changed("words") {
				if words < 1 || words > mostWords {
					return fmt.Errorf("--words is %d; give 1 to %d", words, mostWords)
				}
				text = strings.Join(language.Next(nil, words), "\n") + "\n"
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
	cmd.Flags().IntVar(&words, "words", 0, "print this many single words instead, the most useful first")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the sheet to write, as .pdf, .png or .svg")
	cmd.Flags().StringVar(&languageName, "language", "english", "the `NAME` of the language: "+strings.Join(prompts.LanguageNames(), ", "))
	return cmd
}

func saveSheet(path string, language prompts.Language, words bool) error {
	if words {
		return errors.New("the sheet has sentences of its own; leave out --words or -o")
	}
	if !slices.Contains([]string{".pdf", ".png", ".svg"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("%s: a sheet cannot be saved in this format; end the name in .pdf, .png or .svg", path)
	}
	return drawing.PromptSheet(language).Save(path)
}
