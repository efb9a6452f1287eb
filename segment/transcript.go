package segment

import (
	"unicode"

	"github.com/ductus/ductus/samples"
)

// glyph is one written character of a transcript.
type glyph struct {
	samples.Character
	startsWord bool
}

func breaksLine(r rune) bool { return r == '\n' || r == '\r' || unicode.In(r, unicode.Zl, unicode.Zp) }

// glyphsOf returns the written characters of each line of text that has any.
func glyphsOf(text string) [][]glyph {
	var lines [][]glyph
	newLine, newWord := true, true
	for _, c := range samples.AppendCharacters(nil, text) {
		switch {
		case unicode.IsSpace(c.Char):
			newWord = true
			newLine = newLine || breaksLine(c.Char)
		case !unicode.IsControl(c.Char):
			if newLine {
				lines = append(lines, nil)
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], glyph{c, newWord})
			newLine, newWord = false, false
		}
	}
	return lines
}
