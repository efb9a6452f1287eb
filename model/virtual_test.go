package model

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/samples/prompts"
)

func TestBundledHandsNameRealForms(t *testing.T) {
	for _, hand := range bundled {
		for named := range strings.FieldsSeq(hand.habits.Forms) {
			char, names, _ := strings.Cut(named, ":")
			r := []rune(char)[0]
			forms := Bundled(hand.name).repertoire(r)
			forms = slices.Concat(forms, hand.habits.running(forms))
			if unicode.IsUpper(r) {
				forms = slices.Concat(forms, copybook.Forms(r)) // a calligrapher prints some
			}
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

func TestEveryHandWritesEveryPromptPage(t *testing.T) {
	hands := []*Hand{Random(1), Random(2), Random(3)}
	for _, name := range BundledNames() {
		hands = append(hands, Bundled(name))
	}
	for language := range prompts.Language(len(prompts.LanguageNames())) {
		for _, hand := range hands {
			if err := hand.ForText(language.Page()).Check(language.Page()); err != nil {
				t.Errorf("%s in %s: %v", language, hand.Name, err)
			}
		}
	}
}

// learnedFrom returns a hand that stands for one learned from those letters of another.
func learnedFrom(source *Hand, chars string) *Hand {
	hand := Random(4)
	hand.Natural, hand.learned = source.Natural, map[string]*Letter{}
	for _, char := range chars {
		hand.learned[string(char)] = &Letter{Char: char, Examples: source.Letter(char).Examples}
	}
	return hand
}

func TestSharedShapesAreTheWritersOwn(t *testing.T) {
	cursive, printed := Bundled("colette"), Bundled("peter")
	for _, c := range []struct {
		source      *Hand
		wrote, want rune
		own         bool
	}{
		{cursive, 'u', 'и', true}, {cursive, 'm', 'т', true}, {cursive, 'и', 'u', true}, {printed, 'o', 'ο', true},
		{printed, 'u', 'и', false}, // a printed и is no u
		{cursive, 'k', 'к', false},
	} {
		hand := learnedFrom(c.source, string(c.wrote))
		letter := hand.Letter(c.want)
		if own := &letter.Examples[0].Points[0] == &c.source.Letter(c.wrote).Examples[0].Points[0]; own != c.own || letter.Borrowed == own || letter.Char != c.want {
			t.Errorf("%s's %c for %c: own %v, borrowed %v", c.source.Name, c.wrote, c.want, own, letter.Borrowed)
		}
	}
	if latin, cyrillic := cursive.Letter('a'), cursive.Letter('а'); !slices.Equal(latin.Examples[0].Points, cyrillic.Examples[0].Points) {
		t.Error("a named hand has two different a's")
	}
}

func TestSerbianHasItsOwnCursive(t *testing.T) {
	barred := func(hand *Hand) bool { return len(hand.Letter('п').Examples[0].Marks) == 1 }
	clara := Bundled("clara")
	if !barred(clara.ForText("пријатељ")) || barred(clara.ForText("приятель")) || barred(Bundled("peter").ForText("пријатељ")) {
		t.Error("only a cursive п in Serbian has a bar")
	}
}

func TestNamedHandsHaveTheirOwnCapitalsAndDigits(t *testing.T) {
	const chars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&"
	formOf := func(name string, char rune) string {
		hand := Bundled(name)
		return hand.choose(hand.repertoire(char))[0].Name
	}
	names := BundledNames()
	for i, a := range names {
		for _, b := range names[:i] {
			shared := 0
			for _, char := range chars {
				if formOf(a, char) == formOf(b, char) {
					shared++
				}
			}
			if shared > len(chars)/2 {
				t.Errorf("%s and %s share %d of %d forms", a, b, shared, len(chars))
			}
		}
	}
}

func TestSomeVirtualWritersUseCapitalsForSmallLetters(t *testing.T) {
	var block, mixed int
	for seed := range uint64(1000) {
		hand, capitals := Random(seed), 0
		for char := 'a'; char <= 'z'; char++ {
			if hand.repertoire(char)[0].SmallCapital {
				capitals++
			}
		}
		if capitals == 25 { // all but i
			block++
		} else if capitals > 0 {
			mixed++
		}
	}
	if block < 8 || mixed < 30 || block+mixed > 150 {
		t.Errorf("of 1000 writers %d write block capitals and %d mix the cases", block, mixed)
	}
}

func TestPrintedCapitalsStayOnTheLine(t *testing.T) {
	for _, name := range BundledNames() {
		for _, char := range "GJQYZŸ" {
			if box := Bundled(name).borrowPrinted(char).Examples[0].Points.Bounds(); box.Max.Y > 0.7 {
				t.Errorf("%s's printed %c reaches y = %.2f", name, char, box.Max.Y)
			}
		}
	}
}

func TestAccentsThatUnicodeCannotComposeAreWritten(t *testing.T) {
	letter := Bundled("peter").LetterFor(samples.Character{Char: 'ẹ', Combining: "\u0301"})
	if letter == nil || len(letter.Examples[0].Marks) != 2 {
		t.Errorf("got %v", letter)
	}
}

func TestAnOmicronHasNoTailToMakeItASigma(t *testing.T) {
	hands := []*Hand{Bundled("edmund"), Bundled("colette")}
	for seed := range uint64(50) {
		hands = append(hands, Random(seed))
	}
	for _, hand := range hands {
		if slices.ContainsFunc(hand.Letter('ο').Examples, func(e *Example) bool { return e.Tail.Joins }) {
			t.Errorf("%s's has one", hand.Name)
		}
	}
}

func TestQuotationMarksMakeUpForTheSlant(t *testing.T) {
	for _, char := range `'"’”` {
		upright, slanted := Bundled("colette").Letter(char), Bundled("edmund").Letter(char)
		if upright.Left.Gap < -0.05 || slanted.Left.Gap > -0.2 || slanted.Right.Gap < 0.2 {
			t.Errorf("%c: %+v upright, and %+v and %+v slanted", char, upright.Left, slanted.Left, slanted.Right)
		}
	}
}

func TestHasteLeavesPrintedCapitalsAlone(t *testing.T) {
	for seed := range uint64(30) {
		for _, char := range "BDS" {
			formAt := func(haste float64) int { // its number of points stands for the form
				hand := Random(seed)
				hand.habits.Haste = haste
				return len(hand.borrowPrinted(char).Examples[0].Points)
			}
			if formAt(0) != formAt(1) {
				t.Errorf("random:%d prints another %c in haste", seed, char)
			}
		}
	}
}
