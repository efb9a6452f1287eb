package samples_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inktest"
)

func near(a, b samples.Point) bool { return a.Distance(b) < 1e-6 }

func TestResamplingAndSmoothingKeepEndsAndNeverLengthen(t *testing.T) {
	inktest.Check(t, func(t *rapid.T) {
		path := inktest.Path().Draw(t, "path")
		for _, out := range []samples.Path{path.Resampled(500), path.ResampledTo(7), path.Smoothed(1.5)} {
			if !near(out[0], path[0]) || !near(out[len(out)-1], path[len(path)-1]) || out.Length() > path.Length()+1e-6 {
				t.Fatalf("%v became %v", path, out)
			}
		}
	})
}

func TestResamplingIgnoresUnitAndOrigin(t *testing.T) {
	move := samples.Scaling(3, 3).Then(samples.Rotation(1)).Then(samples.Translation(samples.Point{X: 40, Y: -9}))
	inktest.Check(t, func(t *rapid.T) {
		path := inktest.Path().Draw(t, "path")
		before := path.ResampledTo(9)
		before.Transform(move)
		path.Transform(move)
		if after := path.ResampledTo(9); !slices.EqualFunc(before, after, near) {
			t.Fatalf("%v is not %v", before, after)
		}
	})
}

func TestResampledInkIsStillAdmitted(t *testing.T) {
	inktest.Check(t, func(t *rapid.T) {
		ink := inktest.Ink().Draw(t, "ink")
		original, changed := ink.Clone(), ink.Clone()
		changed.Transform(samples.Shear(0.3))
		for i, stroke := range changed.Strokes {
			changed.Strokes[i] = stroke.Resampled(900)
		}
		if err := changed.Admit(); err != nil || !reflect.DeepEqual(ink, original) {
			t.Fatalf("a clone shared memory, or %v", err)
		}
	})
}

func TestRepairedTimesIncrease(t *testing.T) {
	inktest.Check(t, func(t *rapid.T) {
		times := rapid.SliceOfN(rapid.Map(rapid.Float64Range(0, 50), math.Round), 2, 20).Draw(t, "times")
		samples.Ink{Strokes: []samples.Stroke{{T: times}}}.RepairTimes()
		for i := 1; i < len(times); i++ {
			if times[i] <= times[i-1] {
				t.Fatalf("got %v", times)
			}
		}
	})
}
