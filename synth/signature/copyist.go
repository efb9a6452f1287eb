package signature

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth"
)

// At a clumsiness of 1.
const (
	misjudged = 0.1 // σ of a forger's error in a measure, as a share of its range among signers
	misformed = 0.3 // the share of letters that they write in their own way
	misturned = 0.2 // and of a scrawl's turns that they take wrongly
)

// copyist is a forger who draws a design from having looked at it.
type copyist struct {
	own        *synth.Writer
	clumsiness float64
	rng        *rand.Rand
}

// newCopyist returns a forger with letter forms of their own, who copies the slant and the proportions of a hand.
func newCopyist(copied *model.Hand, rng *rand.Rand) (*copyist, error) {
	style := copied.Style
	hand, err := model.Random(rng.Uint64()).With(model.Controls{
		"slant": style.Slant, "ascender": style.Ascender, "descender": style.Descender, "joining": style.Joining, "flourish": 0, "tremor": 0,
	})
	if err != nil {
		return nil, err
	}
	return &copyist{synth.NewWriter(hand), math.Exp(0.3 * rng.NormFloat64()), rng}, nil
}

func (c *copyist) misjudgement() float64 { return misjudged * c.clumsiness * c.rng.NormFloat64() }

// misread opens loops that were closed and closes open ones, and may miscount a row of strokes.
func (c *copyist) misread(turns []turn) []turn {
	turns = slices.Clone(turns)
	for i, t := range turns {
		if c.rng.Float64() >= misturned*c.clumsiness {
			continue
		}
		if t.way.Norm() > 0.6 {
			turns[i].way = t.way.Scale(between(c.rng, 0.3, 1.4))
		} else {
			turns[i].way.X = math.Copysign(between(c.rng, 0.1, 0.5), 0.05-t.way.X)
		}
	}
	small := func(t turn) bool { return t.at.Y > -1.5 && t.at.Y < 0.3 }
	if at := c.rng.IntN(len(turns)); at > 0 && at+2 < len(turns) && small(turns[at]) && small(turns[at+1]) {
		turns = slices.Delete(turns, at, at+2)
	}
	return turns
}

// misspell puts the forger's own forms in the place of some of a word's letters, at the same size.
func (c *copyist) misspell(text string, word samples.Ink) samples.Ink {
	own, err := c.own.Word(text, c.rng)
	if err != nil {
		return word // they have no form of their own for it
	}
	word = word.Clone()
	for char := range utf8.RuneCountInString(text) {
		if c.rng.Float64() < misformed*c.clumsiness {
			word.Strokes = withLetter(word.Strokes, own.Ink.Strokes, char)
		}
	}
	return word
}

// run is the points of a stroke that belong to one letter.
type run struct{ stroke, from, to int }

func runsOf(strokes []samples.Stroke, char int) (runs []run, box samples.Box) {
	box = samples.EmptyBox()
	for k, stroke := range strokes {
		if from := slices.Index(stroke.Char, char); from >= 0 {
			to := from
			for to < len(stroke.Char) && stroke.Char[to] == char {
				to++
			}
			runs, box = append(runs, run{k, from, to}), box.Union(stroke.Points[from:to].Bounds())
		}
	}
	return runs, box
}

// withLetter returns strokes with one letter taken from others. The joins to its neighbours stay.
func withLetter(strokes, others []samples.Stroke, char int) []samples.Stroke {
	const thinnest = 0.3 // x-heights, under which a letter is not stretched
	old, room := runsOf(strokes, char)
	taken, box := runsOf(others, char)
	if old == nil || taken == nil {
		return strokes
	}
	stretch := func(to, from float64) float64 { return max(to, thinnest) / max(from, thinnest) }
	fit := samples.Translation(box.Centre().Scale(-1)).
		Then(samples.Scaling(stretch(room.Width(), box.Width()), stretch(room.Height(), box.Height()))).
		Then(samples.Translation(room.Centre()))
	var out []samples.Stroke
	extend := func(path samples.Path, chars []int) {
		last := &out[len(out)-1]
		last.Points, last.Char = append(last.Points, path...), append(last.Char, chars...)
	}
	var marks []samples.Stroke
	for k, stroke := range strokes {
		out = append(out, samples.Stroke{})
		at := slices.IndexFunc(old, func(r run) bool { return r.stroke == k })
		if at < 0 {
			extend(stroke.Points, stroke.Char)
			continue
		}
		r := old[at]
		extend(stroke.Points[:r.from], stroke.Char[:r.from])
		for n := 0; at == 0 && n < len(taken); n++ {
			piece := others[taken[n].stroke].Slice(taken[n].from, taken[n].to).Clone()
			if piece.Points.Transform(fit); n == 0 {
				extend(piece.Points, piece.Char)
			} else {
				marks = append(marks, piece)
			}
		}
		extend(stroke.Points[r.to:], stroke.Char[r.to:])
		out, marks = append(out, marks...), nil
	}
	return slices.DeleteFunc(out, func(s samples.Stroke) bool { return len(s.Points) == 0 })
}
