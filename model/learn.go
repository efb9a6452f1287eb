package model

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// mostExamples bounds what is kept of one letter, and with it the hand's size and the time to compare examples.
const mostExamples = 160

// Learn cuts the samples into letters and learns a hand from those that match their transcripts.
// The cuts say which samples were left out, and why.
func Learn(inks []samples.Ink, options segment.Options) (*Hand, *segment.Result, error) {
	cut, err := segment.Cut(inks, options)
	if err != nil {
		return nil, nil, err
	}
	hand, err := FromCuts(cut)
	return hand, cut, err
}

// FromCuts learns a hand from samples that are already cut into letters.
func FromCuts(cut *segment.Result) (*Hand, error) {
	words := collect(cut)
	if len(words) == 0 {
		return nil, errors.New("no sample matches its transcript; check that each text says what its ink says, and that none is out of step")
	}
	h := &Hand{
		Name: cut.Samples[0].Ink.Writer, Natural: copybookStyle, Rhythm: usualRhythm,
		learned: map[string]*Letter{}, derived: &letterCache{},
	}
	groups := groupByLetter(words)
	for _, group := range groups {
		first := group[0]
		h.learned[first.text] = &Letter{Char: first.char, Combining: first.text[utf8.RuneLen(first.char):]}
	}
	h.learnJoins(words)
	h.learnLetterSpacing(words)
	h.measure(words, cut)
	h.rateExamples(groups, words)
	h.learnWordSpacing(words)
	h.habits = h.habitsLike(groups)
	h.Natural = h.Natural.limited()
	h.Style = h.Natural

	for _, group := range groups {
		letter := h.learned[group[0].text]
		for _, in := range group {
			in.moveToOrigin()
			letter.Examples = append(letter.Examples, in.Example)
		}
		letter.prepareShapes()
	}
	return h, nil
}

// groupByLetter returns each character's instances, thinned evenly where there are too many.
func groupByLetter(words []sampleWord) [][]*instance {
	byChar := map[string][]*instance{}
	eachInstance(words, func(in *instance) { byChar[in.text] = append(byChar[in.text], in) })
	var groups [][]*instance
	for _, char := range slices.Sorted(maps.Keys(byChar)) {
		all := byChar[char]
		group := make([]*instance, min(len(all), mostExamples))
		for i := range group {
			group[i] = all[i*len(all)/len(group)]
		}
		groups = append(groups, group)
	}
	return groups
}

func (in *instance) moveToOrigin() {
	move := samples.Translation(samples.Point{X: -in.outline.Left})
	in.Points.Transform(move)
	for _, mark := range in.Marks {
		mark.Path.Transform(move)
	}
}

// prepareShapes lets each example fit its shape model when it is first written, since most never are in a short text.
func (l *Letter) prepareShapes() {
	for _, example := range l.Examples {
		example.shape = sync.OnceValue(func() *Shape {
			kin := make([]*Example, len(example.kin))
			for i, index := range example.kin {
				kin[i] = l.Examples[index]
			}
			return fitShape(example, kin)
		})
	}
}
