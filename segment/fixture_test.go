package segment

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

const prose = `the quick brown fox jumps over a lazy dog while seven little boys
watch from their garden gate and wonder if it might rain before night
then mother calls them inside for supper with bread and warm milk`

// scribe writes labelled test ink from the copybook, in x-heights, with every letter a little bent.
type scribe struct {
	script copybook.Script
	slant  float64
	rng    *rand.Rand
}

func newScribe(script copybook.Script) scribe { return scribe{script, 0.25, chance.New(1)} }

// write returns one line of text, with each word's dots and bars added after it.
func (s scribe) write(text string) samples.Ink {
	ink := samples.Ink{Text: text}
	var marks []samples.Stroke
	x, joined := 0.0, false
	for i, char := range []rune(text + " ") {
		if char == ' ' {
			ink.Strokes, marks, x, joined = append(ink.Strokes, marks...), nil, x+1.4, false
			continue
		}
		forms := copybook.Forms(char)
		form := forms[slices.IndexFunc(forms, func(f copybook.Form) bool { return f.Script&s.script != 0 })]
		body := slices.Clone(form.Body)
		joined = joined && form.Lead != nil
		if joined {
			body[0] = slices.Concat(form.Lead, body[0])
			x += min(form.Body[0][0].X-form.Lead[0].X, max(0, -form.Lead[0].X))
		}
		joins := s.script == copybook.Cursive && form.Tail != nil
		if joins {
			body[len(body)-1] = slices.Concat(body[len(body)-1], form.Tail)
		}
		place := samples.Scaling(1+0.08*s.rng.NormFloat64(), 1+0.05*s.rng.NormFloat64()).Then(samples.Translation(samples.Point{X: x}))
		right := x
		for k, path := range slices.Concat(body, form.Marks) {
			stroke := samples.Stroke{Points: slices.Clone(path), Char: slices.Repeat([]int{i}, len(path))}
			stroke.Points.Transform(place)
			if k >= len(body) {
				marks = append(marks, stroke)
				continue
			}
			right = max(right, stroke.Points.Bounds().Max.X)
			if k > 0 || !joined {
				ink.Strokes = append(ink.Strokes, stroke)
				continue
			}
			last := &ink.Strokes[len(ink.Strokes)-1]
			last.Points, last.Char = append(last.Points, stroke.Points...), append(last.Char, stroke.Char...)
		}
		if x, joined = right, joins; !joins {
			x += 0.3
		}
	}
	ink.Transform(samples.Shear(s.slant))
	return ink
}

func (s scribe) writeAll(texts []string) []samples.Ink {
	inks := make([]samples.Ink, len(texts))
	for i, text := range texts {
		inks[i] = s.write(text)
	}
	return inks
}

func proseWords() []string { return strings.Fields(prose) }
func proseLines() []string { return strings.Split(prose, "\n") }

func mustCut(t testing.TB, inks []samples.Ink) *Result {
	t.Helper()
	result, err := Cut(inks, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// agreement returns the percentage of labelled points in truths that the cut samples label alike.
func agreement(truths []samples.Ink, cut []Sample) float64 {
	var same, all float64
	for i, truth := range truths {
		for j, stroke := range truth.Strokes {
			for k, char := range stroke.Char {
				if char != samples.NoChar {
					all++
					if cut[i].Ink.Strokes[j].Char[k] == char {
						same++
					}
				}
			}
		}
	}
	return 100 * same / all
}

func bounds(strokes []samples.Stroke) samples.Box { return samples.Ink{Strokes: strokes}.Bounds() }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.3f, want %.3f ± %g", what, got, want, tolerance)
	}
}
