package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples/copybook"
)

// reference is a copybook form in the writer's proportions, ready to be compared with their letters.
type reference struct {
	form   *copybook.Form
	series [2][2]dtw.Series // by whether its head and its tail are joined
}

func (h *Hand) referencesOf(char rune) []reference {
	forms := copybook.Forms(char)
	references := make([]reference, len(forms))
	for i := range forms {
		references[i] = h.referenceTo(&forms[i], formHabits{})
	}
	return references
}

func (h *Hand) referenceTo(form *copybook.Form, habits formHabits) reference {
	plain := &Hand{Natural: h.Natural.limited(), habits: habits}
	e := plain.exampleOf(form, chance.New(0))
	r := reference{form: form}
	for head, from := range [2]int{e.Head.Bare, e.Head.Bare / 3} {
		for tail, trim := range [2]int{e.Tail.Bare, 0} {
			strokes := e.Strokes(e.Points)
			last := len(strokes) - 1
			strokes[last] = strokes[last][:len(strokes[last])-trim]
			strokes[0] = strokes[0][from:]
			r.series[head][tail] = seriesOf(strokes)
		}
	}
	return r
}

// facing returns the form with the lead-in and tail that an instance has.
func (r *reference) facing(in *instance) dtw.Series {
	return r.series[int(share(in.Head.Bare > 0))][int(share(in.Tail.Bare > 0))]
}

// likeness compares a writer's instances of one character with the copybook's forms of it. Distances are logarithms.
type likeness struct {
	group    []*instance
	nearness []float64 // for each form, how much nearer they lie to it than to the others
	nearest  *copybook.Form
	misfit   float64                                             // their distance from the nearest form
	leanings [len(measuredLeanings)]struct{ less, more float64 } // the same, with a leaning at ∓leaningStep
}

// measuredLeanings are the habits that show in the shapes of small letters.
var measuredLeanings = [...]func(*formHabits) *float64{
	func(h *formHabits) *float64 { return &h.Garland },
	func(h *formHabits) *float64 { return &h.Angularity },
	func(h *formHabits) *float64 { return &h.Drift },
	func(h *formHabits) *float64 { return &h.Tilt },
	func(h *formHabits) *float64 { return &h.Bow },
}

const leaningStep = 0.8

func (h *Hand) likenessOf(m *matcher, group []*instance) likeness {
	const mostCompared = 12
	l := likeness{group: group[:min(len(group), mostCompared)], misfit: math.Inf(1)}
	distanceTo := func(r reference) float64 {
		sum := 0.0
		for _, in := range l.group {
			sum += math.Log(max(0.01, m.distance(in.series, r.facing(in))))
		}
		return sum / float64(len(l.group))
	}
	for _, r := range h.referencesOf(group[0].char) {
		distance := distanceTo(r)
		l.nearness = append(l.nearness, -distance)
		if distance < l.misfit {
			l.nearest, l.misfit = r.form, distance
		}
	}
	if l.nearest == nil {
		return l
	}
	floats.AddConst(-stat.Mean(l.nearness, nil), l.nearness)
	for i, leaning := range measuredLeanings {
		var less, more formHabits
		*leaning(&less), *leaning(&more) = -leaningStep, leaningStep
		l.leanings[i].less = distanceTo(h.referenceTo(l.nearest, less))
		l.leanings[i].more = distanceTo(h.referenceTo(l.nearest, more))
	}
	return l
}

// habitsLike returns the habits in which the copybook best stands in for a writer.
// What their letters show is measured. The rest is drawn by a seed that comes from their ink, so it is theirs alone.
func (h *Hand) habitsLike(groups [][]*instance) formHabits {
	likenesses := make([]likeness, len(groups))
	parallel.With(len(groups), func(m *matcher, i int) { likenesses[i] = h.likenessOf(m, groups[i]) })
	likenesses = slices.DeleteFunc(likenesses, func(l likeness) bool { return l.nearest == nil })

	habits := formHabits{
		Seed: h.habits.Seed, Cursive: share(h.Natural.Joining > 0.6), Originality: 1, Distortion: 0.8,
		Haste: hasteOf(likenesses), Unevenness: unevennessOf(groups), Roughness: roughnessOf(groups),
	}
	if habits.Seed == 0 {
		habits.Seed = seedOf(groups)
	}
	rng := chance.New(habits.Seed)
	habits.Capitals = h.capitalSize(groups, 0.3*rng.NormFloat64())
	for i, leaning := range measuredLeanings {
		*leaning(&habits) = leaningOf(likenesses, i)
	}
	habits.Forms = h.formsLike(likenesses, habits)
	return habits.limited()
}

func seedOf(groups [][]*instance) uint64 {
	var seed uint64
	for _, group := range groups {
		seed = chance.Derive(seed, uint64(group[0].char), uint64(len(group[0].Points)))
	}
	return seed
}

// leaningOf puts a parabola through the small letters' distances at three values of a leaning, and returns its lowest point.
func leaningOf(likenesses []likeness, i int) float64 {
	const prior = 0.15 // curvature that pulls a few letters' say towards none
	slope, curvature := 0.0, 0.0
	for _, l := range likenesses {
		if unicode.IsLower(l.nearest.Char) {
			slope += (l.leanings[i].more - l.leanings[i].less) / 2
			curvature += l.leanings[i].more + l.leanings[i].less - 2*l.misfit
		}
	}
	return -leaningStep * slope / (max(curvature, 0) + prior)
}

