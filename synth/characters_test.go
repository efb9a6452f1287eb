package synth_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/synth"
)

// copybookHands returns the bundled hands and some virtual writers.
func copybookHands(virtual int) []*model.Hand {
	var hands []*model.Hand
	for _, name := range model.BundledNames() {
		hands = append(hands, model.Bundled(name))
	}
	for seed := range virtual {
		hands = append(hands, model.Random(uint64(seed)))
	}
	return hands
}

// uprightInk writes text without slant, and returns the ink and each character's box.
func uprightInk(t *testing.T, hand *model.Hand, text string, seed uint64) (samples.Ink, []samples.Box) {
	t.Helper()
	hand, err := hand.With(model.Controls{"slant": 0})
	if err != nil {
		t.Fatal(err)
	}
	word, err := synth.NewWriter(hand).Word(text, chance.New(seed))
	if err != nil {
		t.Fatalf("%s: %v", hand.Name, err)
	}
	boxes := slices.Repeat([]samples.Box{samples.EmptyBox()}, len([]rune(text)))
	for _, stroke := range word.Ink.Strokes {
		for k, point := range stroke.Points {
			boxes[stroke.Char[k]] = boxes[stroke.Char[k]].With(point)
		}
	}
	return word.Ink, boxes
}

// checkNoStrayInk wants ink for every character, near the line, in reading order and with no jumps of the pen.
func checkNoStrayInk(t *testing.T, hand *model.Hand, text string, seed uint64) {
	t.Helper()
	ink, boxes := uprightInk(t, hand, text, seed)
	fail := func(char rune, why string) { t.Errorf("%s, seed %d: %q in %.40q %s", hand.Name, seed, char, text, why) }
	chars, lastLeft := []rune(text), math.Inf(-1)
	for i, box := range boxes {
		switch char := chars[i]; {
		case box.Empty() != unicode.IsSpace(char):
			fail(char, "has ink, or lacks it, wrongly")
		case box.Empty():
		case !(box.Min.Y > -2*hand.Style.Ascender-0.5 && box.Max.Y < 2*hand.Style.Descender+0.7):
			fail(char, "strays from the line")
		case box.Width() > 3*hand.Style.Width+2.5:
			fail(char, "is too wide")
		case box.Max.X < lastLeft:
			fail(char, "lies left of the character before")
		default:
			lastLeft = box.Min.X
		}
	}
	for _, stroke := range ink.Strokes {
		for k := 1; k < len(stroke.Points); k++ {
			if !(stroke.Points[k].Distance(stroke.Points[k-1]) < 0.7) {
				fail(chars[stroke.Char[k]], "has a jump")
			}
		}
	}
}

func TestAwkwardTexts(t *testing.T) {
	for _, hand := range copybookHands(30) {
		for _, text := range []string{
			"Quiz Xavier Zoe", "sample@email.com +1234 0123456789", "Ăâæ ¥€ Łódź “naïve” — Straße",
			"eeee little letter", "gypsy", `a, "b" <c> & 3/4`, strings.Repeat("abcdefghijklmnopqrstuvwxy", 12),
		} {
			checkNoStrayInk(t, hand, text, 1)
		}
	}
}

func TestNoStrayInkOverSeeds(t *testing.T) {
	for _, hand := range copybookHands(10) {
		for seed := range uint64(100) {
			checkNoStrayInk(t, hand, "Hawaii  lieben Fijii", seed)
		}
	}
}

func TestEveryCharacterIsWritten(t *testing.T) {
	chars := copybook.Chars()
	for char := 'À'; char <= 'ſ'; char++ {
		chars = append(chars, char)
	}
	for _, hand := range copybookHands(10) {
		for word := range slices.Chunk(chars, 6) {
			checkNoStrayInk(t, hand, string(word), 1)
		}
	}
}

func TestRepeatedLettersDiffer(t *testing.T) {
	for _, hand := range copybookHands(10) {
		_, boxes := uprightInk(t, hand, "eeee", 1)
		for i := 1; i < len(boxes); i++ {
			if math.Abs(boxes[i].Width()-boxes[i-1].Width())+math.Abs(boxes[i].Height()-boxes[i-1].Height()) < 1e-4 {
				t.Errorf("%s wrote the same e twice", hand.Name)
			}
		}
	}
}

func TestDescendersHangBelowTheLine(t *testing.T) {
	for _, hand := range copybookHands(0) {
		if hand.Name == "max" {
			continue // block capitals
		}
		_, boxes := uprightInk(t, hand, "gypsy", 1)
		for i, box := range boxes {
			if hangs := box.Max.Y > 0.35; hangs != (i != 3) {
				t.Errorf("%s: letter %d of gypsy reaches y = %.2f", hand.Name, i+1, box.Max.Y)
			}
		}
	}
}

func TestDecomposedTextIsWrittenAlike(t *testing.T) {
	const text = "Ăâ Łódź naïve"
	for _, hand := range copybookHands(3) {
		composed, _ := uprightInk(t, hand, text, 1)
		decomposed, _ := uprightInk(t, hand, norm.NFD.String(text), 1)
		if !slices.EqualFunc(composed.Strokes, decomposed.Strokes, func(a, b samples.Stroke) bool { return reflect.DeepEqual(a.Points, b.Points) }) {
			t.Errorf("%s writes NFC and NFD differently", hand.Name)
		}
	}
}

func TestUndrawableCharacterIsNamed(t *testing.T) {
	_, err := synth.NewWriter(model.Random(1)).Line("to 中 you", chance.New(1))
	var refusal *model.UnwritableError
	if !errors.As(err, &refusal) || refusal.Char != '中' || refusal.Column != 4 {
		t.Errorf("got %v", err)
	}
}
