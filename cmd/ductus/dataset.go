package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/atomicfile"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/synth/dataset"
)

func init() { commands = append(commands, newDatasetCommand) }

type datasetFlags struct {
	recipe                            dataset.Recipe
	out                               dataset.Output
	effects, shard, manifest, preview string
	settings, splits, sources         []string
}

func newDatasetCommand() *cobra.Command {
	var f datasetFlags
	cmd := &cobra.Command{
		Use:   "dataset -o DIR",
		Short: "Make labelled pictures of handwriting to train a recogniser on",
		Long: "Make labelled pictures of handwriting to train a recogniser on.\nIf a run stops, the same command finishes it.\n\n" +
			"Effects for --set, with their settings under --effects scan and photo:\n" + effectsHelp(),
		Example: `  ductus dataset --effects scan --preview sheet.png
  ductus dataset --text corpus.txt --count 100000 --effects scan --split train=90,validation=5,test=5 -o lines
  ductus dataset --unit word --source dates,amounts --format parquet --shard 0/8 --count 1000000 -o words
  ductus dataset --layout claim-form.toml --count 10000 --effects photo -o forms
  ductus dataset --effects scan --format webdataset -o - | python train.py`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.out.Dir, "output", "o", "", "`folder` to write: new, empty, or holding part of this same set; - streams a WebDataset")
	flags.StringVar(&f.out.Format, "format", "imagefolder", strings.Join(dataset.Formats(), ", "))
	flags.IntVar(&f.out.Jobs, "jobs", 0, "workers (default one for each processor)")
	flags.StringVar(&f.shard, "shard", "", "make only part `I/N` of the set, counting I from 0")
	flags.StringVar(&f.preview, "preview", "", "write a contact sheet of the first samples to this PNG `file`")
	flags.StringVar(&f.manifest, "manifest", "", "make again the set that this dataset_info.json `file` records")
	flags.StringVar((*string)(&f.recipe.Unit), "unit", "", "word, line or page (default line)")
	flags.StringVar(&f.recipe.Layout, "layout", "", "layout `file` of a form to fill in, by a new writer each time")
	flags.IntVar(&f.recipe.Count, "count", 1000, "samples in the whole set; a stream without it never ends")
	flags.Uint64Var(&f.recipe.Seed, "seed", chance.DefaultSeed, "seed of every random choice")
	flags.IntVar(&f.recipe.Height, "height", 0, "picture height in `pixels` (default 64, 1754 for pages, and 150 dpi for forms)")
	flags.StringSliceVar(&f.splits, "split", nil, "`weights` of splits that share no writer, as train=90,validation=5,test=5")
	flags.StringVar(&f.recipe.Text, "text", "", "text `file` to write from (default a small built-in text)")
	flags.StringSliceVar(&f.sources, "source", nil, "`weights` of text and of "+strings.Join(dataset.Generators(), ", ")+", as text=8,dates=1,codes=1")
	flags.StringVar(&f.recipe.Language, "language", "", "of made-up names, addresses and amounts: en, en-US, de or fr (default the layout's, or en)")
	flags.IntVar(&f.recipe.MaxChars, "max-chars", 80, "break longer lines between words")
	flags.StringVar(&f.recipe.Hands, "hands", "", "`folder` of learned hands, or of a subfolder for each split (default virtual writers)")
	flags.Float64Var(&f.recipe.Blends, "blends", 0.5, "`share` of writers that blend two of the learned hands")
	flags.IntVar(&f.recipe.PerWriter, "per-writer", 0, "longest run of samples by one writer (default 250 words, 10 lines or 1 page; more with --hands)")
	flags.StringVar(&f.effects, "effects", "none", strings.Join(scan.Presets(), ", "))
	flags.BoolVar(&f.recipe.Colour, "colour", false, "make colour pictures, as photo does anyway")
	flags.StringSliceVar(&f.recipe.Pens, "pen", nil, "`pens` to draw from: "+strings.Join(render.PenNames(), ", ")+" (default the hand's own, or a plain one)")
	flags.StringVar(&f.recipe.Backgrounds, "backgrounds", "", "`folder` of pictures to write on, or for photographed forms to lie on")
	flags.StringSliceVar(&f.settings, "set", nil, "change an `effect`, as blur=0.5, blur=0.3..1, blur=0.3..1@25% or blur=off")
	flags.BoolVar(&f.recipe.Ink, "ink", false, "store each sample's pen trace too")
	return cmd
}

func effectsHelp() string {
	settingUnder := func(preset, effect string) string {
		effects, _ := scan.Preset(preset)
		if setting, on := effects[effect]; on {
			return setting.String()
		}
		return "off"
	}
	var lines []string
	for _, effect := range scan.Table {
		lines = append(lines, fmt.Sprintf("  %-13s %-15s %-15s %s", effect.Name, settingUnder("scan", effect.Name), settingUnder("photo", effect.Name), effect.Help))
	}
	return strings.Join(lines, "\n")
}

