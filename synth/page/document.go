package page

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/limited"
	"github.com/ductus/ductus/internal/textfile"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

const (
	// MaxTextBytes bounds a document's text: about 8,000 pages.
	MaxTextBytes = 16 << 20
	// maxUnwrapped bounds a line that is not wrapped, in code points.
	maxUnwrapped = 20_000
)

// Document is a text, checked and ready to be written. Its pages are made one at a time as they are asked for,
// and are the same each time. It is safe for concurrent use.
type Document struct {
	hand    *model.Hand
	text    string
	options Options
}

// ReadText reads a text file as UTF-8, or the UTF-16 that its byte order mark announces, with every line ending
// made a line feed. The name appears in errors.
func ReadText(r io.Reader, name string) (string, error) {
	text, err := limited.Read(textfile.NewReader(r), MaxTextBytes, "write it in parts")
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// New returns the document of a text in a hand. A character that the hand cannot draw gives a *model.UnwritableError.
func New(hand *model.Hand, text string, options Options) (*Document, error) {
	if len(text) > MaxTextBytes {
		return nil, fmt.Errorf("the text is over %d MB; write it in parts", MaxTextBytes>>20)
	}
	if _, err := newFrame(hand.Style, options); err != nil {
		return nil, err
	}
	for at, part := range chunks(text) {
		var unwritable *model.UnwritableError
		if errors.As(hand.Check(part), &unwritable) {
			before := text[:at]
			if unwritable.Line == 1 {
				unwritable.Column += utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
			}
			unwritable.Line += strings.Count(before, "\n")
			return nil, unwritable
		}
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return startsLetter(r) && !unicode.IsSpace(r) }) {
		return nil, errors.New("there is nothing to write; give some text")
	}
	return &Document{hand, text, options}, nil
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

// Borrowed returns, in order, the characters that a learned hand takes from the copybook to write the text.
func (d *Document) Borrowed() []rune {
	var borrowed []rune
	for _, part := range chunks(d.text) {
		borrowed = append(borrowed, d.hand.Borrowed(part)...)
	}
	slices.Sort(borrowed)
	return slices.Compact(borrowed)
}

// Pages returns the document's pages in order. Each owns its memory. An error ends them.
func (d *Document) Pages() iter.Seq2[*Page, error] {
	return func(yield func(*Page, error) bool) {
		f, err := newFrame(d.hand.Style, d.options)
		if err != nil {
			yield(nil, err)
			return
		}
		s := d.newTypesetter(f)
		if !d.options.EachLine {
			s.pages(d.text, position{}, 0, yield)
			return
		}
		number, words := 0, 0
		for start, line := range textLines(d.text) {
			if f.cropped {
				if page, err := s.unwrapped(line, start, number); !yield(page, err) || err != nil {
					return
				}
			} else if !s.pages(line, start, words, yield) {
				return
			}
			number++
			for range tokens(line) {
				words++
			}
		}
	}
}

// pages yields the pages of a part of the text, and reports whether to go on.
func (s *typesetter) pages(text string, start position, firstWord int, yield func(*Page, error) bool) bool {
	if s.options.Fit {
		if err := s.fit(text, start, firstWord); err != nil {
			yield(nil, err)
			return false
		}
	}
	first := true
	for sheet, err := range s.paginate(s.breakLines(text, start, firstWord)) {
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
	rng := chance.New(s.options.Seed, uint64(number))
	if take := s.options.Takes[number]; take != 0 {
		rng = chance.New(s.options.Seed, uint64(number), take)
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
	page.crop(s.options.Margins)
	return page, nil
}
