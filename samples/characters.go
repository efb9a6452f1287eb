package samples

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Character is what a reader takes for one character: a grapheme cluster, composed as far as Unicode can (NFC).
type Character struct {
	Char      rune   // its first code point, which for most characters is all of it
	Combining string // the rest, such as the vowel sign of कु
	// Index and End are the range of the text's code points, as given, that it covers.
	Index, End int
}

// String returns the composed character.
func (c Character) String() string { return string(c.Char) + c.Combining }

// AppendCharacters splits text into characters, for learning and writing alike, and appends them to dst.
// Each code point of white space is a character. Soft hyphens, joiners, direction marks and variation selectors,
// which pasted text carries and nobody writes, are left out.
func AppendCharacters(dst []Character, text string) []Character {
	for index := 0; text != ""; {
		first, size := utf8.DecodeRuneInString(text)
		character := Character{Char: first, Index: index, End: index + 1}
		plain := first < utf8.RuneSelf && (size == len(text) || text[size] < utf8.RuneSelf)
		if plain || unicode.IsSpace(first) {
			dst = append(dst, character)
		} else {
			cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
			size = len(cluster)
			character.End = index + utf8.RuneCountInString(cluster)
			if composed := norm.NFC.String(strings.Map(visible, cluster)); composed != "" {
				char, length := utf8.DecodeRuneInString(composed)
				character.Char = char
				character.Combining = composed[length:]
				dst = append(dst, character)
			}
		}
		text = text[size:]
		index = character.End
	}
	return dst
}

// visible is a mapping for strings.Map that drops what is never written.
func visible(char rune) rune {
	if unicode.In(char, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return char
}
