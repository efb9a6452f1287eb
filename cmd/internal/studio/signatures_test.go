package studio

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"slices"
	"testing"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

// signing opens the signatures of Dan, who has some references.
func signing(t *testing.T, references int) visitor {
	v := arrive(t)
	v.enrol("Dan", dan()[:references]...)
	v.open("signatures")
	return v
}

func (v visitor) expectReferences(signer string, count int) {
	v.t.Helper()
	if got := len(v.references(signer)); got != count {
		v.t.Fatalf("%s has %d references, want %d", signer, got, count)
	}
}

func TestNameInUseIsRefused(t *testing.T) {
	v := signing(t, 2)
	v.Click("#new-owner")
	v.Fill("#question input", " DAN")
	v.do("#confirm")
	v.WaitText("#question #message", "“Dan” is already enrolled")
	v.expect("#owner option", "Dan")
}

func TestAnotherPersonsSignatureIsAskedAbout(t *testing.T) {
	v := signing(t, 2)
	v.Draw("#signature-pad", eve()[0])
	v.do("#enrol")
	v.WaitText("#question", "does not look like the other references")
	v.expectReferences("Dan", 2)
	v.do("#confirm")
	if v.expectReferences("Dan", 3); v.strokesOn("#signature-pad") > 0 {
		t.Error("the signature stayed on the pad")
	}
}

func TestFileDroppedOnThePadIsChecked(t *testing.T) {
	v := signing(t, 5)
	v.Drop("#signature-pad", inkFile("forged.jsonl", eve()[0]))
	v.WaitText("#verdict", "Forgery")
	v.Drop("#signature-pad", inkFile("copy.jsonl", dan()[0]))
	v.WaitText("#verdict .decision.warn", "A copy of a reference")
	v.expectReferences("Dan", 5)
	v.Drop("#references", inkFile("sixth.jsonl", dan()[5]))
	v.WaitText("#message", "Added 1 reference")
}

func TestLateAnswersStayWithTheirSigner(t *testing.T) {
	v := signing(t, 3)
	v.enrol("Eve", eve()[:2]...)
	added, releaseAdding := v.hold("POST .*/references")
	v.Upload("#reference-files", inkFile("fourth.jsonl", dan()[3]))
	added()
	v.WaitFor(`#references[aria-busy="true"]`)
	v.Wait(`document.querySelectorAll("#references figure").length == 4`)
	checked, releaseChecking := v.hold("POST .*/verify")
	v.Upload("#probe-file", inkFile("probe.jsonl", dan()[5]))
	checked()
	v.WaitText("#checking", "probe.jsonl")
	v.choose(workspace.Signers, "Eve")
	releaseAdding()
	releaseChecking()
	v.settle()
	if v.Count("#references figure") != 2 || v.Count("#verdict") != 0 {
		t.Fatal("Dan's answers are shown under Eve")
	}
	v.do("#references .remove")
	v.expectReferences("Eve", 1)
	v.expectReferences("Dan", 4)
	v.choose(workspace.Signers, "Dan")
	v.WaitText("#verdict", "probe.jsonl, checked against Dan")
}

func TestReferenceRemovedInTwoWindowsGoesOnce(t *testing.T) {
	v := signing(t, 4)
	before := v.references("Dan")
	stale := v.inNewTab("signatures")
	stale.freeze()
	v.do("#references figure:nth-child(2) .remove")
	stale.do("#references figure:nth-child(2) .remove")
	stale.WaitText("#message", "deleted already")
	if got := v.references("Dan"); !slices.Equal(got, slices.Delete(slices.Clone(before), 1, 2)) {
		t.Fatalf("the references went from %v to %v", before, got)
	}
	v.do("#undo")
	if got := v.references("Dan"); !slices.Equal(got, before) {
		t.Errorf("after Undo the references are %v, want %v", got, before)
	}
}

func TestVerdictGoesWithTheNextCheck(t *testing.T) {
	v := arrive(t)
	call[any](v.client, "POST", v.signer("Dan")+"/references", files{scanFile("1.png", dan()[0]), scanFile("2.png", dan()[1]), {Data: []byte("insist=true")}})
	v.open("signatures")
	v.WaitText("#sign-advice", "Add scan 3")
	v.Upload("#probe-file", scanFile("cheque.png", dan()[2]))
	v.WaitText("#verdict", "cheque.png, checked against Dan")
	v.Upload("#probe-file", file{Name: "broken.png", Data: []byte("\x89PNG\r\n\x1a\nbroken")})
	v.WaitText("#message", "broken.png")
	v.expect("#verdict")
}

// cheque returns a picture with one signature on its left and another on its right.
func cheque(left, right samples.Ink) file {
	paper := image.NewGray(image.Rect(0, 0, 2400, 900))
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	for i, ink := range []samples.Ink{left, right} {
		scan := signature.Paper{}.Scan(ink, chance.New(1))
		draw.Draw(paper, scan.Bounds().Add(image.Pt(100+1300*i, 250)), scan, image.Point{}, draw.Src)
	}
	return fileOf("cheque.png", func(w io.Writer) error { return png.Encode(w, paper) })
}

func TestUserMarksTheSignature(t *testing.T) {
	v := arrive(t)
	references := files{{Data: []byte("insist=true")}}
	for i, ink := range dan()[:6] {
		references = append(references, scanFile(fmt.Sprint(i, ".png"), ink))
	}
	call[any](v.client, "POST", v.signer("Dan")+"/references", references)
	v.open("signatures")
	mark := func(from, to float64) {
		board := v.Box("#question .board")
		at := func(x, y float64) samples.Point {
			return board.Min.Add(samples.Point{X: x * board.Width(), Y: y * board.Height()})
		}
		v.Drag(at(from, 0.03), at(to, 0.97))
		v.do("#confirm")
	}
	v.Upload("#probe-file", cheque(eve()[0], dan()[6]))
	v.do("#mark-region")
	v.Wait("document.querySelector('.board img').naturalWidth > 1000")
	if found, board := v.Box(".box"), v.Box(".board"); found.Min.X < board.Centre().X {
		t.Errorf("the signature is shown at %v, outside the right half of %v", found, board)
	}
	v.look("region")
	mark(0.01, 0.49)
	v.WaitText("#verdict .decision:not(.good)", "−")
	v.do("#mark-region")
	mark(0.51, 0.99)
	v.WaitText("#verdict .decision", "+")
	v.look("scan-verdict")

	v.Upload("#reference-files", cheque(eve()[1], dan()[7]))
	if v.settle(); v.Count("#question") > 0 {
		v.do("#confirm")
	}
	v.do("#references figure:nth-child(7) .mark")
	mark(0.51, 0.99)
	v.expectReferences("Dan", 7)
	v.expect("#references .badge")
}
