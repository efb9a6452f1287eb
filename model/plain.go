package model

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/samples"
)

// writtenAs holds the characters that people write as others, though Unicode does not say so.
var writtenAs = map[rune]string{
	'ʼ': "’", 'ʻ': "‘", 'ʽ': "‘", 'ʹ': "'", 'ʺ': `"`, '′': "'", '″': `"`, '‛': "‘", '‟': "“", '׳': "'", '״': `"`,
	'‐': "-", '‑': "-", '‒': "–", '―': "—", '−': "–", '־': "-", '⁄': "/", '∕': "/", '∗': "*", '∶': ":",
	'ẞ': "SS", '❤': "♥", '✔': "✓", '⭐': "★", '🙂': "☺", '😊': "☺", '●': "•", '▪': "•", '‣': "•", '⁃': "-",
	0xf0b7: "•", 0xf0a7: "•", 0xf0fc: "✓", 0xf0e0: "→", 0xf04a: "☺", // what Word's Symbol and Wingdings fonts leave in pasted text
}

// plainLetters returns the letters of a character's plain form, such as f and i for ﬁ, or nil if the hand lacks any.
// A cluster falls back on its code points, which is how version-1 hands keep spacing marks.
func (h *Hand) plainLetters(c samples.Character, at level) []Spelled {
	const fractionSlash = "⁄"
	plain, irregular := writtenAs[c.Char]
	if !irregular || c.Combining != "" {
		plain = norm.NFKC.String(c.String())
	}
	if at == onTheLine {
		at = levelOf(c.Char)
	}
	fraction := strings.Contains(plain, fractionSlash)
	if fraction {
		at = raised
	}
	var parts []Spelled
	for _, char := range plain {
		here := at
		if fraction && string(char) == fractionSlash {
			here, at = onTheLine, lowered
		}
		letter := h.Letter(char)
		if other := []rune(writtenAs[char]); letter == nil && len(other) == 1 {
			letter = h.Letter(other[0])
		}
		if letter == nil {
			return nil
		}
		parts = append(parts, Spelled{Character: c, Letter: h.atLevel(letter, here)})
	}
	return parts
}

// Unicode's superscripts and subscripts, whose plain forms lose their level.
var (
	superscripts = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: '²', Hi: '³', Stride: 1}, {Lo: '¹', Hi: '¹', Stride: 1}, {Lo: 'ʰ', Hi: 'ʸ', Stride: 1}, {Lo: 'ˠ', Hi: 'ˤ', Stride: 1},
		{Lo: 'ᴬ', Hi: 'ᵡ', Stride: 1}, {Lo: 'ᵸ', Hi: 'ᵸ', Stride: 1}, {Lo: 'ᶛ', Hi: 'ᶿ', Stride: 1}, {Lo: '⁰', Hi: 'ⁿ', Stride: 1},
		{Lo: '℠', Hi: '™', Stride: 2}, {Lo: 'ⱽ', Hi: 'ⱽ', Stride: 1}, {Lo: 0xa7f2, Hi: 0xa7f4, Stride: 1},
	}, R32: []unicode.Range32{{Lo: 0x10781, Hi: 0x107ba, Stride: 1}, {Lo: 0x1e030, Hi: 0x1e050, Stride: 1}}}
	subscripts = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: 'ᵢ', Hi: 'ᵪ', Stride: 1}, {Lo: '₀', Hi: 'ₜ', Stride: 1}, {Lo: 'ⱼ', Hi: 'ⱼ', Stride: 1},
	}, R32: []unicode.Range32{{Lo: 0x1e051, Hi: 0x1e06a, Stride: 1}}}
)

// levelOf returns where a character stands of itself.
func levelOf(char rune) level {
	switch {
	case char < '²':
	case unicode.Is(superscripts, char):
		return raised
	case unicode.Is(subscripts, char):
		return lowered
	}
	return onTheLine
}
