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
	browsertest.Eval[any](page, "pad.reset()")

	var wave samples.Stroke
	for i := range 40 {
		wave.Points = append(wave.Points, samples.Point{X: float64(i), Y: math.Sin(float64(i) / 3)})
		wave.T, wave.P = append(wave.T, 4*float64(i)), append(wave.P, 0.2+float64(i)/100)
	}
	page.Draw("canvas", samples.Ink{Strokes: []samples.Stroke{wave}})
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

	browsertest.Eval[any](page, "pad.clear()")
	expect(0, "clearing")
	browsertest.Eval[any](page, "pad.undo()")
	expect(1, "undoing the clearing")
	browsertest.Eval[any](page, "pad.undo()")
	expect(0, "undoing the stroke")
}
