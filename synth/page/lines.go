package page

import (
	"cmp"
	"errors"
	"iter"
	"math"

	"github.com/ductus/ductus/synth"
)

// errNoRoom marks writing that is too large for its sheet.
var errNoRoom = errors.New("choose a smaller size, a larger page or narrower margins")

// row is a line of words that has no place on a sheet yet.
type row struct {
	words   []inkedWord
	number  int  // in the document
	blanks  int  // empty lines before it
	newPage bool // it must start a sheet
	wrapped bool // its paragraph goes on
	tabbed  bool // tabs have fixed its words' places
}

// typesetter writes a document's words and breaks them into rows.
type typesetter struct {
	*Document
	frame  frame
	writer *synth.Writer
	drift  drift
	whole  bool              // refuse to break a word
	kept   map[int]inkedWord // unless nil, words are remembered by index, for trying other sizes
}

func (d *Document) newTypesetter(f frame) *typesetter {
	return &typesetter{Document: d, frame: f, writer: synth.NewWriter(d.hand), drift: newDrift(d.options, d.hand.Style.Neatness)}
}

// breakLines returns the rows of text, which starts at origin in the document and has the word of index first.
func (s *typesetter) breakLines(text string, origin position, first int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		width := s.frame.area.Width() / s.frame.xHeight
		current := row{number: first}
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
				indent = s.options.Indent / s.frame.xHeight
				if !next(following) {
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
					current.wrapped = true
					if !next(row{}) {
						return
					}
					s.follow(&current, &w, 0, "")
				}
				w.x = min(w.x, width-w.bounds.Max.X) // an indent gives way to a long word
				current.words = append(current.words, w)
				rest = rest[len(w.Ink.Text):]
				start = start.after(w.Ink.Text)
			}
		}
		next(row{})
	}
}

// follow sets where w would stand after the words of r and the blanks.
func (s *typesetter) follow(r *row, w *inkedWord, indent float64, blanks string) {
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
			x = tab * math.Ceil((x+s.hand.Style.WordSpacing/2)/tab)
			r.tabbed = true
		} else {
			x += w.space
		}
	}
	w.x = max(x, -w.bounds.Min.X)
}

// align moves the words of r between the margins.
func (s *typesetter) align(r row) {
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
		case s.options.Align == Justify && r.wrapped && !r.tabbed && i > 0:
			r.words[i].x += float64(i) * min(spare/float64(len(r.words)-1), widestStretch)
		}
	}
}
