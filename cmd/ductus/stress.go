package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/outdir"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/verify/stress"
)

func init() { commands = append(commands, newStressCommand) }

func newStressCommand() *cobra.Command {
	options, timeout := stress.DefaultOptions(), stress.DefaultTimeout
	var bundled stress.Bundled
	var command, page string
	var threshold float64
	var ink *inkfile.Options
	cmd := &cobra.Command{
		Use:   "stress CORPUS -o REPORT.html",
		Short: "Find where a signature verifier breaks, with graded forgeries and altered genuine signatures",
		Long: `Enrol each signer of a corpus, fix the threshold on its real signatures, and present synthetic forgeries in
grades of what the forger knows. Then present genuine signatures as they arrive in daily use: on forms, stamped, faxed,
or from a coarse tablet. The figures go to REPORT.html and REPORT.json. CORPUS is laid out as for bench.
Use this on a verifier of your own, with consenting signers or research corpora.`,
		Example: `  ductus stress corpus/online -o report.html
  ductus stress corpus/online --verifier "python3 examples/verifier.py" -o mine.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkReportPath(page); err != nil {
				return err
			}
			var verifier stress.Verifier = bundled
			if cmd.Flags().Changed("verifier") {
				program, err := stress.NewProgram(command, timeout)
				if err != nil {
					return err
				}
				defer program.Close()
				verifier = program
			}
			if cmd.Flags().Changed("threshold") {
				options.Threshold = &threshold
			}
			options.Progress = progress.Reporter(cmd.ErrOrStderr(), "steps")
			options.Ink = *ink
			figures := filepath.Base(jsonBeside(page))
			companions := outdir.Companions{Match: func(name string) bool { return name == figures }, Sure: []string{figures}, Mark: `"budget":`}
			return outdir.FillBeside(page, companions, func(staged string) error {
				report, err := stress.Run(args[0], verifier, options)
				if err != nil {
					return err
				}
				return publishReport(cmd, report, staged)
			})
		},
	}
	set := cmd.Flags()
	set.StringVarP(&page, "output", "o", "", "the HTML `FILE` to write; the JSON goes beside it")
	set.StringVar(&command, "verifier", "", "test this local `COMMAND` instead of the bundled verifier (see docs/stress-tests.md)")
	set.DurationVar(&timeout, "timeout", timeout, "how long the command may take over one answer")
	set.StringVar(&bundled.Matcher, "matcher", "", "the bundled verifier's matcher; "+matcherHelp())
	set.IntVar(&options.References, "refs", options.References, "genuine signatures that enrol each signer")
	set.IntVar(&options.Attempts, "attempts", options.Attempts, "forgeries for each signer and grade; hill climbs are a fifth as many")
	set.IntVar(&options.Altered, "altered", options.Altered, "genuine signatures of each signer to present under each capture condition")
	set.IntVar(&options.Budget, "budget", options.Budget, "scores that one hill climb may see")
	set.Float64Var(&threshold, "threshold", 0, "the least score that is accepted (default: the equal-error point on the corpus)")
	set.BoolVar(&options.Scanned, "scanned", false, "present ink as scans, to test an offline verifier")
	set.Uint64Var(&options.Seed, "seed", options.Seed, "the same seed gives the same report")
	ink = addInkFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("verifier", "matcher")
	return cmd
}

func jsonBeside(page string) string { return strings.TrimSuffix(page, filepath.Ext(page)) + ".json" }

func publishReport(cmd *cobra.Command, report *stress.Report, page string) error {
	for _, warning := range report.Warnings() {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), report.Table()); err != nil {
		return err
	}
	if err := atomicfile.Write(jsonBeside(page), atomicfile.Shared, report.WriteJSON); err != nil {
		return err
	}
	return atomicfile.Write(page, atomicfile.Private, report.WriteHTML)
}

// checkReportPath finds a mistake in -o before the test is run, not after.
func checkReportPath(page string) error {
	if extension := strings.ToLower(filepath.Ext(page)); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("the report is a web page, which %q does not name; give -o REPORT.html", page)
	}
	return checkFolderOf(page)
}
