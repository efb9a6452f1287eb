package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/cmd/internal/progress"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment/paper"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

func init() { commands = append(commands, newSignCommand) }

// signFlags holds the flags of all that sign does; corpus also holds those that the other uses share.
type signFlags struct {
	corpus                  signature.Corpus
	name, hand, forge       string
	format, pen, colour, to string
	count                   int
	analyse                 bool
	ink                     *inkfile.Options
}

func newSignCommand() *cobra.Command {
	var f signFlags
	cmd := &cobra.Command{
		Use:   "sign [REFERENCE...] -o DIR",
		Short: "Make synthetic signatures: variants of real ones, invented signers, or a whole corpus",
		Long: `With REFERENCE ink files or scans by one person, write new signatures with that person's natural variation.
With --name, invent a signer. With --signers, write a corpus of invented signers for bench and stress.
Every file is marked synthetic. Use this on your own signature, with the signer's consent, or on research corpora.`,
		Example: `  ductus sign mine/ --count 20 -o variants
  ductus sign --name "Ada Quill" --count 5 --format png -o ada
  ductus sign --signers 20 -o corpus
  ductus sign mine/01.jsonl --analyse -o fits`,
		RunE: f.run,
	}
	set := cmd.Flags()
	set.StringVarP(&f.to, "output", "o", "", "the `DIR` to write into")
	set.IntVar(&f.count, "count", 20, "signatures to write; in a corpus, genuine ones for each signer")
	set.Uint64Var(&f.corpus.Seed, "seed", chance.DefaultSeed, "the same seed gives the same signatures")
	set.Float64Var(&f.corpus.Variation, "variation", 1, "how much they vary: 0 copies, 1 is like a real signer, 3 is the most")
	set.StringVar(&f.format, "format", "jsonl", strings.Join(signature.FormatNames(), ", "))
	set.StringVar(&f.pen, "pen", render.Ballpoint.String(), "for pictures: "+strings.Join(render.PenNames(), ", "))
	set.StringVar(&f.colour, "colour", "", "of the ink in pictures, as a name or #rrggbb (default: the pen's own)")
	set.StringVar(&f.name, "name", "", "invent a signature for this `TEXT`")
	set.StringVar(&f.hand, "hand", "", "the hand that invented signers write in (default: a random one each)")
	set.StringVar(&f.forge, "forge", "", "write test forgeries from the references' shape alone: traced or fluent")
	set.IntVar(&f.corpus.Signers, "signers", 0, "invent a corpus of `N` signers, as ink in DIR/online and as pictures in DIR/scans")
	set.IntVar(&f.corpus.Forged, "forged", 20, "in a corpus, forgeries of each signer")
	set.IntVar(&f.corpus.Sittings, "sittings", 2, "in a corpus, the days over which each signer signs")
	set.BoolVar(&f.analyse, "analyse", false, "fit lognormal strokes to the references and print the SNR; with -o, plot each fit")
	f.ink = addInkFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("name", "signers", "analyse", "forge")
	cmd.MarkFlagsMutuallyExclusive("signers", "format")
	return cmd
}

func (f *signFlags) run(cmd *cobra.Command, args []string) (err error) {
	given := cmd.Flags().Changed
	invents := given("name") || given("signers")
	switch {
	case invents == (len(args) > 0):
		return errors.New("give either reference signatures, or --name or --signers; see ductus sign --help")
	case given("hand") && !invents:
		return errors.New("--hand is for invented signers; add --name or --signers, in place of the references")
	case (given("forged") || given("sittings")) && !given("signers"):
		return errors.New("--forged and --sittings describe a corpus; add --signers")
	case f.to == "" && !f.analyse:
		return errors.New("say which folder to write into, with -o DIR")
	case !(f.corpus.Variation >= 0 && f.corpus.Variation <= signature.MaxVariation):
		return fmt.Errorf("--variation is %g; give a value from 0 to %g", f.corpus.Variation, signature.MaxVariation)
	}
	if f.hand != "" {
		if f.corpus.Hand, err = model.Open(f.hand); err != nil {
			return err
		}
	}
	if given("signers") {
		f.corpus.Genuine = f.count
		return f.corpus.Save(f.to, progress.Reporter(cmd.ErrOrStderr(), "signers"))
	}
	var references []samples.Ink
	if !invents {
		if references, err = f.readReferences(args); err != nil {
			return err
		}
	}
	if f.analyse {
		return analyseInks(cmd.OutOrStdout(), references, f.to)
	}
	output, err := f.output()
	if err != nil {
		return err
	}
	sign, err := f.signer(references)
	if err != nil {
		return err
	}
	return output.Save(f.to, f.count, f.corpus.Seed, sign)
}

