package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

func init() { commands = append(commands, newLearnCommand) }

type learnFlags struct {
	output, extend     string
	eachWriter, insist bool
}

func newLearnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn FILE... -o NAME.hand",
		Short: "Learn a hand from photographs, scans or pen samples",
		Long: `Learn reads photographs, scans and pen ink of words, lines or pages, with their
transcripts. About 20 words give a usable hand and 200 a good one. It names the
words that seem mistranscribed, and learns from the rest.

A picture's text is given with --text, or lies beside it as NAME.gt.txt, NAME.txt,
PAGE, ALTO or metadata.jsonl. The sheet of "ductus prompts -o sheet.pdf" needs none.`,
		Example: `  ductus learn photo.jpg --text photo.txt -o mine.hand
  ductus learn lines/ words.jsonl -o mine.hand
  ductus learn more.jpg --text more.txt --extend mine.hand -o mine.hand
  ductus learn pages/*.xml --each-writer -o hands/`,
		Args: cobra.MinimumNArgs(1),
	}
	var flags learnFlags
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "the .hand file to write, or the folder for --each-writer")
	cmd.Flags().BoolVar(&flags.eachWriter, "each-writer", false, "learn one hand for each writer, page or folder of lines, into a folder")
	cmd.Flags().StringVar(&flags.extend, "extend", "", "a `HAND` to add the samples to; its own samples are not needed")
	cmd.Flags().BoolVar(&flags.insist, "insist", false, "learn from pen ink even if it does not look like its text")
	input := addWritingFlags(cmd)
	_ = cmd.MarkFlagRequired("output")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := flags.check(); err != nil {
			return err
		}
		w, err := input.read(paths)
		if err != nil {
			return err
		}
		if flags.eachWriter {
			return flags.learnEach(cmd, w)
		}
		return flags.learnOne(cmd, w)
	}
	return cmd
}

func (f learnFlags) check() error {
	switch {
	case f.eachWriter && f.extend != "":
		return errors.New("--extend adds to one hand, and --each-writer makes many; leave one out")
	case f.eachWriter:
		return nil
	case !strings.EqualFold(filepath.Ext(f.output), ".hand"):
		return fmt.Errorf("%s does not end in .hand; name it so, or add --each-writer for a folder of hands", f.output)
	}
	return checkFolderOf(f.output)
}

func (f learnFlags) learnOne(cmd *cobra.Command, w writing) error {
	learn := model.FromCuts
	if f.extend != "" {
		base, err := model.Open(f.extend)
		if err != nil {
			return err
		}
		learn = base.Extend
	}
	traced, err := w.traceAll(cmd)
	if err != nil {
		return err
	}
	cuts, err := f.cut(cmd, w.inks, traced.inks)
	var hand *model.Hand
	if err == nil {
		hand, err = learn(cuts...)
	}
	if errors.Is(err, segment.ErrImplausible) && len(w.inks) > 0 {
		return fmt.Errorf("%w; if the ink is upside down, try --y-axis up or down; if all is as it should be, add --insist", err)
	} else if err != nil {
		return err
	}
	hand.Name = strings.TrimSuffix(filepath.Base(f.output), filepath.Ext(f.output))
	if err := hand.Save(f.output); err != nil {
		return err
	}
	all := slices.Concat(w.inks, traced.inks)
	if writers := len(model.Writers(slices.DeleteFunc(slices.Clone(all), namesNoWriter))); writers > 1 {
		cmd.PrintErrf("The samples name %d writers, who now share one hand; --each-writer keeps them apart.\n", writers)
	}
	reportSkipped(cmd, traced.leftOut())
	for _, cut := range cuts {
		reportSkipped(cmd, cut.Warnings())
		reportNotes(cmd, cut.Notes)
	}
	reportNotes(cmd, hand.Warnings())
	summary := fmt.Sprintf("Learned %d characters from %d samples into %s.", len(hand.LearnedCharacters()), len(all), f.output)
	if f.extend != "" {
		summary = fmt.Sprintf("Added %d samples to %s; %s has %d learned characters.", len(all), f.extend, f.output, len(hand.LearnedCharacters()))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s", summary, describeBorrowed(hand))
	return err
}

// cut takes pen ink and traced ink apart, since each has its own unit.
func (f learnFlags) cut(cmd *cobra.Command, pen, traced []samples.Ink) (cuts []*segment.Result, err error) {
	for _, inks := range [][]samples.Ink{pen, traced} {
		if len(inks) == 0 && len(pen)+len(traced) > 0 {
			continue
		}
		cut, err := segment.Cut(inks, segment.Options{Insist: f.insist, Progress: progress.Reporter(cmd.ErrOrStderr(), "learning")})
		if err != nil {
			return nil, err
		}
		cuts = append(cuts, cut)
	}
	return cuts, nil
}

func namesNoWriter(ink samples.Ink) bool { return ink.Writer == "" }

func (f learnFlags) learnEach(cmd *cobra.Command, w writing) error {
	if i := slices.IndexFunc(w.inks, namesNoWriter); i >= 0 {
		return fmt.Errorf(`%s names no writer; give each sample a "writer", or learn each person's files on their own`, w.inks[i].Source)
	}
	traced, untraced := w.traceEach(cmd)
	options := segment.Options{Insist: f.insist, Progress: progress.Reporter(cmd.ErrOrStderr(), "writers")}
	outcomes, err := model.LearnEach(slices.Concat(w.inks, traced), f.output, options)
	if err != nil {
		return err
	}
	learned := 0
	for _, outcome := range outcomes {
		reportSkipped(cmd, outcome.Skipped)
		for _, note := range outcome.Notes {
			cmd.PrintErrf("Note: writer %q: %s\n", outcome.Writer, note)
		}
		if outcome.Err != nil {
			cmd.PrintErrf("Left out writer %q: %v\n", outcome.Writer, outcome.Err)
		} else {
			learned++
		}
	}
	if learned == 0 {
		return errors.New("no writer could be learned; mend the samples named above")
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Learned %d of %d writers into %s.\n", learned, len(outcomes)+untraced, f.output)
	return err
}

func reportNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		cmd.PrintErrln("Note:", note)
	}
}
