package studio

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/cmd/internal/studio/workspace"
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
