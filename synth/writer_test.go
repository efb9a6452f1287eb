package synth

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inktest"
)

func write(t rapid.TB, hand *model.Hand, text string, seed uint64) samples.Ink {
	t.Helper()
	ink, err := NewWriter(hand).Line(text, chance.New(seed))
	if err != nil {
		t.Fatal(err)
	}
	return ink
}

func controlled(t rapid.TB, hand *model.Hand, controls model.Controls) *model.Hand {
	t.Helper()
	hand, err := hand.With(controls)
	if err != nil {
		t.Fatal(err)
	}
	return hand
}

// pointsOf returns the ink of one character.
func pointsOf(ink samples.Ink, index int) samples.Path {
	var points samples.Path
	for _, stroke := range ink.Strokes {
		for k, char := range stroke.Char {
			if char == index {
				points = append(points, stroke.Points[k])
			}
		}
	}
	return points
}

func TestEveryCharacterGetsSoundInk(t *testing.T) {
	inktest.Check(t, func(t *rapid.T) {
		hand := model.Random(rapid.Uint64().Draw(t, "hand"))
		feature := rapid.SampledFrom(model.Features).Draw(t, "feature")
		hand = controlled(t, hand, model.Controls{feature.Name: rapid.Float64Range(feature.Min, feature.Max).Draw(t, "value")})
		text := rapid.StringMatching(`([a-z]{1,6}|[ -~]){1,8}`).Draw(t, "text")
		ink := write(t, hand, text, 1)
		NewWriter(hand).Time(ink)

		last := math.Inf(-1)
		for _, stroke := range ink.Strokes {
			for k, point := range stroke.Points {
				if !(math.Abs(point.X) < 1e3 && math.Abs(point.Y) < 20 && stroke.P[k] > 0 && stroke.P[k] <= 1 && stroke.T[k] > last) {
					t.Fatalf("point %v with pressure %v at %v ms, after %v ms", point, stroke.P[k], stroke.T[k], last)
				}
				last = stroke.T[k]
			}
		}
		for index, char := range []rune(text) {
			if drawn := pointsOf(ink, index) != nil; drawn == unicode.IsSpace(char) && text[max(0, index-1):index+1] != "tt" {
				t.Fatalf("%q at %d: drawn = %v", char, index, drawn)
			}
		}
	})
}

func TestSeedAloneDecidesTheInk(t *testing.T) {
	used := NewWriter(model.Random(4))
	if _, err := used.Line(prose, chance.New(9)); err != nil {
		t.Fatal(err)
	}
	used.Reset(model.Random(3))
	again, err := used.Line("quite little", chance.New(1))
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(again, write(t, model.Random(3), "quite little", 1)) {
		t.Error("a used writer wrote differently from a new one")
	}
	if reflect.DeepEqual(again, write(t, model.Random(3), "quite little", 2)) {
		t.Error("two seeds wrote the same ink")
	}
}

func TestNoTwoWritingsOfALetterAreAlike(t *testing.T) {
	ink := write(t, model.Bundled(model.DefaultName), strings.Repeat("e", 40), 1)
	var widths []float64
	for index := range 40 {
		widths = append(widths, pointsOf(ink, index).Bounds().Width())
	}
	slices.Sort(widths)
	if len(slices.Compact(slices.Clone(widths))) < 40 || widths[39]-widths[0] < 0.08 {
		t.Errorf("widths of 40 e's: %.3f", widths)
	}
}

func TestJoinsHaveNoGapsOrKinks(t *testing.T) {
	hand := controlled(t, model.Bundled(model.DefaultName), model.Controls{"joining": 1})
	joins, kinks := 0, 0
	for left := 'a'; left <= 'z'; left++ {
		for right := 'a'; right <= 'z'; right++ {
			for _, stroke := range write(t, hand, string([]rune{left, right}), 1).Strokes {
				at := slices.Index(stroke.Char, 1)
				if at < 2 || at > len(stroke.Points)-2 {
					continue
				}
				p := stroke.Points
				joins++
				if step := p[at].Distance(p[at-1]); step > 3*model.Step {
					t.Errorf("%c%c: the pen jumps %.2f x-heights", left, right, step)
				}
				if p[at-1].Sub(p[at-2]).Unit().Dot(p[at+1].Sub(p[at]).Unit()) < math.Cos(50*math.Pi/180) {
					kinks++
				}
			}
		}
	}
	if joins < 500 || kinks > joins/50 {
		t.Errorf("%d of 676 pairs join, and %d of those turn sharply", joins, kinks)
	}
}

