// Package model learns a person's letters from segmented ink, and holds every kind of hand in one type.
package model

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

// Hand is a way of writing: learned, bundled, virtual or blended. It is safe for concurrent use.
type Hand struct {
	Name string
	// Style is how the hand writes. It differs from Natural under controls.
	Style Style
	// Natural is the style in which the letters are stored, though they are stored upright.
	Natural Style
	Rhythm  Rhythm
	// XHeight is the size of a learned hand's samples, in their own unit.
	XHeight float64
	// Pen is what a learned hand's samples were written with, as far as they said.
	Pen samples.Pen

	habits  formHabits         // how it writes what it takes from the copybook
	learned map[string]*Letter // what the writer wrote
	pairs   map[pair]pairCount
	blend   *blend
	derived *letterCache
}

// Rhythm holds the standard deviations of what changes from word to word, and the tightest spacing.
type Rhythm struct {
	Size      float64 `json:"size"`       // of log size
	Skew      float64 `json:"skew"`       // radians
	Tilt      float64 `json:"tilt"`       // the mean skew, clockwise
	LetterGap float64 `json:"letter_gap"` // x-heights
	WordGap   float64 `json:"word_gap"`   // of log gap
	// Lead and Tail are the mean lengths of the strokes that open and close a learned hand's words, in x-heights.
	Lead float64 `json:"lead,omitempty"`
	Tail float64 `json:"tail,omitempty"`
	// Stems is that of the log length of a learned hand's ascenders and descenders, beyond what its examples bring.
	Stems float64 `json:"stems,omitempty"`
	// Opening is how much larger a learned hand writes the small letter that opens a word, as a logarithm.
	Opening float64 `json:"opening,omitempty"`
	// Clearance is the least horizontal room between unjoined letters, in x-heights; below zero they may cross.
	Clearance float64 `json:"clearance"`
}

// Letter is everything that a hand knows about one character.
type Letter struct {
	Char rune
	// Combining is the rest of a character of several code points, as in samples.Character.
	Combining string
	Examples  []*Example
	// Borrowed is set when the letter's body comes from the copybook.
	Borrowed bool
	// Apart is set when it joins nothing and has no lead-in or tail, being printed, raised or lowered.
	Apart bool
	// Left and Right are the letter's effects on the pairs that it ends and begins.
	Left, Right Side

	stored *Letter // as it was learned, if this is how it is written
}

// String returns the character.
func (l *Letter) String() string { return string(l.Char) + l.Combining }

// Side is a letter's effect on one of its two neighbours.
type Side struct {
	Join float64 `json:"join"` // added to the log odds of a join
	Gap  float64 `json:"gap"`  // added to the gap at a lift, in x-heights
}

// letterCache keeps the letters that are derived on first use.
type letterCache struct {
	ascii   [utf8.RuneSelf]atomic.Pointer[Letter]
	other   sync.Map
	serbian atomic.Pointer[letterCache] // of the variant that ForText returns

	gather    sync.Once
	movements *movements // the writer's, for redrawing borrowed letters
}

// Letter returns the hand's way of writing a character, or nil if it has none.
func (h *Hand) Letter(char rune) *Letter {
	if char >= 0 && char < utf8.RuneSelf {
		slot := &h.derived.ascii[char]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, h.derive(char))
		}
		return slot.Load()
	}
	if letter, ok := h.derived.other.Load(char); ok {
		return letter.(*Letter)
	}
	letter := h.derive(char)
	if letter != nil {
		first, _ := h.derived.other.LoadOrStore(char, letter)
		return first.(*Letter)
	}
	return nil
}

func (h *Hand) derive(char rune) *Letter {
	if letter := h.learned[string(char)]; letter != nil {
		if own := h.usable(letter); own != nil {
			return own
		}
	}
	if h.blend != nil {
		return h.blend.letter(char)
	}
	if letter := h.inBlockCapitals(char); letter != nil {
		return letter
	}
	if letter := h.inOwnMovements(h.borrow(char)); letter != nil {
		return letter
	}
	if letter := h.compose(char); letter != nil {
		return letter
	}
	return h.learned[string(char)] // a poor example is better than none
}

// Learned returns the code points that spell the characters that the writer wrote.
func (h *Hand) Learned() []rune { return []rune(strings.Join(h.LearnedCharacters(), "")) }

// LearnedCharacters returns the characters that the writer wrote, in order.
func (h *Hand) LearnedCharacters() []string {
	chars := slices.Collect(maps.Keys(h.learned))
	if h.blend != nil {
		chars = append(h.blend.a.LearnedCharacters(), h.blend.b.LearnedCharacters()...)
	}
	slices.Sort(chars)
	return slices.Compact(chars)
}
