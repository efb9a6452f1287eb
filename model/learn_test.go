package model_test

import (
	"bytes"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth"
)

// The text has no z.
const lesson = `when the ferry finally left harbour many gulls followed behind quiet lighthouse nobody
aboard expected rain yet every bench was soaked before evening uncle just laughed opened huge black
umbrella began explaining why sixty years weather had taught him never trust bright morning drank
coffee watched cliffs going grey promised each other next summer would take train which none believed`

// samplesOf writes count words of the lesson as a tablet would record them.
func samplesOf(tb testing.TB, hand *model.Hand, count int) []samples.Ink {
	tb.Helper()
	words, writer := strings.Fields(lesson), synth.NewWriter(hand)
	inks := make([]samples.Ink, count)
	for i := range inks {
		ink, err := writer.Line(words[i%len(words)], chance.New(7, uint64(i)))
		if err != nil {
			tb.Fatal(err)
		}
		writer.Time(ink)
		ink.Transform(samples.Affine{XX: 40, YY: 40, X0: 300, Y0: float64(100 * i)})
		for k := range ink.Strokes {
			ink.Strokes[k].Char = nil
		}
		inks[i] = ink
	}
	return inks
}

func learn(tb testing.TB, inks []samples.Ink) *model.Hand {
	tb.Helper()
	hand, _, err := model.Learn(inks, segment.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return hand
}

func encoded(tb testing.TB, hand *model.Hand) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := hand.Encode(&file); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

var learnedOnce struct {
	sync.Once
	hand *model.Hand
}

func learnedHand(tb testing.TB) *model.Hand {
	learnedOnce.Do(func() { learnedOnce.hand = learn(tb, samplesOf(tb, model.Bundled(model.DefaultName), 60)) })
	return learnedOnce.hand
}

func TestLearningRecoversTheStyle(t *testing.T) {
	tolerance := map[string]float64{"slant": 5, "joining": 0.15, "ascender": 0.35, "descender": 0.35, "tempo": 0.3, "pressure": 0.08}
	for _, controls := range []model.Controls{
		{"slant": 25, "joining": 1, "ascender": 2.5, "descender": 1.4, "tempo": 1.5, "pressure": 0.7},
		{"slant": -8, "joining": 0, "ascender": 1.7, "descender": 0.7, "tempo": 0.7, "pressure": 0.4},
	} {
		teacher, err := model.Bundled(model.DefaultName).With(controls)
		if err != nil {
			t.Fatal(err)
		}
		pupil := learn(t, samplesOf(t, teacher, 60))
		for _, feature := range model.Features {
			if want, ok := controls[feature.Name]; ok && math.Abs(feature.Of(pupil.Style)-want) > tolerance[feature.Name] {
				t.Errorf("%s: learned %.2f from a hand with %.2f", feature.Name, feature.Of(pupil.Style), want)
			}
		}
	}
}

func TestUnwrittenCharactersAreBorrowedAndNamed(t *testing.T) {
	if got := string(learnedHand(t).Borrowed("lazy Zoë 7")); got != "7Zz" {
		t.Errorf("borrowed %q", got)
	}
}

func TestMistranscribedSampleIsNamedAndLeftOut(t *testing.T) {
	inks := samplesOf(t, model.Bundled(model.DefaultName), 60)
	inks[10].Text, inks[10].Source = "zigzag", "words.jsonl, line 11"
	hand, cut, err := model.Learn(inks, segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	named := slices.ContainsFunc(cut.Warnings(), func(warning string) bool { return strings.Contains(warning, "line 11") })
	if !named || slices.Contains(hand.Learned(), 'z') {
		t.Errorf("skipped %v and learned %q", cut.Warnings(), string(hand.Learned()))
	}
}

func TestOtherAlphabetsAreLearned(t *testing.T) {
	// Latin shapes under Armenian names: the learner gets no help from the copybook.
	inks := samplesOf(t, model.Bundled(model.DefaultName), 60)
	for i := range inks {
		inks[i].Text = strings.Map(func(char rune) rune { return 'ա' + char - 'a' }, inks[i].Text)
	}
	hand := learn(t, inks)
	if err := hand.Check("ելան"); err != nil || len(hand.Borrowed("ելան")) > 0 {
		t.Errorf("error %v, borrowed %q", err, string(hand.Borrowed("ելան")))
	}
}

func TestWhateverWasLearnedCanBeWritten(t *testing.T) {
	inks := samplesOf(t, model.Bundled(model.DefaultName), 20)
	for i := range inks {
		inks[i].Text = strings.ReplaceAll(inks[i].Text, "e", "कु")
	}
	hand, err := model.Decode(bytes.NewReader(encoded(t, learn(t, inks))))
	if err != nil {
		t.Fatal(err)
	}
	written(t, hand, inks[0].Text)
	if hand.Check("क") == nil {
		t.Error("the bare consonant, which was never written, passes")
	}
}

func TestLearningIgnoresTheWorkerCount(t *testing.T) {
	inks := samplesOf(t, model.Random(5), 30)
	many := encoded(t, learn(t, inks))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !bytes.Equal(many, encoded(t, learn(t, inks))) {
		t.Error("one worker learned another hand")
	}
}

func TestLearnEachKeepsFilesInTheFolder(t *testing.T) {
	var inks []samples.Ink
	for i, name := range []string{"../ann", "Bob", "bob"} {
		for _, ink := range samplesOf(t, model.Random(uint64(i)), 8) {
			ink.Writer = name
			inks = append(inks, ink)
		}
	}
	inks = append(inks, samples.Ink{Writer: "blank", Text: "a"})
	folder := filepath.Join(t.TempDir(), "hands")
	outcomes, err := model.LearnEach(inks, folder, segment.Options{})
	if err != nil || outcomes[3].Err == nil {
		t.Fatalf("error %v, and for the blank writer %v", err, outcomes[3].Err)
	}
	var names []string
	paths, _ := filepath.Glob(filepath.Join(folder, "*.hand"))
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	if want := []string{"Bob.hand", "ann.hand", "bob-2.hand"}; !slices.Equal(names, want) {
		t.Errorf("wrote %q", names)
	}
	if _, err := model.LearnEach(inks[:8], folder, segment.Options{}); err == nil {
		t.Error("a run with fewer writers was mixed with the first")
	}
}

func TestRealWritersRunFromJoinedToPrint(t *testing.T) {
	joining := func(writer string) float64 {
		inks, err := inkfile.Read(corpora.Path(t, "words", writer, "learn.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		return learn(t, inks).Style.Joining
	}
	if joined, printed := joining("w01"), joining("w24"); joined < 0.85 || printed < 0 || printed > 0.15 {
		t.Errorf("joining is %.2f for a cursive writer and %.2f for a printer", joined, printed)
	}
}

func BenchmarkLearn(b *testing.B) {
	for name, count := range map[string]int{"200 words": 200, "2000 words": 2000} {
		b.Run(name, func(b *testing.B) {
			inks := samplesOf(b, model.Random(3), count)
			for b.Loop() {
				learn(b, inks)
			}
		})
	}
}

func BenchmarkWriteLearned(b *testing.B) {
	writer, rng, words := synth.NewWriter(learn(b, samplesOf(b, model.Random(3), 200))), chance.New(1), strings.Fields(lesson)
	for i := 0; b.Loop(); i++ {
		word, err := writer.Word(words[i%len(words)], rng)
		if err != nil {
			b.Fatal(err)
		}
		writer.Time(word.Ink)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "words/s")
}
