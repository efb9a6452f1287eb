package studio

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/verify"
)

// visitor is a user at the studio.
type visitor struct {
	*browsertest.Page
	studio *process
}

func visit(t testing.TB) visitor {
	v := visitor{browsertest.Open(t), startProcess(t)}
	v.Go(v.studio.url)
	v.WaitText("#word-count", "0 of 20")
	return v
}

func (v visitor) prompt() string {
	v.Wait("document.querySelector('#prompt').value && !document.querySelector('#next').ariaBusy")
	return browsertest.Eval[string](v.Page, "document.querySelector('#prompt').value")
}

// write replays ink that is in x-heights between a pad's guide lines.
func (v visitor) write(pad string, ink samples.Ink) {
	box := v.Box(pad)
	scale := box.Height() / 240
	v.Replay(ink, ontoGuides.Then(samples.Scaling(scale, scale)).Then(samples.Translation(box.Min)))
}

// saved reads the samples as ductus learn does.
func (v visitor) saved() []samples.Ink {
	return must(inkfile.Read(filepath.Join(v.studio.dir, "samples", "My hand.jsonl")))
}

func (v visitor) savedAs(text string) samples.Ink {
	inks := v.saved()
	return inks[slices.IndexFunc(inks, func(ink samples.Ink) bool { return ink.Text == text })]
}

func (v visitor) upload(input, name string, data []byte) {
	path := filepath.Join(v.studio.t.TempDir(), name)
	v.Upload(input, must(path, os.WriteFile(path, data, 0o600)))
}

// open opens the editor on the sample with a text.
func (v visitor) open(text string) {
	v.Fill("#review-filter", text)
	v.WaitText("#review-summary", "1 of")
	v.WaitText("#samples:not([aria-busy]) .tile", text)
	v.Click("#samples .tile")
	v.WaitFor("#cutter svg")
}

func (v visitor) save() {
	v.Click("#editor-save")
	v.Wait("!document.querySelector('#editor').open")
}

// redrawn does something, and waits for the sheet to change.
func (v visitor) redrawn(do func()) {
	const source = "document.querySelector('#sheet-picture').src"
	before := browsertest.Eval[string](v.Page, source)
	do()
	v.Wait(fmt.Sprintf("%s != %q", source, before))
}

func labelled(ink samples.Ink, char int) (points int) {
	for _, stroke := range ink.Strokes {
		for _, label := range stroke.Char {
			if label == char {
				points++
			}
		}
	}
	return points
}

func TestFromCaptureToDownload(t *testing.T) {
	v := visit(t)
	v.Click("#next")
	v.WaitText("#capture-notice", "blank")
	for i := range 2 {
		word := v.prompt()
		v.write("#word-pad", written(word))
		v.Press(kb.Enter)
		v.WaitText("#word-count", fmt.Sprint(i+1, " of 20"))
		if got := v.saved()[i]; got.Text != word || got.PointCount() < written(word).PointCount()*9/10 || got.Strokes[0].P == nil {
			t.Fatalf("%q was saved as %q with %d points", word, got.Text, got.PointCount())
		}
	}
	v.WaitFor("#growing")
	more := promptedWords(20)[2:]
	wrong, mended := "mxw"+more[0].Text[:2], more[0].Text
	more[0].Text = wrong
	v.upload("#ink-files", "more.jsonl", jsonLines(more...))
	v.WaitText("#word-count", "20 of 200")

	v.Click(`nav [href="#review"]`)
	v.WaitText("#samples .tile", wrong)
	v.open(wrong)
	v.Fill("#transcript", mended)
	v.save()
	v.open(mended)
	v.save()
	before := v.savedAs(mended)
	v.WaitText("#samples .tile", "Confirmed")
	v.open(mended)
	cut, onwards := v.Box("#cutter .cut").Centre(), v.Box("#cutter .cut ~ .cut").Centre()
	v.Replay(samples.Ink{Strokes: []samples.Stroke{{Points: samples.Path{cut, cut.Add(onwards).Scale(0.5)}}}}, samples.Scaling(1, 1))
	v.Click("#letters .chip:last-child")
	v.Click("#reject-letter")
	v.save()
	after, last := v.savedAs(mended), len(mended)-1
	moved := labelled(after, 0) != labelled(before, 0) || labelled(after, 1) != labelled(before, 1)
	if !after.Locked || !moved || labelled(after, last) > 0 {
		t.Fatalf("the corrections were not saved: %v", after.Strokes[0].Char)
	}
	v.open(more[1].Text)
	v.Click("#rewrite-letter")
	v.write("#rewrite-pad", written(more[1].Text[:1]))
	v.Click("#rewrite-save")
	v.WaitFor("#letters .rejected")
	v.Wait("!document.querySelector('#rewrite-letter').ariaBusy")
	v.Press(kb.Escape)
	if labelled(v.savedAs(more[1].Text), 0) > 0 || len(v.savedAs(more[1].Text[:1]).Strokes) == 0 {
		t.Fatal("the rewritten letter did not replace the old one")
	}

	_, handFile := v.Download("#save-hand")
	hand, _, err := model.Learn(v.saved(), segment.Options{})
	var learned bytes.Buffer
	must(hand, err).Name = "My hand"
	if err := hand.Encode(&learned); err != nil || !bytes.Equal(learned.Bytes(), handFile) {
		t.Errorf("learning from the samples file gives another hand than the studio's (%v)", err)
	}

	v.Click(`nav [href="#write"]`)
	v.WaitFor(`#hands .chip:has([value="my:My hand"]:checked)`)
	v.WaitFor("#sheet")
	v.Fill("#text", "snow ☃")
	v.WaitText("#write-notice", "☃")
	v.redrawn(func() { v.Fill("#text", "<b>quick</b> fox") })
	v.Fill("#format", "jsonl")
	_, first := v.Download("#download")
	v.redrawn(func() { v.Click("#words button:last-child") })
	_, second := v.Download("#download")
	a, b := must(inkfile.Decode(first, "first"))[0], must(inkfile.Decode(second, "second"))[0]
	if a.Writer != "My hand" || bytes.Equal(first, second) || !slices.Equal(a.Strokes[0].Points, b.Strokes[0].Points) {
		t.Errorf("rewriting the last word in %q must change it alone", a.Writer)
	}
	v.redrawn(func() { v.Click("#watch") })
	v.Fill("#format", render.PDF.String())
	if name, data := v.Download("#download"); name != "handwriting.pdf" || !bytes.HasPrefix(data, []byte("%PDF")) {
		t.Errorf("downloaded %s, which starts %.8q", name, data)
	}
}

