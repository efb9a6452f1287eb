package model

import (
	"math"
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
	if h.Style.Joining == 0 || !unicode.IsLetter(left.Char) || !unicode.IsLetter(right.Char) {
		return 0
	}
	natural := odds(h.Natural.Joining)
	chance := probability(natural * math.Exp(left.Right.Join+right.Left.Join))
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

// learnJoins counts the pairs, and fits each letter's effects by ridge logistic regression.
func (h *Hand) learnJoins(words []sampleWord) {
	const rounds, ridge = 12, 0.35
	type letterPair struct{ left, right *Letter }
	h.pairs = map[pair]pairCount{}
	counts := map[letterPair]pairCount{}
	var order []letterPair // maps iterate at random, and sums must repeat
	var all pairCount
	eachPair(words, func(left, right *instance) {
		if !unicode.IsLetter(left.char) || !unicode.IsLetter(right.char) {
			return
		}
		letters := letterPair{h.learned[left.text], h.learned[right.text]}
		if counts[letters].seen == 0 {
			order = append(order, letters)
		}
		chars := pair{left.char, right.char}
		h.pairs[chars] = h.pairs[chars].with(left.Tail.Joins)
		counts[letters] = counts[letters].with(left.Tail.Joins)
		all = all.with(left.Tail.Joins)
	})
	if all.seen == 0 {
		return
	}
	h.Natural.Joining = float64(all.joined) / float64(all.seen)

	type pull struct{ gradient, curvature float64 }
	for round := range 2 * rounds {
		fitRight := round%2 == 0
		pulls := map[*Letter]pull{}
		for _, key := range order {
			count := counts[key]
			p := probability(odds(h.Natural.Joining) * math.Exp(key.left.Right.Join+key.right.Left.Join))
			letter := key.right
			if fitRight {
				letter = key.left
			}
			sum := pulls[letter]
			pulls[letter] = pull{sum.gradient + float64(count.joined) - float64(count.seen)*p, sum.curvature + float64(count.seen)*p*(1-p)}
		}
		for _, letter := range h.learned {
			usual, usualRight := capitalSides(letter.Char)
			side := &letter.Left
			if fitRight {
				side, usual = &letter.Right, usualRight
			}
			newton := (pulls[letter].gradient - ridge*(side.Join-usual.Join)) / (pulls[letter].curvature + ridge)
			side.Join += number.Clamp(newton, -1, 1)
		}
	}
}
