// Package prompts chooses what a person should write so that their hand can be learned from little ink.
package prompts

import (
	_ "embed"
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The characters that prompts cover.
const (
	Lower       = "abcdefghijklmnopqrstuvwxyz"
	Capitals    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Digits      = "0123456789"
	Punctuation = `.,?!'"()-:;/&%$#@+=`
)

// commonPairs are frequent neighbours in English, roughly the most frequent first.
const commonPairs = "th he in er an re on at en nd ti es or te of ed is it al ar st to nt ng se ha as ou io le ve co me de hi ri ro ic ne ea " +
	"ra ce li ch ll be ma si om ur ca el ta la ns di fo ho pe ec pr no ct us ac ot il tr ly nc et ut ss so rs un lo wa ge ie wh ee wi em ad ol rt po we oo"

// Page is a text to copy, line for line. It has every character above, and each lower-case letter three times or more.
const Page = `Dear Zoe and Max,
Just a quick note from Quebec:
we have enjoyed six lazy days.
On Friday, Uncle Victor took
Kate, Henry & Grace to the zoo.
"Why not?" said Aunt Rosa; it's
a major journey, but quite fun!
In New York (the next big stop)
Paul will fix Xavier's puzzle box.
Tom, Emma, Ben, Clara and Sam
may bring five half-price jackets.
We might go to the square again.
Leo says 25% of $1,360 = $340.
Write to flat #7 or mail jo@home
by 8/9, or call +44 1278 5690.
`

//go:embed words.txt
var wordList string

var pairs = sync.OnceValue(func() []string { return strings.Fields(commonPairs) })

// Coverage counts what has been written.
type Coverage struct {
	Chars map[rune]int
	pairs map[string]int // neighbouring lower-case letters
}

// Cover counts the characters and pairs in the texts.
func Cover(written []string) Coverage {
	c := Coverage{map[rune]int{}, map[string]int{}}
	for _, text := range written {
		c.add(text)
	}
	return c
}

func (c Coverage) add(text string) {
	previous := ' '
	for _, char := range text {
		if !unicode.IsSpace(char) {
			c.Chars[char]++
		}
		if unicode.IsLower(previous) && unicode.IsLower(char) {
			c.pairs[string([]rune{previous, char})]++
		}
		previous = char
	}
}

// CommonPairs returns how many of the common letter pairs were written, and how many there are.
func (c Coverage) CommonPairs() (written, total int) {
	for _, pair := range pairs() {
		written += min(1, c.pairs[pair])
	}
	return written, len(pairs())
}

// Next is Language.Next for English.
func Next(written []string, count int) []string { return english.Next(written, count) }

// Next returns count words to write after the texts already written, the most useful first.
// It repeats a word only when the list is used up.
func (l Language) Next(written []string, count int) []string {
	coverage := Cover(written)
	uses := map[string]int{}
	for _, text := range written {
		for word := range strings.FieldsSeq(text) {
			uses[word]++
		}
	}
	pairWorth := map[string]float64{}
	for rank, pair := range pairs() {
		pairWorth[pair] = 40 / float64(rank+40)
	}
	opening, words := l.opening(), l.words()
	mostUseful := func() string {
		for _, word := range opening {
			if strings.ContainsFunc(word, func(char rune) bool { return coverage.Chars[char] == 0 }) {
				return word
			}
		}
		best, bestGain := words[0], -1.0
		for _, word := range words {
			gain := coverage.gain(word, pairWorth)
			if uses[word] < uses[best] || uses[word] == uses[best] && gain > bestGain {
				best, bestGain = word, gain
			}
		}
		return best
	}
	var next []string
	for range count {
		word := mostUseful()
		next = append(next, word)
		coverage.add(word)
		uses[word]++
	}
	return next
}

// gain is what a word teaches for the effort of writing it. Each example of a character or pair
// is worth a fraction of the one before, and small letters, which most of any text is, are worth most.
func (c Coverage) gain(word string, pairWorth map[string]float64) float64 {
	const smallLetter, otherCharacter, rarePair, effortOfAWord = 18.0, 6.0, 0.2, 6
	total, previous := 0.0, ' '
	for i, char := range word {
		worth := otherCharacter
		if unicode.IsLower(char) {
			worth = smallLetter
		}
		seen := float64(1 + c.Chars[char] + strings.Count(word[:i], string(char)))
		total += worth / math.Gamma(seen+1) // the factorial
		if unicode.IsLower(char) && unicode.IsLower(previous) {
			pair := string([]rune{previous, char})
			seen = float64(1 + c.pairs[pair])
			total += (rarePair + pairWorth[pair]) / (seen * seen)
		}
		previous = char
	}
	return total / float64(effortOfAWord+utf8.RuneCountInString(word))
}
