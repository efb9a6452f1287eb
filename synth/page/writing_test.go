package page

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// letters returns the points of each character of the page's text.
func letters(page *Page) []samples.Path {
	paths := make([]samples.Path, len([]rune(page.Ink.Text)))
	for _, stroke := range page.Ink.Strokes {
		for i, char := range stroke.Char {
			if char != samples.NoChar {
				paths[char] = append(paths[char], stroke.Points[i])
			}
		}
	}
	return paths
}

func TestEveryCharacterGetsItsOwnInk(t *testing.T) {
	const accented = "Ăâæ ¥€ Łódź “naïve” — Straße"
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		for _, text := range []string{"Quiz Xavier Zoe", "sample@email.com +1234 0123456789", accented, norm.NFD.String(accented), `a, "b" <c> & 3/4`} {
			page := layOut(t, hand, text, set(t, "page=600x200"))[0] // on one line in any hand
			paths, reached := letters(page), math.Inf(-1)
			for i, char := range []rune(text) {
				if char == ' ' || unicode.Is(unicode.Mn, char) {
					continue
				}
				box := paths[i].Bounds()
				if box.Empty() || box.Max.X < reached-page.XHeight/2 {
					t.Errorf("%q in %q is missing or out of order: %v", char, text, box)
				}
				reached = box.Min.X
			}
		}
	})
}

func TestNoTwoLettersAreAlike(t *testing.T) {
	const text = "eeee little letter"
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		page := layOut(t, hand, text, Options{})[0]
		paths := letters(page)
		for i := range paths {
			for k := range i {
				if text[i] != text[k] || text[i] == ' ' {
					continue
				}
				a, b := paths[i].ResampledTo(30), paths[k].ResampledTo(30)
				shift, furthest := a.Bounds().Centre().Sub(b.Bounds().Centre()), 0.0
				for n := range a {
					furthest = max(furthest, a[n].Distance(b[n].Add(shift))/page.XHeight)
				}
				if furthest < 0.02 {
					t.Errorf("letters %d and %d differ by only %.3f x-heights", k, i, furthest)
				}
			}
		}
	})
}

func TestWritingSitsOnTheRuling(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		for _, settings := range [][]string{{"paper=ruled"}, {"paper=squared", "page=a4", "valign=middle"}, {"paper=ruled", "page=a6", "line-spacing=7"}} {
			page := layOut(t, hand, strings.Repeat("gypsy manners\n\n", 6), set(t, settings...))[0]
			paths, feet := letters(page), []float64{}
			for _, line := range page.Lines {
				if off := math.Remainder(line.Baseline-page.Paper.Origin.Y, page.Paper.Spacing); math.Abs(off) > 1e-6 {
					t.Errorf("%v: a baseline is %.2f mm off its rule", settings, off)
				}
				for i, char := range line.Text {
					depth := (paths[line.Start-page.Start+i].Bounds().Max.Y - line.Baseline) / page.XHeight
					if strings.ContainsRune("manesr", char) {
						feet = append(feet, depth)
					} else if char != ' ' && depth < 0.25 {
						t.Errorf("%v: %c reaches only %.2f x-heights below the rule", settings, char, depth)
					}
				}
			}
			if slices.Sort(feet); math.Abs(feet[len(feet)/2]) > 0.18 {
				t.Errorf("%v: letters stand %.2f x-heights below the rule", settings, feet[len(feet)/2])
			}
		}
	})
}

func TestNoStrayInkOverAHundredSeeds(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		for seed := range uint64(100) {
			page := layOut(t, hand, "Hawaii  lieben Fijii", Options{Seed: seed})[0]
			words, baseline := wordsOf(page), page.Lines[0].Baseline
			for i, word := range words {
				rise, fall := (baseline-word.Box.Min.Y)/page.XHeight, (word.Box.Max.Y-baseline)/page.XHeight
				if rise > 1.5*hand.Style.Ascender+0.5 || fall > 1.5*hand.Style.Descender+0.7 || i > 0 && word.Box.Min.X < words[i-1].Box.Max.X-page.XHeight {
					t.Fatalf("seed %d: %s strays to %v", seed, word.Text, word.Box)
				}
			}
			for _, stroke := range page.Ink.Strokes {
				for i := 1; i < len(stroke.Points); i++ {
					if step := stroke.Points[i].Distance(stroke.Points[i-1]) / page.XHeight; !(step < 0.6) {
						t.Fatalf("seed %d: the pen jumps %.2f x-heights", seed, step)
					}
				}
			}
			for i, path := range letters(page) {
				if width := path.Bounds().Width() / page.XHeight; len(path) > 0 && width > 4.5*max(hand.Style.Width, 1) {
					t.Fatalf("seed %d: the ink of letter %d spreads over %.1f x-heights", seed, i, width)
				}
			}
		}
	})
}

func TestUnwritableCharacterIsNamedWithItsPlace(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		_, err := New(hand, "one\r\ntwo\n"+strings.Repeat("é ", 3000)+"x中y", Options{})
		var got *model.UnwritableError
		if !errors.As(err, &got) || *got != (model.UnwritableError{Char: '中', Line: 3, Column: 6002}) {
			t.Errorf("got %v", err)
		}
	})
}
