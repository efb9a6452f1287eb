package synth_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth"
)

// awkwardWords are rich in bars, dots, accents, overhangs, digits and capitals.
var awkwardWords = strings.Fields(`for the of fifty attic little it to Tickets, says you jiffy fig off gypsy that's tilt if fit
17th 27th 77 41st 7:30? £68 5-19 BS8 1QZ IG1 1LL III GERMANY 3B O'Brien D’Arcy "don't (it's bed). kate@example.com T. J.
Nguyễn Thị Hường Đức Việt chợ lợi Łukasz Żółć-Wałęsa Işıl Çağlayan Öztürk Ľubomír Šťastný Anaïs fjörð líf x² H₂O`)

func learned(t testing.TB, inks []samples.Ink) *model.Hand {
	t.Helper()
	hand, _, err := model.Learn(inks, segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return hand
}

func line(t testing.TB, hand *model.Hand, text string, seed uint64) samples.Ink {
	t.Helper()
	ink, err := synth.NewWriter(hand).Line(text, chance.New(seed))
	if err != nil {
		t.Fatal(err)
	}
	return ink
}

// lessonIn returns words written in a hand, as samples to learn from.
func lessonIn(t testing.TB, hand *model.Hand, text string) []samples.Ink {
	var inks []samples.Ink
	for i, word := range strings.Fields(text) {
		inks = append(inks, line(t, hand, word, uint64(i)))
	}
	return inks
}

const lesson = "the quick brown fox jumps over that lazy dog while it sits in front of little Tom"

// extravagant returns a hand learned from a writer with long bars, stray dots and sweeping tails.
func extravagant(t testing.TB, seed uint64) *model.Hand {
	teacher, err := model.Random(seed).With(model.Controls{"tails": 1, "flourish": 1})
	if err != nil {
		t.Fatal(err)
	}
	inks := lessonIn(t, teacher, lesson)
	for _, ink := range inks {
		for _, stroke := range ink.Strokes {
			box := stroke.Points.Bounds()
			switch char := ink.Text[stroke.Char[0]]; {
			case char == 't' && box.Height() < 0.4:
				stroke.Points.Transform(samples.Affine{XX: 2.5, X0: -1.5 * box.Centre().X, YY: 1})
			case char == 'i' && box.Max.Y < -1:
				stroke.Points.Transform(samples.Translation(samples.Point{X: 0.5}))
			}
		}
	}
	hand := learned(t, inks)
	hand.Name = fmt.Sprint("extravagant ", seed)
	return hand
}

func distance(a, b samples.Path) float64 {
	least := math.Inf(1)
	for _, p := range a {
		for _, q := range b {
			least = min(least, p.Distance(q))
		}
	}
	return least
}

// faultsIn lists the collisions, lost marks and lost spaces in a written line.
func faultsIn(ink samples.Ink) (faults []string) {
	const touching, space = 0.08, 0.35 // x-heights between the pen's paths
	chars := []rune(ink.Text)
	inks := make([]samples.Path, len(chars))
	joined := map[int]bool{} // to the next
	for _, stroke := range ink.Strokes {
		for k, char := range stroke.Char {
			inks[char] = append(inks[char], stroke.Points[k])
			joined[char] = joined[char] || char < stroke.Char[len(stroke.Char)-1]
		}
	}
	near := func(i int) string { return string(chars[max(0, i-2):min(len(chars), i+3)]) }
	for i, char := range chars {
		switch {
		case i == 0:
		case char == ' ':
			if d := distance(slices.Concat(inks[max(0, i-3):i]...), slices.Concat(inks[i:min(len(chars), i+4)]...)); d < space {
				faults = append(faults, fmt.Sprintf("the space in %q is %.2f wide", near(i), d))
			}
		case !joined[i-1] && (!unicode.IsLower(char) || !unicode.IsLower(chars[i-1])) && distance(inks[i-1], inks[i]) < touching:
			faults = append(faults, fmt.Sprintf("%c touches %c in %q", chars[i-1], char, near(i)))
		}
		if !strings.ContainsRune("ijíïöóúéễịệợýćŠŻÖ", char) {
			continue
		}
		// Some stroke of it must be clear of all that is not a mark of its own.
		isMark := func(s samples.Stroke) bool {
			box := s.Points.Bounds()
			if char == 'j' && box.Width() > 0.35 {
				return false // the bar of a block capital
			}
			if len(s.Points) == len(inks[i]) {
				return false // the whole of an i that its writer leaves undotted
			}
			return s.Char[0] == i && s.Char[len(s.Char)-1] == i && (box.Max.Y < inks[i].Bounds().Min.Y+0.9 || box.Min.Y > inks[i].Bounds().Max.Y-0.3)
		}
		var others samples.Path
		for _, stroke := range ink.Strokes {
			if !isMark(stroke) {
				others = append(others, stroke.Points...)
			}
		}
		if !slices.ContainsFunc(ink.Strokes, func(s samples.Stroke) bool { return isMark(s) && distance(s.Points, others) > touching }) &&
			(char > unicode.MaxASCII || slices.ContainsFunc(ink.Strokes, isMark)) {
			faults = append(faults, fmt.Sprintf("the mark of %c in %q is lost", char, near(i)))
		}
	}
	return faults
}

func checkLegible(t *testing.T, hands []*model.Hand, lines int) {
	for h, hand := range hands {
		for seed := range uint64(lines) {
			rng := chance.New(seed, uint64(h))
			words := make([]string, 6)
			for i := range words {
				words[i] = awkwardWords[rng.IntN(len(awkwardWords))]
			}
			for _, fault := range faultsIn(line(t, hand, strings.Join(words, " "), seed)) {
				t.Errorf("%s, line %d: %s", hand.Name, seed, fault)
			}
		}
	}
}

func TestInkKeepsClearAndSpacesStayOpen(t *testing.T) {
	hands := copybookHands(20)
	for seed := range uint64(4) {
		hands = append(hands, extravagant(t, seed))
	}
	checkLegible(t, hands, 12)
}

func TestInkKeepsClearInRealHands(t *testing.T) {
	var hands []*model.Hand
	for writer := 1; writer <= 24; writer++ {
		name := fmt.Sprintf("w%02d", writer)
		inks, err := inkfile.Read(corpora.Path(t, "words", name, "learn.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		hands = append(hands, learned(t, inks[:30]))
		hands[writer-1].Name = name
	}
	checkLegible(t, hands, 20)
}

// inkOf returns the points of the characters from one index up to another.
func inkOf(ink samples.Ink, from, to int) samples.Path {
	var points samples.Path
	for _, stroke := range ink.Strokes {
		for k, char := range stroke.Char {
			if char >= from && char < to {
				points = append(points, stroke.Points[k])
			}
		}
	}
	return points
}

func TestRunsOfCapitalsArePrinted(t *testing.T) {
	for _, hand := range copybookHands(10) {
		ink := line(t, hand, "GERMANY JZ8", 1)
		for _, stroke := range ink.Strokes {
			if slices.Min(stroke.Char) != slices.Max(stroke.Char) {
				t.Errorf("%s joins two capitals", hand.Name)
			}
		}
		for _, i := range []int{0, 6, 9} {
			if drop := inkOf(ink, i, i+1).Bounds().Max.Y - inkOf(ink, max(0, i-2), i+2).Bounds().Min.Y; drop > 1.6*inkOf(ink, 1, 2).Bounds().Height()+0.3 {
				t.Errorf("%s gives %c a descender", hand.Name, ink.Text[i])
			}
		}
	}
}

func TestCompatibilityCharactersAreWrittenPlainly(t *testing.T) {
	hand := model.Bundled(model.DefaultName)
	for text, plain := range map[string]string{"ﬁx": "fix", "ǉ": "lj", "Ａ": "A", "𝐛old": "bold"} {
		if got, want := line(t, hand, text, 1).Bounds(), line(t, hand, plain, 1).Bounds(); got != want {
			t.Errorf("%q fills %v, and %q fills %v", text, got, plain, want)
		}
	}
}

func TestAnyCharacterCanBeRaisedOrLowered(t *testing.T) {
	hand := model.Bundled("peter")
	for text, up := range map[string]bool{"x²": true, "2ᵉ": true, "x\u008cQ\u008b": true, "H₂": false, "x\u008bb\u008c": false} {
		ink := line(t, hand, text, 1)
		base, small := inkOf(ink, 0, 1).Bounds(), inkOf(ink, 1, 3).Bounds()
		if rise := base.Max.Y - small.Max.Y; up != (rise > 0.7) || !up != (rise < -0.2) || small.Height() > 1.4 {
			t.Errorf("%q: the second character fills %v beside %v", text, small, base)
		}
	}
}

func TestEverythingUnwritableIsListedAtOnce(t *testing.T) {
	err := model.Bundled(model.DefaultName).Check("中 a 中\nسلام 文")
	for _, want := range []string{"'中' (U+4E2D) at line 1, column 1;", "Arabic script at line 2, column 1;", "'文' (U+6587) at line 2, column 6;"} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), " at line") != 3 {
			t.Errorf("got %v, want %q once", err, want)
		}
	}
}

func TestACapitalLeavesRoomForATallNeighbour(t *testing.T) {
	for _, hand := range copybookHands(20) {
		for _, word := range []string{"Il", "Th", "Fl", "Ib"} {
			ink := line(t, hand, word, 1)
			upper := func(i int) samples.Path {
				return slices.DeleteFunc(inkOf(ink, i, i+1), func(p samples.Point) bool { return p.Y > -1.4 })
			}
			if d := distance(upper(0), upper(1)); d < 0.03 {
				t.Errorf("%s: the tops of %s are %.2f apart", hand.Name, word, d)
			}
		}
	}
}
