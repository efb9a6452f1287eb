package samples

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"
)

// firstRightToLeft is where Hebrew begins. Nothing below it runs right to left.
const firstRightToLeft = 0x590

func bidiClass(char rune) bidi.Class {
	properties, _ := bidi.LookupRune(char)
	return properties.Class()
}

// RunsLeftward reports whether a character belongs to a script that is written right to left.
func RunsLeftward(char rune) bool {
	return char >= firstRightToLeft && (bidiClass(char) == bidi.R || bidiClass(char) == bidi.AL)
}

// RightToLeft reports whether a paragraph runs right to left, as its first letter does.
func RightToLeft(paragraph string) bool {
	for _, char := range paragraph {
		if RunsLeftward(char) {
			return true
		}
		if bidiClass(char) == bidi.L {
			break
		}
	}
	return false
}

// BidiLevels returns the level of each code point of one paragraph under Unicode's bidirectional algorithm: odd levels run
// right to left, and a higher level lies within a lower. It returns nil if the whole paragraph runs left to right.
func BidiLevels(paragraph string) []uint8 {
	if !strings.ContainsFunc(paragraph, RunsLeftward) {
		return nil
	}
	chars := []rune(paragraph)
	for i, char := range chars {
		if bidiClass(char) == bidi.B { // the library would stop here
			chars[i] = ' '
		}
	}
	levels := make([]uint8, len(chars))
	var resolver bidi.Paragraph
	if _, err := resolver.SetString(string(chars)); err != nil {
		return nil
	}
	runs, err := resolver.Order()
	if err != nil {
		return nil
	}
	// The library gives each run's direction, but not its level.
	rightToLeft := RightToLeft(paragraph)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		start, last := run.Pos()
		level, length := uint8(2), last+1-start
		switch {
		case run.Direction() == bidi.RightToLeft:
			level = 1
		case rightToLeft:
		case i == 0:
			length = 0
		default: // a number belongs with the right-to-left words before it
			length = numberLength(chars[start : last+1])
		}
		for k := range length {
			levels[start+k] = level
		}
	}
	return levels
}

// numberLength counts the digits, with their signs and separators, with which chars begin.
func numberLength(chars []rune) int {
	length := 0
	for i, char := range chars {
		switch class := bidiClass(char); {
		case class == bidi.EN, class == bidi.AN, class == bidi.ET && i > 0 && length == i:
			length = i + 1
		case class != bidi.ET && class != bidi.ES && class != bidi.CS:
			return length
		}
	}
	return length
}

// VisualOrder returns the indices of a line's items from left to right, given the bidi level of each.
func VisualOrder(levels []uint8) []int {
	order := make([]int, len(levels))
	highest := uint8(0)
	for i, level := range levels {
		order[i] = i
		highest = max(highest, level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(order); start++ {
			end := start
			for end < len(order) && levels[order[end]] >= level {
				end++
			}
			slices.Reverse(order[start:end])
			start = end
		}
	}
	return order
}