func (f *datasetFlags) run(cmd *cobra.Command) (err error) {
	switch {
	case f.out.Dir == "" && f.preview == "":
		return errors.New("say where the set goes with -o DIR, or look at it first with --preview sheet.png")
	case f.preview != "" && !strings.EqualFold(filepath.Ext(f.preview), ".png"):
		return fmt.Errorf("the preview is a PNG picture; end the name %s in .png", f.preview)
	}
	if f.out.Shard, err = parseShard(f.shard); err != nil {
		return err
	}
	set, err := f.open(cmd.Flags())
	if err != nil {
		return err
	}
	for _, warning := range set.Warnings() {
		cmd.PrintErrln(warning)
	}
	if f.preview != "" && f.out.Dir == "-" {
		return errors.New("a stream has no preview; make the preview in a run of its own")
	}
	if f.out.Dir == "-" {
		return f.stream(cmd, set)
	}
	if f.out.Dir != "" {
		f.out.Progress = progress.Reporter(cmd.ErrOrStderr(), "samples")
		f.out.Waiting = func(dir string) { cmd.PrintErrln("waiting for another run that is writing", dir) }
		count, err := set.Write(untilInterrupted(cmd), f.out)
		if errors.Is(err, context.Canceled) {
			return errors.New("interrupted; what is stored is whole, and the same command carries on from there")
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "samples in %s: %d\n", f.out.Dir, count)
	}
	if f.preview == "" {
		return nil
	}
	sheet, err := set.Preview()
	if err != nil {
		return err
	}
	encoder := raster.PNG{Text: []raster.Text{raster.SyntheticMark}}
	return atomicfile.Write(f.preview, atomicfile.Shared, func(w io.Writer) error { return encoder.Encode(w, sheet) })
}

// stream writes the set to standard output, without end unless a count or a manifest gives one.
func (f *datasetFlags) stream(cmd *cobra.Command, set *dataset.Set) error {
	flags := cmd.Flags()
	if flags.Changed("format") && f.out.Format != "webdataset" {
		return fmt.Errorf("the %s format cannot be streamed; give --format webdataset, or a folder", f.out.Format)
	}
	if file, ok := cmd.OutOrStdout().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return errors.New("the stream would fill the terminal; pipe it to a program, or give -o a folder")
	}
	endless := !flags.Changed("count") && f.manifest == ""
	return set.Stream(cmd.Context(), cmd.OutOrStdout(), dataset.Stream{Endless: endless, Shard: f.out.Shard, Jobs: f.out.Jobs})
}

func (f *datasetFlags) open(flags *pflag.FlagSet) (set *dataset.Set, err error) {
	if f.manifest != "" {
		return f.reopen(flags)
	}
	if f.recipe.Effects, err = scan.Preset(f.effects); err != nil {
		return nil, err
	}
	for _, setting := range f.settings {
		if err := f.recipe.Effects.Set(setting); err != nil {
			return nil, err
		}
	}
	if f.recipe.Splits, err = parseWeights(f.splits); err != nil {
		return nil, err
	}
	if f.recipe.Sources, err = parseWeights(f.sources); err != nil {
		return nil, err
	}
	return dataset.Open(f.recipe)
}

// reopen takes the recipe from a manifest. Flags may only say where its files are now, and how to store the set.
func (f *datasetFlags) reopen(flags *pflag.FlagSet) (*dataset.Set, error) {
	manifest, err := dataset.ReadManifest(f.manifest)
	if err != nil {
		return nil, err
	}
	flags.Visit(func(flag *pflag.Flag) {
		switch {
		case flag.Name == "text":
			manifest.Text = f.recipe.Text
		case flag.Name == "hands":
			manifest.Hands = f.recipe.Hands
		case flag.Name == "layout":
			manifest.Layout = f.recipe.Layout
		case flag.Name == "backgrounds":
			manifest.Backgrounds = f.recipe.Backgrounds
		case !slices.Contains([]string{"manifest", "output", "format", "jobs", "shard", "preview"}, flag.Name):
			err = fmt.Errorf("the manifest decides --%s; leave out one or the other", flag.Name)
		}
	})
	if err != nil {
		return nil, err
	}
	if !flags.Changed("format") {
		f.out.Format = manifest.Format
	}
	return manifest.Open()
}

func parseShard(text string) (dataset.Shard, error) {
	if text == "" {
		return dataset.Shard{}, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	of, ofErr := strconv.Atoi(after)
	if indexErr != nil || ofErr != nil || of < 1 {
		return dataset.Shard{}, fmt.Errorf("cannot read the shard %q; give I/N, such as 0/8", text)
	}
	return dataset.Shard{Index: index, Of: of}, nil
}

// parseWeights reads "name=weight" items. A bare name weighs 1.
func parseWeights(items []string) (map[string]int, error) {
	weights := map[string]int{}
	for _, item := range items {
		name, number, weighed := strings.Cut(item, "=")
		weight, err := strconv.Atoi(number)
		if !weighed {
			weight = 1
		} else if err != nil {
			return nil, fmt.Errorf("cannot read the weight in %q; give a whole number, as in %s=80", item, name)
		}
		weights[name] = weight
	}
	return weights, nil
}
