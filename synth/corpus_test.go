package synth

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
)

// joinTally counts joins, and those with a turn of over 30° between two steps within three points.
type joinTally struct{ joins, sharp float64 }

func (t *joinTally) add(stroke samples.Path, at int) {
	if at < 3 || at > len(stroke)-4 {
		return
	}
	t.joins++
	near := stroke[at-3 : at+4].Resampled(model.Step)
	for k := 1; k+1 < len(near); k++ {
		if near[k].Sub(near[k-1]).Unit().Dot(near[k+1].Sub(near[k]).Unit()) < math.Cos(math.Pi/6) {
			t.sharp++
			return
		}
	}
}

func TestLearnedJoinsAreAsSmoothAsTheWritersOwn(t *testing.T) {
	files, _ := filepath.Glob(corpora.Path(t, "words", "*", "learn.jsonl"))
	var own, made joinTally
	for _, file := range files {
		inks, err := inkfile.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		hand, cut, err := model.Learn(inks, segment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for i, sample := range cut.Samples {
			for _, word := range sample.Words {
				for k, letter := range word.Letters {
					if letter.JoinsNext {
						tail := letter.Body[len(letter.Body)-1].Points
						own.add(slices.Concat(tail, word.Letters[k+1].Body[0].Points[1:]), len(tail)-1)
					}
				}
				// Reversing the inside of a word gives pairs that the writer did not write there.
				text := []rune(word.Text())
				slices.Reverse(text[1:max(1, len(text)-1)])
				if hand.Check(string(text)) != nil {
					continue
				}
				for _, stroke := range write(t, hand, string(text), uint64(i)).Strokes {
					for k := 1; k < len(stroke.Char); k++ {
						if stroke.Char[k] != stroke.Char[k-1] {
							made.add(stroke.Points, k)
						}
					}
				}
			}
		}
	}
	t.Logf("sharp joins: %.1f%% of the writers' own, %.1f%% of those written", 100*own.sharp/own.joins, 100*made.sharp/made.joins)
	if !(made.sharp/made.joins < own.sharp/own.joins) {
		t.Error("written joins are sharper")
	}
}
