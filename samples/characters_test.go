package samples

import (
	"slices"
	"testing"
)

func TestCharactersAreComposedGraphemeClusters(t *testing.T) {
	for text, want := range map[string][]Character{
		"a b":           {{'a', "", 0, 1}, {' ', "", 1, 2}, {'b', "", 2, 3}},
		"e\u0301s":      {{'é', "", 0, 2}, {'s', "", 2, 3}},
		"e\u0323\u0301": {{'ẹ', "\u0301", 0, 3}},
		"कुल":           {{'क', "ु", 0, 2}, {'ल', "", 2, 3}},
		"a\u00adb":      {{'a', "", 0, 1}, {'b', "", 2, 3}},
		"♥\ufe0f":       {{'♥', "", 0, 2}},
		" \u0301":       {{' ', "", 0, 1}, {0x301, "", 1, 2}},
		"\xff":          {{0xfffd, "", 0, 1}},
	} {
		if got := AppendCharacters(nil, text); !slices.Equal(got, want) {
			t.Errorf("%+q is split into %+v, want %+v", text, got, want)
		}
	}
}
