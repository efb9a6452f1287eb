package studio

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of every view, in three sizes")

// misfits lists what sticks out of the screen and, on one to touch, the controls that are too small for a finger.
const misfits = `[
	...(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []),
	...[...document.querySelectorAll("dialog")].filter((d) => d.scrollWidth > d.clientWidth).map(() => "a dialog is too wide"),
	...[...document.querySelectorAll("#message")].filter((m) => m.getBoundingClientRect().bottom > innerHeight).map(() => "the message is off the screen"),
	...[...document.querySelectorAll("button:not(.box, #sheet:not(.large) *), select, input:not(.unseen, [type=checkbox]), .chip, nav a")]
		.filter((e) => matchMedia("(pointer: coarse)").matches && e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 30)
		.map((e) => "too small: " + e.outerHTML.slice(0, 90)),
]`

// look checks the screen as it is in each size.
func (v visitor) look(name string) {
	v.t.Helper()
	for _, size := range []struct {
		name          string
		width, height int
	}{{"phone", 390, 780}, {"tablet", 820, 1100}, {"desktop", 1280, 900}} {
		v.Resize(size.width, size.height, size.name != "desktop")
		for _, misfit := range browsertest.Eval[[]string](v.Page, misfits) {
			v.t.Errorf("%s on a %s: %s", name, size.name, misfit)
		}
		if *screenshots == "" {
			continue
		}
		if whole := browsertest.Eval[int](v.Page, "document.documentElement.scrollHeight"); v.Count("dialog") == 0 && name != "write" {
			v.Resize(size.width, min(whole, 2200), size.name != "desktop")
		}
		must(0, os.WriteFile(filepath.Join(*screenshots, name+"-"+size.name+".png"), v.Screenshot(), 0o600))
	}
}

func TestEveryViewFitsEverySize(t *testing.T) {
	if testing.Short() {
		t.Skip("it visits everything")
	}
	v := arrive(t)
	call[any](v.client, "POST", "hand-files", files{{Name: "Granny.hand", Data: learnedHand()}})
	v.add("Granny", onPad("quick", "brown", "a rather longer line of writing", "jumps")...)
	v.enrol("Dan", dan()[:5]...)
	v.open("capture")
	v.write("#word-pad", onPad(v.Text("#prompt"))[0])
	v.look("capture")
	v.Drop("main", photograph(), file{Name: "page.txt", Data: []byte(strings.Join(pageLines, "\n"))})
	v.WaitFor(".line")
	v.Click(".box")
	v.look("photo")
	v.turnTo("review")
	v.look("review")
	v.edit("brown")
	v.Fill("#transcript", "")
	v.do("#editor-save")
	v.Click("#editor-undo")
	v.look("editor")
	v.Click("#editor-close")
	v.turnTo("write")
	v.look("write")
	v.Fill("#text", "Dear 漢 Robin")
	v.Click("#style summary")
	v.settle()
	v.look("options")
	v.turnTo("forms")
	v.Drop("main", guests)
	v.WaitFor("#columns")
	for _, chip := range []string{"Name", "text", "comb", "tick", "table", "signature"} {
		v.Click(`.palette [value="` + chip + `"]`)
	}
	v.settle()
	v.look("forms")
	v.turnTo("font")
	v.look("font")
	v.turnTo("training")
	v.look("training")
	v.turnTo("signatures")
	v.Draw("#signature-pad", dan()[6])
	v.do("#check")
	if *screenshots != "" {
		v.do("#attack")
	}
	v.look("signatures")
}

func TestPhoneReachesWordsAndControls(t *testing.T) {
	v := arrive(t)
	v.Resize(390, 780, true)
	v.open("write")
	v.Click("#words button:nth-child(4)")
	v.WaitFor("#sheet.large")
	v.redrawn(func() { v.Click("#words button:nth-child(4)") })
	v.Click("#style summary")
	v.Click("#layout summary")
	hidden := browsertest.Eval[[]string](v.Page, `[...document.querySelectorAll(".fields :is(select, input:not([type=radio]):enabled)")].reverse().filter((control) => {
		control.focus();
		const {left, top, height} = control.getBoundingClientRect();
		return document.elementFromPoint(left + 8, top + height / 2)?.closest(".in-sight");
	}).map(({name}) => name)`)
	if len(hidden) > 0 {
		t.Errorf("the sheet hides %q when they have the focus", hidden)
	}
}
