package studio

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/studio/workspace"
	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
)

var (
	firstSeed = flag.Uint64("first-seed", 1, "of the random sessions")
	sessions  = flag.Uint64("sessions", 1, "how many random sessions to run")
)

// session is a user who does random things in two tabs, without waiting for the late answers,
// and notes what the screen showed.
type session struct {
	tabs  [2]visitor
	rng   *rand.Rand
	words []string // that have yet to be written

	sent    map[sighting]bool // what a tab showed when a sample was sent
	kept    []sighting        // words that were written and sent at one go
	revoked string            // the texts of all that was deleted or undone
	typed   []string          // into the letter
}

// sighting is a sample as the screen showed it. The editor shows no count of strokes.
type sighting struct {
	Hand, Text string
	Strokes    int
}

// helpers run in the page, so that looking and acting are one step. Like a user, they cannot reach behind a dialog.
const helpers = `
	const $ = (selector) => ([...document.querySelectorAll("dialog")].at(-1) ?? document).querySelector(selector);
	const usable = (e) => e && !e.disabled && !e.readOnly && e.ariaBusy != "true" && !e.closest("[inert]");
	const click = (selector) => Boolean(usable($(selector)) && ($(selector).click() ?? true));
	const fill = (selector, value) => Boolean(usable($(selector)) && Object.assign($(selector), {value}).dispatchEvent(new Event("input")));
	const owner = () => document.querySelector("#owner option:checked")?.textContent;
	const pad = () => ({Hand: owner(), Text: $("#prompt")?.value, Strokes: Number($("#word-pad")?.ariaLabel.match(/\d+/))});
	const draw = (selector, {strokes}) => strokes.forEach(({x, y}) => {
		const canvas = Object.assign($(selector), {setPointerCapture() {}}), {left, top} = canvas.getBoundingClientRect();
		[...x.keys(), -1].forEach((i) => canvas.dispatchEvent(new PointerEvent(i > 0 ? "pointermove" : i ? "pointerup" : "pointerdown",
			{pointerType: "pen", buttons: 1, clientX: left + x.at(i), clientY: top + y.at(i)})));
	});`

func inPage[T any](v visitor, format string, arguments ...any) T {
	v.t.Helper()
	return browsertest.Eval[T](v.Page, "(() => {"+helpers+fmt.Sprintf(format, arguments...)+"})()")
}

// scene has both tabs work in one view, where they get in each other's way.
func (s *session) scene(view string, steps int) {
	act := map[string]func(visitor){"capture": s.capture, "review": s.review, "write": s.write, "signatures": s.sign}[view]
	for _, v := range s.tabs {
		browsertest.Eval[any](v.Page, fmt.Sprintf("location.hash = %q", view))
		v.WaitFor("#" + view + "-view :is(#word-pad, #review-tools, #review-empty, #text, #references)")
	}
	for range steps {
		v := s.tabs[s.rng.IntN(2)]
		switch roll := s.rng.IntN(100); {
		case roll < 8:
			inPage[any](v, `const menu = $("#owner");
				if (menu) Object.assign(menu, {selectedIndex: %d %% menu.length}).dispatchEvent(new Event("change"));`, s.rng.IntN(2))
		case roll < 16:
			s.revoked += inPage[string](v, `const title = $("#undo")?.title; return click("#undo") ? title : "";`)
		case roll < 19:
			v.settle() // a request in flight may be lost with the page, and the screen has not yet shown it as done
			v.Reload()
			v.WaitFor("main > *")
		case roll < 27:
			browsertest.Eval[any](v.Page, `dispatchEvent(new Event("focus"))`)
		default:
			act(v)
		}
		time.Sleep(time.Duration(s.rng.IntN(60)) * time.Millisecond)
	}
}

func (s *session) capture(v visitor) {
	word := s.words[0]
	write := fmt.Sprintf(`if (!usable($("#word-pad"))) return; click("#word-clear"); fill("#prompt", %q); draw("#word-pad", %s);`,
		word, must(json.Marshal(onPad(word)[0])))
	const next = `const shown = pad(); return click("#next") ? shown : null;`
	switch s.rng.IntN(8) {
	case 0, 1, 2:
		if shown := inPage[sighting](v, "%s", write+next); shown.Strokes > 0 {
			s.sent[shown], s.kept = true, append(s.kept, shown)
		}
	case 3:
		inPage[any](v, "%s", write)
	case 4:
		s.sent[inPage[sighting](v, next)] = true
	case 5:
		inPage[any](v, `click("#skip");`)
	case 6:
		inPage[any](v, `click("#word-undo");`)
	case 7:
		inPage[any](v, `fill("#prompt", $("#prompt")?.value + "s");`)
	}
	s.words = s.words[1:]
}

func (s *session) review(v visitor) {
	if v.Count("#editor") == 0 {
		inPage[any](v, `click(".tile:nth-child(%d)") || click(".tile");`, 1+s.rng.IntN(4))
	}
	switch s.rng.IntN(4) {
	case 0:
		s.revoked += inPage[string](v, `const text = $("#transcript")?.value; return click("#delete-sample") ? " “" + text : "";`)
	case 1:
		inPage[any](v, `click("#editor-close");`)
	default:
		s.sent[inPage[sighting](v, `fill("#transcript", $("#transcript")?.value + "s");
			const shown = {Hand: owner(), Text: $("#transcript")?.value};
			return click("#editor-save") ? shown : null;`)] = true
	}
}

