package model_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

func cutsOf(t *testing.T, inks ...samples.Ink) *segment.Result {
	t.Helper()
	cuts, err := segment.Cut(inks, segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return cuts
}

func must(t *testing.T) func(*model.Hand, error) *model.Hand {
	return func(hand *model.Hand, err error) *model.Hand {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return hand
	}
}

func idsOf(hand *model.Hand, char string) (ids []string) {
	for _, example := range hand.Examples(char) {
		ids = append(ids, example.ID)
	}
	return ids
}

func TestExtendingAVersion1HandKeepsEveryExample(t *testing.T) {
	old := must(t)(must(t)(model.Load("testdata/v1.hand")).With(model.Controls{"tremor": 0.5}))
	before := encoded(t, old)
	teacher := model.Bundled(model.DefaultName)
	cuts := cutsOf(t, written(t, teacher, "pepper"), written(t, teacher, "happy"))
	extended := must(t)(model.Decode(bytes.NewReader(encoded(t, must(t)(old.Extend(cuts))))))
	for _, char := range old.LearnedCharacters() {
		if was, is := idsOf(old, char), idsOf(extended, char); len(is) < len(was) || !slices.Equal(is[:len(was)], was) {
			t.Errorf("%s had the examples %v, and has %v", char, was, is)
		}
	}
	if got := len(extended.Examples("p")); got != 5 {
		t.Errorf("it has %d examples of p, want 5", got)
	}
	if extended.Style.Tremor != 0.5 || math.Abs(extended.Style.Slant-old.Style.Slant) > 3 || !bytes.Equal(before, encoded(t, old)) {
		t.Errorf("the style went from %+v to %+v, or the old hand changed", old.Style, extended.Style)
	}
}

func TestLearningInPartsIsLikeLearningAtOnce(t *testing.T) {
	inks := samplesOf(t, model.Bundled(model.DefaultName), 40)
	whole := learn(t, inks)
	for _, ink := range inks[20:] {
		ink.Transform(samples.Scaling(0.01, 0.01)) // another unit
	}
	first, second := cutsOf(t, inks[:20]...), cutsOf(t, inks[20:]...)
	for _, hand := range []*model.Hand{must(t)(model.FromCuts(first, second)), must(t)(must(t)(model.FromCuts(first)).Extend(second))} {
		if len(hand.Examples("e")) != len(whole.Examples("e")) {
			t.Errorf("%d examples of e, want %d", len(hand.Examples("e")), len(whole.Examples("e")))
		}
		for _, feature := range model.Features {
			if got, want := feature.Of(hand.Style), feature.Of(whole.Style); math.Abs(got-want) > 0.2*(feature.Max-feature.Min) {
				t.Errorf("%s is %.2f, and %.2f when learned at once", feature.Name, got, want)
			}
		}
	}
}

func TestExamplesCanBeDroppedAndReplaced(t *testing.T) {
	hand := learnedHand(t)
	ids := idsOf(hand, "e")
	if got := idsOf(must(t)(hand.Without("e", ids[1])), "e"); !slices.Equal(got, slices.Delete(slices.Clone(ids), 1, 2)) {
		t.Errorf("dropping the second of %v leaves %v", ids, got)
	}
	if got := string(must(t)(hand.Without("x", idsOf(hand, "x")...)).Borrowed("ex")); got != "x" {
		t.Errorf("with no x left, it borrows %q", got)
	}
	old := idsOf(hand, "q")
	replaced := must(t)(hand.Replace("q", old[0], cutsOf(t, written(t, model.Random(1), "q"))))
	if got := idsOf(replaced, "q"); len(got) != len(old) || slices.Contains(got, old[0]) {
		t.Errorf("replacing the first of %v gives %v", old, got)
	}
	if _, err := hand.Without("e", "nothing"); err == nil {
		t.Error("an unknown example was dropped")
	}
	if _, err := hand.Replace("q", old[0], cutsOf(t, written(t, model.Random(1), "one"))); err == nil {
		t.Error("q was replaced from samples that have none")
	}
}

func TestPenGoesFromSamplesToAPrivateFile(t *testing.T) {
	pen := samples.Pen{Width: 0.2, Colour: "#1a2b6d"}
	inks := samplesOf(t, model.Random(2), 3)
	inks[0].Pen, inks[2].Pen = pen, pen
	var lines bytes.Buffer
	if err := samples.WriteJSONL(&lines, inks...); err != nil {
		t.Fatal(err)
	}
	inks, err := samples.ReadJSONL(&lines, "a.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.hand")
	if err := learn(t, inks).Save(path); err != nil {
		t.Fatal(err)
	}
	if got := must(t)(model.Load(path)).Pen; got != pen {
		t.Errorf("the hand's pen is %+v", got)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v (%v)", info.Mode(), err)
	}
}
