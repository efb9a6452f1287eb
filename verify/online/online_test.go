package online

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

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
	m, err := Enroll(references)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func score(t testing.TB, m *Model, matcher string, ink samples.Ink) float64 {
	value, err := m.Score(matcher, mustNew(t, ink))
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		t.Fatalf("%s gave %g, %v", matcher, value, err)
	}
	return value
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

// The weaker matchers err on some signers, as they do on real ones, so this sums over several.
func TestEveryMatcherPrefersTheSigner(t *testing.T) {
	for _, count := range []int{1, 5} {
		for _, matcher := range Matchers() {
			var own, forged, other float64
			for i := range signers {
				signer := person(t, i)
				m := enrol(t, signer.Genuine[:count]...)
				average := func(inks []samples.Ink) float64 {
					return mean(tabulate(len(inks), func(i int) float64 { return score(t, m, matcher, inks[i]) })) / signers
				}
				own += average(signer.Genuine[5:])
				forged += average(signer.Forged)
				other += average(person(t, (i+1)%signers).Genuine[:3])
			}
			if own <= max(forged, other) {
				t.Errorf("%s from %d: genuine %.1f, forged %.1f, another's %.1f", matcher, count, own, forged, other)
			}
		}
	}
}

// A slight turn is habit and counts; a large one is the device's and is undone whole, the habit with it.
func TestLargeTurnsAreUndone(t *testing.T) {
	ada := person(t, 0)
	m, probe := enrol(t, ada.Genuine[:5]...), ada.Genuine[6]
	turned := func(angle float64) float64 { return score(t, m, "fusion", moved(probe, samples.Rotation(angle))) }
	if level, quarter, over := turned(0), turned(math.Pi/2), turned(3); math.Abs(quarter-over) > 0.1 || quarter < max(Margin, level-1.5) {
		t.Errorf("level it scores %.2f, after a quarter turn %.2f, and upside down %.2f", level, quarter, over)
	}
}

func TestDeviceDoesNotChangeTheDecision(t *testing.T) {
	ada := person(t, 0)
	m, probe := enrol(t, ada.Genuine[:5]...), ada.Genuine[6]
	want := score(t, m, "fusion", probe)
	for _, c := range []struct {
		name      string
		ink       samples.Ink
		tolerance float64
	}{
		{"tiny units", moved(probe, samples.Scaling(1e-5, 1e-5)), 0.01},
		{"far away and large", moved(probe, samples.Scaling(700, 700).Then(samples.Translation(samples.Point{X: 1e7, Y: -1e6}))), 0.01},
		{"epoch times", changed(probe, func(s *samples.Stroke) { s.T = tabulate(len(s.T), func(i int) float64 { return s.T[i] + 1.8e12 }) }), 0.05},
		{"400 Hz", changed(probe, func(s *samples.Stroke) { *s = s.ResampledInTime(2.5) }), 2.5},
		{"60 Hz", changed(probe, func(s *samples.Stroke) { *s = s.ResampledInTime(16.7) }), 4},
		{"no pressure", changed(probe, func(s *samples.Stroke) { s.P = nil }), 6},
	} {
		if got := score(t, m, "fusion", c.ink); math.Abs(got-want) > c.tolerance || got < Margin {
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
	a, b, c := score(t, m, "fusion", full[5]), score(t, m, "fusion", initials[5]), score(t, m, "fusion", stranger[5])
	if a < Margin || b < Margin || c > -Margin {
		t.Errorf("the styles score %.1f and %.1f, and the misfit's writer %.1f", a, b, c)
	}
}

func TestRepeatedReferenceCountsOnce(t *testing.T) {
	own := person(t, 0).Genuine
	once, thrice := score(t, enrol(t, own[0]), "fusion", own[1]), score(t, enrol(t, own[0], own[0], own[0]), "fusion", own[1])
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

// scribble is odd but legal ink: straight lines, dots, missing channels, and clocks that stall, jump or restart.
func scribble(rng *rand.Rand) (ink samples.Ink) {
	height, pressed, timed := float64(rng.IntN(2)), rng.IntN(2) == 0, rng.IntN(3) > 0
	for range 1 + rng.IntN(4) {
		var s samples.Stroke
		now := 1000 * rng.Float64()
		for i := range []int{1, 2, 6, 40}[rng.IntN(4)] {
			s.Points = append(s.Points, samples.Point{X: float64(i), Y: height * rng.Float64()})
			if now += []float64{0, 10, 10, 10, 10, 10, 10, -3, 3000}[rng.IntN(9)]; timed {
				s.T = append(s.T, now)
			}
			if pressed {
				s.P, s.Azimuth, s.Altitude = append(s.P, rng.Float64()), append(s.Azimuth, float64(i)), append(s.Altitude, 45)
			}
		}
		ink.Strokes = append(ink.Strokes, s)
	}
	return ink
}

func TestScribblesScoreFinitelyAndNeverPass(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	signer, previous := enrol(t, person(t, 0).Genuine[:3]...), person(t, 0).Genuine[0]
	for range 40 {
		ink := scribble(rng)
		if _, err := New(ink); err != nil {
			continue
		}
		if got := score(t, signer, "fusion", ink); got > -Margin {
			t.Errorf("a scribble scores %.1f", got)
		}
		own := enrol(t, ink)
		for _, matcher := range Matchers() {
			score(t, own, matcher, previous)
			score(t, own, matcher, ink)
		}
		own.Explain(mustNew(t, previous))
		previous = ink
	}
}

func TestExplanationMarksAForgery(t *testing.T) {
	marked := func(m *Model, ink samples.Ink) (pixels int) {
		picture := m.Explain(mustNew(t, ink))
		for y := range int(chartTop) {
			for x := range pictureWidth {
				if r, _, b, _ := picture.At(x, y).RGBA(); r > b {
					pixels++
				}
			}
		}
		return pixels
	}
	var genuine, forged int
	for i := range signers {
		signer := person(t, i)
		m := enrol(t, signer.Genuine[:5]...)
		genuine, forged = genuine+marked(m, signer.Genuine[6]), forged+marked(m, signer.Forged[0])
	}
	if forged <= 3*genuine {
		t.Errorf("%d marked pixels for genuine signatures, and %d for forgeries", genuine, forged)
	}
}

func TestBurgRecoversAKnownProcess(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	x := make([]float64, 5000)
	for i := 2; i < len(x); i++ {
		x[i] = 1.2*x[i-1] - 0.8*x[i-2] + rng.NormFloat64()
	}
	a, variance := burg(x, 2)
	if math.Abs(a[1]+1.2) > 0.03 || math.Abs(a[2]-0.8) > 0.03 || math.Abs(variance-1) > 0.06 {
		t.Fatalf("got %v with variance %g", a, variance)
	}
	if peak := spectralDensity(a, variance, 0.133); peak < 5*max(spectralDensity(a, variance, 0), spectralDensity(a, variance, 0.3)) {
		t.Errorf("no resonance: the density there is %g", peak)
	}
}

func TestCurveIsCutAtEachDrop(t *testing.T) {
	teeth := tabulate(100, func(i int) float64 { return float64(i % 20) })
	if segments := segmentCurve(teeth); len(segments) != 5 {
		t.Errorf("five teeth gave %d segments", len(segments))
	}
}

func BenchmarkVerify(b *testing.B) {
	own := person(b, 0).Genuine
	m := enrol(b, own[:5]...)
	for i := 0; b.Loop(); i++ {
		score(b, m, "fusion", own[5+i%3])
	}
}
