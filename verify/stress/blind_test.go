package stress

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
	"github.com/ductus/ductus/verify"
)

// savedCorpus returns a corpus of signers who share one wide signature, and whose four files each are made by save.
func savedCorpus(t *testing.T, signers uint64, extension string, save func(ink samples.Ink) []byte) string {
	t.Helper()
	root := t.TempDir()
	signer, err := signature.Learn([]samples.Ink{inventedInk(t)})
	if err != nil {
		t.Fatal(err)
	}
	for i := range 4 * signers {
		folder := filepath.Join(root, fmt.Sprint(i/4), "genuine")
		file := save(signer.Variant(0.5, chance.New(i)))
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, fmt.Sprint(i, extension)), file, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// probesOf returns all that a verifier is shown of one signer.
func probesOf(t *testing.T, extension string, save func(ink samples.Ink) []byte) []Specimen {
	t.Helper()
	var verifier spy
	if _, err := Run(savedCorpus(t, 1, extension, save), &verifier, Options{References: 1, Attempts: 1, Budget: 1, Threshold: new(0.0)}); err != nil {
		t.Fatal(err)
	}
	if len(verifier.probes) < 8 {
		t.Fatalf("only %d probes were shown", len(verifier.probes))
	}
	return verifier.probes
}

func TestMadeInkHasTheGridAndClockOfTheCorpus(t *testing.T) {
	probes := probesOf(t, ".jsonl", func(ink samples.Ink) []byte {
		count := 0.0
		for _, stroke := range ink.Strokes {
			for i, point := range stroke.Points {
				stroke.Points[i] = samples.Point{X: 5 * math.Round(20*point.X), Y: 5 * math.Round(20*point.Y)}
				stroke.T[i], stroke.P[i] = math.Round(7.5*count), math.Round(255*stroke.P[i])/255
				count++
			}
		}
		line, _ := samples.AppendJSONL(nil, ink)
		return line
	})
	off := func(value, step float64) bool { return math.Abs(math.Remainder(value, step)) > 1e-6 }
	for n, probe := range probes {
		if ink := probe.Ink; ink.Synthetic || ink.Text != "" || ink.Source != "" {
			t.Fatalf("probe %d tells where it is from", n)
		}
		ticks := map[float64]bool{}
		for _, stroke := range probe.Ink.Strokes {
			for i, point := range stroke.Points {
				if off(point.X, 5) || off(point.Y, 5) || off(255*stroke.P[i], 1) || off(stroke.T[i], 1) {
					t.Fatalf("probe %d has %v, pressure %g, at %g ms", n, point, stroke.P[i], stroke.T[i])
				}
				if i > 0 {
					ticks[stroke.T[i]-stroke.T[i-1]] = true
				}
			}
		}
		if len(ticks) != 2 || !ticks[7] || !ticks[8] {
			t.Errorf("the clock of probe %d ticks by %v; want 7 and 8", n, ticks)
		}
	}
}

func TestMadeScansHaveTheFormatPaperAndMarginsOfTheCorpus(t *testing.T) {
	const margin, paper = 60, 200
	for _, stored := range []encoding{{"png", twoLevels}, {"jpeg", colours}, {"tiff", greys}} {
		probes := probesOf(t, "."+stored.container, func(ink samples.Ink) []byte {
			ink = samples.Ink{Strokes: ink.Strokes}
			img := greyOf(inkOf(signature.Paper{Scale: 7, Pen: 4, WidthFromPressure: true}.Scan(ink, nil)).Cropped(margin).Image())
			for i, level := range img.Pix {
				img.Pix[i] = min(max(level, 40), paper)
			}
			return append(stored.encode(img), "made by the corpus's scanner"...)
		})
		for n, probe := range probes {
			shown, err := decodeScan(probe.Image)
			if err != nil || shown.encoding != stored || bytes.Contains(probe.Image, []byte("scanner")) || probe.Ink.Strokes != nil {
				t.Fatalf("%v: probe %d is stored as %v, or carries more than pixels (%v)", stored, n, shown.encoding, err)
			}
			box := inkOf(shown.pixels).Box()
			for _, got := range []image.Point{box.Min, shown.pixels.Rect.Max.Sub(box.Max)} {
				if !got.In(image.Rect(margin-4, margin-4, margin+4, margin+4)) {
					t.Errorf("%v: probe %d has margins of %v; want %d", stored, n, got, margin)
				}
			}
			if level := int(shown.pixels.Pix[0]); stored.depth != twoLevels && (level < paper-2 || level > paper+2) {
				t.Errorf("%v: the paper of probe %d is at %d; want %d", stored, n, level, paper)
			}
		}
	}
}

func TestRecoveredInkCastsTheSameSignature(t *testing.T) {
	file := present(inventedInk(t), &signature.Paper{}, chance.New(1)).Image
	ink, m, err := newMould(file)
	scan, err2 := verify.DecodeImage(file)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	template, err := verify.Enroll([]*verify.Signature{scan})
	if err != nil {
		t.Fatal(err)
	}
	score, err := TemplateScorer(template, verify.Options{})(Specimen{Image: m.cast(ink, chance.New(1))})
	if err != nil || score < 2 || len(ink.Strokes) > 50 {
		t.Errorf("redrawn in %d strokes, it scores %.1f against the original (%v)", len(ink.Strokes), score, err)
	}
}
