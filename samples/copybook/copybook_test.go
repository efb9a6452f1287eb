package copybook

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/samples"
)

func TestEveryFormIsWellMade(t *testing.T) {
	for _, r := range Chars() {
		names, scripts := map[string]bool{}, Script(0)
		for _, f := range slices.Concat(Forms(r), Running(r)) {
			fail := func(why string) { t.Errorf("%c %s: %s", r, f.Name, why) }
			if names[f.Name] {
				fail("the name is used twice")
			}
			if f.Hasty && scripts&f.Script != f.Script {
				fail("a hasty form is a script's default")
			}
			names[f.Name], scripts = true, scripts|f.Script
			if f.Lead != nil && f.Lead[len(f.Lead)-1] != f.Body[0][0] {
				fail("the lead misses the body")
			}
			if last := f.Body[len(f.Body)-1]; f.Tail != nil && f.Tail[0] != last[len(last)-1] {
				fail("the tail misses the body")
			}
			if box := f.Bounds(); box.Min.X != 0 || box.Min.Y < -2.3 || box.Max.Y > 1.15 {
				fail("the body is out of place")
			}
			for _, path := range slices.Concat(f.Body, f.Marks, []samples.Path{f.Lead, f.Tail}) {
				for i := 1; i < len(path); i++ {
					if d := path[i].Distance(path[i-1]); !(d > 0 && d < 1.6*step) {
						fail("the points are unevenly spaced")
					}
				}
			}
		}
		if scripts != Cursive|Print {
			t.Errorf("%c lacks a cursive or a print form", r)
		}
	}
}

func TestCoversASCII(t *testing.T) {
	for r := '!'; r <= '~'; r++ {
		if len(Forms(r)) == 0 {
			t.Errorf("no form for %c", r)
		}
	}
}

func TestCalligraphyIsCompleteAndKeptApart(t *testing.T) {
	for r := range calligraphy.index().chars {
		for _, f := range Calligraphic(r) {
			if f.Name != "copperplate" && f.Name != "italic" || len(Forms(r)) == 0 {
				t.Errorf("%c %s is of no school, or has no everyday form", r, f.Name)
			}
			if slices.ContainsFunc(Forms(r), func(g Form) bool { return g.Name == f.Name }) {
				t.Errorf("%c %s is among the everyday forms", r, f.Name)
			}
		}
	}
	for r := 'A'; r <= 'Z'; r++ {
		if len(Calligraphic(r)) != 2 {
			t.Errorf("%c lacks a swash form", r)
		}
	}
}

func TestSmallCapitalsReachTheXLine(t *testing.T) {
	for _, r := range "abehmnrtzдж" {
		for _, f := range SmallCapitals(r) {
			if top := f.Bounds().Min.Y; top < -1.12 || top > -0.92 || f.Char != r || !f.SmallCapital {
				t.Errorf("%c %s reaches y = %.2f", r, f.Name, top)
			}
		}
	}
}

func TestCoversSymbols(t *testing.T) {
	for _, r := range "♥❤☺★✓✗→←•\uf0b7≤≥≠≈√∞∑∫πΔẞʼʻ₹№" {
		if len(Forms(r)) == 0 {
			t.Errorf("no form for %c", r)
		}
	}
}
