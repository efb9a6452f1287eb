package drawing

import (
	"bytes"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/render/scan"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/segment/paper"
	"github.com/ductus/ductus/synth"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// photographed returns what is found in a photograph of the sheet with its first lines filled in.
func photographed(language prompts.Language, lines, quarterTurns int) *paper.Page {
	const xHeight, row = 2.8, prompts.SheetBand + prompts.SheetAbove + prompts.SheetBelow
	sheet, writer, rng := PromptSheet(language), synth.NewWriter(model.Bundled("nora")), chance.New(1)
	for i, text := range strings.Split(language.Page(), "\n")[:lines] {
		ink := must(writer.Line(text, rng))
		ink.Transform(samples.Affine{XX: xHeight, YY: xHeight, X0: 15, Y0: prompts.SheetTop + row*float64(i+1) - prompts.SheetBelow})
		for _, stroke := range ink.Strokes {
			sheet.Draw(stroke, render.Pen{})
		}
	}
	sheet.DPI = 220
	look := scan.Look{Perspective: 15, Skew: -3, Curl: 0.3, Light: 0.6, Shadow: 0.3, Blur: 0.8, Noise: 3}
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, picture.Turned(new(scan.Scanner).Capture(must(sheet.Image()), &look, rng).Grey, quarterTurns), nil))
	return must(paper.Decode([]paper.File{{Name: "sheet.jpg", Data: file.Bytes()}}, ""))[0]
}

func textOf(page *paper.Page) (text string) {
	for _, line := range page.Lines {
		text += line.Text + "\n"
	}
	return text
}

func TestAFilledSheetNeedsNoTranscript(t *testing.T) {
	page := photographed(0, strings.Count(prompts.Page, "\n"), 1)
	if textOf(page) != prompts.Page || page.Notes != nil {
		t.Fatalf("error %v, notes %q, text:\n%s", page.Err, page.Notes, textOf(page))
	}
	var inks []samples.Ink
	for _, traced := range paper.Trace(page.Lines, nil) {
		inks = append(inks, must(traced.Ink, traced.Err))
	}
	hand, _, err := model.Learn(inks, segment.Options{})
	learned := must(hand, err).LearnedCharacters()
	missing := slices.DeleteFunc(strings.Split(prompts.Lower+prompts.Capitals+prompts.Digits, ""), func(char string) bool { return slices.Contains(learned, char) })
	if len(missing) > 4 {
		t.Errorf("not learned: %s", missing)
	}
}

func TestAHalfFilledSheetInAnotherLanguageNamesWhatIsLeft(t *testing.T) {
	greek := must(prompts.ParseLanguage("greek"))
	page := photographed(greek, 6, 0)
	if want := strings.Join(strings.SplitAfter(greek.Page(), "\n")[:6], ""); textOf(page) != want || len(page.Notes) != 1 || !strings.Contains(page.Notes[0], "line 7") {
		t.Errorf("error %v, notes %q, text:\n%s", page.Err, page.Notes, textOf(page))
	}
}

func TestAnEmptySheetGivesNoHand(t *testing.T) {
	if page := photographed(0, 0, 0); page.Err == nil || !strings.Contains(page.Err.Error(), "not filled in") {
		t.Errorf("error %v, text:\n%s", page.Err, textOf(page))
	}
}