func TestDoubleTHasOneBar(t *testing.T) {
	for seed := range uint64(20) {
		bars := 0
		for _, stroke := range write(t, model.Bundled(model.DefaultName), "butter", seed).Strokes {
			if box := stroke.Points.Bounds(); box.Height() < 0.4 && box.Width() > 0.3 {
				bars++
			}
		}
		if bars != 1 {
			t.Errorf("seed %d: %d bars", seed, bars)
		}
	}
}

func TestControlsMoveWhatTheyName(t *testing.T) {
	width := func(ink samples.Ink) float64 { return ink.Bounds().Width() }
	length := func(ink samples.Ink) (sum float64) {
		for _, stroke := range ink.Strokes {
			sum += stroke.Points.Length()
		}
		return sum
	}
	measures := map[string]func(samples.Ink) float64{
		"slant": func(ink samples.Ink) float64 {
			stem := pointsOf(ink, 4)
			top := slices.MinFunc(stem, func(a, b samples.Point) int { return int(math.Copysign(1, a.Y-b.Y)) })
			return 10 + top.X - stem[len(stem)-1].X
		},
		"width": width, "letter-spacing": width, "word-spacing": width, "lead-ins": length, "tails": length,
		"flourish": length, "neatness": length,
		"tremor": func(ink samples.Ink) (turning float64) {
			for _, stroke := range ink.Strokes {
				for k := 1; k < len(stroke.Points); k++ {
					turning += stroke.Points.Tangent(k).Distance(stroke.Points.Tangent(k - 1))
				}
			}
			return turning
		},
		"ascender":  func(ink samples.Ink) float64 { return -ink.Bounds().Min.Y },
		"descender": func(ink samples.Ink) float64 { return ink.Bounds().Max.Y },
		"pressure":  func(ink samples.Ink) float64 { return ink.Strokes[0].P[5] },
		"joining":   func(ink samples.Ink) float64 { return 1 / float64(len(ink.Strokes)) },
		"tempo":     func(ink samples.Ink) float64 { return 1 / ink.Strokes[len(ink.Strokes)-1].T[0] },
	}
	for _, feature := range model.Features {
		at := func(value float64) (sum float64) {
			hand := controlled(t, model.Bundled(model.DefaultName), model.Controls{feature.Name: value})
			for seed := range uint64(10) {
				ink := write(t, hand, "The little boy might play in the hall", seed)
				NewWriter(hand).Time(ink)
				sum += measures[feature.Name](ink)
			}
			return sum
		}
		if low, high := at(feature.Min), at(feature.Max); !(high > 1.005*low) {
			t.Errorf("%s: measured %.3g at its least and %.3g at its most", feature.Name, low, high)
		}
	}
}

func TestUnwritableCharacterIsNamed(t *testing.T) {
	_, err := NewWriter(model.Random(1)).Line("ab 中", chance.New(1))
	var unwritable *model.UnwritableError
	if !errors.As(err, &unwritable) || *unwritable != (model.UnwritableError{Char: '中', Line: 1, Column: 4}) {
		t.Errorf("got %v", err)
	}
}

func TestDecomposedTextKeepsItsIndices(t *testing.T) {
	hand := model.Bundled(model.DefaultName)
	composed, decomposed := write(t, hand, "caf\u00e9s", 1), write(t, hand, "cafe\u0301s", 1)
	if !reflect.DeepEqual(pointsOf(composed, 4), pointsOf(decomposed, 5)) || !reflect.DeepEqual(pointsOf(composed, 3), pointsOf(decomposed, 3)) {
		t.Error("NFC and NFD are written differently")
	}
}
