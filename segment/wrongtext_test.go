package segment

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/samples/inkfile"
)

// outOfStep gives each sample from start on the text of the next.
func outOfStep(inks []samples.Ink, start int) []samples.Ink {
	return slices.Concat(inks[:start], withTextsMoved(inks[start:], 1))
}

func upsideDownCopies(inks []samples.Ink) []samples.Ink {
	turned := make([]samples.Ink, len(inks))
	for i, ink := range inks {
		turned[i] = flipped(ink, 1, -1)
	}
	return turned
}

func TestTranscriptsOutOfStepAreRefusedUnlessInsisted(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll(slices.Repeat(proseWords(), 2))
	for _, start := range []int{0, len(inks) / 2} {
		if _, err := Cut(outOfStep(inks, start), Options{}); !errors.Is(err, ErrImplausible) || !strings.Contains(err.Error(), "the one after it") {
			t.Errorf("out of step from sample %d: %v", start, err)
		}
	}
	cuts, err := Cut(outOfStep(inks[:10], 0), Options{Insist: true})
	if err != nil || slices.ContainsFunc(cuts.Samples, func(s Sample) bool { return s.Doubtful }) {
		t.Errorf("insisting gives %v, or doubts a word", err)
	}
}

func TestShuffledTranscriptsAreRefused(t *testing.T) {
	inks := withTextsMoved(newScribe(copybook.Cursive).writeAll(proseWords()), 7)
	if _, err := Cut(inks, Options{}); !errors.Is(err, ErrImplausible) {
		t.Errorf("got %v", err)
	}
}

func TestEachFileWithYUpIsTurnedOver(t *testing.T) {
	down := newScribe(copybook.Cursive).writeAll(proseWords())
	up := upsideDownCopies(down)
	for i := range down {
		down[i].Source, up[i].Source = fmt.Sprint("down.jsonl, line ", i+1), fmt.Sprint("up.jsonl, line ", i+1)
	}
	mixed, plain := mustCut(t, slices.Concat(down, up)), mustCut(t, slices.Concat(down, down))
	if len(mixed.Notes) != 1 || !strings.Contains(mixed.Notes[0], "y axis points up in up.jsonl") {
		t.Errorf("notes: %q", mixed.Notes)
	}
	last := len(mixed.Samples) - 1
	if !reflect.DeepEqual(mixed.Samples[last].Words, plain.Samples[last].Words) {
		t.Error("the letters differ from those of the same ink with y down")
	}
	if !slices.Equal(mixed.Samples[last].Ink.Strokes[0].Points, up[len(up)-1].Strokes[0].Points) {
		t.Error("the result does not keep the input's own points")
	}
}

func TestSignsDoNotSetTheSizeOfCapitals(t *testing.T) {
	inks := newScribe(copybook.Print).writeAll(strings.Fields("QUESTION BLACK PROGRAM WHY FRIEND 7:45 NOTE: VISIT"))
	for _, ink := range inks {
		for _, stroke := range ink.Strokes {
			if ink.Text[stroke.Char[0]] == ':' {
				stroke.Points.Transform(samples.Scaling(1, 0.6))
			}
		}
	}
	near(t, "x-height", mustCut(t, inks).Samples[0].XHeight, 1, 0.1)
}

func TestRealSetsAreJudgedRightly(t *testing.T) {
	for writer := 1; writer <= 24; writer++ {
		inks, err := inkfile.Read(corpora.Path(t, "words", fmt.Sprintf("w%02d", writer), "learn.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		inks = inks[:10]
		_, downNotes := turnUpright(inks)
		_, upNotes := turnUpright(upsideDownCopies(inks))
		if inStep, shifted := checkInStep(inks), checkInStep(outOfStep(inks, 0)); downNotes != nil || upNotes == nil || inStep != nil || shifted == nil {
			t.Errorf("writer %d: y down %q, y up %q, in step %v, out of step %v", writer, downNotes, upNotes, inStep, shifted)
		}
	}
}

func TestRightToLeftLinesAreCutFromTheRight(t *testing.T) {
	inks := newScribe(copybook.Print).writeAll(slices.Repeat(proseLines(), 2))
	for i, ink := range inks {
		inks[i] = flipped(ink, -1, 1)
		inks[i].Text = strings.Map(func(r rune) rune {
			if r == ' ' {
				return r
			}
			return r - 'a' + 'א'
		}, ink.Text)
	}
	cuts := mustCut(t, inks)
	near(t, "points", agreement(inks, cuts.Samples), 100, 15)
	near(t, "slant", cuts.Slant, -0.25, 0.1)
	if w := cuts.Samples[0].Words[0]; !w.RightToLeft || bounds(w.Letters[0].Body).Min.X < bounds(w.Letters[2].Body).Max.X {
		t.Error("the first letter does not lie right of the third")
	}
}
