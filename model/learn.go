package model

import (
	"fmt"
	"maps"
	"math"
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

// FromCuts learns one hand from samples that are already cut into letters.
// Each result may have its own unit, as pictures and pen ink do.
func FromCuts(cuts ...*segment.Result) (*Hand, error) {
	blank := &Hand{Natural: copybookStyle, Rhythm: usualRhythm}
	h, groups, err := blank.measured(cuts)
	if err != nil {
		return nil, err
	}
	h.Name = cuts[0].Samples[0].Ink.Writer
	h.adopt(groups)
	return h, nil
}

// measured returns a hand with the features, spacing and counts of joins that the cuts show, and their instances by
// character. What the cuts do not show is taken from h.
func (h *Hand) measured(cuts []*segment.Result) (*Hand, map[string][]*instance, error) {
	words, slant := h.collect(cuts)
	if len(words) == 0 {
		return nil, nil, fmt.Errorf("%w; check that each text says what its ink says, and that none is out of step", segment.ErrImplausible)
	}
	fresh := &Hand{Natural: h.Natural, Rhythm: h.Rhythm, learned: map[string]*Letter{}}
	fresh.Natural.Slant = math.Atan(slant) * 180 / math.Pi
	groups := map[string][]*instance{}
	eachInstance(words, func(in *instance) {
		groups[in.text] = append(groups[in.text], in)
		if fresh.learned[in.text] == nil {
			fresh.learned[in.text] = &Letter{Char: in.char, Combining: in.text[utf8.RuneLen(in.char):]}
		}
	})
	fresh.countJoins(words)
	fresh.learnLetterSpacing(words)
	fresh.measure(words)
	fresh.measureSamples(cuts)
	fresh.learnWordSpacing(words)
	return fresh, groups, nil
}

// adopt makes the instances the hand's examples, and fits all that depends on the whole set of them.
func (h *Hand) adopt(byChar map[string][]*instance) {
	var groups [][]*instance
	for _, char := range slices.Sorted(maps.Keys(byChar)) {
		groups = append(groups, thinned(byChar[char], mostExamples))
	}
	h.derived = &letterCache{}
	h.fitJoins()
	h.rateExamples(groups)
	h.habits = h.habitsLike(sound(groups))
	h.Natural = h.Natural.limited()
	h.Style = h.Natural
	h.mend(groups)
	for _, group := range groups {
		letter := h.learned[group[0].text]
		for _, in := range group {
			in.moveToOrigin()
			letter.Examples = append(letter.Examples, in.Example)
		}
		letter.prepareShapes()
	}
}

// sound returns the groups without their faulty instances, and without those that this empties.
func sound(groups [][]*instance) [][]*instance {
	var kept [][]*instance
	for _, group := range groups {
		if group = slices.DeleteFunc(slices.Clone(group), func(in *instance) bool { return in.fault != "" }); len(group) > 0 {
			kept = append(kept, group)
		}
	}
	return kept
}

// thinned returns at most so many of all, evenly spread.
func thinned[T any](all []T, most int) []T {
	kept := make([]T, min(len(all), most))
	for i := range kept {
		kept[i] = all[i*len(all)/len(kept)]
	}
	return kept
}

func (in *instance) moveToOrigin() {
	if in.restored {
		return
	}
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
