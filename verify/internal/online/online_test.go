package online

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/verify/internal/matcher"

	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

const signers = 6

var people = sync.OnceValues(func() (all [signers]signature.Person, err error) {
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = signature.Corpus{Signers: len(all), Genuine: 8, Forged: 3, Sittings: 1, Variation: 1, Seed: 1}.Person(i)
	}
	return all, err
})

func person(t testing.TB, i int) signature.Person {
	all, err := people()
	if err != nil {
		t.Fatal(err)
	}
	return all[i]
}

func mustNew(t testing.TB, ink samples.Ink) *Signature {
	s, err := New(ink)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func enrol(t testing.TB, inks ...samples.Ink) *Model {
	var references []*Signature
	for _, ink := range inks {
		references = append(references, mustNew(t, ink))
	}
	return Enroll(references)
}

// score returns the default matcher's log-odds, in the style that suits the ink best.
func score(t testing.TB, m *Model, ink samples.Ink) float64 {
	probe, best := mustNew(t, ink), math.Inf(-1)
	for _, style := range m.Styles() {
		evidence := prepareFusion(style).Measure(style.Upright(probe), nil)
		best = max(best, matcher.Bundled().Pen[matcher.Default].Score(evidence))
	}
	if math.IsNaN(best) || math.IsInf(best, 0) {
		t.Fatalf("the score is %g", best)
	}
	return best
}

func retimed(ink samples.Ink, factor float64) samples.Ink {
	return changed(ink, func(s *samples.Stroke) { floats.Scale(factor, s.T) })
}

func changed(ink samples.Ink, change func(*samples.Stroke)) samples.Ink {
	ink = ink.Clone()
	for i := range ink.Strokes {
		change(&ink.Strokes[i])
	}
	return ink
}

func moved(ink samples.Ink, a samples.Affine) samples.Ink {
	return changed(ink, func(s *samples.Stroke) { s.Points.Transform(a) })
}

func TestTurnsAreUndoneWithoutAStep(t *testing.T) {
	ada := person(t, 0)
	m, probe := enrol(t, ada.Genuine[:5]...), ada.Genuine[6]
	level := score(t, m, probe)
	for _, degrees := range []float64{3, -5, 10, -14, 16, 20, 90, 180} {
		if got := score(t, m, moved(probe, samples.Rotation(degrees*math.Pi/180))); math.Abs(got-level) > 0.7 {
			t.Errorf("level it scores %.2f, and turned by %g° %.2f", level, degrees, got)
		}
	}
}

func TestDeviceDoesNotChangeTheDecision(t *testing.T) {
	ada := person(t, 0)
	m, probe := enrol(t, ada.Genuine[:5]...), ada.Genuine[6]
	want := score(t, m, probe)
	for _, c := range []struct {
		name      string
		ink       samples.Ink
		tolerance float64
	}{
		{"tiny units", moved(probe, samples.Scaling(1e-5, 1e-5)), 0.01},
		{"far away and large", moved(probe, samples.Scaling(700, 700).Then(samples.Translation(samples.Point{X: 1e7, Y: -1e6}))), 0.01},
		{"epoch times", changed(probe, func(s *samples.Stroke) {
			s.T = signal.Tabulate(len(s.T), func(i int) float64 { return s.T[i] + 1.8e12 })
		}), 0.05},
		{"400 Hz", changed(probe, func(s *samples.Stroke) { *s = s.ResampledInTime(2.5) }), 2.5},
		{"60 Hz", changed(probe, func(s *samples.Stroke) { *s = s.ResampledInTime(16.7) }), 4},
		{"no pressure", changed(probe, func(s *samples.Stroke) { s.P = nil }), 6},
	} {
		if got := score(t, m, c.ink); math.Abs(got-want) > c.tolerance || got < Margin {
			t.Errorf("%s: the score went from %.2f to %.2f", c.name, want, got)
		}
	}
}

func TestTwoStylesAndAMisfit(t *testing.T) {
	full, initials, stranger := person(t, 0).Genuine, person(t, 1).Genuine, person(t, 2).Genuine
	m := enrol(t, full[0], initials[0], stranger[0], full[1], initials[1], full[2], initials[2])
	if !slices.Equal(m.Misfits(), []int{2}) {
		t.Errorf("the misfits are %v", m.Misfits())
	}
	a, b, c := score(t, m, full[5]), score(t, m, initials[5]), score(t, m, stranger[5])
	if a < Margin || b < Margin || c > -Margin {
		t.Errorf("the styles score %.1f and %.1f, and the misfit's writer %.1f", a, b, c)
	}
}

func TestRepeatedReferenceCountsOnce(t *testing.T) {
	own := person(t, 0).Genuine
	once, thrice := score(t, enrol(t, own[0]), own[1]), score(t, enrol(t, own[0], own[0], own[0]), own[1])
	if once != thrice {
		t.Errorf("one reference gives %g, and three copies %g", once, thrice)
	}
}

func TestUnusableInkIsRefused(t *testing.T) {
	good := person(t, 0).Genuine[0]
	for want, ink := range map[string]samples.Ink{
		"blank":        {Strokes: []samples.Stroke{{}}},
		"a dot":        {Strokes: []samples.Stroke{{Points: samples.Path{{X: 1, Y: 2}}}}},
		"hardly moves": moved(good, samples.Scaling(0, 0)),
		"not finite":   changed(good, func(s *samples.Stroke) { s.Points[0].X = math.NaN() }),
		"beyond":       changed(good, func(s *samples.Stroke) { s.P[0] = math.Inf(1) }),
		"milliseconds": retimed(good, 0.001),
		"one value":    changed(good, func(s *samples.Stroke) { s.T = append(s.T, 0) }),
		"limit":        {Strokes: []samples.Stroke{{Points: make(samples.Path, maxPoints+1)}}},
	} {
		if _, err := New(ink); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func BenchmarkVerify(b *testing.B) {
	own := person(b, 0).Genuine
	m := enrol(b, own[:5]...)
	for i := 0; b.Loop(); i++ {
		score(b, m, own[5+i%3])
	}
}
