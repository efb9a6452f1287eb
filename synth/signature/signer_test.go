package signature

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
)

// doodle returns a timed scribble of two loops and a dot, with pressure.
func doodle(seed uint64) samples.Ink {
	rng := chance.New(seed)
	var ink samples.Ink
	for k := range 2 {
		var stroke samples.Stroke
		phase := 6 * rng.Float64()
		for i := range 90 {
			a := float64(i) / 4
			stroke.Points = append(stroke.Points, samples.Point{X: float64(k)*300 + 10*a + 20*math.Sin(a), Y: (50 + 20*math.Sin(a/3+phase)) * math.Cos(a)})
			stroke.T, stroke.P = append(stroke.T, float64(1000*k+10*i)), append(stroke.P, 0.6+0.3*math.Sin(a+phase))
		}
		ink.Strokes = append(ink.Strokes, stroke)
	}
	ink.Strokes = append(ink.Strokes, samples.Stroke{Points: samples.Path{{X: 600}}, T: []float64{2100}, P: []float64{0.5}})
	return ink
}

func mustLearn(t testing.TB, inks ...samples.Ink) *Signer {
	t.Helper()
	signer, err := Learn(inks)
	if err != nil {
		t.Fatal(err)
	}
	return signer
}

// checkInk fails unless the ink is marked, finite, strictly timed and within the range of pressure.
func checkInk(t *testing.T, ink samples.Ink) {
	t.Helper()
	if !ink.Synthetic {
		t.Fatal("not marked synthetic")
	}
	before := -1.0
	for _, stroke := range ink.Strokes {
		for i, point := range stroke.Points {
			if math.IsNaN(point.Norm()) || math.IsInf(point.Norm(), 0) || !(stroke.T[i] > before) || stroke.P != nil && !(stroke.P[i] >= 0 && stroke.P[i] <= 1) {
				t.Fatalf("point %d of %+v is out of order or range", i, stroke)
			}
			before = stroke.T[i]
		}
	}
}

func TestVariationSetsTheDistanceFromTheReference(t *testing.T) {
	original := doodle(1)
	signer := mustLearn(t, original)
	before := -1.0
	for _, variation := range []float64{0, 0.5, 1, 2} {
		var distance float64
		for seed := range uint64(10) {
			variant := signer.Variant(variation, chance.New(seed))
			checkInk(t, variant)
			if len(variant.Strokes) != 3 || variant.Strokes[0].P == nil {
				t.Fatalf("the variant lost pen lifts or pressure: %+v", variant)
			}
			distance += departures(original, variant)[3]
		}
		if distance <= before || variation == 0 && distance > 1e-6 {
			t.Errorf("variation %g moves the ink by %g, after %g", variation, distance, before)
		}
		before = distance
	}
}

func TestVariantsRepeatWithTheirSeed(t *testing.T) {
	variant := func(seed uint64) samples.Ink {
		return mustLearn(t, doodle(1), doodle(2), doodle(3)).Variant(1, chance.New(seed))
	}
	if !reflect.DeepEqual(variant(4), variant(4)) || reflect.DeepEqual(variant(4), variant(5)) {
		t.Error("a variant must follow from its seed")
	}
}

func TestModesHoldWhatTheReferencesDifferIn(t *testing.T) {
	upright, slanted := doodle(1), doodle(1)
	slanted.Transform(samples.Shear(0.3))
	base := mustLearn(t, upright, slanted).references[0]
	d := newDraft(base.ink, base.period, base.size)
	base.modes.apply(d, 1, constant(0))
	half := upright.Clone()
	half.Transform(samples.Shear(0.1))
	if moved, still := departures(half, d.finish())[3], departures(half, upright)[3]; moved >= still {
		t.Errorf("the mean lies %.3f from a slant between the two, and the reference %.3f", moved, still)
	}
}

type constant float64

func (c constant) NormFloat64() float64 { return float64(c) }

func TestAnyInkGivesSoundSignaturesOrAnError(t *testing.T) {
	for seed := range uint64(150) {
		rng := chance.New(seed)
		inks := make([]samples.Ink, 1+rng.IntN(3))
		for n := range inks {
			now, timed, unit := 0.0, rng.IntN(3) > 0, math.Exp(5*rng.NormFloat64())
			for range 1 + rng.IntN(3) {
				var stroke samples.Stroke
				for range 1 + rng.IntN(8) {
					stroke.Points = append(stroke.Points, samples.Point{X: float64(rng.IntN(3)), Y: float64(rng.IntN(2))}.Scale(unit))
					if now += math.Exp(2 + rng.NormFloat64()); timed {
						stroke.T = append(stroke.T, now)
					}
				}
				inks[n].Strokes = append(inks[n].Strokes, stroke)
			}
		}
		if signer, err := Learn(inks); err == nil {
			checkInk(t, signer.Variant(MaxVariation, rng))
		}
		if traced, err := Trace(inks[0], rng); err == nil {
			checkInk(t, traced)
		}
		if forger, err := Imitate(inks[0], rng); err == nil {
			checkInk(t, forger.Variant(1, rng))
		}
	}
}

func TestLearnNamesTheFileThatIsNoSignature(t *testing.T) {
	dot := samples.Ink{Source: "dot.jsonl", Strokes: []samples.Stroke{{Points: samples.Path{{}}}}}
	if _, err := Learn([]samples.Ink{doodle(1), dot}); err == nil || !strings.Contains(err.Error(), "dot.jsonl: the pen never moves") {
		t.Errorf("got %v", err)
	}
}

func TestShapeForgeriesOweNothingToTimesOrPressure(t *testing.T) {
	seen, disguised := doodle(1), doodle(1)
	for _, stroke := range disguised.Strokes[1:] {
		for i := range stroke.T {
			stroke.T[i] += 500
			stroke.P[i] = 1 - stroke.P[i]
		}
	}
	forge := func(ink samples.Ink) (traced, fluent samples.Ink) {
		traced, err := Trace(ink, chance.New(1))
		forger, err2 := Imitate(ink, chance.New(1))
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
		return traced, forger.Variant(0.5, chance.New(2))
	}
	traced, fluent := forge(seen)
	if traced2, fluent2 := forge(disguised); !reflect.DeepEqual(traced, traced2) || !reflect.DeepEqual(fluent, fluent2) {
		t.Error("the forger used more than the shape")
	}
	if penDownTime(traced) < 2*penDownTime(fluent) {
		t.Errorf("tracing takes %.0f ms and signing %.0f ms", penDownTime(traced), penDownTime(fluent))
	}
	for k, stroke := range traced.Strokes {
		for _, point := range stroke.Points {
			if !slices.ContainsFunc(seen.Strokes[k].Points.Resampled(5), func(p samples.Point) bool { return p.Distance(point) < 15 }) {
				t.Fatalf("the tracing strays to %v", point)
			}
		}
	}
}

func BenchmarkVariant(b *testing.B) {
	signer, rng := mustLearn(b, doodle(1), doodle(2)), chance.New(1)
	for b.Loop() {
		signer.Variant(1, rng)
	}
}
