package page

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// wordPart is what is still to be written of a word.
type wordPart struct {
	text      string
	start     position
	done      int // bytes of the word that are on earlier lines
	index     int
	key       WordKey
	passage   int // tells it from an equal word in another passage
	paragraph paragraph
}

func (p wordPart) after(head string) wordPart {
	p.text = p.text[len(head):]
	p.start = p.start.after(head)
	p.done += len(head)
	return p
}

// inkedWord is a word, or a line's worth of a longer one. Lengths are in x-heights.
type inkedWord struct {
	synth.Word
	index  int
	key    WordKey
	start  position
	bounds samples.Box // the room that it takes, about its own origin
	space  float64     // the width of each space before it
	x      float64     // of its origin, from the left margin
}

// fragment writes as much of a word as fits on a line.
func (s *typesetter) fragment(part wordPart, width float64) (inkedWord, error) {
	const narrowestLetter = 0.2 // x-heights; it bounds the work for a word of any length
	w, ok := s.kept[part.index]
	if !ok || part.done > 0 || w.Ink.Text != part.text {
		var err error
		if w, err = s.write(prefix(part.text, int(width/narrowestLetter)+1), part); err != nil {
			return inkedWord{}, err
		}
		if s.trying && part.done == 0 {
			s.kept[part.index] = w
		}
	}
	for w.bounds.Width() > width {
		letters := countLetters(w.Ink.Text)
		if letters <= 1 || s.whole {
			return inkedWord{}, noRoom("%q is wider than the %.3g mm line; %s", w.Ink.Text, s.frame.area.Width(), moreRoom)
		}
		shorter := prefix(part.text, min(max(1, int(float64(letters)*width/w.bounds.Width())), letters-1))
		var err error
		if w, err = s.write(atBreakPoint(shorter), part); err != nil {
			return inkedWord{}, err
		}
	}
	return w, nil
}

// write draws the head of a part. A later take gets the first one's room, so that nothing else on the page moves.
func (s *typesetter) write(text string, part wordPart) (inkedWord, error) {
	const tries = 6 // for a take that is nearly as wide as the first
	w, err := s.draw(text, part, 0, 0)
	if take := s.options.Takes[part.index]; take != 0 && err == nil {
		var best inkedWord
		misfit := func(of inkedWord) float64 { return math.Abs(of.bounds.Width() - w.bounds.Width()) }
		for try := range uint64(tries) {
			if candidate, _ := s.draw(text, part, take, try); try == 0 || misfit(candidate) < misfit(best) {
				best = candidate
			}
		}
		style := s.hand.Style
		room := w.bounds.With(samples.Point{X: w.bounds.Min.X, Y: -style.Ascender}).With(samples.Point{X: w.bounds.Min.X, Y: style.Descender})
		squeeze(best.Ink, best.bounds, room)
		w.Ink = best.Ink
	}
	s.makeRoomForMarks(&w)
	return w, err
}

// draw writes text from a random stream that belongs to the word.
func (s *typesetter) draw(text string, part wordPart, take, try uint64) (inkedWord, error) {
	rng := chance.New(s.seed, chance.Key(text), uint64(part.key.Repeat), uint64(part.passage), uint64(part.done), take, try)
	space := s.writer.Space(rng)
	word, err := s.writer.WordAt(text, part.paragraph.levelsOf(text, part.start), rng)
	scale := part.paragraph.scale()
	shape := s.drift.shape(part.key.Place).Then(samples.Scaling(scale, scale))
	word.Ink.Transform(shape)
	word.Advance *= shape.XX
	bounds := word.Ink.Bounds()
	if bounds.Empty() { // it is all invisible characters
		bounds = samples.Box{}
	}
	return inkedWord{Word: word, index: part.index, key: part.key, start: part.start, bounds: bounds, space: space * scale}, err
}

// squeeze gives ink with some bounds the width of a room, and shortens the ascenders and descenders that would leave it.
func squeeze(ink samples.Ink, bounds, room samples.Box) {
	stretch := room.Width() / max(bounds.Width(), 1e-9)
	for _, stroke := range ink.Strokes {
		for i, p := range stroke.Points {
			p.X = room.Min.X + (p.X-bounds.Min.X)*stretch
			switch {
			case p.Y > 0 && bounds.Max.Y > room.Max.Y:
				p.Y *= room.Max.Y / bounds.Max.Y
			case p.Y < -1 && bounds.Min.Y < room.Min.Y:
				p.Y = -1 + (p.Y+1)*(room.Min.Y+1)/(bounds.Min.Y+1)
			}
			stroke.Points[i] = p
		}
	}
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
