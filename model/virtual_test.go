package model

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples/copybook"
)

func TestBundledHandsNameRealForms(t *testing.T) {
	for _, hand := range bundled {
		for named := range strings.FieldsSeq(hand.habits.Forms) {
			char, names, _ := strings.Cut(named, ":")
			forms := Bundled(hand.name).repertoire([]rune(char)[0])
			for name := range strings.SplitSeq(names, ",") {
				if !slices.ContainsFunc(forms, func(f copybook.Form) bool { return f.Name == name }) {
					t.Errorf("%s: the copybook has no form %s of %s", hand.name, name, char)
				}
			}
		}
	}
}

func TestVirtualWriterSurvivesItsFile(t *testing.T) {
	var file bytes.Buffer
	if err := Random(7).Encode(&file); err != nil {
		t.Fatal(err)
	}
	loaded, err := Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	same, other := Random(7), Random(8)
	for _, char := range "aegrQ7é" {
		points := loaded.Letter(char).Examples[0].Points
		if !slices.Equal(points, same.Letter(char).Examples[0].Points) || slices.Equal(points, other.Letter(char).Examples[0].Points) {
			t.Errorf("%c does not follow from the seed alone", char)
		}
	}
}

func TestVirtualWritersRangeFromPrintToCursive(t *testing.T) {
	var printed, mixed, joined int
	for seed := range uint64(100) {
		switch joining := Random(seed).Style.Joining; {
		case joining < 0.2:
			printed++
		case joining < 0.8:
			mixed++
		default:
			joined++
		}
	}
	if min(printed, mixed, joined) < 10 {
		t.Errorf("of 100 writers %d print, %d mix and %d join", printed, mixed, joined)
	}
}

func TestAccentsGoOnTheWritersOwnLetters(t *testing.T) {
	// Another hand's letters stand for learned ones, its u for a Cyrillic и.
	source, hand := Random(3), Random(4)
	hand.learned = map[string]*Letter{
		"и": {Char: 'и', Examples: source.Letter('u').Examples},
		"i": {Char: 'i', Examples: source.Letter('i').Examples},
	}
	for _, c := range []struct {
		char, base rune
		marks      int
	}{{'й', 'и', 1}, {'ï', 'i', 2}, {'į', 'i', 2}, {'ı', 'i', 0}} {
		letter, plain := hand.Letter(c.char), hand.learned[string(c.base)].Examples[0]
		e := letter.Examples[0]
		if letter.Borrowed || !slices.Equal(e.Points, plain.Points) || len(e.Marks) != c.marks {
			t.Errorf("%c: borrowed %v, with %d marks", c.char, letter.Borrowed, len(e.Marks))
		}
	}
	if marks := hand.Letter('i').Examples[0].Marks; len(marks) != 1 {
		t.Errorf("the plain i now has %d marks", len(marks))
	}
}

// BenchmarkVirtualWriter derives a writer and its 26 small letters.
func BenchmarkVirtualWriter(b *testing.B) {
	var seed uint64
	for b.Loop() {
		seed++
		hand := Random(seed)
		for char := 'a'; char <= 'z'; char++ {
			for _, example := range hand.Letter(char).Examples {
				example.Shape()
			}
		}
	}
}
