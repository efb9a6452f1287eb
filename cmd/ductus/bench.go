package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/ductus/ductus/verify"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/verify/bench"
)

func init() { commands = append(commands, newBenchCommand) }

func newBenchCommand() *cobra.Command {
	var options bench.Options
	var plot, fitted string
	var asJSON bool
	var reader func() verify.Reader
	cmd := &cobra.Command{
		Use:   "bench CORPUS...",
		Short: "Measure each matcher's error rates on a corpus of signatures",
		Long: `Enrol each signer from their first genuine signatures, and test with the rest, with all their forgeries,
and with one signature from each of ten other signers. Nothing is tuned on the corpus, unless --fit is given.
CORPUS holds SIGNER/genuine and SIGNER/forged folders, or files named as in SVC2004, CEDAR or BHSig260.`,
		Example: `  ductus bench corpus/
  ductus bench corpus/ --refs 1 --matcher fusion,dtw --det det.svg --json
  ductus bench corpus/ --fit mine.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Progress = progress.Reporter(cmd.ErrOrStderr(), "signers")
			options.Reader = reader()
			if fitted != "" {
				return fitCalibration(args, options, fitted)
			}
			if len(args) > 1 {
				return errors.New("bench measures one corpus at a time; only --fit takes several")
			}
			if plot != "" && !strings.EqualFold(filepath.Ext(plot), ".svg") {
				return fmt.Errorf("--det writes an SVG, not %s; give a name that ends in .svg", plot)
			}
			if err := checkFolderOf(plot); err != nil {
				return err
			}
			report, err := bench.Run(args[0], options)
			if err != nil {
				return err
			}
			for _, reason := range report.Skipped {
				fmt.Fprintln(cmd.ErrOrStderr(), "warning: left out:", reason)
			}
			if asJSON {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			} else {
				_, err = io.WriteString(cmd.OutOrStdout(), report.Table())
			}
			if err != nil || plot == "" {
				return err
			}
			return atomicfile.Write(plot, atomicfile.Shared, func(w io.Writer) error {
				_, err := w.Write(report.DET())
				return err
			})
		},
	}
	set := cmd.Flags()
	set.IntVar(&options.References, "refs", 5, "genuine signatures that enrol each signer")
	set.StringSliceVar(&options.Matchers, "matcher", nil, "the `NAMES` to measure (default: all); "+matcherHelp())
	set.BoolVar(&options.Identify, "identify", false, "also measure how often the signer is named among all")
	set.StringVar(&plot, "det", "", "draw the DET curves into an SVG `FILE`")
	set.BoolVar(&asJSON, "json", false, "print JSON instead of a table")
	set.StringVar(&fitted, "fit", "", "instead of measuring, fit the matchers' weights to the corpora and write them to a JSON `FILE`")
	reader = addReaderFlags(cmd)
	calibrationFlag(cmd, &options.Calibration)
	for _, measuring := range []string{"refs", "identify", "det", "json"} {
		cmd.MarkFlagsMutuallyExclusive("fit", measuring)
	}
	return cmd
}

func fitCalibration(corpora []string, options bench.Options, output string) error {
	if !strings.EqualFold(filepath.Ext(output), ".json") {
		return fmt.Errorf("--fit writes JSON, not %s; give a name that ends in .json", output)
	}
	if err := checkFolderOf(output); err != nil {
		return err
	}
	calibration, err := verify.Fit(corpora, verify.FitOptions{Reader: options.Reader, Base: options.Calibration, Matchers: options.Matchers, Progress: options.Progress})
	if err != nil {
		return err
	}
	return calibration.Save(output)
}
