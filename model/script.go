package model

import (
	"strings"
	"unicode"
)

// serbianForm names the cursive forms that only Serbian and Macedonian use.
const serbianForm = "serbian"

// ForText returns the hand as it writes the language of a text. Serbian and Macedonian, which their own letters
// give away, have other cursive forms of б, г, п and т than Russian has. For any other text it returns h.
func (h *Hand) ForText(text string) *Hand {
	const ownLetters, forms = "ђјљњћџѓќѕЂЈЉЊЋЏЃЌЅ", "б:swung г:serbian п:serbian т:overlined "
	isOwn := func(char rune) bool { return char > unicode.MaxLatin1 && strings.ContainsRune(ownLetters, char) }
	if !strings.ContainsFunc(text, isOwn) || strings.HasPrefix(h.habits.Forms, forms) {
		return h
	}
	if h.blend == nil && h.cursiveShare('п') == 0 {
		return h
	}
	variant := *h
	variant.habits.Forms = forms + h.habits.Forms
	if h.blend != nil {
		variant.blend = &blend{h.blend.a.ForText(text), h.blend.b.ForText(text), h.blend.weight}
	}
	h.derived.serbian.CompareAndSwap(nil, &letterCache{})
	variant.derived = h.derived.serbian.Load()
	return &variant
}

// scriptJoining returns the share of a hand's usual joins that it makes between two letters, given their script.
func scriptJoining(left, right rune) float64 {
	const greek = 0.3 // few people join Greek as they do Latin
	switch {
	case right <= unicode.MaxLatin1:
		return 1
	case left == 'ο':
		return 0
	case unicode.Is(unicode.Greek, right):
		return greek
	case strings.ContainsRune("ою", left) && strings.ContainsRune("лмяљ", right):
		return 0 // a join down to their opening hook would make an а of the о
	}
	return 1
}
