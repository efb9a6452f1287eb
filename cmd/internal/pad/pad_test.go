package pad_test

import (
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/ductus/ductus/cmd/internal/browsertest"
	"github.com/ductus/ductus/cmd/internal/pad"
	"github.com/ductus/ductus/samples"
)

func openPad(t *testing.T) *browsertest.Page {
	mux := http.NewServeMux()
	mux.Handle(pad.Prefix, pad.Handler())
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		pad.Protect(w.Header())
		_, _ = io.WriteString(w, `<!doctype html><link rel="stylesheet" href="/pad/base.css"><canvas class="pad"></canvas>`)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	page := browsertest.Open(t)
	page.Go(server.URL)
	browsertest.Eval[bool](page, `import("/pad/pad.js").then(({Pad}) => !!(window.pad = new Pad(document.querySelector("canvas"), "writing")))`)
	return page
}

func TestPad(t *testing.T) {
	page := openPad(t)
	expect := func(strokes int, after string) samples.Ink {
		t.Helper()
		ink := browsertest.Eval[samples.Ink](page, "({strokes: pad.strokes})")
		if len(ink.Strokes) != strokes {
			t.Fatalf("%d strokes after %s, want %d", len(ink.Strokes), after, strokes)
		}
		return ink
	}
	swipe := samples.Path{{X: 100, Y: 100}, {X: 150, Y: 120}, {X: 200, Y: 100}}
	page.Touch(swipe, 150)
	expect(0, "a palm")
	page.Touch(swipe, 20)
	if finger := expect(1, "a finger").Strokes[0]; finger.P != nil {
		t.Errorf("a finger has pressure %v", finger.P)
	}
	browsertest.Eval[any](page, "pad.show([])")

	var wave samples.Stroke
	for i := range 40 {
		wave.Points = append(wave.Points, samples.Point{X: float64(i), Y: math.Sin(float64(i) / 3)})
		wave.T, wave.P = append(wave.T, 4*float64(i)), append(wave.P, 0.2+float64(i)/100)
	}
	page.Trace(samples.Ink{Strokes: []samples.Stroke{wave}}, samples.Scaling(10, 10).Then(samples.Translation(page.Box("canvas").Centre())))
	got := expect(1, "a pen").Strokes[0]
	if len(got.Points) != len(wave.Points) {
		t.Fatalf("the pad kept %d of %d points", len(got.Points), len(wave.Points))
	}
	for i := range got.Points {
		if math.Abs(got.T[i]-wave.T[i]) > 1 || math.Abs(got.P[i]-wave.P[i]) > 0.002 {
			t.Fatalf("point %d has time %g and pressure %g, want %g and %g", i, got.T[i], got.P[i], wave.T[i], wave.P[i])
		}
	}
	page.Touch(swipe, 20)
	expect(1, "a touch beside the pen")

	// With the barrel button held, the tip lifts and lands again without a pointerup or a pointerdown.
	browsertest.Eval[any](page, `[["pointerdown", 0, 1], ["pointermove", 2, 3], ["pointermove", 0, 2], ["pointermove", -1, 2],
		["pointermove", 0, 3], ["pointermove", 0, 2], ["pointerup", 2, 0]].forEach(([type, button, buttons], i) =>
		document.querySelector("canvas").dispatchEvent(
			new PointerEvent(type, {pointerId: 1, pointerType: "pen", button, buttons, clientX: 50 + i, clientY: 50})))`)
	if barrel := expect(3, "hovering with the barrel button").Strokes; len(barrel[1].Points) != 2 || len(barrel[2].Points) != 1 {
		t.Errorf("the hover was recorded: %v", barrel[1:])
	}

	page.Resize(400, 800, false)
	browsertest.Eval[any](page, `pad.show([{x: [900], y: [9], t: [0]}])`)
	browsertest.Eval[any](page, "pad.show([])")
	box := page.Box("canvas")
	page.Drag(box.Centre(), box.Centre())
	if y := expect(1, "clearing ink from a wider pad").Strokes[0].Points[0].Y; math.Abs(y-120) > 2 {
		t.Errorf("the middle of the pad is at %g, so its guides stay shrunk", y)
	}
}