// readReferences reads ink files as they are, and recovers the strokes of the signature in each picture.
func (f *signFlags) readReferences(paths []string) ([]samples.Ink, error) {
	if err := f.ink.Check(); err != nil {
		return nil, err
	}
	files, err := inkfile.Expand(paths) // never a folder's subfolders, one of which may hold forgeries
	if err != nil {
		return nil, err
	}
	pictures, rest, err := paper.List(files)
	switch {
	case err != nil:
		return nil, err
	case len(pictures) == 0:
		return f.ink.ReadAll(paths)
	case len(rest) > 0:
		return nil, fmt.Errorf("%s is not a picture, and other references are; give either scans or ink files", rest[0])
	}
	if f.analyse {
		return nil, errors.New("a scan does not show the pen's speed; give --analyse ink files with times")
	}
	files = make([]string, len(pictures))
	for i, source := range pictures {
		files[i] = source.Path()
	}
	scans, err := verify.ReadAll(files)
	if err != nil {
		return nil, err
	}
	// In documents, the handwriting that they have in common is the signature.
	if template, err := verify.Enroll(scans); err == nil {
		scans = template.References()
	}
	return recoverSignatures(scans)
}

func recoverSignatures(scans []*verify.Signature) ([]samples.Ink, error) {
	inks := make([]samples.Ink, len(scans))
	return inks, parallel.Try(len(scans), func(i int) error {
		img, err := scans[i].Image()
		if err != nil {
			return err
		}
		if inks[i], _, err = paper.Recover(img); err != nil {
			return fmt.Errorf("%s: %w", scans[i].Source, err)
		}
		inks[i].Source = scans[i].Source
		return nil
	})
}

func (f *signFlags) output() (output signature.Output, err error) {
	output.Format = f.format
	output.Public = f.name != "" && f.hand == ""
	if output.Pen.Kind, err = render.ParsePen(f.pen); err == nil && f.colour != "" {
		output.Pen.Colour, err = render.ParseColour(f.colour)
	}
	return output, err
}

// signer returns what makes signature i.
func (f *signFlags) signer(references []samples.Ink) (func(i int, rng *rand.Rand) (samples.Ink, error), error) {
	var signer *signature.Signer
	var err error
	switch {
	case f.forge == "traced":
		return func(i int, rng *rand.Rand) (samples.Ink, error) {
			return signature.Trace(references[i%len(references)], rng)
		}, nil
	case f.forge == "fluent":
		return func(i int, rng *rand.Rand) (samples.Ink, error) {
			forger, err := signature.Imitate(references[i%len(references)], rng)
			if err != nil {
				return samples.Ink{}, err
			}
			return forger.Variant(f.corpus.Variation, rng), nil
		}, nil
	case f.forge != "":
		err = fmt.Errorf("no forgery is called %q; choose traced or fluent", f.forge)
	case references == nil:
		signer, err = signature.Invent(f.name, f.corpus.Hand, chance.New(f.corpus.Seed))
	default:
		signer, err = signature.Learn(references)
	}
	return func(_ int, rng *rand.Rand) (samples.Ink, error) { return signer.Variant(f.corpus.Variation, rng), nil }, err
}
