package studio

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
)

func TestHandFileIsExtended(t *testing.T) {
	v := arrive(t)
	path := filepath.Join(v.dir, "hands", "mine (1).hand")
	must(0, os.WriteFile(path, learnedHand(), 0o600))
	before := examplesIn(must(model.Load(path)))
	v.open("capture")
	v.expect("#word-count", "A hand file")
	v.Fill("#prompt", "quick")
	v.write("#word-pad", onPad("quick")[0])
	v.do("#next")
	if got := examplesIn(must(model.Load(path))); got != before+len("quick") {
		t.Errorf("the hand went from %d examples to %d", before, got)
	}
	v.do("#take-back")
	if !bytes.Equal(must(os.ReadFile(path)), learnedHand()) {
		t.Error("taking the word back did not restore the file")
	}
	if v.expect("#prompt", "quick"); v.strokesOn("#word-pad") == 0 {
		t.Error("the word did not come back to the pad")
	}
}

func TestHandFileIsBroughtInRenamedAndTakenOut(t *testing.T) {
	v := visit(t, "capture")
	v.Drop("main", file{Name: "Gran.hand", Data: learnedHand()})
	v.WaitText("#message", "Brought in “Gran”")
	v.Click("#manage-owner")
	v.Fill("#question input", "Granny")
	v.do("#confirm")
	v.reload()
	v.expect("#owner option", "Granny", myHand)
	v.turnTo("review")
	shown := v.Count("#examples figure")
	v.do("#examples .remove")
	out := v.Download("#save-hand")
	if got := len(must(model.Decode(bytes.NewReader(out.Data))).Examples("a")); out.Name != "Granny.hand" || got != shown-1 {
		t.Errorf("%s has %d of %d examples of a", out.Name, got, shown)
	}
	v.Click("#manage-owner")
	v.do("#delete-owner")
	v.expect("#owner option", myHand)
	v.do("#undo")
	v.do("#undo")
	if !bytes.Equal(must(os.ReadFile(filepath.Join(v.dir, "hands", "Granny.hand"))), learnedHand()) {
		t.Error("undoing did not restore the file")
	}
}

func TestControlZTakesOnlyTheStroke(t *testing.T) {
	v, ink := visit(t, "capture"), onPad("café")[0]
	browsertest.Eval[any](v.Page, `document.querySelector("#prompt").select()`)
	v.Press("café")
	v.write("#word-pad", ink)
	v.write("#word-pad", samples.Ink{Strokes: onPad("x")[0].Strokes[:1]})
	v.PressControl("z")
	v.Press(kb.Enter)
	v.WaitFor("#take-back")
	if got := v.savedAs("café"); len(got.Strokes) != len(ink.Strokes) {
		t.Errorf("saved %d strokes, want %d", len(got.Strokes), len(ink.Strokes))
	}
}

func TestSkipIsUndoneWithItsPrompt(t *testing.T) {
	v := visit(t, "capture")
	word := v.Text("#prompt")
	v.write("#word-pad", onPad(word)[0])
	v.do("#skip")
	if v.Text("#prompt") == word {
		t.Fatal("the prompt was not skipped")
	}
	v.do("#word-undo")
	v.do("#next")
	v.expectSaved(myHand, word)
}

func TestTypedPromptIsKept(t *testing.T) {
	v := visit(t, "capture")
	v.Fill("#prompt", "Zoë")
	v.turnTo("write")
	v.turnTo("capture")
	v.expect("#prompt", "Zoë")
	v.reload()
	v.expect("#prompt", "Zoë")
}

func TestImportIsUndoneCorrectedOrRefused(t *testing.T) {
	v, own := arrive(t), onPad("quick", "brown", "jumps")
	own[0].Writer = "ann"
	v.add(myHand, own...)
	v.open("capture")
	drop := func(ink samples.Ink) {
		v.Drop("main", inkFile("new.jsonl", ink))
		v.settle()
	}
	ink := onPad("lazy")[0]
	ink.Text = "hazy"
	drop(ink)
	v.do("#message .undo")
	v.expectSaved(myHand, "quick", "brown", "jumps")
	drop(ink)
	ink.Text = "lazy"
	drop(ink)
	v.expectSaved(myHand, "quick", "brown", "jumps", "lazy")

	ink = onPad("other")[0]
	ink.Writer = "bob"
	drop(ink)
	v.WaitText("#question", "“ann” and “bob”")
	v.do("#question-close")
	ink.Writer, ink.Text = "", strings.Repeat("other ", segment.MaxLetters/5)
	drop(ink)
	v.WaitText("#message", "can be learned")
	v.expectSaved(myHand, "quick", "brown", "jumps", "lazy")
}

func TestTranscriptIsAskedForBesideTheInk(t *testing.T) {
	v, second := visit(t, "capture"), written("lazy dog")
	second.Transform(samples.Translation(samples.Point{Y: 4}))
	v.Drop("main", inkFile("page.jsonl", samples.Ink{Strokes: append(written("brown fox").Strokes, second.Strokes...)}))
	v.WaitText("#question", "page.jsonl. Type a line of text for each line of ink: it seems to have 2")
	v.Wait("document.querySelector('#untranscribed img').naturalWidth")
	v.Fill("#question textarea", "brown fox\nlazy dog")
	v.do("#confirm")
	v.expectSaved(myHand, "brown fox", "lazy dog")
}

func TestPromptsInAnotherLanguage(t *testing.T) {
	v := visit(t, "capture")
	v.Fill("#language", "greek")
	v.WaitText("#coverage", "ω")
	for _, want := range must(prompts.ParseLanguage("greek")).Next(nil, 5) {
		v.expect("#prompt", want)
		v.Click("#skip")
	}
}

func TestDroppedFolderStandsForItsFiles(t *testing.T) {
	v, folder := visit(t, "capture"), t.TempDir()
	v.DropFolder("main", folder)
	v.WaitText("#message", "no files")
	must(0, os.CopyFS(folder, fstest.MapFS{
		"a.jsonl": {Data: inkFile("", onPad("quick")...).Data}, "more/b.jsonl": {Data: inkFile("", onPad("brown")...).Data}, ".DS_Store": {},
	}))
	v.DropFolder("main", folder)
	v.WaitText("#message", "Added 2 samples")
}
