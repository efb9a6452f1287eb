package segment

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// glyph is one written character of a transcript.
type glyph struct {
	char       rune // composed
	index      int  // of its first code point in the text as given
	indexEnd   int  // just after its last
	startsWord bool
}

func breaksLine(r rune) bool { return r == '\n' || r == '\r' || unicode.In(r, unicode.Zl, unicode.Zp) }

// glyphsOf returns the written characters of each line of text that has any.
func glyphsOf(text string) [][]glyph {
	var lines [][]glyph
	newLine, newWord := true, true
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case unicode.IsSpace(r):
			newWord = true
			newLine = newLine || breaksLine(r)
		case unicode.In(r, unicode.Cc, unicode.Cf), unicode.Is(unicode.Mn, r) && !newWord:
		default:
			end := i + 1
			for end < len(runes) && unicode.Is(unicode.Mn, runes[end]) {
				end++
			}
			if newLine {
				lines = append(lines, nil)
			}
			char := []rune(norm.NFC.String(string(runes[i:end])))[0]
			lines[len(lines)-1] = append(lines[len(lines)-1], glyph{char, i, end, newWord})
			newLine, newWord = false, false
		}
	}
	return lines
}
