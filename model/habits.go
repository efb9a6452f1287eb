package model

import (
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/number"
)

// formHabits say how a hand writes the characters that it takes from the copybook.
// The zero value writes the default print forms as they are drawn.
type formHabits struct {
	Seed uint64 `json:"seed,string"`
	// Forms names the forms that some letters always take, as in "r:plain s:slim,bellied".
	Forms string `json:"forms,omitempty"`
	// School names the calligraphy, such as "italic", whose forms come before all others.
	School string `json:"school,omitempty"`

	// Shares, from 0 to 1.
	Cursive         float64 `json:"cursive"`              // of small letters in a cursive form
	CursiveCapitals float64 `json:"cursive_capitals"`     // the same for capitals
	Originality     float64 `json:"originality"`          // of letters in another form than the script's default
	Distortion      float64 `json:"distortion"`           // how far each letter lastingly departs from its form
	Haste           float64 `json:"haste,omitempty"`      // hasty forms, second forms, stray marks and uneven letters
	Flicks          float64 `json:"flicks,omitempty"`     // of a tail that stays on a letter where the pen lifts
	Blocks          float64 `json:"blocks,omitempty"`     // of small letters written as small capitals
	Unevenness      float64 `json:"unevenness,omitempty"` // how much one writing of a form differs from the next, beyond haste
	Roughness       float64 `json:"roughness,omitempty"`  // fine wobble of the line
	Wear            float64 `json:"wear,omitempty"`       // of small letters in a running form, and how far strokes fall short

	// Leanings that all letters share, from -1 to 1.
	Garland    float64 `json:"garland,omitempty"`    // from arches and slim loops to cups and full loops
	Angularity float64 `json:"angularity,omitempty"` // from square-shouldered curves to zigzags
	Drift      float64 `json:"drift,omitempty"`      // from ovals that overlap and stems that loop to those that gape and splay
	Tilt       float64 `json:"tilt,omitempty"`       // from bars and ovals that fall to those that rise
	Bow        float64 `json:"bow,omitempty"`        // from stems like ")" to stems like "("
	Capitals   float64 `json:"capitals,omitempty"`   // from small capitals and digits to large
	Stride     float64 `json:"stride,omitempty"`     // from short ligatures to long
	Bars       float64 `json:"bars,omitempty"`       // from short t-bars to long
}

func (h formHabits) limited() formHabits {
	for _, share := range [...]*float64{&h.Cursive, &h.CursiveCapitals, &h.Originality, &h.Distortion, &h.Haste, &h.Flicks, &h.Blocks, &h.Unevenness, &h.Roughness, &h.Wear} {
		*share = number.Clamp(*share, 0, 1)
	}
	for _, leaning := range [...]*float64{&h.Garland, &h.Angularity, &h.Drift, &h.Tilt, &h.Bow, &h.Capitals, &h.Stride, &h.Bars} {
		*leaning = number.Clamp(*leaning, -1, 1)
	}
	return h
}

// sides returns the letter's lasting effects on joining and spacing.
func (h formHabits) sides(char rune, rng *rand.Rand) (left, right Side) {
	const joinSigma, gapSigma, strayStop = 1.8, 0.05, 0.6
	left, right = capitalSides(char)
	// Those who join only some letters lift before an oval, and after an o or a descender, where a join is the long way round.
	if strings.ContainsRune("acdgq", char) {
		left.Join -= 2 * h.Originality
	}
	if strings.ContainsRune("gjopqsy", char) {
		right.Join -= h.Originality
	}
	if strings.ContainsRune("eiu", char) {
		left.Join += h.Originality
	}
	if strings.ContainsRune("ot", char) { // a practised hand starts these from the top
		left.Join -= 1.5 * h.Wear
	}
	for _, side := range [...]*Side{&left, &right} {
		side.Gap = sideBearing(char)
		side.Join += joinSigma * h.Distortion * rng.NormFloat64()
		side.Gap += gapSigma * h.Distortion * rng.NormFloat64()
	}
	if strings.ContainsRune("cfrt", char) { // and lets a bar or an arm reach the next letter
		right.Gap -= 0.2 * h.Wear
	}
	if strings.ContainsRune(".,;:!?", char) {
		left.Gap += strayStop * h.Haste * rng.Float64()
	}
	return left, right
}

// sideBearing is the room, in x-heights, that a character wants on each side beyond what a small letter does.
func sideBearing(char rune) float64 {
	switch {
	case isQuote(char):
		return 0.02
	case strings.ContainsRune("1I!?|:;-", char):
		return 0.12
	case unicode.IsDigit(char), unicode.IsSymbol(char):
		return 0.06
	}
	return 0
}

// variability scales how much one writing of a form differs from the next.
func (h formHabits) variability() float64 {
	if h.School != "" {
		return 0.45
	}
	return 0.7 + 0.5*h.Distortion + 0.3*h.Haste + h.Unevenness
}
