package model

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/number"
)

// pair is two adjacent characters of a word.
type pair struct{ left, right rune }

// pairCount says how the writer treated a pair.
type pairCount struct{ joined, seen int }

// with returns the count after one more sighting.
func (c pairCount) with(joined bool) pairCount {
	if joined {
		c.joined++
	}
	c.seen++
	return c
}

// JoinChance returns the probability that the pen stays down from left to right.
func (h *Hand) JoinChance(left, right *Letter) float64 {
	const pairPrior = 1.5 // the letters' effects count as this many sightings of the pair
	if h.Style.Joining == 0 || left.Apart || right.Apart || !unicode.IsLetter(left.Char) || !unicode.IsLetter(right.Char) {
		return 0
	}
	natural := odds(h.Natural.Joining)
	chance := probability(natural * math.Exp(left.Right.Join+right.Left.Join))
	chance *= scriptJoining(left.Char, right.Char)
	if count, ok := h.pairs[pair{left.Char, right.Char}]; ok {
		chance = (float64(count.joined) + pairPrior*chance) / (float64(count.seen) + pairPrior)
	}
	// A control moves every pair by the same share of the way to always or never, so the mean follows it.
	switch change := h.Style.Joining - h.Natural.Joining; {
	case change > 0 && !unicode.IsUpper(right.Char):
		return chance + (1-chance)*change/(1-h.Natural.Joining)
	case change < 0:
		return chance * h.Style.Joining / h.Natural.Joining
	}
	return chance
}

func odds(p float64) float64 {
	p = number.Clamp(p, 0.002, 0.998)
	return p / (1 - p)
}

func probability(odds float64) float64 { return odds / (1 + odds) }

// capitalSides holds what is usual beside a capital: nothing joins into it, and it seldom joins on.
func capitalSides(char rune) (left, right Side) {
	if unicode.IsUpper(char) {
		return Side{Join: -8}, Side{Join: -2.5}
	}
	return Side{}, Side{}
}

// countJoins counts how often each pair of letters was written, and how often joined.
func (h *Hand) countJoins(words []sampleWord) {
	h.pairs = map[pair]pairCount{}
	eachPair(words, func(left, right *instance) {
		if unicode.IsLetter(left.char) && unicode.IsLetter(right.char) {
			chars := pair{left.char, right.char}
			h.pairs[chars] = h.pairs[chars].with(left.Tail.Joins)
		}
	})
}

// fitJoins fits the hand's mean and each letter's effects to the counts, by ridge logistic regression.
func (h *Hand) fitJoins() {
	const rounds, ridge = 12, 0.35
	// Maps iterate at random, and sums must repeat.
	order := slices.SortedFunc(maps.Keys(h.pairs), func(a, b pair) int { return cmp.Or(cmp.Compare(a.left, b.left), cmp.Compare(a.right, b.right)) })
	var all pairCount
	for _, count := range h.pairs {
		all.joined += count.joined
		all.seen += count.seen
	}
	if all.seen > 0 {
		h.Natural.Joining = float64(all.joined) / float64(all.seen)
	}

	// An effect is a letter's on the pairs that it begins, or else ends, beyond what is usual for its case.
	type effect struct {
		char   rune
		begins bool
	}
	effects := map[effect]float64{}
	sidesOf := func(char rune) (left, right float64) {
		usualLeft, usualRight := capitalSides(char)
		return usualLeft.Join + effects[effect{char, false}], usualRight.Join + effects[effect{char, true}]
	}
	type pull struct{ gradient, curvature float64 }
	for round := range 2 * rounds {
		pulls := map[effect]pull{}
		for _, chars := range order {
			_, leaving := sidesOf(chars.left)
			arriving, _ := sidesOf(chars.right)
			p := probability(odds(h.Natural.Joining) * math.Exp(leaving+arriving))
			fitted := effect{chars.left, true}
			if round%2 == 1 {
				fitted = effect{chars.right, false}
			}
			count, sum := h.pairs[chars], pulls[fitted]
			sum.gradient += float64(count.joined) - float64(count.seen)*p
			sum.curvature += float64(count.seen) * p * (1 - p)
			pulls[fitted] = sum
		}
		for fitted, sum := range pulls {
			newton := (sum.gradient - ridge*effects[fitted]) / (sum.curvature + ridge)
			effects[fitted] += number.Clamp(newton, -1, 1)
		}
	}
	for _, letter := range h.learned {
		letter.Left.Join, letter.Right.Join = sidesOf(letter.Char)
	}
}
