package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
)

const candidatesALetter = 14

// Costs of an example in a context, in nats.
const (
	crowdingCost       = 8 // for each x-height by which joined bodies overlap
	mismatchWeight     = 0.6
	wrongLinkCost      = 4.5
	wrongPlaceCost     = 5
	otherNeighbourCost = 2
	choiceNoise        = 0.8 // scale of the Gumbel noise
	noTrailCost        = 6
	joinHeightSigma    = 0.25
	joinTangentSigma   = 0.5
)

// gumbelQuantiles stands in for two logarithms an example.
var gumbelQuantiles = sync.OnceValue(func() *[256]float64 {
	var table [256]float64
	for i := range table {
		table[i] = -math.Log(-math.Log((float64(i) + 0.5) / 256))
	}
	return &table
})

// chooser picks an example for each letter by Viterbi. The noise makes the best path a sample.
type chooser struct {
	candidates []candidate
}

type candidate struct {
	example  *model.Example
	cost     float64
	previous int // index in candidates
}

func (c *chooser) choose(glyphs []glyph, rng *rand.Rand) {
	c.candidates = c.candidates[:0]
	previousStart := 0
	for i := range glyphs {
		start := len(c.candidates)
		c.shortlist(glyphs, i, rng)
		if i > 0 {
			for k := start; k < len(c.candidates); k++ {
				c.extend(&c.candidates[k], previousStart, start, glyphs[i].head.joined(), doubleT(&glyphs[i-1], &glyphs[i]))
			}
		}
		previousStart = start
	}
	best := previousStart
	for k := best; k < len(c.candidates); k++ {
		if c.candidates[k].cost < c.candidates[best].cost {
			best = k
		}
	}
	for i := len(glyphs) - 1; i >= 0; i-- {
		glyphs[i].example = c.candidates[best].example
		best = c.candidates[best].previous
	}
}

// shortlist appends the examples of glyph i that best suit its place, cheapest first.
func (c *chooser) shortlist(glyphs []glyph, i int, rng *rand.Rand) {
	g := &glyphs[i]
	before, after := model.WordEdge, model.WordEdge
	if i > 0 {
		// After a digit the word goes on, and the lead-in of a t that opens one would make "17th" read "17Ah".
		if before = glyphs[i-1].letter.Char; !g.letter.Borrowed && unicode.IsLower(g.letter.Char) && unicode.IsDigit(before) {
			before = model.AnyNeighbour
		} else {
			before = model.Neighbour(before)
		}
	}
	if i+1 < len(glyphs) {
		after = model.Neighbour(glyphs[i+1].letter.Char)
	}
	gumbel := gumbelQuantiles()
	start := len(c.candidates)
	head, tail := newEndCosts(g.head, before), newEndCosts(g.tail, after)
	var bits uint64
	for n, example := range g.letter.Examples {
		if bits >>= 8; n%8 == 0 {
			bits = rng.Uint64()
		}
		cost := example.Cost - choiceNoise*gumbel[uint8(bits)] +
			head.of(&example.Head, example.Before) + tail.of(&example.Tail, example.After)
		at := len(c.candidates)
		if at-start == candidatesALetter {
			if cost >= c.candidates[at-1].cost {
				continue
			}
			at--
			c.candidates = c.candidates[:at]
		}
		for at > start && c.candidates[at-1].cost > cost {
			at--
		}
		c.candidates = slices.Insert(c.candidates, at, candidate{example: example, cost: cost})
	}
}

// endCosts says how badly the ends of examples suit one link to one neighbour.
// It is in tables since a letter may have 160 examples, and a branch on each would be a toss of a coin.
type endCosts struct {
	wanted    rune
	link      [8]float64 // by whether the end joins, lifts, and has a lead-in or tail
	neighbour [8]float64 // by whether it was written beside the wanted one, at a word's edge, and in the copybook
}

func newEndCosts(l link, wanted rune) endCosts {
	const wrongLink, noTrail, other, place = wrongLinkCost, noTrailCost, otherNeighbourCost, wrongPlaceCost
	c := endCosts{wanted: wanted, neighbour: [8]float64{other, 0, place, 0, other}}
	if wanted == model.WordEdge {
		c.neighbour[0] = place
	}
	switch {
	case l == trailing:
		c.link = [8]float64{noTrail, noTrail, noTrail, noTrail}
	case l.joined():
		c.link = [8]float64{wrongLink, 0, wrongLink, 0, wrongLink, 0, wrongLink, 0}
	default:
		c.link = [8]float64{wrongLink, wrongLink, 0, 0, wrongLink, wrongLink, 0, 0}
	}
	return c
}

// of returns the cost of an end that was written beside had.
func (c *endCosts) of(end *model.End, had rune) float64 {
	return c.link[bit(end.Joins)|bit(end.Lifts)<<1|bit(end.Bare > 0)<<2] +
		c.neighbour[bit(had == c.wanted)|bit(had == model.WordEdge)<<1|bit(had == model.AnyNeighbour)<<2]
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// extend adds the cheapest way to reach a candidate from those in [from, to).
func (c *chooser) extend(next *candidate, from, to int, joined, crossed bool) {
	const repeatCost, secondBarCost, dropCost = 3, 6, 6
	const steepestDrop = 0.25 // x-heights
	best := math.Inf(1)
	for k := from; k < to; k++ {
		previous := &c.candidates[k]
		cost := previous.cost
		if cost >= best {
			continue
		}
		if joined {
			cost += mismatchWeight * mismatch(&previous.example.Tail, &next.example.Head)
			if next.example.Before == model.AnyNeighbour && next.example.Head.Top-previous.example.Tail.Bottom > steepestDrop {
				cost += dropCost // the way down to a copybook lead would read as one more stroke
			}
		}
		if previous.example == next.example && next.example.Before != model.AnyNeighbour {
			cost += repeatCost
		}
		// Two loose bars merge into one, but a loose bar beside one in the other t's body would double it.
		if crossed && len(previous.example.Marks) != len(next.example.Marks) {
			cost += secondBarCost
		}
		if cost < best {
			best, next.previous = cost, k
		}
	}
	next.cost += best
}

// mismatch is the cost of joining a tail to a head. Trimming can take up much of a difference in height.
func mismatch(tail, head *model.End) float64 {
	const most, trimmedShare = 6, 0.5
	if !tail.Joins || !head.Joins {
		return 1
	}
	apart := math.Abs(tail.Y - head.Y)
	if tail.Top <= head.Bottom && head.Top <= tail.Bottom {
		apart *= trimmedShare
	}
	turn := 1 - tail.Direction.Dot(head.Direction) // half the squared angle
	overlap := max(0, -(tail.Reach + head.Reach))  // of the bodies
	return number.Clamp(crowdingCost*overlap+apart*apart/(2*joinHeightSigma*joinHeightSigma)+turn/(joinTangentSigma*joinTangentSigma), 0, most)
}
