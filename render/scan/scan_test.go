package scan

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

func loops() samples.Ink {
	var path samples.Path
	for t := 0.0; t < 30; t += 0.2 {
		path = append(path, samples.Point{X: 0.3*t + 0.5*math.Cos(t), Y: math.Sin(t)})
	}
	return samples.Ink{Strokes: []samples.Stroke{{Points: path}, {Points: samples.Path{{X: 2, Y: -2}}}}}
}

func picture(s *Scanner, effects Effects) []uint8 {
	rng := chance.New(3)
	return slices.Clone(s.Picture(loops(), 1, 64, effects.Draw(rng), rng).Pix)
}

func TestEachEffectShowsAndRepeats(t *testing.T) {
	var used Scanner
	clean := picture(&used, nil)
	if slices.Min(clean) != 0 || clean[0] != 255 {
		t.Error("a clean picture is not black on white")
	}
	for _, effect := range Table {
		effects := Effects{}
		if err := effects.Set(fmt.Sprint(effect.Name, "=", (effect.Min+3*effect.Max)/4)); err != nil {
			t.Fatal(err)
		}
		got := picture(&used, effects)
		if bytes.Equal(got, clean) {
			t.Errorf("%s changes nothing", effect.Name)
		}
		if !bytes.Equal(got, picture(&Scanner{}, effects)) {
			t.Errorf("%s depends on the scanner's earlier pictures", effect.Name)
		}
	}
}

func TestBlurHasItsDeviation(t *testing.T) {
	for _, sigma := range []float64{0.5, 1, 2} {
		var s Scanner
		s.coverage.Reset(41, 41)
		for y := range 41 {
			s.coverage.Pix[y*41+20] = 255
		}
		s.blur(sigma)
		variance := 0.0
		for x, v := range s.coverage.Pix[20*41:][:41] {
			variance += float64(v) / 255 * float64((x-20)*(x-20))
		}
		if got := math.Sqrt(variance); math.Abs(got/sigma-1) > 0.1 {
			t.Errorf("deviation %.2f, want %v", got, sigma)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, bad := range []string{"", "smudge=1", "blur", "blur=x", "blur=2..1", "blur=99", "blur=NaN", "blur=1@150%", "blur=1@0.5", "pen=0"} {
		if (Effects{}).Set(bad) == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func FuzzSet(f *testing.F) {
	for _, seed := range []string{"blur=0.3..1@25%", "skew=-2..2", "jpeg=off", "pen=1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, assignment string) {
		effects := Effects{}
		if effects.Set(assignment) != nil {
			return
		}
		for name, setting := range effects {
			if err := effects.Set(name + "=" + setting.String()); err != nil {
				t.Fatal(err)
			}
		}
		picture(&Scanner{}, effects)
	})
}