// hasteOf grows with the share of letters that lie nearest to a hasty form.
func hasteOf(likenesses []likeness) float64 {
	hasty := 0.0
	for _, l := range likenesses {
		hasty += share(l.nearest.Hasty)
	}
	return 1.2 * hasty / float64(len(likenesses)+2)
}

// unevennessOf grows with the distance between one writing of a letter and the next.
func unevennessOf(groups [][]*instance) float64 {
	const mostCompared, even, uneven = 6, 0.2, 0.55
	var m matcher
	var distances []float64
	for _, group := range groups {
		for i := 1; i < min(len(group), mostCompared); i++ {
			distances = append(distances, m.distance(group[i-1].series, group[i].series))
		}
	}
	return (number.Median(distances, (even+uneven)/2) - even) / (uneven - even)
}

// roughnessOf measures the line's fine wobble by its fourth differences, which a smooth curve all but lacks.
// The median passes over the cusps.
func roughnessOf(groups [][]*instance) float64 {
	const mostRead, ofSmoothInk, perWobble = 4, 0.003, 1.55
	var differences []float64
	for _, group := range groups {
		for _, in := range group[:min(len(group), mostRead)] {
			for _, p := range in.Strokes(in.Points) {
				for k := 4; k < len(p); k++ {
					outer, inner := p[k].Add(p[k-4]), p[k-1].Add(p[k-3])
					differences = append(differences, outer.Sub(inner.Scale(4)).Add(p[k-2].Scale(6)).Norm())
				}
			}
		}
	}
	median := number.Median(differences, 0)
	return math.Sqrt(max(0, median*median-ofSmoothInk*ofSmoothInk)) / (perWobble * mostWobble)
}

// capitalSize returns the Capitals habit that matches the writer's own capitals, or guess if there are none.
func (h *Hand) capitalSize(groups [][]*instance, guess float64) float64 {
	usual := -ZonesBetween(copybookStyle, h.Natural.limited()).Apply(-copybook.CapHeight)
	var sizes []float64
	for _, group := range groups {
		if unicode.IsUpper(group[0].char) {
			sizes = append(sizes, (-group[0].Points.Bounds().Min.Y/usual-1)/capitalGrowth)
		}
	}
	return number.Median(sizes, guess)
}

// evidence is how much nearer than usual the writer's letters lie to forms of one kind, in log distance.
type evidence struct{ sum, letters float64 }

func (e evidence) shrunk() float64 { return e.sum / (e.letters + 1) }

// formsLike names a form for each ASCII letter and digit, in case the writer has no usable one. Forms of one family go together,
// so someone with a looped l gets a looped b, and someone whose letters are cursive gets cursive ones.
// Small letters say little about capitals and digits, so those are drawn by their odds and not taken at their best.
func (h *Hand) formsLike(likenesses []likeness, habits formHabits) string {
	const familyWeight, scriptWeight, otherCaseWeight, unjoinableLoss = 6, 8, 2, 1.5
	const shortestFlag = 0.3 // x-heights
	type kind struct {
		lower  bool
		family string
		script copybook.Script
	}
	found := map[kind]evidence{}
	for _, l := range likenesses {
		lower := unicode.IsLower(l.nearest.Char)
		for k, form := range copybook.Forms(l.nearest.Char) {
			for _, key := range [...]kind{{lower: lower, family: form.Name}, {lower: lower, script: form.Script}} {
				found[key] = evidence{found[key].sum + l.nearness[k], found[key].letters + 1}
			}
		}
	}
	suitability := func(form copybook.Form, rng *rand.Rand) float64 {
		lower := unicode.IsLower(form.Char)
		score := math.Log(form.Weight) + familyWeight*found[kind{lower: lower, family: form.Name}].shrunk() +
			scriptWeight*found[kind{lower: lower, script: form.Script}].shrunk()
		switch {
		case form.Hasty && !unicode.IsUpper(form.Char): // no context mends a misread digit
			return math.Inf(-1)
		case lower:
			return score - unjoinableLoss*h.Natural.Joining*(share(form.Lead == nil)+share(form.Tail == nil))
		case form.Hasty:
			score += math.Log(2 * habits.Haste)
		case form.Script&copybook.Print == 0:
			score += math.Log(0.5 * h.Natural.Joining) // few adults keep their school capitals
		}
		gumbel := -math.Log(rng.ExpFloat64())
		return score + otherCaseWeight*found[kind{lower: true, family: form.Name}].shrunk() + gumbel
	}

	var chosen []string
	flaggedOne := false
	for char := '0'; char <= 'z'; char++ {
		if !unicode.IsLetter(char) && !unicode.IsDigit(char) {
			continue
		}
		rng := chance.New(habits.Seed, uint64(char), drawForms)
		best, bestScore := copybook.Forms(char)[0], math.Inf(-1)
		for _, form := range copybook.Forms(char) {
			if char == '7' && flaggedOne && len(form.Body)+len(form.Marks) == 1 { // those who flag their 1 cross their 7
				continue
			}
			if score := suitability(form, rng); score > bestScore {
				best, bestScore = form, score
			}
		}
		flaggedOne = flaggedOne || char == '1' && len(best.Body) == 1 && best.Bounds().Width() > shortestFlag
		chosen = append(chosen, string(char)+":"+best.Name)
	}
	return strings.Join(chosen, " ")
}
