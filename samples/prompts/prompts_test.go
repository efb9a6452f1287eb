package prompts

import (
	"slices"
	"testing"
)

const everything = Lower + Capitals + Digits + Punctuation

func TestCoverage(t *testing.T) {
	for _, c := range []struct {
		texts []string
		chars string
		times int
	}{
		{[]string{Page}, everything, 1}, {[]string{Page}, Lower, 3},
		{Next(nil, 12), Lower, 1}, {Next(nil, 20), Lower, 2}, {Next(nil, 70), everything, 1},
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
