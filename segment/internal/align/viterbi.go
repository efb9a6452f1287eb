package align

import "slices"

// The costs of the hidden Markov model's moves, in units of log likelihood.
const (
	stretchCost    = 0.55 // for staying in a state of a letter, or passing over one
	strayCost      = 7    // for starting ink that is in no word
	strayLineCost  = 3    // the same, at the start of a line
	omissionCost   = 6    // for words that are typed and not written
	omittedWord    = 0.7  // and for each of them
	brokenWordCost = 16   // for a line that ends within a word
	hyphenCost     = 1    // the same, after a hyphen
	impossible     = -1e30
)

// trellis is a text as a chain of states. Before each word, and after the last, stand a state for stray ink and one for a gap.
type trellis struct {
	*alphabet
	words  []Word
	looks  []int32   // for each state, its own in the alphabet; gapState for stray ink too
	breaks []float32 // the cost of a line that ends in it
	gaps   []int     // the gap state before each word. That for stray ink is the one before

	strayGain   float32 // for each frame of stray ink: about half of what the right text would gain
	lineForLine bool    // the typed lines are the written lines
}

func trellisOf(words []Word, a *alphabet) *trellis {
	t := &trellis{alphabet: a, words: words}
	for i := 0; ; i++ {
		t.looks, t.breaks = append(t.looks, gapState, gapState), append(t.breaks, 0, 0)
		if t.gaps = append(t.gaps, len(t.looks)-1); i == len(words) {
			return t
		}
		for _, c := range words[i].chars {
			for state := a.first[c.Char][0]; state < a.first[c.Char][1]; state++ {
				t.looks, t.breaks = append(t.looks, int32(state)), append(t.breaks, -impossible)
			}
			if t.breaks[len(t.breaks)-1] = brokenWordCost; c.Char == '-' {
				t.breaks[len(t.breaks)-1] = hyphenCost
			}
		}
		t.breaks[len(t.breaks)-1] = -impossible
	}
}

// startsLine reports whether a typed line starts or ends before word i.
func (t *trellis) startsLine(i int) bool {
	return i == 0 || i == len(t.words) || t.words[i].Line != t.words[i-1].Line
}

// search is one run of the Viterbi algorithm.
type search struct {
	*trellis
	last, next []float32
	steps      []uint8 // for each frame and state, how many states back its best path was
	sources    []int32 // for each frame and gap, the state that its best path came from
}

// align returns each frame's state on the best path, which may start and end anywhere in the text. It also returns
// how much better that is than calling all the ink stray.
func (t *trellis) align(ink *Ink) (path []int, gain float64) {
	states := len(t.looks)
	s := search{
		trellis: t, last: make([]float32, states), next: make([]float32, states),
		steps: make([]uint8, len(ink.frames)*states), sources: make([]int32, len(ink.frames)*len(t.gaps)),
	}
	for state := range s.last {
		s.last[state] = impossible
	}
	for i, gap := range t.gaps {
		s.last[gap] = -min(omissionCost, omittedWord*3*float32(i))
	}
	scores, halfSquares := make([]float32, len(t.means)), t.halfSquares()
	for f, p := range ink.places {
		steps, sources := s.steps[f*states:][:states], s.sources[f*len(t.gaps):][:len(t.gaps)]
		if p.isBreak() {
			for state, score := range s.last {
				s.next[state] = max(score-t.breaks[state], impossible)
			}
			s.passGaps(steps, sources, 0, 0, true)
		} else {
			t.scores(&ink.frames[f], halfSquares, scores)
			s.passLetters(steps, scores)
			stray := max(t.strayGain+ink.blots[f], scores[gapState])
			s.passGaps(steps, sources, scores[gapState], stray, false)
			gain -= float64(stray)
		}
		s.last, s.next = s.next, s.last
	}
	state, best := 0, float32(impossible)
	for i, gap := range t.gaps {
		if score := s.last[gap] - min(omissionCost, omittedWord*3*float32(len(t.words)-i)); score > best {
			state, best = gap, score
		}
	}
	return s.trace(state, len(ink.frames)), gain + float64(best)
}

// passLetters advances every state as if it were a letter's; passGaps then mends the others.
func (s *search) passLetters(steps []uint8, scores []float32) {
	last, next, looks := s.last, s.next[:len(s.last)], s.looks[:len(s.last)]
	steps = steps[:len(last)]
	twoBack, oneBack := float32(impossible), float32(impossible)
	for state, here := range last {
		best, step := here, uint8(0)
		if twoBack > best {
			best, step = twoBack, 2
		}
		if best -= stretchCost; oneBack > best {
			best, step = oneBack, 1
		}
		next[state], steps[state] = best+scores[looks[state]], step
		twoBack, oneBack = oneBack, here
	}
}

func (s *search) passGaps(steps []uint8, sources []int32, gapScore, strayScore float32, lineEnds bool) {
	wrongBreak, missedBreak := float32(1.5), float32(0.3)
	if s.lineForLine {
		wrongBreak, missedBreak = 9, 3
	}
	omitted, omittedFrom := float32(impossible), 0
	for i, gap := range s.gaps {
		stray := gap - 1
		best, from := s.last[gap], gap
		consider := func(state int, score float32) {
			if score > best {
				best, from = score, state
			}
		}
		consider(stray, s.last[stray])
		if i > 0 {
			consider(stray-1, s.last[stray-1])
			consider(stray-2, s.last[stray-2]-stretchCost)
		}
		omitted -= omittedWord
		reached, reachedFrom := best-omissionCost, from
		consider(omittedFrom, omitted)
		if reached > omitted {
			omitted, omittedFrom = reached, reachedFrom
		}
		switch typed := s.startsLine(i); {
		case lineEnds && !typed:
			best -= wrongBreak
		case typed && !lineEnds:
			best -= missedBreak
		}
		s.next[gap], sources[i] = best+gapScore, int32(from)

		s.next[stray], steps[stray] = s.last[stray]+strayScore, 0
		if entry := s.last[gap] - strayCost + strayScore; entry > s.next[stray] {
			s.next[stray], steps[stray] = entry, fromGap
		}
		if lineEnds && s.next[gap]-strayLineCost > impossible {
			s.next[stray], steps[stray] = s.next[gap]-strayLineCost, asGap
		}
	}
}

// The steps into the state for stray ink.
const (
	fromGap = 3 + iota
	asGap   // at a break: by the same way as the gap beside it
)

func (s *search) trace(state, frames int) []int {
	path := make([]int, frames)
	for f := frames - 1; f >= 0; f-- {
		step := s.steps[f*len(s.looks)+state]
		if step == asGap {
			state++
		}
		path[f] = state
		if word, isGap := slices.BinarySearch(s.gaps, state); isGap {
			state = int(s.sources[f*len(s.gaps)+word])
		} else if step == fromGap {
			state++
		} else {
			state -= int(step)
		}
	}
	return path
}

// wordOf returns the word that a state is in or before, and whether it is a gap's or stray ink's.
func (t *trellis) wordOf(state int) (word int, isGap, isStray bool) {
	word, isGap = slices.BinarySearch(t.gaps, state)
	if isStray = t.gaps[word] == state+1; isGap || isStray {
		return word, isGap, isStray
	}
	return word - 1, false, false
}
