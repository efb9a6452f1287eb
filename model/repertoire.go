package model

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples/copybook"
)

// Keys that keep a character's draws apart.
const (
	drawForms = 1 + iota
	drawBlock
)

// repertoire returns the forms among which the hand chooses for a character.
func (h *Hand) repertoire(char rune) []copybook.Form {
	if h.habits.School != "" {
		forms := copybook.Calligraphic(char)
		if i := slices.IndexFunc(forms, func(f copybook.Form) bool { return f.Name == h.habits.School }); i >= 0 {
			return forms[i : i+1]
		}
	}
	if h.habits.writesAsCapital(char) {
		if forms := copybook.SmallCapitals(char); len(forms) > 0 {
			return forms
		}
	}
	return copybook.Forms(char)
}

// writesAsCapital reports whether a small letter takes its capital's shape. The i keeps its dot in any hand,
// and Greek stays small because it is also mathematics.
func (h formHabits) writesAsCapital(char rune) bool {
	const usual, occasional = "rnaet", "bdfghlm" // those that mixed-case writers take over
	if h.Blocks == 0 || !unicode.IsLower(char) || !unicode.In(char, unicode.Latin, unicode.Cyrillic) || char == 'i' || char == 'і' {
		return false
	}
	share := math.Pow(h.Blocks, 8)
	if strings.ContainsRune(usual, char) {
		share = h.Blocks
	} else if strings.ContainsRune(occasional, char) {
		share = h.Blocks * h.Blocks
	}
	return chance.New(h.Seed, uint64(char), drawBlock).Float64() < share
}

// choose returns those of a character's forms in which the hand writes it, from the most used.
func (h *Hand) choose(forms []copybook.Form) []*copybook.Form {
	char := forms[0].Char
	if named := h.habits.named(forms); len(named) > 0 {
		if running := h.habits.running(forms); running != nil {
			named = append(named, h.habits.named(running)...)
		}
		return named
	}
	rng := chance.New(h.habits.Seed, uint64(char), drawForms)
	chosen := []*copybook.Form{h.pick(h.habits.worn(forms, rng), rng)}
	if unicode.IsLower(char) && rng.Float64() < h.habits.Haste+h.habits.Wear/2 {
		chosen = append(chosen, h.pick(h.habits.worn(forms, rng), rng))
	}
	return chosen
}

// named returns those of a character's forms that the habits name.
func (h formHabits) named(forms []copybook.Form) []*copybook.Form {
	var named []*copybook.Form
	prefix := string(forms[0].Char) + ":"
	for entry := range strings.FieldsSeq(h.Forms) {
		names, ok := strings.CutPrefix(entry, prefix)
		if !ok || len(named) > 0 {
			continue
		}
		for name := range strings.SplitSeq(names, ",") {
			i := slices.IndexFunc(forms, func(f copybook.Form) bool { return f.Name == name })
			if i >= 0 && !slices.Contains(named, &forms[i]) {
				named = append(named, &forms[i])
			}
		}
	}
	return named
}

// cursiveShare returns the chance that the hand writes a character in a cursive form.
// Cursive and printed Cyrillic are nearly two alphabets, and a writer keeps to one.
func (h *Hand) cursiveShare(char rune) float64 {
	const leastJoining, schoolCapitals = 0.3, 0.6
	cyrillicCursive := unicode.Is(unicode.Cyrillic, char) && (h.Natural.Joining >= leastJoining || h.habits.Cursive >= 0.5)
	switch {
	case unicode.IsUpper(char) && cyrillicCursive:
		return max(h.habits.CursiveCapitals, schoolCapitals*h.Natural.Joining)
	case unicode.IsUpper(char):
		return h.habits.CursiveCapitals
	case unicode.Is(unicode.Cyrillic, char):
		return share(cyrillicCursive)
	}
	return h.habits.Cursive
}

// pick draws one form by its weight and the hand's liking for it.
func (h *Hand) pick(forms []copybook.Form, rng *rand.Rand) *copybook.Form {
	const hastyWeight, unjoinableLoss = 2.4, 0.9
	char, script := forms[0].Char, copybook.Print
	if rng.Float64() < h.cursiveShare(char) {
		script = copybook.Cursive
	}
	if !slices.ContainsFunc(forms, func(f copybook.Form) bool { return f.Script&script != 0 }) {
		script = copybook.Cursive | copybook.Print
	}
	original := rng.Float64() < h.habits.Originality
	chosen, total := &forms[0], 0.0
	for i := range forms {
		form := &forms[i]
		if form.Script&script == 0 || form.Name == serbianForm {
			continue
		}
		if !original {
			return form
		}
		liking := h.habits.liking(form.Name)
		if !unicode.IsLower(char) {
			liking *= liking // capitals and digits are where people are most their own
		}
		weight := form.Weight * liking
		if form.Hasty {
			weight *= hastyWeight * h.habits.Haste
		}
		if unicode.IsLower(char) && (form.Lead == nil || form.Tail == nil) {
			weight *= 1 - unjoinableLoss*h.Natural.Joining*h.Natural.Joining
		}
		if total += weight; rng.Float64()*total < weight {
			chosen = form
		}
	}
	return chosen
}

// liking weighs a family of forms alike in every letter, so that a hand with a garland n tends to a garland m.
// It is exponentially distributed.
func (h formHabits) liking(family string) float64 {
	bits := chance.Derive(h.Seed, uint64(crc32.ChecksumIEEE([]byte(family))))
	return -math.Log((float64(bits>>11) + 0.5) / (1 << 53))
}
