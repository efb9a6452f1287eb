package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth/page"
)

func init() { commands = append(commands, newLearnCommand) }

func newLearnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn FILE... -o NAME.hand",
		Short: "Learn a hand from pen samples",
		Long: `Learn reads characters, words, lines or pages of pen ink with their transcripts.
About 20 words give a usable hand and 200 a good one. It names the samples that
seem mistranscribed, and learns from the rest.`,
		Example: `  ductus learn words.jsonl -o mine.hand
  ductus learn page.xopp --text page.txt -o mine.hand
  ductus learn corpus/ --each-writer -o hands/`,
		Args: cobra.MinimumNArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "the .hand file to write, or the folder for --each-writer")
	transcript := cmd.Flags().String("text", "", transcriptHelp)
	eachWriter := cmd.Flags().Bool("each-writer", false, "learn one hand for each writer, into a folder")
	_ = cmd.MarkFlagRequired("output")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if !*eachWriter && !strings.EqualFold(filepath.Ext(*output), ".hand") {
			return fmt.Errorf("%s does not end in .hand; name it so, or add --each-writer for a folder of hands", *output)
		}
		if err := checkFolderOf(*output); err != nil && !*eachWriter {
			return err
		}
		inks, err := readTranscribed(paths, *transcript)
		if err != nil {
			return err
		}
		if *eachWriter {
			return learnEach(cmd, inks, *output)
		}
		return learnOne(cmd, inks, *output)
	}
	return cmd
}

const transcriptHelp = "a text `file` that says, line for line, what unlabelled pages say"

func readTranscribed(paths []string, transcript string) ([]samples.Ink, error) {
	inks, err := inkfile.ReadAll(paths)
	if err != nil || transcript == "" {
		return inks, err
	}
	file, err := os.Open(transcript)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := page.ReadText(file, transcript)
	if err != nil {
		return nil, err
	}
	if inks, err = segment.Transcribe(inks, text); err != nil {
		return nil, fmt.Errorf("%s: %w", transcript, err)
	}
	return inks, nil
}

func learnOne(cmd *cobra.Command, inks []samples.Ink, path string) error {
	hand, cut, err := model.Learn(inks, segment.Options{Progress: progress.Reporter(cmd.ErrOrStderr(), "learning")})
	if err != nil {
		return err
	}
	hand.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if err := hand.Save(path); err != nil {
		return err
	}
	if writers := len(model.Writers(inks)); writers > 1 {
		cmd.PrintErrf("The samples name %d writers, who now share one hand; --each-writer keeps them apart.\n", writers)
	}
	reportSkipped(cmd, cut.Warnings())
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Learned %d characters from %d samples into %s.\n%s",
		len(hand.Learned()), len(inks), path, describeBorrowed(hand))
	return err
}

func learnEach(cmd *cobra.Command, inks []samples.Ink, folder string) error {
	if i := slices.IndexFunc(inks, func(ink samples.Ink) bool { return ink.Writer == "" }); i >= 0 {
		return fmt.Errorf(`%s names no writer; give each sample a "writer", or learn each person's files on their own`, inks[i].Source)
	}
	outcomes, err := model.LearnEach(inks, folder, segment.Options{Progress: progress.Reporter(cmd.ErrOrStderr(), "writers")})
	if err != nil {
		return err
	}
	learned := 0
	for _, outcome := range outcomes {
		reportSkipped(cmd, outcome.Skipped)
		if outcome.Err != nil {
			cmd.PrintErrf("Left out writer %q: %v\n", outcome.Writer, outcome.Err)
		} else {
			learned++
		}
	}
	if learned == 0 {
		return errors.New("no writer could be learned; mend the samples named above")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Learned %d of %d writers into %s.\n", learned, len(outcomes), folder)
	return err
}

func reportSkipped(cmd *cobra.Command, reasons []string) {
	for _, reason := range reasons {
		cmd.PrintErrln("Left out:", reason)
	}
}
