package model

import (
	"strconv"

	"github.com/ductus/ductus/internal/chance"
)

// copybookStyle is the style of the copybook's forms as they are drawn.
var copybookStyle = Style{
	Width: 1, Ascender: copybookAscender, Descender: copybookDescender, Pressure: 0.55, Tempo: 1,
	Joining: 0.5, LeadIns: 0.3, Tails: 0.5, LetterSpacing: copybookGap, WordSpacing: 1.3, Neatness: 0.8,
}

var usualRhythm = Rhythm{Size: 0.035, Skew: 0.012, LetterGap: 0.04, WordGap: 0.13, Clearance: 0.12}

// fromCopybook returns a hand that takes every letter from the copybook.
// Its letters are stored neat and plain, and the synthesiser adds the neglect and flourish that the style asks for.
func fromCopybook(name string, style Style, habits Habits) *Hand {
	style = style.limited()
	natural := style
	natural.Neatness, natural.Flourish = copybookStyle.Neatness, 0
	return &Hand{Name: name, Style: style, Natural: natural, Rhythm: usualRhythm, habits: habits, derived: &letterCache{}}
}

// Random returns the virtual writer with a seed: a whole hand derived from the copybook.
func Random(seed uint64) *Hand {
	rng := chance.New(seed)
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	style := Style{
		Slant: between(-10, 30), Width: between(0.8, 1.4), Ascender: between(1.6, 2.6), Descender: between(0.7, 1.5),
		Pressure: between(0.4, 0.7), Tempo: between(0.7, 1.4), Joining: between(-0.2, 1.2), LeadIns: between(-0.5, 0.8), Tails: between(0, 1),
		LetterSpacing: between(0.2, 0.5), WordSpacing: between(1.2, 2.2), Flourish: between(-0.5, 0.5), Neatness: between(0.4, 0.85), Tremor: between(-0.3, 0.4),
	}
	habits := Habits{Seed: seed, Cursive: style.Joining, CursiveCapitals: between(-0.5, 1) * style.Joining, Originality: 1, Distortion: between(0.4, 1)}
	return fromCopybook("random:"+strconv.FormatUint(seed, 10), style, habits.limited())
}
