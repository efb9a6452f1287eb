package model_test

import (
	"math"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
)

func TestOpenNamesItsRemedy(t *testing.T) {
	for name, want := range map[string]string{
		"nobody": "random:SEED, or one of", "random:x": "whole number", "clara+peter@2": "from 0 to 1", "clara+nobody": `"nobody"`,
	} {
		if _, err := model.Open(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestControlsAreChecked(t *testing.T) {
	for want, controls := range map[string]model.Controls{
		"choose from slant": {"lean": 1}, "from -45 to 60": {"slant": 90}, "from 0 to 1": {"joining": math.NaN()},
	} {
		if _, err := model.Random(1).With(controls); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", controls, err, want)
		}
	}
}

func TestBlendLiesBetweenItsHands(t *testing.T) {
	a := learnedHand(t)
	wide, err := model.Bundled(model.DefaultName).With(model.Controls{"width": 1.8, "ascender": 3})
	if err != nil {
		t.Fatal(err)
	}
	b := learn(t, samplesOf(t, wide, 60))
	const text = "the blind helmsman held the wheel all night"
	var width, height float64
	for _, weight := range []float64{0, 0.25, 0.5, 0.75, 1} {
		box := written(t, model.Blend(a, b, weight), text).Bounds()
		if box.Width() <= width || box.Height() <= height-0.2 {
			t.Errorf("at %g the text is %.1f by %.1f, after %.1f by %.1f", weight, box.Width(), box.Height(), width, height)
		}
		width, height = box.Width(), box.Height()
	}
	if own := written(t, b, text).Bounds().Width(); math.Abs(width/own-1) > 0.08 {
		t.Errorf("all of b writes %.1f wide, and b itself %.1f", width, own)
	}
}
