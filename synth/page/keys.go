package page

import (
	"slices"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/synth/internal/markup"
)

// WordKey is a word's identity. The seed, the hand, the word's text, its key and its take decide its letters,
// wherever it stands.
type WordKey struct {
	Repeat int `json:"repeat"` // tells it from the words that are spelled alike
	Place  int `json:"place"`  // where it is in the slow drift of size and slant, in words
}

// keyer gives words their keys, in order. Where the options have none, equal words are counted.
type keyer struct {
	given   []WordKey
	repeats map[uint64]int // by hash: a long text need not be held twice
}

func newKeyer(given []WordKey) keyer { return keyer{given, map[uint64]int{}} }

func (k keyer) next(word string, index int) WordKey {
	hash := chance.Key(word)
	key := WordKey{k.repeats[hash], index}
	if index < len(k.given) {
		key = k.given[index]
	}
	k.repeats[hash] = max(k.repeats[hash], key.Repeat+1)
	return key
}

// Edited returns the options for a text that was edited, with Keys and Takes that follow their words from before to after.
// Only new words are then written anew.
func (o Options) Edited(before, after string) Options {
	old, edited := o.wordsOf(before), o.wordsOf(after)
	keys := newKeyer(o.Keys)
	oldKeys := make([]WordKey, len(old))
	for i, word := range old {
		oldKeys[i] = keys.next(word, i)
	}
	keys.given = nil
	oldTakes := o.Takes
	o.Keys = make([]WordKey, len(edited))
	o.Takes = map[int]uint64{}
	place := 0
	for i, was := range matchWords(old, edited) {
		if was < 0 {
			o.Keys[i] = keys.next(edited[i], place+1)
		} else {
			o.Keys[i] = oldKeys[was]
		}
		if take := oldTakes[was]; was >= 0 && take != 0 {
			o.Takes[i] = take
		}
		place = o.Keys[i].Place
	}
	return o
}

func (o Options) wordsOf(text string) (words []string) {
	if o.Markup {
		text, _ = markup.Parse(text)
	}
	for _, t := range tokens(text) {
		words = append(words, t.word)
	}
	return words
}

// matchWords returns each edited word's index among the old ones, or -1. Between the start and the end that the two share,
// equal words are matched in order, so a passage that has moved keeps its writing too.
func matchWords(old, edited []string) []int {
	matches := slices.Repeat([]int{-1}, len(edited))
	head := 0
	for head < min(len(old), len(edited)) && old[head] == edited[head] {
		matches[head] = head
		head++
	}
	oldEnd, editedEnd := len(old), len(edited)
	for min(oldEnd, editedEnd) > head && old[oldEnd-1] == edited[editedEnd-1] {
		oldEnd--
		editedEnd--
		matches[editedEnd] = oldEnd
	}
	unmatched := map[string][]int{}
	for i := head; i < oldEnd; i++ {
		unmatched[old[i]] = append(unmatched[old[i]], i)
	}
	for i := head; i < editedEnd; i++ {
		if equal := unmatched[edited[i]]; len(equal) > 0 {
			matches[i] = equal[0]
			unmatched[edited[i]] = equal[1:]
		}
	}
	return matches
}
