package model

import (
	"math"
	"strconv"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples/copybook"
)

// copybookStyle is the style of the copybook's forms as they are drawn.
var copybookStyle = Style{
	Width: 1, Ascender: copybook.Ascender, Descender: copybook.Descender, Pressure: 0.55, Tempo: 1,
	Joining: 0.5, LeadIns: 0.3, Tails: 0.5, LetterSpacing: copybookGap, WordSpacing: 1.3, Neatness: 0.8,
}

var usualRhythm = Rhythm{Size: 0.035, Skew: 0.012, LetterGap: 0.04, WordGap: 0.13, Clearance: 0.12}

// fromCopybook returns a hand that takes every letter from the copybook.
// Its letters are stored neat and plain, and the synthesiser adds the neglect and flourish that the style asks for.
func fromCopybook(name string, style Style, habits formHabits) *Hand {
	style = style.limited()
	natural := style
	natural.Neatness, natural.Flourish = copybookStyle.Neatness, 0
	return &Hand{Name: name, Style: style, Natural: natural, Rhythm: usualRhythm, habits: habits, derived: &letterCache{}}
}

// Random returns the virtual writer with a seed: a whole hand derived from the copybook.
func Random(seed uint64) *Hand {
	rng := chance.New(seed)
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	around := func(mean, sigma float64) float64 { return mean + sigma*number.Clamp(rng.NormFloat64(), -2.2, 2.2) }

	// Three traits pull the rest along: a joined hand leans and loops, a hasty one is uneven, and a small one has long stems.
	joining, haste, smallness := number.Clamp(between(-0.15, 1.15), 0, 0.99), between(0, 1), around(0, 1)
	slant := around(4+18*joining, 13)
	width := math.Exp(around(0.09+0.06*smallness, 0.17)) / math.Cos(slant*math.Pi/180) // slant brings stems closer
	style := Style{
		Slant: slant, Width: width,
		Ascender:  1 + number.Clamp(math.Exp(around(-0.06+0.2*joining+0.28*smallness, 0.14)), 0.55, 2),
		Descender: number.Clamp(math.Exp(around(0.04+0.15*joining+0.22*smallness, 0.2)), 0.6, 1.9),
		Pressure:  between(0.4, 0.7), Tempo: around(0.8+0.5*haste, 0.12),
		Joining: joining, LeadIns: joining * between(-0.6, 0.9), Tails: between(-0.4, 0.5) + 0.5*joining,
		LetterSpacing: width * between(0.08, 0.36), WordSpacing: 0.5 + width*math.Exp(around(0.35, 0.3)),
		Flourish: between(-1, 0.5), Neatness: around(0.82-0.18*haste, 0.04), Tremor: between(-0.6, 0.35),
	}
	habits := formHabits{
		Seed: seed, Cursive: around(1.3*joining-0.3, 0.2), CursiveCapitals: between(-0.5, 1.1) * joining,
		Originality: 1, Distortion: between(0.5, 0.8) + 0.2*haste, Haste: haste, Flicks: between(-0.8, 1),
		Garland: around(0.15, 0.5), Angularity: around(0.45*haste, 0.45), Drift: around(0.35*haste, 0.35),
		Tilt: around(0.15, 0.42), Bow: around(0, 0.42), Capitals: around(0, 0.42), Stride: around(-0.15, 0.5), Bars: around(0, 0.45),
	}
	hand := fromCopybook("random:"+strconv.FormatUint(seed, 10), style, habits.limited())
	hand.Rhythm = Rhythm{
		Size: 0.03 + 0.03*haste, Skew: 0.012 + 0.022*haste, LetterGap: 0.03 + 0.06*haste, WordGap: between(0.1, 0.3),
		Clearance: between(-0.04, 0.14),
	}
	return hand
}
