package page

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/internal/markup"
)

// paragraph is what the rows between two line breaks of the text share.
type paragraph struct {
	direction
	kind markup.Paragraph
	hang float64 // the indent of its later rows, in x-heights
}

// scale returns the size of the paragraph's letters, relative to the body's.
func (p paragraph) scale() float64 {
	if p.kind == markup.Heading {
		return headingScale
	}
	return 1
}

// row is a line of words that has no place on a sheet yet.
type row struct {
	paragraph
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
	frame     frame
	writer    *synth.Writer
	seed      uint64
	drift     drift
	sizeLimit float64           // unless 0, the largest x-height that fitting may choose
	whole     bool              // refuse to break a word
	trying    bool              // sizes are being tried, so words are kept
	kept      map[int]inkedWord // by index
}

func (d *Document) newTypesetter(writer *synth.Writer) *typesetter {
	seed := chance.Derive(d.options.Seed, keyOf(d.hand))
	return &typesetter{
		Document:  d,
		writer:    writer,
		seed:      seed,
		drift:     newDrift(d.options, d.hand.Style, seed),
		sizeLimit: d.options.SizeLimits[""],
	}
}

// keyOf tells hands apart, so that no two share a pattern of gaps. Neither a new name nor the controls change it.
func keyOf(hand *model.Hand) uint64 {
	return chance.Key(fmt.Sprintf("%.2f %.2f %.0f", hand.Natural.Width, hand.Natural.Ascender, hand.Natural.Slant))
}

// breakLines returns the rows of a passage.
func (s *typesetter) breakLines(p passage) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		width := s.frame.area.Width() / s.frame.xHeight
		keys := newKeyer(s.options.Keys)
		current := row{number: p.firstWord}
		next := func(following row) bool {
			following.number = current.number + 1
			done := current
			current = following
			return len(done.words) == 0 || yield(done, nil)
		}
		for i, t := range tokens(p.text) {
			index := p.firstWord + i
			start := position{p.start.bytes + t.start.bytes, p.start.runes + t.start.runes}
			ended, formFeed, blanks := splitGap(t.gap)
			indent := 0.0
			if i == 0 || ended > 0 || formFeed {
				following := row{blanks: max(ended-1, 0), newPage: formFeed}
				if i == 0 {
					following.blanks = ended
				}
				following.kind = s.marks.ParagraphAt(start.runes)
				following.direction = directionOf(p.text[t.start.bytes:], start)
				indent = s.indentOf(following.kind)
				if !next(following) {
					return
				}
			}
			part := wordPart{text: t.word, start: start, index: index, key: keys.next(t.word, index), passage: p.firstWord, paragraph: current.paragraph}
			for part.text != "" {
				w, err := s.fragment(part, width)
				if err != nil {
					yield(row{}, err)
					return
				}
				s.follow(&current, &w, indent, blanks)
				if len(current.words) > 0 && (w.x+w.bounds.Max.X > width || len(w.Ink.Text) < len(t.word)) {
					current.wrapped = true
					if !next(row{paragraph: current.paragraph}) {
						return
					}
					s.follow(&current, &w, current.hang, "")
				}
				w.x = min(w.x, width-w.bounds.Max.X) // an indent gives way to a long word
				if current.kind == markup.ListItem && current.hang == 0 && len(current.words) == 1 {
					current.hang = w.x - s.drift.inset(current.number)
				}
				current.words = append(current.words, w)
				part = part.after(w.Ink.Text)
			}
		}
		next(row{})
	}
}

// indentOf returns the indent of a paragraph's first row, in x-heights.
func (s *typesetter) indentOf(kind markup.Paragraph) float64 {
	switch kind {
	case markup.Heading:
		return 0
	case markup.ListItem:
		return listIndent
	}
	return s.options.Indent / s.frame.xHeight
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

// align moves the words of r between the margins. A right-to-left paragraph starts at the right one.
func (s *typesetter) align(r row) {
	const widestStretch = 2.5 // x-heights added to a gap; more would look stranger than a short line
	width := s.frame.area.Width() / s.frame.xHeight
	spare := math.Inf(1)
	for _, w := range r.words {
		spare = min(spare, width-w.x-w.bounds.Max.X)
	}
	for i := range r.words {
		switch {
		case s.options.Align == Centre:
			r.words[i].x += spare / 2
		case s.options.Align == Right && !r.rightToLeft:
			r.words[i].x += spare
		case s.options.Align == Justify && r.wrapped && !r.tabbed && i > 0:
			r.words[i].x += float64(i) * min(spare/float64(len(r.words)-1), widestStretch)
		case s.options.Align == Left && s.options.field.rules > 0:
			r.words[i].x += s.drift.lateStart(r.number, spare)
		}
	}
	reorder(r, width)
}
