// Package markup reads the light markup that asks for a pen's marks, headings and lists.
package markup

import (
	"slices"
	"strings"
	"unicode"
)

// Mark is something that a pen adds to written words.
type Mark int

// The marks.
const (
	DoubleUnderline Mark = iota
	Underline
	CrossOut
	Ring
)

// delimiters are tried in order, so a longer one comes before its prefix.
var delimiters = [...]struct{ open, close string }{
	DoubleUnderline: {"__", "__"},
	Underline:       {"_", "_"},
	CrossOut:        {"~~", "~~"},
	Ring:            {"((", "))"},
}

// special holds the characters that a backslash makes plain.
const special = `\_~()#*-.`

// Span is a marked stretch of the plain text, in code points.
type Span struct {
	Mark       Mark
	Start, End int
}

// Paragraph is what a line of the text is.
type Paragraph int

// The kinds of paragraph.
const (
	Body Paragraph = iota
	Heading
	ListItem // its first word is its bullet or number
)

// Marks is what the markup of a text asked for. The zero value asks for nothing.
type Marks struct {
	spans      [len(delimiters)][]Span // of each mark, in order and apart
	paragraphs map[int]Paragraph       // by the code point at which the first word starts
}

// Over returns the spans that overlap a stretch of the plain text.
func (m *Marks) Over(start, end int) (spans []Span) {
	for _, ofMark := range m.spans {
		first, _ := slices.BinarySearchFunc(ofMark, start+1, func(s Span, at int) int { return s.End - at })
		for _, span := range ofMark[first:] {
			if span.Start >= end {
				break
			}
			spans = append(spans, span)
		}
	}
	return spans
}

// ParagraphAt returns the kind of the paragraph whose first word starts at a code point.
func (m *Marks) ParagraphAt(start int) Paragraph { return m.paragraphs[start] }

// Escape returns the markup that stands for text as it is.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(special, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Parse returns text without its markup, and the marks. A mark ends on the line where it starts.
// A delimiter without a partner is plain text.
func Parse(text string) (string, Marks) {
	marks := Marks{paragraphs: map[int]Paragraph{}}
	var plain []rune
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, " \t\f")
		plain = append(plain, []rune(line[:len(line)-len(body)])...)
		paragraph, body := paragraphOf(body)
		if paragraph != Body {
			marks.paragraphs[len(plain)] = paragraph
		}
		plain = marks.appendLine(plain, []rune(body))
	}
	return string(plain), marks
}

// paragraphOf returns the kind of a line, and what is written of it.
func paragraphOf(line string) (Paragraph, string) {
	if title, ok := strings.CutPrefix(line, "# "); ok {
		return Heading, strings.TrimLeft(title, " \t")
	}
	if item, ok := strings.CutPrefix(line, "* "); ok {
		return ListItem, "• " + item
	}
	afterNumber := strings.TrimLeft(line, "0123456789")
	numbered := afterNumber != line && (strings.HasPrefix(afterNumber, ". ") || strings.HasPrefix(afterNumber, ") "))
	if numbered || strings.HasPrefix(line, "- ") {
		return ListItem, line
	}
	return Body, line
}

// appendLine appends a line's plain text, and records its spans.
func (m *Marks) appendLine(plain, line []rune) []rune {
	paired := pairDelimiters(line)
	var starts [len(delimiters)]int
	for i := 0; i < len(line); i++ {
		if d, ok := paired[i]; ok {
			if d.opens {
				starts[d.mark] = len(plain)
			} else if starts[d.mark] < len(plain) {
				m.spans[d.mark] = append(m.spans[d.mark], Span{d.mark, starts[d.mark], len(plain)})
			}
			i += len(delimiters[d.mark].open) - 1
			continue
		}
		if escapes(line, i) {
			i++
		}
		plain = append(plain, line[i])
	}
	return plain
}

type delimiter struct {
	mark  Mark
	opens bool
}

// pairDelimiters returns the delimiters of a line that have partners, by where they start.
func pairDelimiters(line []rune) map[int]delimiter {
	paired := map[int]delimiter{}
	opened := map[Mark]int{}
	for i := 0; i < len(line); i++ {
		if escapes(line, i) {
			i++
			continue
		}
		if blank := runOf(line[i:], '_'); blank > 2 { // a blank to fill in
			i += blank - 1
			continue
		}
		for index, d := range delimiters {
			mark, end := Mark(index), i+len(d.open)
			if end > len(line) || string(line[i:end]) != d.open && string(line[i:end]) != d.close {
				continue
			}
			mayOpen, mayClose := flanks(line, i, end)
			switch start, isOpen := opened[mark]; {
			case isOpen && mayClose && string(line[i:end]) == d.close:
				paired[start] = delimiter{mark, true}
				paired[i] = delimiter{mark, false}
				delete(opened, mark)
			case mayOpen && string(line[i:end]) == d.open:
				opened[mark] = i
			}
			i = end - 1
			break
		}
	}
	return paired
}

// flanks reports whether the delimiter line[start:end] touches text after it, and before it.
// An underscore inside a word, as in a mail address, does neither.
func flanks(line []rune, start, end int) (after, before bool) {
	previous, next := ' ', ' '
	if start > 0 {
		previous = line[start-1]
	}
	if end < len(line) {
		next = line[end]
	}
	if line[start] == '_' && unicode.In(previous, unicode.Letter, unicode.Digit) && unicode.In(next, unicode.Letter, unicode.Digit) {
		return false, false
	}
	return !unicode.IsSpace(next), !unicode.IsSpace(previous)
}

func escapes(line []rune, i int) bool {
	return line[i] == '\\' && i+1 < len(line) && strings.ContainsRune(special, line[i+1])
}

func runOf(line []rune, r rune) (length int) {
	for length < len(line) && line[length] == r {
		length++
	}
	return length
}
