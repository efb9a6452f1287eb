package samples

import "testing"

func TestVisualOrderFollowsTheBidiAlgorithm(t *testing.T) {
	// Capitals stand for Hebrew letters, so that this file reads one way.
	hebrew := func(text string) []rune {
		chars := []rune(text)
		for i, char := range chars {
			if char >= 'A' && char <= 'Z' {
				chars[i] = 'א' + char - 'A'
			}
		}
		return chars
	}
	for logical, want := range map[string]string{
		"ABC DEF.":           ".FED CBA",
		"ABC 12.5 DEF":       "FED 12.5 CBA",
		"ABC new york, DEF":  "FED ,new york CBA",
		"see ABC DEF now":    "see FED CBA now",
		"see ABC 120, today": "see 120 CBA, today",
		"see ABC 50% DEF":    "see FED 50% CBA",
		"12 ABC":             "CBA 12",
	} {
		var got []byte
		for _, i := range VisualOrder(BidiLevels(string(hebrew(logical)))) {
			got = append(got, logical[i])
		}
		if string(got) != want {
			t.Errorf("%q is laid out as %q, want %q", logical, got, want)
		}
	}
	if BidiLevels("plain text") != nil {
		t.Error("left-to-right text has levels")
	}
}

func TestUnsupportedScriptsAreNamed(t *testing.T) {
	for text, want := range map[string]string{"سلام": "Arabic script", "क्ष": "Devanagari conjuncts", "कुल": "", "க்க": "", "שלום": "", "é": ""} {
		if got := UnsupportedScript(AppendCharacters(nil, text), 0); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
