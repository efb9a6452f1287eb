package segment

import "math"

// gaps model the white at a pen lift between letters and between words, in x-heights.
type gaps struct{ letters, words normal }

const (
	gapWeight   = 2
	insideGap   = 0.1 // strokes further apart than this seldom make one letter
	insideScale = 0.1 // the spread of those that do
	joinedWords = 15  // the cost of writing across a space without lifting
)

// learnGaps measures the gaps at the lines' current cuts.
func learnGaps(lines []*line) gaps {
	var letters, words []float64
	eachTrusted(lines, func(l *line, c *letter) {
		switch f := &l.trace.frames[c.start]; {
		case c.start == 0 || f.offset > 0:
		case c.startsWord:
			words = append(words, f.gap)
		default:
			letters = append(letters, f.gap)
		}
	})
	const weight = 5
	return gaps{
		letters: normal{mean: 0.3, sigma: 0.35}.updated(letters, weight),
		words:   normal{mean: 1.6, sigma: 0.7}.updated(words, weight),
	}
}

// heavyTail is the cost of lying z sigmas out under a Student distribution.
func heavyTail(z float64) float32 { return float32(gapWeight * math.Log1p(z*z/3)) }

// inside returns the cost of a gap within a letter.
func (g gaps) inside(gap float64) float32 { return heavyTail(max(0, gap-insideGap) / insideScale) }

// before returns the cost of letter k starting at a frame.
func (g gaps) before(letters []letter, k int, f *frame) float32 {
	if k == 0 {
		return 0
	}
	previous := letters[k-1].character
	switch {
	case letters[k].startsWord && f.offset > 0:
		return joinedWords
	case letters[k].startsWord:
		return 2 * heavyTail(min(0, g.words.z(f.gap)))
	case f.offset > 0 && letters[k].character.punctuation:
		return joinedWords / 3
	case f.offset > 0:
		return previous.joinCost
	case previous.punctuation || letters[k].character.punctuation:
		return heavyTail(g.letters.z(f.gap) / 3)
	}
	return previous.liftCost + heavyTail(g.letters.z(f.gap))
}
