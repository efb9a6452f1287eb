package model

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Unicode's combining classes, which say where an accent goes.
const (
	classBelow = 220
	classAbove = 230
)

// accents counts a character's accents by where they go. Attached ones, such as a cedilla or a horn, touch their letter.
type accents struct{ above, below, attached int }

func (l *Letter) accents() accents {
	var count accents
	if l.Char < utf8.RuneSelf && l.Combining == "" {
		return count
	}
	for _, char := range norm.NFD.String(l.String()) {
		switch class := norm.NFD.PropertiesString(string(char)).CCC(); {
		case !unicode.Is(unicode.Mn, char):
		case class == classAbove:
			count.above++
		case class == classBelow:
			count.below++
		case class > 200:
			count.attached++
		}
	}
	return count
}

// Floats reports whether a mark of one of the letter's examples should touch no ink, as a dot or an acute does.
// Bars, cedillas and horns belong on their letter.
func (l *Letter) Floats(e *Example, mark Mark) bool {
	const touching, dot, longestAccent = 0.12, 0.2, 0.55 // x-heights
	if l.Char < utf8.RuneSelf && l.Combining == "" && l.Char != 'i' && l.Char != 'j' {
		return false
	}
	if !l.Borrowed && (l.Char == 'i' || l.Char == 'j') {
		return true // however like a dash the writer's dot is
	}
	count := l.accents()
	if count.above+count.below == 0 && !unicode.Is(unicode.Soft_Dotted, l.Char) {
		return false
	}
	if box := mark.Path.Bounds(); count.attached == 0 && box.Width() < longestAccent && box.Width() < dot+2*box.Height() {
		return true
	}
	for _, point := range mark.Path {
		for _, own := range e.Points {
			if point.Distance(own) < touching {
				return false
			}
		}
	}
	return true
}
