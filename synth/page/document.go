package page

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
	"github.com/ductus/ductus/synth/internal/markup"
	"github.com/ductus/ductus/synth/internal/placeholder"
)

// maxUnwrapped bounds a line that is not wrapped, in code points.
const maxUnwrapped = 20_000

// Document is a text, checked and ready to be written. Its pages are made one at a time as they are asked for,
// and are the same each time. It is safe for concurrent use.
type Document struct {
	hand    *model.Hand
	text    string
	marks   markup.Marks
	options Options
	filled  *filledForm // nil unless it was made from a layout
}

// ReadText reads a text file as UTF-8, or the UTF-16 that its byte order mark announces, with every line ending
// made a line feed. The name appears in errors.
func ReadText(r io.Reader, name string) (string, error) {
	text, err := limited.Read(textfile.NewReader(r), placeholder.MaxTextBytes, "write it in parts")
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return withLineFeeds(string(text)), nil
}

func withLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

// New returns the document of a text in a hand. Characters that the hand cannot draw give an *UnwritableError.
func New(hand *model.Hand, text string, options Options) (*Document, error) {
	if _, err := newFrame(hand, options); err != nil {
		return nil, err
	}
	d, err := newDocument(hand, text, options)
	if err == nil && isBlank(d.text) {
		return nil, errors.New("there is nothing to write; give some text")
	}
	return d, err
}

func newDocument(hand *model.Hand, text string, options Options) (*Document, error) {
	if len(text) > placeholder.MaxTextBytes {
		return nil, fmt.Errorf("the text is over %d MB; write it in parts", placeholder.MaxTextBytes>>20)
	}
	hand = hand.ForText(text)
	if err := checkText(hand, text); err != nil {
		return nil, err
	}
	d := &Document{hand: hand, text: text, options: options}
	if options.Markup {
		d.text, d.marks = markup.Parse(text)
	}
	return d, nil
}

func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return startsLetter(r) && !unicode.IsSpace(r) })
}

// chunks returns text in parts with their byte offsets, so that looking through any length of it takes the same memory.
func chunks(text string) iter.Seq2[int, string] {
	const letters = 4096
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			part := prefix(text[at:], letters)
			if !yield(at, part) {
				return
			}
			at += len(part)
		}
	}
}

// Text returns what is written, without its markup.
func (d *Document) Text() string { return d.text }

// Borrowed returns, in order, the characters that a learned hand takes from the copybook to write the text.
func (d *Document) Borrowed() []rune {
	var borrowed []rune
	if d.filled != nil {
		borrowed = slices.Clone(d.filled.borrowed)
	} else {
		for _, part := range chunks(d.text) {
			borrowed = append(borrowed, d.hand.Borrowed(part)...)
		}
	}
	slices.Sort(borrowed)
	return slices.Compact(borrowed)
}

// Extent is the room that a document's writing takes.
type Extent struct {
	// Sizes holds the x-heights that fitting chose: by the names of a layout's fields, or under "" for a plain text.
	Sizes map[string]float64
	// Spills is set when the text runs on from a card, an envelope or a small box to another.
	Spills bool
}

// Measure returns the document's extent, at less cost than making its pages. It does not apply to EachLine.
func (d *Document) Measure() (Extent, error) {
	if d.filled != nil {
		return Extent{Sizes: maps.Clone(d.filled.sizes)}, nil
	}
	s := d.newTypesetter(synth.NewWriter(d.hand))
	whole := passage{text: d.text}
	if err := s.chooseSize(whole); err != nil {
		return Extent{}, err
	}
	extent := Extent{Sizes: map[string]float64{"": s.frame.xHeight}}
	if !s.frame.card {
		return extent, nil
	}
	for sheet, err := range s.paginate(s.breakLines(whole)) {
		if err != nil || sheet.full {
			extent.Spills = sheet.full
			return extent, err
		}
	}
	return extent, nil
}

// Pages returns the document's pages in order. Each owns its memory. An error ends them.
func (d *Document) Pages() iter.Seq2[*Page, error] {
	if d.filled != nil {
		return d.filled.pages
	}
	return func(yield func(*Page, error) bool) {
		s := d.newTypesetter(synth.NewWriter(d.hand))
		if !d.options.EachLine {
			s.pages(passage{text: d.text}, yield)
			return
		}
		if err := s.resize(d.options.XHeight); err != nil {
			yield(nil, err)
			return
		}
		number, words := 0, 0
		for start, line := range textLines(d.text) {
			if s.frame.cropped {
				if page, err := s.unwrapped(line, start, number); !yield(page, err) || err != nil {
					return
				}
			} else if !s.pages(passage{line, start, words}, yield) {
				return
			}
			number++
			for range tokens(line) {
				words++
			}
		}
	}
}

// pages yields the pages of a passage, and reports whether to go on.
func (s *typesetter) pages(p passage, yield func(*Page, error) bool) bool {
	s.kept = nil
	if err := s.chooseSize(p); err != nil {
		yield(nil, err)
		return false
	}
	first := true
	for sheet, err := range s.paginate(s.breakLines(p)) {
		if err != nil {
			yield(nil, err)
			return false
		}
		page := s.finish(sheet)
		if s.frame.cropped && first && sheet.last {
			page.crop(s.options.Margins)
		}
		first = false
		if !yield(page, nil) {
			return false
		}
	}
	return true
}

// unwrapped returns a page cropped to one line of any length.
func (s *typesetter) unwrapped(text string, start position, number int) (*Page, error) {
	if utf8.RuneCountInString(text) > maxUnwrapped {
		return nil, fmt.Errorf("line %d has over %d characters; split it, or let it wrap", number+1, maxUnwrapped)
	}
	rng := chance.New(s.seed, uint64(number))
	if take := s.options.Takes[number]; take != 0 {
		rng = chance.New(s.seed, uint64(number), take)
	}
	w := inkedWord{index: number, start: start}
	var err error
	if w.Ink, err = s.writer.Line(text, rng); err != nil {
		return nil, err
	}
	if len(w.Ink.Strokes) > 0 {
		w.bounds = w.Ink.Bounds()
	}
	page := s.blankPage()
	page.Start = start.runes
	page.Ink.Text = text
	page.Paper.Origin = samples.Point{}
	word := page.addWord(w, samples.Scaling(s.frame.xHeight, s.frame.xHeight))
	page.Lines = []Line{{Span: word.Span, Words: []Word{word}}}
	s.frame.area = grown(word.Box, render.MaxSide, render.MaxSide) // the page is cut to whatever is drawn
	s.drawMarks(page, &page.Lines[0])
	page.crop(s.options.Margins)
	return page, nil
}
