package studio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/samples"
)

// tabTo presses Tab until an element has the focus.
func (v visitor) tabTo(selector string) {
	v.t.Helper()
	v.WaitFor(selector)
	for range 80 {
		if browsertest.Eval[bool](v.Page, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
		v.Press(kb.Tab)
	}
	v.t.Fatalf("the Tab key never reaches %s", selector)
}

func (v visitor) activate(selector string) {
	v.t.Helper()
	v.tabTo(selector)
	v.Press(kb.Enter)
}

func TestByKeyboard(t *testing.T) {
	v := visit(t, "capture")
	v.tabTo("#coverage button")
	v.Press(kb.ArrowRight + kb.Enter)
	if got := v.Text("#prompt"); got != "b" {
		t.Errorf("choosing b prompts for %q", got)
	}

	v.Drop("main", inkFile("unlabelled.jsonl", samples.Ink{Strokes: written("mule").Strokes}))
	v.WaitFor("#question textarea:focus")
	v.Press("mule")
	v.activate("#confirm")
	v.WaitText("#word-count", "1 of 20")

	v.activate(`nav [href="#review"]`)
	v.activate("#samples .tile")
	v.tabTo("#cutter .cut")
	cut := browsertest.Eval[int](v.Page, "Number(document.activeElement.ariaValueNow)")
	v.Press(kb.ArrowLeft + kb.ArrowLeft)
	v.activate("#editor-save")
	v.WaitText("#samples .tile:focus", "Confirmed")
	if got := slices.Index(v.saved(myHand)[0].Strokes[0].Char, 1); got != cut-2 {
		t.Errorf("the cut moved from point %d to %d, want two back", cut, got)
	}

	v.settle()
	v.Press(kb.Enter)
	v.activate("#delete-sample")
	v.WaitFor("#review-empty")
	v.settle()
	v.activate("#message .undo")
	v.WaitText("#samples .tile", "Confirmed")

	v.activate(`nav [href="#write"]`)
	v.tabTo("#words button")
	v.redrawn(func() { v.Press(kb.ArrowRight + kb.Enter) })
	v.WaitFor("#words button:nth-child(2):focus")
	v.tabTo("#hands :checked")
	v.redrawn(func() { v.Press(kb.ArrowRight) })
	v.activate("#style summary")
	v.tabTo(`[name="slant"]`)
	v.redrawn(func() { v.Press(kb.End) })
	v.WaitText("#sliders label", "60")
}
