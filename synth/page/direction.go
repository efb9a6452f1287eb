package page

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

// direction is how the scripts of a paragraph run.
type direction struct {
	rightToLeft bool
	levels      []uint8 // by code point, under Unicode's bidirectional algorithm; nil if all runs left to right
	start       int     // of the paragraph, in code points of the document
}

// directionOf returns the direction of the paragraph with which text begins.
func directionOf(text string, start position) direction {
	if end := strings.IndexFunc(text, endsLine); end >= 0 {
		text = text[:end]
	}
	d := direction{samples.RightToLeft(text), samples.BidiLevels(text), start.runes}
	if d.levels != nil {
		d.keepPunctuationInPhrases(text)
	}
	return d
}

// keepPunctuationInPhrases gives the punctuation round a phrase in the other direction the phrase's level.
// Words are set whole, so the comma of "New York," would otherwise turn up between the two.
func (d direction) keepPunctuationInPhrases(text string) {
	for _, t := range tokens(text) {
		word := []rune(t.word)
		start, end := t.start.runes, t.start.runes+len(word)
		level := slices.Max(d.levels[start:end])
		inPhrase := start > 0 && d.levels[start-1] == level || end < len(d.levels) && d.levels[end] == level
		for i, char := range word {
			if inPhrase && unicode.IsPunct(char) {
				d.levels[start+i] = level
			}
		}
	}
}

// levelsOf returns the levels of a stretch of the paragraph, or nil.
func (d direction) levelsOf(text string, start position) []uint8 {
	if d.levels == nil {
		return nil
	}
	return d.levels[start.runes-d.start:][:utf8.RuneCountInString(text)]
}

// reorder turns a row that was set from left to right into the order of its scripts: from the highest level down,
// each run of words at that level or above is reflected.
func reorder(r row, width float64) {
	if r.levels == nil {
		return
	}
	levelOf := func(w inkedWord) uint8 { return slices.Max(r.levelsOf(w.Ink.Text, w.start)) }
	for level := slices.Max(r.levels); level > 0; level-- {
		if level == 1 && r.rightToLeft {
			reflectWords(r.words, 0, width)
			return
		}
		for start, end := 0, 1; start < len(r.words); start, end = end, end+1 {
			if levelOf(r.words[start]) < level {
				continue
			}
			for end < len(r.words) && min(levelOf(r.words[end]), r.levels[r.words[end].start.runes-1-r.start]) >= level {
				end++
			}
			left, right := math.Inf(1), math.Inf(-1)
			for _, w := range r.words[start:end] {
				left = min(left, w.x+w.bounds.Min.X)
				right = max(right, w.x+w.bounds.Max.X)
			}
			reflectWords(r.words[start:end], left, right)
		}
	}
}

// reflectWords reflects the places of words between two edges. Their ink is not reflected.
func reflectWords(words []inkedWord, left, right float64) {
	for i, w := range words {
		words[i].x = left + right - w.x - w.bounds.Min.X - w.bounds.Max.X
	}
}
