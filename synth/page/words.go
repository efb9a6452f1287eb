package page

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// inkedWord is a word, or a line's worth of a longer one. Lengths are in x-heights.
type inkedWord struct {
	synth.Word
	index  int
	start  position
	bounds samples.Box // of its ink, about its own origin
	space  float64     // the width of each space before it
	x      float64     // of its origin, from the left margin
}

// piece writes as much of a word as fits on a line, when done bytes of it are on earlier lines.
func (s *typesetter) piece(text string, index int, start position, done int, width float64) (inkedWord, error) {
	const narrowestLetter = 0.2 // x-heights; it bounds the work for a word of any length
	w, ok := s.kept[index]
	if !ok || done > 0 || w.Ink.Text != text {
		var err error
		if w, err = s.write(prefix(text, int(width/narrowestLetter)+1), index, done); err != nil {
			return inkedWord{}, err
		}
		if s.kept != nil && done == 0 {
			s.kept[index] = w
		}
	}
	for w.bounds.Width() > width {
		letters := countLetters(w.Ink.Text)
		if letters <= 1 || s.whole {
			return inkedWord{}, fmt.Errorf("%q is wider than the %.3g mm line; %w", w.Ink.Text, s.frame.area.Width(), errNoRoom)
		}
		shorter := prefix(text, min(max(1, int(float64(letters)*width/w.bounds.Width())), letters-1))
		var err error
		if w, err = s.write(atBreakPoint(shorter), index, done); err != nil {
			return inkedWord{}, err
		}
	}
	w.start = start
	return w, nil
}

// write draws a word from a stream of its own.
func (s *typesetter) write(text string, index, done int) (inkedWord, error) {
	seed := s.options.Seed
	if done > 0 {
		seed = chance.Derive(seed, uint64(done))
	}
	rng := chance.New(seed, uint64(index), s.options.Takes[index])
	space := s.writer.Space(rng)
	word, err := s.writer.Word(text, rng)
	shape := s.drift.shape(index)
	word.Ink.Transform(shape)
	word.Advance *= shape.XX
	bounds := word.Ink.Bounds()
	if bounds.Empty() { // it is all invisible characters
		bounds = samples.Box{}
	}
	return inkedWord{Word: word, index: index, bounds: bounds, space: space}, err
}

// startsLetter is false for the accents and invisible marks that belong to the letter before them.
func startsLetter(r rune) bool { return r < utf8.RuneSelf || !unicode.In(r, unicode.Mn, unicode.Cf) }

func countLetters(text string) (count int) {
	for _, r := range text {
		if startsLetter(r) {
			count++
		}
	}
	return count
}

// prefix returns the first count letters of text.
func prefix(text string, count int) string {
	for at, r := range text {
		if startsLetter(r) {
			if count--; count < 0 {
				return text[:at]
			}
		}
	}
	return text
}

// atBreakPoint shortens the head of a broken word to a hyphen, slash or no-break space in its second half, if there is one.
func atBreakPoint(head string) string {
	at := strings.LastIndexAny(head, "-–—/\u00a0")
	if at < len(head)/2 {
		return head
	}
	_, size := utf8.DecodeRuneInString(head[at:])
	return head[:at+size]
}
