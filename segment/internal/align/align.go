// Package align gives each line of a page its words of a transcript.
//
// The lines are cut into narrow frames, and the transcript becomes a hidden Markov model with a few states to a letter.
// The states start as the copybook's forms and adapt to the page. Ink may belong to no word and a word may have no
// ink, each at a cost, so a slip costs only itself. It is far cheaper and coarser than tracing, which comes after.
package align

import (
	"math"
	"slices"
)

// Match is a first reading of a page, by the copybook alone.
type Match struct {
	// Gain is the log ratio by which the words explain the ink better than writing in general does.
	Gain float64

	frames  float64 // that the words and the ink could share
	ink     *Ink
	trellis *trellis
	path    []int
	first   int // of the transcript's words, that the trellis starts with
}

// Plausible reports whether the words fit better than chance lets another text, or an upside-down page.
func (m *Match) Plausible() bool { return m.Gain > 2*math.Sqrt(m.frames)+0.04*m.frames }

// Certain reports whether they fit so well that no other way of reading the page need be tried.
func (m *Match) Certain() bool { return m.Gain > 2*math.Sqrt(m.frames)+0.13*m.frames }

// The gain of stray ink for each frame, by the copybook and once the alphabet has adapted.
const (
	firstStrayGain   = 0.12
	adaptedStrayGain = 0.2
)

// Try looks for the page's text among the words, from the given one on. Capitals reads it as block capitals.
// Only as many words are tried as the page could hold twice over.
func Try(ink *Ink, words []Word, first int, capitals bool) *Match {
	const mostCells = 250 << 20
	end := first
	for room := min(2*ink.Letters()+500, mostCells/(len(ink.frames)+1)/(framesToALetter+1)); end < len(words) && room > len(words[end].chars); end++ {
		room -= len(words[end].chars)
	}
	m := &Match{ink: ink, first: first}
	if words = words[first:end]; len(words) == 0 || len(ink.frames) == 0 {
		return m
	}
	m.trellis = trellisOf(words, alphabetOf(words, capitals))
	m.trellis.strayGain = firstStrayGain
	m.path, m.Gain = m.trellis.align(ink)
	m.frames = float64(min(len(ink.frames), len(m.trellis.looks)))
	// In a very neat hand any text gains something, which the same words in the wrong order show.
	if m.Plausible() && m.Gain < 2*math.Sqrt(m.frames)+0.22*m.frames {
		decoy := slices.Clone(words)
		slices.Reverse(decoy)
		t := trellisOf(decoy, m.trellis.alphabet)
		t.strayGain = firstStrayGain
		_, chance := t.align(ink)
		m.Gain -= max(chance, 0)
	}
	return m
}

// Tried returns the number of words that were tried.
func (m *Match) Tried() int {
	if m.trellis == nil {
		return 0
	}
	return len(m.trellis.words)
}

// Lines adapts the alphabet to the page, and returns what each line says. Words must have been tried.
func (m *Match) Lines() []Line {
	const passes = 2
	t := m.trellis
	t.strayGain = adaptedStrayGain
	for range passes {
		looks := make([]int, len(m.path))
		var breaks, typed int
		for f, state := range m.path {
			word, isGap, isStray := t.wordOf(state)
			if looks[f] = int(t.looks[state]); isStray || m.ink.places[f].isBreak() {
				looks[f] = -1
			}
			if m.ink.places[f].isBreak() && f > 0 && looks[f-1] >= 0 {
				if breaks++; isGap && t.startsLine(word) {
					typed++
				}
			}
		}
		t.lineForLine = 2*typed > breaks
		t.adapt(m.ink.frames, looks)
		m.path, _ = t.align(m.ink)
	}
	lines := make([]Line, m.ink.lines)
	for from := 1; from < len(m.path); {
		to := from + slices.IndexFunc(m.ink.places[from:], place.isBreak)
		lines[m.ink.places[from].line] = m.read(from, to)
		from = to + 1
	}
	return lines
}
