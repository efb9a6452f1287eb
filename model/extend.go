package model

import (
	"errors"
	"maps"
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// Extend returns a hand that has h's examples and those of the cuts. It needs none of the samples that h came from,
// and leaves h as it is. With no cuts, it rates h's examples afresh.
func (h *Hand) Extend(cuts ...*segment.Result) (*Hand, error) {
	return h.revised(cuts, func(map[string][]*instance) error { return nil })
}

// revised is Extend, with an edit of the instances before they are rated.
func (h *Hand) revised(cuts []*segment.Result, edit func(groups map[string][]*instance) error) (*Hand, error) {
	if h.blend != nil || len(h.learned) == 0 {
		return nil, errors.New("only a learned hand has examples to change; learn one, and blend it afterwards if you wish")
	}
	out, groups := h.unpacked()
	if len(cuts) > 0 {
		fresh, added, err := h.measured(cuts)
		if err != nil {
			return nil, err
		}
		out.absorb(groups, fresh, added)
	}
	if err := edit(groups); err != nil {
		return nil, err
	}
	maps.DeleteFunc(groups, func(_ string, group []*instance) bool { return len(group) == 0 })
	maps.DeleteFunc(out.learned, func(char string, _ *Letter) bool { return groups[char] == nil })
	if len(groups) == 0 {
		return nil, errors.New("the hand would have no example left; keep at least one")
	}
	out.adopt(groups)
	for _, feature := range Features {
		if controlled := feature.Of(h.Style); controlled != feature.Of(h.Natural) {
			*feature.field(&out.Style) = controlled
		}
	}
	return out, nil
}

// unpacked returns a copy of the hand whose letters have no examples, and those examples as instances again.
func (h *Hand) unpacked() (*Hand, map[string][]*instance) {
	out := *h
	out.learned = map[string]*Letter{}
	out.pairs = map[pair]pairCount{}
	maps.Copy(out.pairs, h.pairs)
	groups := map[string][]*instance{}
	for char, letter := range h.learned {
		empty := *letter
		empty.Examples = nil
		out.learned[char] = &empty
		for _, example := range letter.Examples {
			groups[char] = append(groups[char], h.restore(letter, *example))
		}
	}
	return &out, groups
}

// restore returns the instance that an example was learned from, as far as the example tells.
func (h *Hand) restore(letter *Letter, example Example) *instance {
	example.kin = nil
	in := &instance{Example: &example, char: letter.Char, text: letter.String(), restored: true}
	in.outline = OutlineOf(in.Points)
	in.series = seriesOf(in.withoutSweeps())
	in.code = segment.CodeOf(h.inkOf(letter, &example).Strokes[:len(example.Ends)])
	return in
}

// absorb adds a freshly measured hand and its instances. Each measure becomes the mean of the two, weighted by their examples.
func (h *Hand) absorb(groups map[string][]*instance, fresh *Hand, added map[string][]*instance) {
	share := shareOf(countInstances(added), countInstances(groups))
	natural, rhythm := h.Natural.towards(fresh.Natural, share), h.Rhythm.towards(fresh.Rhythm, share)
	// A space that was measured outweighs one that was inferred.
	if was, is := h.measuredSpaces(), fresh.Rhythm.WordGap != h.Rhythm.WordGap; was != is {
		measured := fresh
		if was {
			measured = h
		}
		natural.WordSpacing, rhythm.WordGap = measured.Natural.WordSpacing, measured.Rhythm.WordGap
	}
	h.Natural, h.Rhythm = natural, rhythm
	if h.Pen == (samples.Pen{}) {
		h.Pen = fresh.Pen
	}
	for chars, count := range fresh.pairs {
		h.pairs[chars] = pairCount{joined: h.pairs[chars].joined + count.joined, seen: h.pairs[chars].seen + count.seen}
	}
	for char, letter := range fresh.learned {
		if old := h.learned[char]; old != nil {
			share := shareOf(len(added[char]), len(groups[char]))
			letter.Left.Gap = old.Left.Gap + share*(letter.Left.Gap-old.Left.Gap)
			letter.Right.Gap = old.Right.Gap + share*(letter.Right.Gap-old.Right.Gap)
		}
		h.learned[char] = letter
		groups[char] = append(groups[char], added[char]...)
	}
}

// measuredSpaces reports whether the hand was learned from lines. Single words leave the spread of its spaces as usual.
func (h *Hand) measuredSpaces() bool { return h.Rhythm.WordGap != usualRhythm.WordGap }

func shareOf(part, rest int) float64 { return float64(part) / float64(part+rest) }

func countInstances(groups map[string][]*instance) int {
	count := 0
	for _, group := range groups {
		count += len(group)
	}
	return count
}

// sizeCorrection returns the scale that suits a cut to the hand that it extends. Without small letters to go by,
// the segmenter gives tall ones the copybook's proportions, where they should have this hand's.
func (h *Hand) sizeCorrection(cut *segment.Result) float64 {
	const short, enough = 1.3, 3
	if len(h.learned) == 0 {
		return 1
	}
	var ratios []float64
	small := 0
	for _, sample := range cut.Samples {
		for _, word := range sample.Words {
			for _, written := range word.Letters {
				known := h.LetterFor(samples.Character{Char: written.Char, Combining: written.Combining})
				if known == nil || len(written.Body) == 0 || !isAlphanumeric(written.Char) {
					continue
				}
				usual := known.cheapest(1)[0].Points.Bounds().Height()
				if usual < short {
					small++
				}
				ratios = append(ratios, usual/math.Max(0.1, samples.Ink{Strokes: written.Body}.Bounds().Height()))
			}
		}
	}
	if small >= enough || len(ratios) == 0 {
		return 1
	}
	return number.Clamp(quantile(ratios, 0.5), 0.6, 1.7)
}