func (s *session) write(v visitor) {
	if s.rng.IntN(3) == 0 {
		inPage[any](v, `click('[name="colour"]:nth-child(%d)'); click("#words button");`, 1+s.rng.IntN(5))
		return
	}
	mark := fmt.Sprintf("(%d)", len(s.typed))
	if inPage[bool](v, `const text = $("#text")?.value; return fill("#text", %t ? %q + " " + text : text + " " + %[2]q);`, s.rng.IntN(2) == 0, mark) {
		s.typed = append(s.typed, mark)
	}
}

func (s *session) sign(v visitor) {
	inPage[any](v, `click("#references figure:nth-child(%d) .remove");`, 1+s.rng.IntN(3))
}

// checkNothingStrayed checks that each sample is as some tab showed it, and that no sample or typing has gone unasked.
func (s *session) checkNothingStrayed(t *testing.T) {
	c := s.tabs[0].client
	for _, hand := range []string{myHand, "Other"} {
		for _, ink := range c.saved(hand) {
			if !s.sent[sighting{hand, ink.Text, len(ink.Strokes)}] && !s.sent[sighting{hand, ink.Text, 0}] {
				t.Errorf("no tab showed %q with %d strokes under %s", ink.Text, len(ink.Strokes), hand)
			}
		}
	}
	for _, word := range s.kept {
		saved := slices.ContainsFunc(c.saved(word.Hand), func(ink samples.Ink) bool { return strings.HasPrefix(ink.Text, word.Text) })
		if !saved && !strings.Contains(s.revoked, "“"+word.Text) {
			t.Errorf("%q has gone from %s", word.Text, word.Hand)
		}
	}
	for _, mark := range s.typed {
		if text := s.tabs[0].savedLetter().Text; strings.Count(text, mark) != 1 {
			t.Errorf("%s is not once in the letter %q", mark, text)
		}
	}
}

// checkScreenIsDisk looks at every view of a tab.
func checkScreenIsDisk(t *testing.T, v visitor) {
	browsertest.Eval[any](v.Page, `location.hash = "write"`) // which closes any dialog
	v.WaitFor("#write-view")
	v.settle()
	l := v.savedLetter()
	v.expect(`#text, [name="colour"]:checked`, l.Text, l.Settings["colour"])
	for _, hand := range []string{myHand, "Other"} {
		v.turnTo("capture")
		v.choose(workspace.Hands, hand)
		v.settle()
		var draft samples.Ink
		if data, err := os.ReadFile(filepath.Join(v.dir, "drafts", "word", hand+".jsonl")); err == nil {
			must(0, json.Unmarshal(data, &draft))
		}
		if shown := inPage[sighting](v, "return pad();"); shown.Strokes != len(draft.Strokes) || shown.Strokes > 0 && shown.Text != draft.Text {
			t.Errorf("the pad shows %+v, and its file has %q with %d strokes", shown, draft.Text, len(draft.Strokes))
		}
		v.turnTo("review")
		for v.Count("#more-samples") > 0 {
			v.do("#more-samples")
		}
		if shown, saved := v.Texts(".tile .letters"), textsOf(v.saved(hand)); !slices.Equal(slices.Sorted(slices.Values(shown)), slices.Sorted(slices.Values(saved))) {
			t.Errorf("%s shows %q, and has %q", hand, shown, saved)
		}
	}
	v.turnTo("signatures")
	for _, signer := range []string{"Dan", "Eve"} {
		v.choose(workspace.Signers, signer)
		v.settle()
		shown := browsertest.Eval[[]string](v.Page, `[...document.querySelectorAll("#references figure")].map((e) => e.dataset.id)`)
		if saved := v.references(signer); !slices.Equal(shown, saved) {
			t.Errorf("%s shows the references %v, and has %v", signer, shown, saved)
		}
	}
}

func TestRandomSessions(t *testing.T) {
	const steps = 14 // of a scene
	scenes := []string{"capture", "write", "review", "signatures", "capture", "review", "capture", "write"}
	if testing.Short() {
		scenes = scenes[:3]
	}
	words := prompts.Next(nil, 3*steps)
	for seed := *firstSeed; seed < *firstSeed+*sessions; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			v := arrive(t)
			v.hand("Other")
			v.enrol("Dan", dan()[:4]...)
			v.enrol("Eve", eve()[:4]...)
			v.open("write")
			v.Fill("#text", "Dear Sam")
			v.turnTo("capture")
			s := &session{tabs: [2]visitor{v, v.inNewTab("capture")}, rng: chance.New(seed), words: words, sent: map[sighting]bool{}}
			delays := chance.New(seed, 1)
			v.gate.setDelay(func() time.Duration {
				return time.Duration(math.Pow(delays.Float64(), 4) * float64(200*time.Millisecond))
			})
			for _, view := range scenes {
				s.scene(view, steps)
			}
			v.gate.setDelay(nil)
			for _, tab := range s.tabs {
				tab.settle()
			}
			s.checkNothingStrayed(t)
			for _, tab := range s.tabs {
				checkScreenIsDisk(t, tab)
			}
			t.Logf("%d words, %d marks in the letter", len(s.kept), len(s.typed))
		})
	}
}
