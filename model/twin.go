package model

import (
	"maps"
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/samples/copybook"
)

// twin returns a character as the hand already writes another that shares its shape, or nil.
// So one who writes Latin has their own u for и, unless their u is of a kind that no и is.
func (h *Hand) twin(char rune, forms []copybook.Form) *Letter {
	if char > unicode.MaxASCII && len(h.habits.named(forms)) > 0 {
		return nil
	}
	cursive := h.cursiveShare(char) >= 0.5
	var tried []rune
	for _, form := range forms {
		if form.Twin == 0 || slices.Contains(tried, form.Twin) || form.Script == copybook.Cursive && !cursive {
			continue
		}
		tried = append(tried, form.Twin)
		shared := func(theirs *copybook.Form) bool {
			return slices.ContainsFunc(forms, func(f copybook.Form) bool { return f.Twin == form.Twin && f.Name == theirs.Name })
		}
		if own := h.learned[string(form.Twin)]; own != nil {
			if letter := h.relabelled(own, char, shared); letter != nil {
				return letter
			}
		} else if !h.habits.writesAsCapital(form.Twin) && shared(h.choose(h.repertoire(form.Twin))[0]) {
			return h.borrowedAs(char, form.Twin, shared)
		}
	}
	return h.learnedTwin(char)
}

// borrowedAs returns char in the shared forms of its twin, distorted just as the twin's are.
func (h *Hand) borrowedAs(char, twin rune, shared func(*copybook.Form) bool) *Letter {
	forms := slices.DeleteFunc(h.choose(h.repertoire(twin)), func(f *copybook.Form) bool { return !shared(f) })
	letter := h.letterFrom(twin, unambiguous(char, forms))
	letter.Char = char
	return letter
}

// unambiguous returns the forms without what would make char another letter: with a tail, an omicron is a σ.
func unambiguous(char rune, forms []*copybook.Form) []*copybook.Form {
	if char == 'ο' {
		for i, form := range forms {
			bare := *form
			bare.Tail = nil
			forms[i] = &bare
		}
	}
	return forms
}

// learnedTwin looks the other way: one who wrote only Cyrillic has their own и for u.
func (h *Hand) learnedTwin(char rune) *Letter {
	if !unicode.IsLetter(char) {
		return nil
	}
	shared := func(f *copybook.Form) bool { return f.Twin == char }
	for _, text := range slices.Sorted(maps.Keys(h.learned)) {
		own := h.learned[text]
		if own.Combining == "" && slices.ContainsFunc(copybook.Forms(own.Char), func(f copybook.Form) bool { return shared(&f) }) {
			if letter := h.relabelled(own, char, shared); letter != nil {
				return letter
			}
		}
	}
	return nil
}

// relabelled returns as char those examples of a writer's letter that are in a shared form, or nil if few are.
func (h *Hand) relabelled(own *Letter, char rune, shared func(*copybook.Form) bool) *Letter {
	const tolerance, leastShare = 1.06, 0.3
	if own = h.usable(own); own == nil {
		return nil
	}
	references := h.referencesOf(own.Char)
	letter := *own
	letter.Char, letter.Examples = char, nil
	var m matcher
	for _, example := range own.Examples {
		in := &instance{Example: example}
		series := seriesOf(in.withoutSweeps())
		nearest, nearestShared := math.Inf(1), math.Inf(1)
		for k := range references {
			distance := m.distance(series, references[k].facing(in))
			nearest = min(nearest, distance)
			if shared(references[k].form) {
				nearestShared = min(nearestShared, distance)
			}
		}
		if nearestShared <= tolerance*nearest || !unicode.IsLetter(char) {
			letter.Examples = append(letter.Examples, example)
		}
	}
	if float64(len(letter.Examples)) < leastShare*float64(len(own.Examples)) {
		return nil
	}
	return &letter
}
