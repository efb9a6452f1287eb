package studio

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/png"
	"os"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/verify"
)

// The tests whose names start with TestPath also run in Firefox and WebKit.

func TestPathFromCaptureToDownload(t *testing.T) {
	v := visit(t, "capture")
	v.Click("#next")
	v.WaitText("#message", "blank")
	v.Fill("#prompt", "in")
	sparse := onPad("in")[0]
	for i, stroke := range sparse.Strokes {
		sparse.Strokes[i] = stroke.Resampled(6)
	}
	v.Trace(sparse, v.padPlace("#word-pad"))
	v.Press(kb.Enter)
	v.WaitText("#word-count", "1 of 20")
	word := v.Text("#prompt")
	v.write("#word-pad", onPad(word)[0])
	v.do("#next")
	v.expectSaved(myHand, "in", word)
	if got := v.saved(myHand); len(got[0].Strokes) != len(sparse.Strokes) || got[1].PointCount() != onPad(word)[0].PointCount() || got[1].Strokes[0].P == nil {
		t.Fatalf("the words were saved with %d strokes and %d points", len(got[0].Strokes), got[1].PointCount())
	}
	v.WaitFor("#growing img")
	more := onPad("quick", "brown", "jumps", "lazy")
	more[0].Text = "quack"
	v.Upload("#ink-files", inkFile("more.jsonl", more...))
	v.WaitText("#message", "Added 4 samples from more.jsonl")

	v.turnTo("review")
	v.edit("quack")
	v.Fill("#transcript", "quick")
	v.settle()
	v.do("#editor-save")
	v.edit("brown")
	v.Click("#rewrite-letter")
	v.write("#rewrite-pad", onPad("b")[0])
	v.do("#rewrite-save")
	if !v.savedAs("quick").Locked || pointsOf(v.savedAs("brown"), 0) > 0 || len(v.savedAs("b").Strokes) == 0 {
		t.Fatal("the corrections were not saved")
	}
	hand, _, err := model.Learn(v.saved(myHand), segment.Options{})
	must(hand, err).Name = myHand
	if !bytes.Equal(fileOf("", hand.Encode).Data, v.Download("#save-hand").Data) {
		t.Error("learning from the samples file gives another hand than the studio's")
	}

	v.turnTo("write")
	v.redrawn(func() { v.Fill("#text", "<b>quick</b> fox") })
	v.redrawn(func() { v.Click("#words button:last-child") })
	v.redrawn(func() { v.Click("#watch") })
	v.reload()
	v.expect("#text", "<b>quick</b> fox")
	if got := v.letterInk().Writer; got != myHand {
		t.Errorf("the letter is in the hand %q", got)
	}
	v.Fill("#format", "pdf")
	if got := v.Download("#download"); got.Name != "handwriting.pdf" || !bytes.HasPrefix(got.Data, []byte("%PDF")) {
		t.Errorf("downloaded %s, which starts %.8q", got.Name, got.Data)
	}
}

func TestPathFromEnrolmentToVariants(t *testing.T) {
	const name = "Zoë O'Neil"
	v := visit(t, "signatures")
	v.Click("#first-signer")
	v.Press("<img src=x>" + kb.Enter)
	v.WaitText("#question #message", "“<img src=x>” cannot be a name")
	v.Fill("#question input", name)
	v.Press(kb.Enter)
	for i, reference := range dan()[:3] {
		v.WaitText("#sign-advice", fmt.Sprint("reference ", i+1))
		v.settle()
		v.Draw("#signature-pad", reference)
		v.do("#enrol")
	}
	v.Draw("#signature-pad", dan()[5])
	v.do("#check")
	v.WaitText("#verdict", "Genuine")
	v.Wait("document.querySelector('#verdict img').naturalWidth")
	v.Draw("#signature-pad", eve()[0])
	v.do("#check")
	v.WaitText("#verdict", "Forgery")
	template := v.Download("#save-template")
	if got := len(must(verify.DecodeTemplate(template.Data)).References()); template.Name != name+".template" || got != 3 {
		t.Errorf("downloaded %s with %d references", template.Name, got)
	}
	if testing.Short() {
		return
	}
	v.do("#attack")
	all := v.Download("#save-variants").Data
	pictures := must(zip.NewReader(bytes.NewReader(all), int64(len(all)))).File
	if _, err := png.Decode(must(pictures[0].Open())); err != nil || len(pictures) != variantCount {
		t.Errorf("%d variants were saved as pictures: %v", len(pictures), err)
	}
	v.Fill("#trial-format", "jsonl")
	forgery := v.Download(`[id^="save-forgeries-"]`)
	if ink := must(inkfile.Decode(forgery.Data, forgery.Name))[0]; !ink.Synthetic || ink.Strokes[0].T == nil {
		t.Errorf("%s is not timed, synthetic ink", forgery.Name)
	}
}

func TestNoStrokeIsLost(t *testing.T) {
	studio := startProcess(t)
	v := visitor{Page: browsertest.Open(t), client: client{t: t, dir: studio.dir}, url: studio.url}
	v.open("capture")
	v.Fill("#prompt", "i i i")
	strokes := onPad("i i i")[0].Strokes
	draw := func(from, to int) { v.write("#word-pad", samples.Ink{Strokes: strokes[from:to]}) }
	draw(0, 3)
	v.PressControl("z")
	v.WaitText("#word-tools", "Saved")
	studio.kill()
	studio.start()
	browsertest.Eval[any](v.Page, "[localStorage.clear(), sessionStorage.clear()]") // these two must come from the server
	v.reload()

	studio.kill()
	draw(2, 3)
	v.Click("#next")
	v.WaitFor("#offline")
	studio.start()
	v.WaitText("#word-tools", "Saved")

	studio.kill()
	draw(3, len(strokes))
	v.Go("about:blank") // and these from the browser
	studio.start()
	v.open("capture")
	v.do("#next")
	if got := v.savedAs("i i i"); len(got.Strokes) != len(strokes) {
		t.Errorf("saved %d strokes of %d", len(got.Strokes), len(strokes))
	}
}

func TestHungServerShows(t *testing.T) {
	v := visit(t, "write")
	_, release := v.hold("GET /api/roster")
	v.WaitFor("#offline")
	release()
	v.WaitGone("#offline")
}

func TestVersion1FolderOpensWhole(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/v1")))
	v := arriveAt(openClient(t, dir))
	v.open("capture")
	v.expect("#owner option", "Begun", "Copied", "Zoe")
	for hand, count := range map[string]string{"Begun": "0 of 20 words", "Zoe": "3 of 20 words"} {
		v.choose(workspace.Hands, hand)
		v.settle()
		v.expect("#prompt, #word-count", "lazy", count)
		if v.strokesOn("#word-pad") == 0 {
			t.Errorf("the draft of %s is lost", hand)
		}
	}
	v.choose(workspace.Hands, "Zoe")
	v.turnTo("review")
	v.edit("quick")
	v.expect("#letters .rejected", "q")
	v.Click("#rewrite-sample")
	v.WaitText("#rewrite-afresh", "lazy")
	if got := call[progress](v.client, "GET", v.hand("Copied"), nil); !got.Brought || got.Chars["j"] != 1 {
		t.Errorf("the hand file is read as %+v", got)
	}
	v.open("signatures")
	v.WaitText("#sign-advice", "reference 3")
	v.do("#check")
	v.WaitText("#verdict", "checked against Ada")
}
