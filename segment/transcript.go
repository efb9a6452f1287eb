package segment

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/ductus/ductus/samples"
)

// glyph is one written character of a transcript.
type glyph struct {
	samples.Character
	startsWord bool
}

func breaksLine(r rune) bool { return r == '\n' || r == '\r' || unicode.In(r, unicode.Zl, unicode.Zp) }

// glyphsOf returns the written characters of each line of text that has any, from the end at which the line starts.
func glyphsOf(text string) [][]glyph {
	var levels []uint8
	if samples.RightToLeft(text) {
		levels = samples.BidiLevels(text)
	}
	var lines [][]glyph
	for rest := samples.AppendCharacters(nil, text); len(rest) > 0; {
		length := slices.IndexFunc(rest, func(c samples.Character) bool { return breaksLine(c.Char) })
		if length < 0 {
			length = len(rest)
		}
		chars := rest[:length]
		rest = rest[min(length+1, len(rest)):]
		if levels != nil {
			chars = fromTheRight(chars, levels)
		}
		var line []glyph
		newWord := true
		for _, c := range chars {
			if unicode.IsSpace(c.Char) {
				newWord = true
			} else if !unicode.IsControl(c.Char) {
				line = append(line, glyph{c, newWord})
				newWord = false
			}
		}
		if line != nil {
			lines = append(lines, line)
		}
	}
	return lines
}

// checkScript refuses text that could not be written correctly once it was learned.
func checkScript(text string) error {
	chars := samples.AppendCharacters(nil, text)
	for i := range chars {
		if script := samples.UnsupportedScript(chars, i); script != "" {
			return fmt.Errorf("%s cannot be learned yet, since letters there change shape with their neighbours; remove the sample", script)
		}
	}
	return nil
}
