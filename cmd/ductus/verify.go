package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/verify"
)

func init() { commands = append(commands, newVerifyCommand) }

type verifyFlags struct {
	verify.Options
	template, explain string
	json, adapt       bool
	reader            func() verify.Reader
}

func newVerifyCommand() *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify --template FILE PROBE...",
		Short: "Decide whether signatures are the enrolled signer's",
		Long: `Score each probe against a template, and call it genuine, forgery or unknown (too close to call, or
for the reason printed). In a cheque, form or letter the signature is found first.
The score is the log-odds against a skilled forgery. The exit status is 0 if every probe could be
scored, whatever was decided.`,
		Example: `  ductus verify --template ada.template cheque.png
  ductus verify --template ada.template --explain why.png probe.jsonl
  ductus verify --template ada.template --json --strictness 1 probes/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return flags.run(cmd.OutOrStdout(), paths) },
	}
	set := cmd.Flags()
	set.StringVarP(&flags.template, "template", "t", "", "the template `FILE` that enroll wrote")
	set.BoolVar(&flags.json, "json", false, "print one JSON object a probe")
	set.StringVar(&flags.Matcher, "matcher", verify.DefaultMatcher, matcherHelp())
	set.Float64Var(&flags.Strictness, "strictness", 0, "move the threshold: above 0 is stricter, below is laxer")
	set.BoolVar(&flags.Details, "details", false, "also print every matcher's score")
	set.StringVar(&flags.explain, "explain", "", "draw what was taken for one probe's signature and where it departs, into a PNG `FILE`")
	set.BoolVar(&flags.adapt, "adapt", false, "let the template file learn from the probes that are confidently genuine")
	calibrationFlag(cmd, &flags.Calibration)
	flags.reader = addReaderFlags(cmd)
	verifyOnServer(cmd, flags.reader, &flags.json)
	return cmd
}

// calibrationFlag adds --calibration, which reads its file as it is parsed.
func calibrationFlag(cmd *cobra.Command, calibration **verify.Calibration) {
	cmd.Flags().Func("calibration", "score with the weights in a `FILE` from bench --fit", func(path string) (err error) {
		*calibration, err = verify.OpenCalibration(path)
		return err
	})
}

func matcherHelp() string {
	return fmt.Sprintf("for ink: %s; for images: %s", strings.Join(verify.Online.Matchers(), ", "), strings.Join(verify.Offline.Matchers(), ", "))
}

func (f *verifyFlags) run(out io.Writer, paths []string) error {
	template, err := verify.Open(f.template)
	if err != nil {
		return err
	}
	if err := template.Check(f.Options); err != nil {
		return err
	}
	if f.explain != "" {
		if err := explainProbe(template, f.reader(), paths, f.explain); err != nil {
			return err
		}
	}
	const mostLessons = 64 // probes that wait in memory to be learned from
	var lessons []*verify.Signature
	learn := func() error {
		defer func() { lessons = nil }()
		return verify.AdaptFile(f.template, lessons)
	}
	err = verify.Each(f.reader(), paths,
		func(probe *verify.Signature) (verify.Result, error) { return template.Verify(probe, f.Options) },
		func(probe *verify.Signature, result verify.Result) error {
			if f.adapt && result.Decision == verify.Genuine {
				lessons = append(lessons, probe)
			}
			if err := f.print(out, probe, result); err != nil || len(lessons) < mostLessons {
				return err
			}
			return learn()
		})
	return errors.Join(err, learn())
}

// probeJSON names a probe in a line of JSON.
type probeJSON struct {
	File   string `json:"file"`
	Sample int    `json:"sample,omitempty"`
}

func (f *verifyFlags) print(out io.Writer, probe *verify.Signature, result verify.Result) error {
	if f.json {
		return json.NewEncoder(out).Encode(struct {
			probeJSON
			verify.Result
		}{probeJSON{probe.File, probe.Sample}, result})
	}
	line := fmt.Sprintf("%-7s %+6.2f  %s", result.Decision, result.Score, probe.Source)
	line += remarks(result)
	for _, matcher := range slices.Sorted(maps.Keys(result.Matchers)) {
		line += fmt.Sprintf("\n        %+6.2f  %s", result.Matchers[matcher], matcher)
	}
	_, err := fmt.Fprintln(out, line)
	return err
}

// remarks returns the lines that follow a result's own.
func remarks(result verify.Result) (lines string) {
	if result.Found != nil {
		lines += "\n        in " + describePlace(*result.Found)
	}
	if result.Reason != "" {
		lines += "\n        " + result.Reason
	}
	return lines
}

func explainProbe(template *verify.Template, reader verify.Reader, paths []string, output string) error {
	if !strings.EqualFold(filepath.Ext(output), ".png") {
		return fmt.Errorf("--explain writes a PNG, not %s; give a name that ends in .png", output)
	}
	probes, err := reader.ReadAll(paths)
	if err != nil {
		return err
	}
	if len(probes) != 1 {
		return fmt.Errorf("--explain draws one probe, not %d; give them one at a time", len(probes))
	}
	if existing, err := os.Stat(output); err == nil {
		if source, err := os.Stat(probes[0].File); err == nil && os.SameFile(existing, source) {
			return fmt.Errorf("--explain would replace the probe %s; give the picture another name", output)
		}
	}
	picture, err := template.Explain(probes[0])
	if err != nil {
		return err
	}
	return atomicfile.Write(output, atomicfile.Private, func(w io.Writer) error { return png.Encode(w, picture) })
}
