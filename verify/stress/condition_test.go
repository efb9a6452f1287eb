package stress

import (
	"bytes"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

// faulty is a verifier that looks at one measure of a signature, and accepts it within about 25% of the references'.
type faulty func(Specimen) float64

func (faulty) Name() string { return "faulty" }

func (f faulty) Enroll(references []Specimen, use func(Scorer) error) error {
	var usual float64
	for _, reference := range references {
		usual += f(reference) / float64(len(references))
	}
	return use(func(probe Specimen) (float64, error) {
		measure := f(probe)
		if !(measure > 0) {
			return 0, &Failure{Refused, "nothing to measure"}
		}
		return -math.Abs(math.Log(measure / usual)), nil
	})
}

func runFaulty(t *testing.T, root string, verifier faulty) map[Condition]ConditionResult {
	t.Helper()
	threshold := -0.25
	report, page := mustRun(t, root, verifier, Options{References: 2, Budget: 1, Altered: 3, Threshold: &threshold, Seed: 1})
	if !strings.Contains(page, "Conditions that break it") || !strings.Contains(report.Table(), "breaks it") || len(report.Incidents) > 0 {
		t.Errorf("the report does not say what breaks the verifier: %v\n%s", report.Incidents, report.Table())
	}
	results := map[Condition]ConditionResult{}
	for _, result := range report.Conditions {
		results[result.Condition] = result
	}
	return results
}

func expectBreaks(t *testing.T, results map[Condition]ConditionResult, breaks bool, conditions ...Condition) {
	t.Helper()
	for _, condition := range conditions {
		if result := results[condition]; result.Presented() == 0 || result.Breaks != breaks {
			t.Errorf("%s: %d of %d accepted and %d unscored; want breaks to be %t", condition, result.Accepted, result.Presented(), result.Unscored, breaks)
		}
	}
}

func TestPenConditionsFindTheFaultThatAVerifierHas(t *testing.T) {
	root := inventCorpus(t, 4, "online")
	byPoints := runFaulty(t, root, func(s Specimen) float64 { return float64(s.Ink.PointCount()) })
	expectBreaks(t, byPoints, true, "rate", "haste")
	expectBreaks(t, byPoints, false, Plain, "grid", "tap", "turned-30", "microseconds")

	byHeight := runFaulty(t, root, func(s Specimen) float64 { return s.Ink.Bounds().Height() })
	expectBreaks(t, byHeight, true, "grid", "tap", "turned-30")
	expectBreaks(t, byHeight, false, "rate", "haste", "y-up")

	byDuration := runFaulty(t, root, func(s Specimen) float64 {
		return slices.Max(append(s.Ink.Strokes[len(s.Ink.Strokes)-1].T, 0))
	})
	expectBreaks(t, byDuration, true, "microseconds")
	if untimed := byDuration["no-times"]; untimed.Breaks || untimed.Scored > 0 {
		t.Errorf("a refusal must not count as a rejection: %+v", untimed)
	}
}

// The verifier takes all that is dark for the signature, and ignores what a file says about its pixels.
func TestScanConditionsFindAVerifierThatMatchesThePrint(t *testing.T) {
	root := savedCorpus(t, 2, ".png", func(ink samples.Ink) []byte {
		return present(ink, &signature.Paper{Scale: 6, Pen: 3}, chance.New(1)).Image
	})
	results := runFaulty(t, root, func(s Specimen) float64 {
		img, _, err := image.Decode(bytes.NewReader(s.Image))
		if err != nil {
			return 0
		}
		box := inkOf(img).Box()
		return math.Hypot(float64(box.Dx()), 4*float64(box.Dy()))
	})
	expectBreaks(t, results, true, "box", "cheque", "quarter-turn", "camera", "exif", Unsigned)
	expectBreaks(t, results, false, Plain, "thumbnail", "felt-pen", "pdf", FormGenuine)
	if forged := results[FormForged]; forged.Accepted != 6 {
		t.Errorf("%d of %d forged forms were accepted; want all 6", forged.Accepted, forged.Scored)
	}
}

func TestAlteredFilesHoldTheSameSignature(t *testing.T) {
	c := newCutting(present(inventedInk(t), &signature.Paper{}, chance.New(1)).Image)
	aspect := func(box image.Rectangle) float64 { return float64(box.Dx()) / float64(box.Dy()) }
	for _, condition := range scanConditions {
		if !slices.Contains([]Condition{"fax-file", "fill-order", "second-page", "exif", "thumbnail", "white-ink"}, condition.name) {
			continue
		}
		var shown *picture.Bitmap
		err := picture.DecodePages(condition.apply(&original{cutting: c}, chance.New(1)).Image, func(p picture.Picture, _, _ int) error {
			shown = marksOf(p.Grey(picture.MaxPixels))
			return nil
		})
		if err != nil {
			t.Fatalf("%s: %v", condition.name, err)
		}
		if got, want := aspect(shown.Box()), aspect(c.extent); math.Abs(got/want-1) > 0.1 {
			t.Errorf("%s shows a signature %.2f times as wide as high; want %.2f", condition.name, got, want)
		}
	}
}

func inventedInk(t *testing.T) samples.Ink {
	t.Helper()
	signer, err := signature.Invent("Ada Quill", model.Bundled(model.DefaultName), chance.New(3))
	if err != nil {
		t.Fatal(err)
	}
	return signer.Variant(0, chance.New(1))
}

// reversed returns distances.
type reversed struct{ Verifier }

func (r reversed) Enroll(references []Specimen, use func(Scorer) error) error {
	return r.Verifier.Enroll(references, func(score Scorer) error {
		return use(func(probe Specimen) (float64, error) {
			value, err := score(probe)
			return -value, err
		})
	})
}

func TestAVerifierOfDistancesIsToldSo(t *testing.T) {
	_, err := Run(inventCorpus(t, 3, "online"), reversed{Bundled{}}, smallOptions())
	if !errors.Is(err, ErrReversed) || !strings.Contains(err.Error(), "minus sign") {
		t.Errorf("got %v", err)
	}
}
