package model

import (
	"math"
	"math/rand/v2"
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

// scribesRhythm is that of a calligrapher, who writes slowly between guide lines.
var scribesRhythm = Rhythm{Size: 0.01, Skew: 0.003, LetterGap: 0.012, WordGap: 0.05, Clearance: 0.18}

// fromCopybook returns a hand that takes every letter from the copybook.
// Its letters are stored neat and plain, and the synthesiser adds the neglect and flourish that the style asks for.
func fromCopybook(name string, style Style, habits formHabits) *Hand {
	style = style.limited()
	natural := style
	natural.Neatness, natural.Flourish = copybookStyle.Neatness, 0
	rhythm := usualRhythm
	if habits.School != "" {
		rhythm = scribesRhythm
	}
	return &Hand{Name: name, Style: style, Natural: natural, Rhythm: rhythm, habits: habits, derived: &letterCache{}}
}

// dice draws a virtual writer's traits.
type dice struct{ *rand.Rand }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) around(mean, sigma float64) float64 {
	return mean + sigma*number.Clamp(d.NormFloat64(), -2.3, 2.3)
}

// temperament holds the traits that pull the rest along.
// A joined hand leans and loops, a steep one is angular, a hasty one is uneven, and a small one has long stems and wide gaps.
type temperament struct {
	joining, haste float64 // from 0 to 1
	openness       float64 // from 0, where letters touch, to 1
	slant          float64 // degrees
	smallness      float64 // in standard deviations
	blocks         float64 // as in formHabits
}

func (d dice) temperament() temperament {
	const blockWriters, mixedCaseWriters = 0.015, 0.04
	t := temperament{joining: number.Clamp(d.between(-0.15, 1.12), 0, 0.99), haste: d.Float64(), smallness: d.around(0, 1)}
	t.openness = d.Float64()
	switch kind := d.Float64(); {
	case kind < blockWriters:
		t.blocks, t.joining = 1, 0
	case kind < blockWriters+mixedCaseWriters:
		t.blocks = d.between(0.25, 0.65)
		t.joining /= 2
	}
	t.slant = d.around(2+22*t.joining, 11+5*t.joining)
	return t
}

func (d dice) style(t temperament) Style {
	width := math.Exp(d.around(0.1+0.07*t.smallness, 0.19)) / math.Cos(t.slant*math.Pi/180) // slant brings stems closer
	style := Style{
		Slant:         t.slant,
		Width:         width,
		Ascender:      1 + number.Clamp(math.Exp(d.around(-0.1+0.2*t.joining+0.3*t.smallness, 0.14)), 0.45, 2),
		Descender:     number.Clamp(math.Exp(d.around(0.08+0.15*t.joining+0.22*t.smallness, 0.25)), 0.55, 1.9),
		Pressure:      d.between(0.4, 0.7),
		Tempo:         d.around(0.8+0.5*t.haste, 0.12),
		Joining:       t.joining,
		LeadIns:       t.joining * d.between(-0.5, 1.2),
		Tails:         d.between(-0.5, 0.5) + 0.45*t.joining,
		LetterSpacing: width * (0.08 + 0.42*t.openness),
		WordSpacing:   0.5 + width*math.Exp(d.around(0.3+0.14*t.smallness, 0.34)),
		Flourish:      d.between(-1, 0.5),
		Neatness:      d.around(0.86-0.18*t.haste, 0.04),
		Tremor:        d.between(-0.6, 0.35),
	}
	if t.blocks == 1 {
		style.Ascender, style.Descender = d.between(1.35, 1.7), 0.6
		style.WordSpacing = 2*style.LetterSpacing + width*d.between(0.7, 1.2)
	}
	return style
}

func (d dice) habits(t temperament, seed uint64) formHabits {
	return formHabits{
		Seed:            seed,
		Cursive:         d.around(1.3*t.joining-0.25, 0.2),
		CursiveCapitals: d.between(-0.4, 1.1) * t.joining,
		Originality:     1,
		Distortion:      d.between(0.45, 0.75) + 0.2*t.haste,
		Haste:           t.haste,
		Wear:            d.between(0.5, 0.8) + 0.25*t.haste - 0.3*t.joining,
		Flicks:          d.between(-0.8, 1),
		Blocks:          t.blocks,
		Unevenness:      d.between(0, 0.4) * t.haste,
		Garland:         d.around(0.15, 0.5),
		Angularity:      d.around(0.3*t.haste+0.01*t.slant-0.2, 0.45),
		Drift:           d.around(0.25*t.haste+0.2*t.joining-0.1, 0.3),
		Tilt:            d.around(0.15, 0.42),
		Bow:             d.around(0, 0.3),
		Capitals:        d.around(0, 0.45),
		Stride:          d.around(1.2*t.openness-0.6, 0.35),
		Bars:            d.around(0, 0.5),
	}.limited()
}

// Random returns the virtual writer with a seed: a whole hand derived from the copybook.
func Random(seed uint64) *Hand {
	d := dice{chance.New(seed)}
	t := d.temperament()
	hand := fromCopybook("random:"+strconv.FormatUint(seed, 10), d.style(t), d.habits(t, seed))
	hand.Rhythm = Rhythm{
		Size:      0.02 + 0.02*t.haste,
		Skew:      0.008 + 0.014*t.haste,
		LetterGap: 0.04 + 0.08*t.haste,
		WordGap:   d.between(0.1, 0.3),
		Clearance: -0.07 + 0.25*t.openness,
	}
	return hand
}
