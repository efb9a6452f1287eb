package align

import (
	"strings"

	"github.com/ductus/ductus/samples"
)

// Word is a run of characters between spaces.
type Word struct {
	Text  string
	Line  int // of the transcript, from 1
	chars []samples.Character
}

// Words splits a transcript.
func Words(text string) (words []Word) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\u2028", "\n", "\u2029", "\n").Replace(text), "\n")
	for i, line := range lines {
		for word := range strings.FieldsSeq(line) {
			if chars := samples.AppendCharacters(nil, word); len(chars) > 0 {
				words = append(words, Word{word, i + 1, chars})
			}
		}
	}
	return words
}

// Letters counts the words' characters.
func Letters(words []Word) (count int) {
	for _, word := range words {
		count += len(word.chars)
	}
	return count
}

// part returns the word's characters from one up to another.
func (w Word) part(from, to int) string {
	runes := []rune(w.Text)
	return string(runes[w.chars[from].Index:w.chars[to-1].End])
}
