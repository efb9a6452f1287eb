package model

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples/copybook"
)

// formHabits say how a hand writes the characters that it takes from the copybook.
// The zero value writes the default print forms as they are drawn.
type formHabits struct {
	Seed uint64 `json:"seed,string"`
	// Forms names the forms that some letters always take, as in "r:plain s:slim".
	Forms string `json:"forms,omitempty"`

	// Shares, from 0 to 1.
	Cursive         float64 `json:"cursive"`          // of small letters in a cursive form
	CursiveCapitals float64 `json:"cursive_capitals"` // the same for capitals
	Originality     float64 `json:"originality"`      // of letters in another form than the script's default
	Distortion      float64 `json:"distortion"`       // how far each letter lastingly departs from its form
	Haste           float64 `json:"haste,omitempty"`  // hasty forms, second forms, stray marks and uneven letters
	Flicks          float64 `json:"flicks,omitempty"` // of a tail that stays on a letter where the pen lifts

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
	for _, share := range [...]*float64{&h.Cursive, &h.CursiveCapitals, &h.Originality, &h.Distortion, &h.Haste, &h.Flicks} {
		*share = number.Clamp(*share, 0, 1)
	}
	for _, leaning := range [...]*float64{&h.Garland, &h.Angularity, &h.Drift, &h.Tilt, &h.Bow, &h.Capitals, &h.Stride, &h.Bars} {
		*leaning = number.Clamp(*leaning, -1, 1)
	}
	return h
}

// choose returns the forms in which the hand writes a character, from the most used.
// joining is the share of pairs that the hand joins.
func (h formHabits) choose(forms []copybook.Form, joining float64, rng *rand.Rand) []*copybook.Form {
	char := forms[0].Char
	for named := range strings.FieldsSeq(h.Forms) {
		if name, ok := strings.CutPrefix(named, string(char)+":"); ok {
			for i := range forms {
				if forms[i].Name == name {
					return []*copybook.Form{&forms[i]}
				}
			}
		}
	}
	chosen := []*copybook.Form{h.pick(forms, joining, rng)}
	if unicode.IsLower(char) && rng.Float64() < h.Haste {
		chosen = append(chosen, h.pick(forms, joining, rng))
	}
	return chosen
}

// pick draws one form by its weight and the hand's liking for it.
func (h formHabits) pick(forms []copybook.Form, joining float64, rng *rand.Rand) *copybook.Form {
	const hastyWeight, unjoinableLoss = 2.5, 0.9
	cursive, script := h.Cursive, copybook.Print
	if unicode.IsUpper(forms[0].Char) {
		cursive = h.CursiveCapitals
	}
	if rng.Float64() < cursive {
		script = copybook.Cursive
	}
	original := rng.Float64() < h.Originality
	chosen, total := &forms[0], 0.0
	for i := range forms {
		form := &forms[i]
		if form.Script&script == 0 {
			continue
		}
		if !original {
			return form
		}
		weight := form.Weight * h.liking(form.Name)
		if form.Hasty {
			weight *= hastyWeight * h.Haste
		}
		if unicode.IsLower(form.Char) && (form.Lead == nil || form.Tail == nil) {
			weight *= 1 - unjoinableLoss*joining*joining
		}
		if total += weight; rng.Float64()*total < weight {
			chosen = form
		}
	}
	return chosen
}

// liking weighs a family of forms alike in every letter, so that a hand with a garland n tends to a garland m.
// It is exponentially distributed, squared to make it decisive.
func (h formHabits) liking(family string) float64 {
	bits := chance.Derive(h.Seed, uint64(crc32.ChecksumIEEE([]byte(family))))
	draw := math.Log((float64(bits>>11) + 0.5) / (1 << 53))
	return draw * draw
}

// sides returns the letter's lasting effects on joining and spacing.
func (h formHabits) sides(char rune, rng *rand.Rand) (left, right Side) {
	const joinSigma, gapSigma, strayStop = 1.8, 0.05, 0.6
	left, right = capitalSides(char)
	// Those who join only some letters lift before an oval and after a descender, where a join is the long way round.
	if strings.ContainsRune("acdgq", char) {
		left.Join -= h.Originality
	}
	if strings.ContainsRune("gjpqsy", char) {
		right.Join -= h.Originality
	}
	if strings.ContainsRune("eiu", char) {
		left.Join += h.Originality
	}
	for _, side := range [...]*Side{&left, &right} {
		side.Gap = sideBearing(char)
		side.Join += joinSigma * h.Distortion * rng.NormFloat64()
		side.Gap += gapSigma * h.Distortion * rng.NormFloat64()
	}
	if strings.ContainsRune(".,;:!?", char) {
		left.Gap += strayStop * h.Haste * rng.Float64()
	}
	return left, right
}

// sideBearing is the room, in x-heights, that a character wants on each side beyond what a small letter does.
func sideBearing(char rune) float64 {
	switch {
	case strings.ContainsRune(`'"‘’“”`, char):
		return -0.08
	case strings.ContainsRune("1I!?|:;-", char):
		return 0.12
	case unicode.IsDigit(char), unicode.IsSymbol(char):
		return 0.05
	}
	return 0
}

// variability scales how much one writing of a form differs from the next.
func (h formHabits) variability() float64 { return 0.7 + 0.5*h.Distortion + 0.3*h.Haste }
