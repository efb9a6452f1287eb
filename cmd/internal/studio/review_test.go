package studio

import (
	"reflect"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/samples"
)

func reviewing(t *testing.T, inks ...samples.Ink) visitor {
	v := arrive(t)
	v.add(myHand, inks...)
	v.open("review")
	return v
}

// shownCuts returns the points at which the editor's cuts stand.
func (v visitor) shownCuts() []int {
	return browsertest.Eval[[]int](v.Page, `[...document.querySelectorAll(".cut")].map((cut) => Number(cut.ariaValueNow))`)
}

func cutsOf(ink samples.Ink) (cuts []int) {
	for _, stroke := range ink.Strokes {
		for i := 1; i < len(stroke.Char); i++ {
			if stroke.Char[i] != stroke.Char[i-1] {
				cuts = append(cuts, i)
			}
		}
	}
	return cuts
}

func TestAllCorrectionsAreSavedTogether(t *testing.T) {
	inks := onPad("minute", "brown", "mule")
	inks[0].Text = "minate"
	v := reviewing(t, inks...)
	v.edit("minate")
	before := v.shownCuts()
	cut, onwards := v.Box(".cut").Centre(), v.Box(".cut ~ .cut").Centre()
	v.Drag(cut, cut.Lerp(onwards, 0.5))
	v.Fill("#transcript", "minte")
	v.Fill("#transcript", "minute")
	v.Click("#letters .chip:last-child")
	v.Click("#reject-letter")
	shown := v.shownCuts()
	v.do("#editor-save")
	if got := v.savedAs("minute"); slices.Equal(shown, before) || !slices.Equal(cutsOf(got), shown) || pointsOf(got, 3) == 0 || pointsOf(got, 5) > 0 {
		t.Fatalf("the cuts were %v, were shown as %v, and are saved as %v", before, shown, cutsOf(got))
	}

	v.edit("minute")
	v.Fill("#transcript", "Minute")
	v.Click("#letters .chip:nth-child(2)")
	v.Click("#rewrite-letter")
	v.write("#rewrite-pad", onPad("i")[0])
	v.do("#rewrite-save")
	if v.expectSaved(myHand, "Minute", "brown", "mule", "i"); pointsOf(v.savedAs("Minute"), 1) > 0 {
		t.Error("the old letter is still learned")
	}
}

func TestEnterThenCancelChangesNothing(t *testing.T) {
	v := reviewing(t, onPad("quick", "brown")...)
	v.edit("quick")
	v.Click("#reject-letter")
	v.do("#editor-save")
	before := v.savedAs("quick")
	v.edit("quick")
	v.Click("#transcript")
	v.Press(kb.Enter)
	v.do("#recut")
	v.do("#editor-close")
	if after := v.savedAs("quick"); !before.Locked || !reflect.DeepEqual(before, after) {
		t.Error("the saved corrections have changed")
	}
}

func TestSwipeScrollsALongSample(t *testing.T) {
	const text = "mummy hummed a minimum"
	v := reviewing(t, onPad(text)...)
	v.Resize(390, 800, true)
	v.edit(text)
	start := browsertest.Eval[samples.Point](v.Page, `[...document.querySelectorAll("#cutter .run")].flatMap((run) =>
		[0.3, 0.5, 0.7].map((share) => run.getPointAtLength(share * run.getTotalLength()).matrixTransform(run.getScreenCTM())))
		.map(({x, y}) => ({X: x, Y: y})).findLast(({X, Y}) => X < 340 && document.elementFromPoint(X, Y).matches(".run"))`)
	v.Touch(samples.Path{start, start.Add(samples.Point{X: -120})}.ResampledTo(12), 20)
	v.Wait("document.querySelector('#cutter').scrollLeft > 0")
	v.expect("#editor-save", "Looks right")
}

func TestLateSaveLeavesTheNextDialog(t *testing.T) {
	v := reviewing(t, onPad("quick", "brown")...)
	reached, release := v.hold("PUT .*/samples/")
	v.edit("quick")
	v.Click("#editor-save")
	reached()
	v.Click("#editor-close")
	v.edit("brown")
	v.Click("#reject-letter")
	release()
	v.settle()
	v.expect("#transcript, #letters .rejected", "b", "brown")
	if !v.savedAs("quick").Locked || v.savedAs("brown").Locked {
		t.Error("the wrong sample was saved")
	}
}

func TestRewriteIsUndoneWhole(t *testing.T) {
	v := reviewing(t, onPad("quick", "brown")...)
	before := v.saved(myHand)
	v.edit("quick")
	v.Click("#rewrite-sample")
	again := onPad("quick")[0]
	again.Transform(samples.Translation(samples.Point{X: 20}))
	v.write("#rewrite-pad", again)
	v.do("#rewrite-save")
	v.expectSaved(myHand, "brown", "quick")
	v.do("#message .undo")
	if !reflect.DeepEqual(v.saved(myHand), before) {
		t.Errorf("the samples are now %q", textsOf(v.saved(myHand)))
	}
}

func TestStaleCorrectionAsksFirst(t *testing.T) {
	v := reviewing(t, onPad("quick", "brown")...)
	other := v.inNewTab("review")
	other.edit("quick")
	v.edit("quick")
	v.Click("#reject-letter")
	v.do("#editor-save")
	other.do("#editor-save")
	other.WaitText("#editor #message", "another window")
	if pointsOf(v.savedAs("quick"), 0) > 0 {
		t.Error("the stale window replaced the correction")
	}
}

func TestSearchAndBack(t *testing.T) {
	v := arrive(t)
	v.add(myHand, onPad("Café", "brown")...)
	v.add("Other", onPad("jumps")...)
	v.open("capture")
	v.turnTo("review")
	v.Fill("#review-filter", "cafe\u0301")
	v.settle()
	v.expect(".tile .letters", "Café")
	reached, release := v.hold("GET .*/cuts")
	v.choose(workspace.Hands, "Other")
	reached()
	v.expect(".tile")
	release()
	v.edit("jumps")
	browsertest.Eval[any](v.Page, "history.back()")
	v.WaitFor("#capture-view")
	v.expect("dialog")
}
