package main

import (
	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/drawing"
	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/segment"
)

func init() { commands = append(commands, newSegmentCommand) }

func newSegmentCommand() *cobra.Command {
	var output, transcript string
	cmd := &cobra.Command{
		Use:   "segment FILE... -o OUT",
		Short: "Cut one writer's transcribed ink into letters",
		Long: `Cut one writer's transcribed ink into letters, as learn does.

A .jsonl output holds every sample, in order, with its own points and a "char" for each.
An .svg, .png or .pdf output shows each letter in its own colour, above the transcript.`,
		Example: `  ductus segment words.jsonl -o cuts.png
  ductus segment page.xopp --text page.txt -o cuts.png
  ductus segment words.jsonl -o labelled.jsonl`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := checkFolderOf(output); err != nil {
				return err
			}
			inks, err := readTranscribed(files, transcript)
			if err != nil {
				return err
			}
			result, err := segment.Cut(inks, segment.Options{Progress: progress.Reporter(cmd.ErrOrStderr(), "cutting")})
			if err != nil {
				return err
			}
			for _, warning := range result.Warnings() {
				cmd.PrintErrln("warning:", warning)
			}
			return drawing.SaveCuts(result, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the .jsonl, .svg, .png or .pdf file to write")
	cmd.Flags().StringVar(&transcript, "text", "", transcriptHelp)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}
