package copybook

import (
	"slices"
	"testing"

	"github.com/ductus/ductus/samples"
)

func TestEveryFormIsWellMade(t *testing.T) {
	for _, r := range Chars() {
		names, scripts := map[string]bool{}, Script(0)
		for _, f := range Forms(r) {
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
