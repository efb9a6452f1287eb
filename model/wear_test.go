package model

import (
	"math"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

func TestOnlyWornHandsWriteRunningForms(t *testing.T) {
	const letters = "aehnorst"
	running := func(hand *Hand) (count int) {
		for _, char := range letters {
			name := hand.choose(hand.repertoire(char))[0].Name
			if slices.ContainsFunc(copybook.Running(char), func(f copybook.Form) bool { return f.Name == name }) {
				count++
			}
		}
		return count
	}
	const writers = 100
	total := 0
	for seed := range uint64(writers) {
		hand := Random(seed)
		total += running(hand)
		if hand.habits.Wear = 0; running(hand) > 0 { // as in a learned hand, or a file that names no wear
			t.Errorf("%s writes running forms without wear", hand.Name)
		}
	}
	if share := float64(total) / float64(writers*len(letters)); share < 0.45 || share > 0.75 {
		t.Errorf("%.2f of virtual writers' letters are running forms", share)
	}
}

func TestUndershootSinksCuspsAndSparesRoundTurns(t *testing.T) {
	d := distortion{rng: chance.New(1), threading: 1}
	zigzag := samples.Path{{}, {X: 0.1, Y: -1}, {X: 0.2}, {X: 0.3, Y: -1}}.Resampled(Step)
	var wave samples.Path
	for x := 0.0; x < 3; x += 0.01 {
		wave = append(wave, samples.Point{X: x, Y: -math.Sin(x * math.Pi / 3)})
	}
	wave = wave.Resampled(Step)
	d.undershoot(zigzag)
	d.undershoot(wave)
	if top := zigzag[:len(zigzag)/2].Bounds().Min.Y; top < -0.8 || top > -0.6 {
		t.Errorf("a cusp at -1 moved to %.2f", top)
	}
	if top := wave.Bounds().Min.Y; top > -0.9 {
		t.Errorf("a round turn at -1 moved to %.2f", top)
	}
}