func TestNoStrokeIsLost(t *testing.T) {
	v := visit(t)
	v.Fill("#prompt", "i i i")
	strokes := written("i i i").Strokes
	draw := func(from, to int) { v.write("#word-pad", samples.Ink{Strokes: strokes[from:to]}) }
	restored := func() {
		v.Reload()
		v.WaitText("#word-tools", "Saved")
	}
	draw(0, 3)
	v.Press("z", chromedp.ModifierCtrl)
	v.WaitText("#word-tools", "Saved")
	v.studio.kill()
	v.studio.start()
	browsertest.Eval[any](v.Page, "localStorage.clear()") // these two must come from the server
	restored()

	v.studio.kill()
	draw(2, 3)
	v.Click("#next")
	v.WaitFor("#offline")
	v.studio.start()
	v.WaitText("#word-tools", "Saved")

	v.studio.kill()
	draw(3, len(strokes))
	v.Go("about:blank") // and these from the browser
	v.studio.start()
	v.Go(v.studio.url)
	restored()
	v.Click("#next")
	v.WaitText("#word-count", "3 of 20")
	v.studio.kill()
	if got := v.saved(); len(got) != 1 || got[0].Text != "i i i" || len(got[0].Strokes) != len(strokes) {
		t.Errorf("saved %d samples, the first %q with %d strokes of %d", len(got), got[0].Text, len(got[0].Strokes), len(strokes))
	}
}

func TestEnrolAndVerify(t *testing.T) {
	v, signer := visit(t), inventedPerson(0)
	v.Click(`nav [href="#signatures"]`)
	v.Click("#first-signer")
	v.Press("<img src=x>" + kb.Enter)
	v.WaitText(".question .notice", `"<img src=x>" cannot be a name`)
	v.Fill(".question input", "Zoë O'Neil")
	v.Press(kb.Enter)
	for i, reference := range signer.Genuine[:3] {
		v.WaitText("#sign-advice", fmt.Sprint("reference ", i+1))
		v.Draw("#signature-pad", reference)
		v.Click("#enrol")
	}
	v.WaitText("#sign-advice", "reference 4")
	v.Draw("#signature-pad", signer.Genuine[5])
	v.Click("#check")
	v.WaitText("#verdict", "Genuine")
	v.Wait("document.querySelector('#verdict img').naturalWidth")
	v.Draw("#signature-pad", inventedPerson(1).Genuine[0])
	v.Click("#check")
	v.WaitText("#verdict", "Forgery")
	v.Click("#attack")
	v.WaitText("#trials", "Hill climbing")
	name, data := v.Download("#save-template")
	if got := len(must(verify.DecodeTemplate(data)).References()); name != "Zoë O'Neil.template" || got != 3 {
		t.Errorf("downloaded %s with %d references", name, got)
	}
}
