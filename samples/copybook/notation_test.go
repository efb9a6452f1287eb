package copybook

import (
	"math"
	"slices"
	"testing"

	"github.com/ductus/ductus/samples"
)

func TestPointsOnACircleGiveACircle(t *testing.T) {
	form, err := latin.parseTrace("100,0 0,100 -100,0 0,-100", fullSize)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range form.Body[0] {
		if math.Abs(p.Norm()-1) > 0.003 {
			t.Fatalf("%v is off the unit circle", p)
		}
	}
}

func TestCuspsAreKept(t *testing.T) {
	form, err := latin.parseTrace("0,100 - 33,0! - +33,100", fullSize)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(form.Body[0], samples.Point{X: 0.33}) {
		t.Errorf("the foot of the v is missing from %v", form.Body[0])
	}
}

func FuzzParseForm(f *testing.F) {
	for _, line := range slices.Concat(latin.index().lines["k"], latin.index().lines["i"]) {
		f.Add(line)
	}
	f.Add("doubled-back print 3 = 0,195 - 0,0 0,1")
	f.Add("empty both 1 = [ ] / &")
	f.Fuzz(func(t *testing.T, line string) {
		if form, err := latin.parseForm('x', line, fullSize); err == nil && form.Bounds().Empty() {
			t.Errorf("%q was accepted with no body", line)
		}
	})
}
