package page

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// errNoRoom marks writing that is too large for its sheet.
var errNoRoom = errors.New("choose a smaller size, a larger page or narrower margins")

// written is a word, or a line's worth of a longer one. Lengths are in x-heights.
type written struct {
	synth.Word
	index  int
	start  position
	bounds samples.Box // of its ink, about its own origin
	space  float64     // the width of each space before it
	x      float64     // of its origin, from the left margin
}

// row is a line of words that has no place on a sheet yet.
type row struct {
	words    []written
	number   int  // in the document
	blanks   int  // empty lines before it
	newPage  bool // it must start a sheet
	wrapped  bool // its paragraph goes on
	tabulate bool // tabs have fixed its words' places
}

// scribe writes a document's words and breaks them into rows.
type scribe struct {
	*Document
	frame  frame
	writer *synth.Writer
	drift  drift
	whole  bool            // refuse to break a word
	kept   map[int]written // unless nil, words are remembered by index, for trying other sizes
}

func (d *Document) newScribe(f frame) *scribe {
	return &scribe{Document: d, frame: f, writer: synth.NewWriter(d.hand), drift: newDrift(d.options, d.hand.Style.Neatness)}
}

// rows returns the rows of text, which starts at origin in the document and has the word of index first.
func (s *scribe) rows(text string, origin position, first int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		width, current := s.frame.area.Width()/s.frame.xHeight, row{number: first}
		next := func(following row) bool {
			following.number = current.number + 1
			done := current
			current = following
			return len(done.words) == 0 || yield(done, nil)
		}
		for i, t := range tokens(text) {
			ended, formFeed, blanks := splitGap(t.gap)
			indent := 0.0
			if i == 0 || ended > 0 || formFeed {
				following := row{blanks: max(ended-1, 0), newPage: formFeed}
				if i == 0 {
					following.blanks = ended
				}
				if indent = s.options.Indent / s.frame.xHeight; !next(following) {
					return
				}
			}
			start := position{origin.bytes + t.start.bytes, origin.runes + t.start.runes}
			for rest := t.word; rest != ""; {
				w, err := s.piece(rest, first+i, start, len(t.word)-len(rest), width)
				if err != nil {
					yield(row{}, err)
					return
				}
				s.follow(&current, &w, indent, blanks)
				if len(current.words) > 0 && (w.x+w.bounds.Max.X > width || len(w.Ink.Text) < len(t.word)) {
					if current.wrapped = true; !next(row{}) {
						return
					}
					s.follow(&current, &w, 0, "")
				}
				w.x = min(w.x, width-w.bounds.Max.X) // an indent gives way to a long word
				current.words = append(current.words, w)
				rest, start = rest[len(w.Ink.Text):], start.after(w.Ink.Text)
			}
		}
		next(row{})
	}
}

// follow sets where w would stand after the words of r and the blanks.
func (s *scribe) follow(r *row, w *written, indent float64, blanks string) {
	const tabStop = 5 // x-heights
	x := indent
	if len(r.words) > 0 {
		last := r.words[len(r.words)-1]
		x = last.x + last.Advance
	} else if s.options.Align == Left || s.options.Align == Justify {
		x += s.drift.inset(r.number)
	}
	tab := cmp.Or(s.options.Tab/s.frame.xHeight, tabStop)
	for _, blank := range blanks {
		if blank == '\t' {
			x, r.tabulate = tab*math.Ceil((x+s.hand.Style.WordSpacing/2)/tab), true
		} else {
			x += w.space
		}
	}
	w.x = max(x, -w.bounds.Min.X)
}

// piece writes as much of a word as fits on a line, when done bytes of it are on earlier lines.
func (s *scribe) piece(text string, index int, start position, done int, width float64) (written, error) {
	const narrowestLetter = 0.2 // x-heights; it bounds the work for a word of any length
	w, ok := s.kept[index]
	if !ok || done > 0 || w.Ink.Text != text {
		var err error
		if w, err = s.write(prefix(text, int(width/narrowestLetter)+1), index, done); err != nil {
			return written{}, err
		}
		if s.kept != nil && done == 0 {
			s.kept[index] = w
		}
	}
	for w.bounds.Width() > width {
		letters := len(model.Spell(nil, w.Ink.Text))
		if letters <= 1 || s.whole {
			return written{}, fmt.Errorf("%q is wider than the %.3g mm line; %w", w.Ink.Text, s.frame.area.Width(), errNoRoom)
		}
		var err error
		if w, err = s.write(prefix(text, min(max(1, int(float64(letters)*width/w.bounds.Width())), letters-1)), index, done); err != nil {
			return written{}, err
		}
	}
	w.start = start
	return w, nil
}

// write draws a word from a stream of its own.
func (s *scribe) write(text string, index, done int) (written, error) {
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
	return written{Word: word, index: index, bounds: bounds, space: space}, err
}

// prefix returns the first count letters of text, each with its accents.
func prefix(text string, count int) string {
	if len(text) <= count {
		return text
	}
	const mostBytesALetter = 16
	letters := model.Spell(nil, text[:min(len(text), mostBytesALetter*(count+1))])
	if len(letters) <= count {
		return text
	}
	runes := 0
	for at := range text {
		if runes == letters[count].Index {
			return text[:at]
		}
		runes++
	}
	return text
}

// align moves the words of r between the margins.
func (s *scribe) align(r row) {
	const widestStretch = 2.5 // x-heights added to a gap; more would look stranger than a short line
	spare := math.Inf(1)
	for _, w := range r.words {
		spare = min(spare, s.frame.area.Width()/s.frame.xHeight-w.x-w.bounds.Max.X)
	}
	for i := range r.words {
		switch {
		case s.options.Align == Centre:
			r.words[i].x += spare / 2
		case s.options.Align == Right:
			r.words[i].x += spare
		case s.options.Align == Justify && r.wrapped && !r.tabulate && i > 0:
			r.words[i].x += float64(i) * min(spare/float64(len(r.words)-1), widestStretch)
		}
	}
}
