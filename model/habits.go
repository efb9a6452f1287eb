package model

import (
	"math"
	"math/rand/v2"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// Habits say how a hand writes the characters that it takes from the copybook. Shares run from 0 to 1.
type Habits struct {
	Seed            uint64  `json:"seed,string"`
	Cursive         float64 `json:"cursive"`          // share of small letters in a cursive form
	CursiveCapitals float64 `json:"cursive_capitals"` // the same for capitals
	Originality     float64 `json:"originality"`      // share of letters in another form than the script's default
	Distortion      float64 `json:"distortion"`       // how far each letter lastingly departs from its form
}

func (h Habits) limited() Habits {
	for _, value := range [...]*float64{&h.Cursive, &h.CursiveCapitals, &h.Originality, &h.Distortion} {
		*value = clamp(*value, 0, 1)
	}
	return h
}

// choose returns the forms in which the hand writes a character, from the most used.
func (h Habits) choose(forms []copybook.Form, rng *rand.Rand) []copybook.Form {
	cursive, script := h.Cursive, copybook.Print
	if unicode.IsUpper(forms[0].Char) {
		cursive = h.CursiveCapitals
	}
	if rng.Float64() < cursive {
		script = copybook.Cursive
	}
	original := rng.Float64() < h.Originality
	chosen, total := 0, 0.0
	for i, form := range forms {
		if form.Script&script == 0 {
			continue
		}
		if total += form.Weight; total == form.Weight || original && rng.Float64()*total < form.Weight {
			chosen = i
		}
	}
	return forms[chosen : chosen+1]
}

// costOfRank is the cost of the form that choose returned in that place.
func (h Habits) costOfRank(rank int) float64 { return float64(rank) }

// distortion returns a smooth warp of the plane that stays with one form.
func (h Habits) distortion(rng *rand.Rand) func(samples.Point) samples.Point {
	width, lean := math.Exp(0.15*h.Distortion*rng.NormFloat64()), 0.12*h.Distortion*rng.NormFloat64()
	return func(p samples.Point) samples.Point { return samples.Point{X: width*p.X - lean*p.Y, Y: p.Y} }
}

// sides returns the letter's lasting effects on joining.
func (h Habits) sides(char rune, rng *rand.Rand) (left, right Side) {
	left, right = capitalSides(char)
	left.Join += 2 * h.Distortion * rng.NormFloat64()
	right.Join += 2 * h.Distortion * rng.NormFloat64()
	return left, right
}

// variability scales how much one writing of a form differs from the next.
func (h Habits) variability() float64 { return 0.7 + 0.8*h.Distortion }
