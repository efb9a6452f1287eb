package prompts

import (
	"slices"
	"strings"
	"testing"
)

const everything = Lower + Capitals + Digits + Punctuation

// missing returns those of chars that were written fewer than times.
func (c Coverage) missing(chars string, times int) []rune {
	return slices.DeleteFunc([]rune(chars), func(char rune) bool { return c.Chars[char] >= times })
}

func TestEveryLanguageCoversItsAlphabet(t *testing.T) {
	const seldomInitial = "ЁЙЪЫЬЎҐЇИ"
	for _, name := range LanguageNames() {
		language, err := ParseLanguage(name)
		if err != nil {
			t.Fatal(err)
		}
		page := Cover([]string{language.Page()})
		lacking := slices.Concat(page.missing(language.Lower(), 2), page.missing(strings.ToUpper(language.Lower())+Digits, 1))
		if rest := strings.Trim(string(lacking), seldomInitial); rest != "" {
			t.Errorf("the %s page is short of %s", name, rest)
		}
		if lacking := Cover(language.Next(nil, 24)).missing(language.Lower()+Digits, 1); len(lacking) > 0 {
			t.Errorf("24 %s words lack %s", name, string(lacking))
		}
	}
}

func TestCoverage(t *testing.T) {
	for _, c := range []struct {
		texts []string
		chars string
		times int
	}{
		{[]string{Page}, everything, 1}, {[]string{Page}, Lower, 3},
		{Next(nil, 10), Lower + Digits + "DHMST", 1}, {Next(nil, 25), Lower, 2}, {Next(nil, 70), everything, 1},
		{Next(nil, 200), Capitals + Digits, 2},
	} {
		if missing := Cover(c.texts).missing(c.chars, c.times); len(missing) > 0 {
			t.Errorf("%d texts have fewer than %d of %s", len(c.texts), c.times, string(missing))
		}
	}
	if written, total := Cover(Next(nil, 200)).CommonPairs(); written != total {
		t.Errorf("200 words have %d of %d common pairs", written, total)
	}
}

func TestNextResumesWithoutRepeats(t *testing.T) {
	all := Next(nil, 200)
	if !slices.Equal(Next(all[:30], 170), all[30:]) {
		t.Error("resuming gave other words")
	}
	if slices.Sort(all); len(slices.Compact(all)) != 200 {
		t.Error("a word was repeated")
	}
}
