package model_test

import (
	"math"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples/inktest"
)

func TestLearningIgnoresUnitOriginAndRate(t *testing.T) {
	for seed := range uint64(3) {
		inks := samplesOf(t, model.Random(seed), 30)
		want := learn(t, inks)
		device := inktest.RandomDevice(chance.New(seed))
		for i := range inks {
			inks[i] = device.Record(inks[i])
		}
		got := learn(t, inks)
		// A word on the edge of doubt may be left out at one rate and kept at another, with its rare letter.
		if math.Abs(float64(len(got.Learned())-len(want.Learned()))) > 1 {
			t.Errorf("%+v: learned %q, not %q", device, got.Learned(), want.Learned())
		}
		if ratio := got.XHeight / device.Unit / want.XHeight; math.Abs(ratio-1) > 0.03 {
			t.Errorf("%+v: the x-height is %.3f times what it was", device, ratio)
		}
		for _, feature := range model.Features {
			if got, want := feature.Of(got.Style), feature.Of(want.Style); math.Abs(got-want) > (feature.Max-feature.Min)/10 {
				t.Errorf("%+v: %s went from %.2f to %.2f", device, feature.Name, want, got)
			}
		}
	}
}
