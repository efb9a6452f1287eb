package model_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// spoiled returns the cuts of a lesson in which one character's only example has been changed.
func spoiled(t *testing.T, word string, spoil func(*segment.Letter)) *segment.Result {
	t.Helper()
	teacher := model.Bundled("peter")
	cuts := cutsOf(t, append(samplesOf(t, teacher, 12), written(t, teacher, word))...)
	last := &cuts.Samples[len(cuts.Samples)-1].Words[0]
	last.Doubtful = false
	spoil(&last.Letters[0])
	return cuts
}

func drawn(points ...samples.Point) func(*segment.Letter) {
	return func(letter *segment.Letter) {
		letter.Body, letter.Marks = []samples.Stroke{{Points: samples.Path(points).Resampled(model.Step)}}, nil
	}
}

func TestBadExamplesGiveWay(t *testing.T) {
	firstStroke := func(letter *segment.Letter) { letter.Body, letter.Marks = letter.Body[:1], nil }
	for word, spoil := range map[string]func(*segment.Letter){
		"Sam": drawn(samples.Point{X: 1, Y: -1.8}, samples.Point{}),
		"2nd": drawn(samples.Point{Y: -1.7}, samples.Point{X: 1}, samples.Point{X: 1, Y: -1.7}, samples.Point{}, samples.Point{X: 0.5, Y: -1.7}, samples.Point{X: 0.5}),
		"Eve": drawn(samples.Point{Y: -1.8}, samples.Point{}, samples.Point{X: 1}),
		"Oak": func(l *segment.Letter) { l.Body[0].Points.Transform(samples.Scaling(0.3, 0.3)) },
		`"so`: firstStroke,
		"ọn":  firstStroke,
		"zoo": drawn(samples.Point{Y: -2}, samples.Point{}),
	} {
		char := string([]rune(word)[0])
		if sound := must(t)(model.FromCuts(spoiled(t, word, func(*segment.Letter) {}))); sound.Examples(char)[0].Unused {
			t.Errorf("a sound %s is unused: %s", char, sound.Examples(char)[0].Fault)
		}
		hand := must(t)(model.FromCuts(spoiled(t, word, spoil)))
		named := slices.ContainsFunc(hand.Warnings(), func(warning string) bool { return strings.Contains(warning, "no example of "+char) })
		if !hand.Examples(char)[0].Unused || !named {
			t.Errorf("a spoiled %s is used, or not named in %q", char, hand.Warnings())
		}
		if strokes := len(written(t, hand, char).Strokes); (char == `"` || char == "ọ") && strokes != 2 {
			t.Errorf("%s is written in %d strokes", char, strokes)
		}
	}
}

func TestOnlyAPersonsLockVouchesForABadExample(t *testing.T) {
	for pen, unused := range map[samples.Pen]bool{{}: false, {Width: 0.1, Colour: "#000000"}: true} {
		cuts := spoiled(t, "Sam", drawn(samples.Point{X: 1, Y: -1.8}, samples.Point{}))
		last := &cuts.Samples[len(cuts.Samples)-1]
		last.Ink.Locked, last.Ink.Pen = true, pen
		if got := must(t)(model.FromCuts(cuts)).Examples("S")[0].Unused; got != unused {
			t.Errorf("in a locked sample with pen %v, a slash for an S is unused: %v", pen, got)
		}
	}
}

func TestACapitalThatReadsAsAnotherGivesWay(t *testing.T) {
	stem := drawn(samples.Point{Y: -1.85}, samples.Point{})
	barless := []*segment.Result{spoiled(t, "Tom", stem), spoiled(t, "Tim", stem), spoiled(t, "Ted", stem)}
	for _, example := range must(t)(model.FromCuts(barless...)).Examples("T") {
		if !example.Unused {
			t.Error("a T with no bar is used, since all three are so")
		}
	}

	continental := drawn(samples.Point{Y: -1.4}, samples.Point{X: 0.4, Y: -1.8}, samples.Point{X: 0.9, Y: -1.85}, samples.Point{X: 1, Y: -1.4},
		samples.Point{X: 1, Y: -0.4}, samples.Point{X: 0.8, Y: -0.05}, samples.Point{X: 0.4}, samples.Point{Y: -0.3})
	if once := must(t)(model.FromCuts(spoiled(t, "Ian", continental))); !once.Examples("I")[0].Unused {
		t.Error("one I that looks like a J is used")
	}
	hand := must(t)(model.FromCuts(spoiled(t, "Ian", continental), spoiled(t, "Ida", continental)))
	if opening, inRun := hand.Spell(nil, "Ian")[0].Letter, hand.Spell(nil, "III")[0].Letter; opening.Borrowed || !inRun.Borrowed {
		t.Errorf("written twice, it should open a word and give way in a run; borrowed: %v and %v", opening.Borrowed, inRun.Borrowed)
	}
}

func TestAReplacementIsUsedHoweverOdd(t *testing.T) {
	slash := spoiled(t, "Sam", drawn(samples.Point{X: 1, Y: -1.8}, samples.Point{}))
	hand := must(t)(model.FromCuts(slash))
	hand = must(t)(hand.Replace("S", hand.Examples("S")[0].ID, slash))
	if examples := hand.Examples("S"); len(examples) != 1 || examples[0].Unused {
		t.Errorf("the examples are %+v", examples)
	}
}

func TestALostBarOrDotIsLent(t *testing.T) {
	for _, word := range []string{"to", "in"} {
		hand := must(t)(model.FromCuts(cutsOf(t, written(t, model.Bundled("peter"), "when some"), written(t, model.Bundled("peter"), word))))
		cuts := cutsOf(t, written(t, model.Bundled("peter"), "when some"), written(t, model.Bundled("peter"), word))
		cuts.Samples[1].Words[0].Letters[0].Marks = nil
		whole, lent := written(t, hand, word[:1]), written(t, must(t)(model.FromCuts(cuts)), word[:1])
		if len(lent.Strokes) != 2 || lent.Strokes[1].Points.Bounds().Centre().Distance(whole.Strokes[1].Points.Bounds().Centre()) > 0.4 {
			t.Errorf("%s is written in %d strokes, or its mark is astray", word[:1], len(lent.Strokes))
		}
	}
}

func TestAWriterOfBlockCapitalsWritesSmallLettersSo(t *testing.T) {
	var inks []samples.Ink
	for word := range strings.FieldsSeq("THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG") {
		inks = append(inks, written(t, model.Bundled("peter"), word))
	}
	hand := learn(t, inks)
	small, capital := written(t, hand, "e").Bounds().Height(), written(t, hand, "E").Bounds().Height()
	if borrowed := hand.Borrowed("the fox"); borrowed != nil || small < 0.7*capital || small > capital {
		t.Errorf("it borrows %q, and its e is %.2f high beside an E of %.2f", string(borrowed), small, capital)
	}
}
