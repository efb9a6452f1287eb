package model

import (
	"math"
	"strings"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples/copybook"
)

// reference is a copybook form in the writer's proportions, ready to be compared with their letters.
type reference struct {
	form   *copybook.Form
	series [2][2]dtw.Series // by whether its head and its tail are joined
}

func (h *Hand) referencesOf(char rune) []reference {
	plain := &Hand{Natural: h.Natural.limited()}
	forms := copybook.Forms(char)
	references := make([]reference, len(forms))
	for i := range forms {
		e := plain.exampleOf(&forms[i], chance.New(0))
		references[i].form = &forms[i]
		for head, from := range [2]int{e.Head.Bare, e.Head.Bare / 3} {
			for tail, trim := range [2]int{e.Tail.Bare, 0} {
				strokes := e.Strokes(e.Points)
				last := len(strokes) - 1
				strokes[last] = strokes[last][:len(strokes[last])-trim]
				strokes[0] = strokes[0][from:]
				references[i].series[head][tail] = seriesOf(strokes)
			}
		}
	}
	return references
}

// facing returns the form with the lead-in and tail that an instance has.
func (r *reference) facing(in *instance) dtw.Series {
	return r.series[int(share(in.Head.Bare > 0))][int(share(in.Tail.Bare > 0))]
}

// evidence is how much nearer than usual the writer's letters lie to forms of one kind, in log distance.
type evidence struct{ sum, letters float64 }

func (e evidence) shrunk() float64 { return e.sum / (e.letters + 1) }

// habitsLike returns the habits in which the copybook best stands in for a writer. Forms of one family go together,
// so someone with a looped l gets a looped b, and someone whose letters are cursive gets cursive ones.
func (h *Hand) habitsLike(groups [][]*instance) formHabits {
	nearness := make([][]float64, len(groups))
	parallel.With(len(groups), func(m *matcher, i int) { nearness[i] = m.nearnessOfForms(groups[i], h.referencesOf(groups[i][0].char)) })

	type kind struct {
		lower  bool
		family string
		script copybook.Script
	}
	found := map[kind]evidence{}
	for i, group := range groups {
		lower := unicode.IsLower(group[0].char)
		for k, form := range copybook.Forms(group[0].char) {
			for _, key := range [...]kind{{lower: lower, family: form.Name}, {lower: lower, script: form.Script}} {
				found[key] = evidence{found[key].sum + nearness[i][k], found[key].letters + 1}
			}
		}
	}

	const familyWeight, scriptWeight, unjoinableLoss = 6, 8, 1.5
	var chosen []string
	for char := '0'; char <= 'z'; char++ {
		lower := unicode.IsLower(char)
		best, bestScore := "", math.Inf(-1)
		for _, form := range copybook.Forms(char) {
			score := math.Log(form.Weight) + familyWeight*found[kind{lower: lower, family: form.Name}].shrunk() +
				scriptWeight*found[kind{lower: lower, script: form.Script}].shrunk()
			if lower {
				score -= unjoinableLoss * h.Natural.Joining * (share(form.Lead == nil) + share(form.Tail == nil))
			} else if form.Script&copybook.Print == 0 {
				score-- // few adults keep their school capitals
			}
			if !form.Hasty && score > bestScore {
				best, bestScore = form.Name, score
			}
		}
		if h.learned[string(char)] == nil && (unicode.IsLetter(char) || unicode.IsDigit(char)) {
			chosen = append(chosen, string(char)+":"+best)
		}
	}
	return formHabits{Seed: uint64(len(groups)), Forms: strings.Join(chosen, " "), Cursive: share(h.Natural.Joining > 0.6), Distortion: 0.3}
}

// nearnessOfForms returns, for each form of a letter, how much nearer the writer's instances lie to it than to the others.
func (m *matcher) nearnessOfForms(group []*instance, references []reference) []float64 {
	const mostCompared = 12
	group = group[:min(len(group), mostCompared)]
	nearness, mean := make([]float64, len(references)), 0.0
	for k := range references {
		for _, in := range group {
			nearness[k] -= math.Log(max(0.01, m.distance(in.series, references[k].facing(in)))) / float64(len(group))
		}
		mean += nearness[k] / float64(len(references))
	}
	for k := range nearness {
		nearness[k] -= mean
	}
	return nearness
}
