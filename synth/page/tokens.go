package page

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// position is a place in a text.
type position struct{ bytes, runes int }

func (p position) after(text string) position {
	return position{p.bytes + len(text), p.runes + utf8.RuneCountInString(text)}
}

// token is a word and the white space before it.
type token struct {
	gap, word string
	start     position // of the word
}

// separates reports white space at which a line may break. A no-break space belongs to its word.
func separates(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

func endsLine(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// tokens returns the words of text with their indices.
func tokens(text string) iter.Seq2[int, token] {
	return func(yield func(int, token) bool) {
		var at position
		for index := 0; ; index++ {
			rest := text[at.bytes:]
			trimmed := strings.TrimLeftFunc(rest, separates)
			if trimmed == "" {
				return
			}
			gap, word := rest[:len(rest)-len(trimmed)], trimmed
			if end := strings.IndexFunc(word, separates); end >= 0 {
				word = word[:end]
			}
			at = at.after(gap)
			if !yield(index, token{gap, word, at}) {
				return
			}
			at = at.after(word)
		}
	}
}

// splitGap returns how many lines a gap ends since its last form feed, whether it has one, and the blanks after them.
func splitGap(gap string) (lines int, formFeed bool, blanks string) {
	blanks = gap
	for i, r := range gap {
		if !endsLine(r) {
			continue
		}
		blanks = gap[i+utf8.RuneLen(r):]
		switch {
		case r == '\f':
			lines, formFeed = 0, true
		case r != '\r' || !strings.HasPrefix(blanks, "\n"):
			lines++
		}
	}
	return lines, formFeed, blanks
}

// textLines returns each line of text without its ending, and where it starts.
func textLines(text string) iter.Seq2[position, string] {
	return func(yield func(position, string) bool) {
		for at := (position{}); at.bytes < len(text); {
			line, ending := text[at.bytes:], ""
			if end := strings.IndexAny(line, "\r\n"); end >= 0 {
				ending = line[end : end+1]
				if strings.HasPrefix(line[end:], "\r\n") {
					ending = "\r\n"
				}
				line = line[:end]
			}
			if !yield(at, line) {
				return
			}
			at = at.after(line).after(ending)
		}
	}
}
