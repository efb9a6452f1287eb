package segment

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/samples/inkfile"
)

func TestCutsWordsAndSlopingLines(t *testing.T) {
	lines := append(proseLines(), `"Well, it's 7 o'clock!" said Tom; why not?`)
	for _, script := range []copybook.Script{copybook.Cursive, copybook.Print} {
		for _, texts := range [][]string{proseWords(), lines} {
			inks, skew := newScribe(script).writeAll(texts), 0.0
			if len(texts) == len(lines) {
				skew = -0.2
			}
			for _, ink := range inks {
				ink.Transform(samples.Rotation(skew).Then(samples.Scaling(40, 40)))
			}
			result := mustCut(t, inks)
			near(t, "points", agreement(inks, result.Samples), 100, 5)
			near(t, "slant", result.Slant, 0.25, 0.1)
			for _, s := range result.Samples {
				near(t, "x-height of "+s.Ink.Text, s.XHeight, 40, 4)
				for _, w := range s.Words {
					near(t, "skew of "+w.Text(), w.Skew, skew, 0.05)
					checkLetters(t, w)
				}
			}
		}
	}
}

// checkLetters checks baselines, marks and joins.
func checkLetters(t *testing.T, w Word) {
	t.Helper()
	for k, c := range w.Letters {
		name := fmt.Sprintf("%c in %s", c.Char, w.Text())
		if strings.ContainsRune("aemn", c.Char) {
			near(t, "foot of "+name, bounds(c.Body).Max.Y, 0, 0.15)
			near(t, "top of "+name, bounds(c.Body).Min.Y, -1, 0.2)
		}
		if strings.ContainsRune("ijt", c.Char) && len(c.Marks) != 1 {
			t.Errorf("%s has %d marks, want 1", name, len(c.Marks))
		}
		if c.JoinsNext {
			last := c.Body[len(c.Body)-1].Points
			near(t, "break after "+name, last[len(last)-1].Distance(w.Letters[k+1].Body[0].Points[0]), 0, 1e-9)
		}
	}
}

func TestLoneCharactersTakeTheirZonesFromTheText(t *testing.T) {
	inks := newScribe(copybook.Print).writeAll(strings.Fields("one more o . g l - , gypy A"))
	want := make([]samples.Box, len(inks))
	for i, ink := range inks {
		want[i] = ink.Bounds()
		ink.Transform(samples.Translation(samples.Point{Y: 100 * float64(i)}))
	}
	for i, s := range mustCut(t, inks).Samples {
		box := samples.EmptyBox()
		for _, c := range s.Words[0].Letters {
			box = box.Union(bounds(c.Body))
		}
		near(t, "top of "+s.Ink.Text, box.Min.Y, want[i].Min.Y, 0.25)
		near(t, "foot of "+s.Ink.Text, box.Max.Y, want[i].Max.Y, 0.25)
	}
}

func TestUnitOriginAndRateDoNotMatter(t *testing.T) {
	inks, rng := newScribe(copybook.Cursive).writeAll(proseWords()), chance.New(2)
	units := make([]float64, len(inks))
	for i, ink := range inks {
		units[i] = []float64{1e-3, 25, 4e4}[i*3/len(inks)] // three devices
		for j, stroke := range ink.Strokes {
			ink.Strokes[j] = stroke.Resampled([]float64{0.01, 0.2}[i%2])
		}
		ink.Transform(samples.Translation(samples.Point{X: 1e3 * rng.NormFloat64(), Y: 1e3 * rng.NormFloat64()}).Then(samples.Scaling(units[i], units[i])))
	}
	result := mustCut(t, inks)
	near(t, "points", agreement(inks, result.Samples), 100, 8)
	for i, s := range result.Samples {
		near(t, "x-height of "+s.Ink.Text, s.XHeight/units[i], 1, 0.12)
		near(t, "size of "+s.Ink.Text, s.Words[0].Size, 1, 0.12)
	}
}

func TestWorkerCountDoesNotMatter(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll(append(proseWords(), proseLines()...))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := mustCut(t, inks)
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(one, mustCut(t, inks)) {
		t.Error("one worker and five give different results")
	}
}

func TestOneBarAcrossTwoStemsIsSplit(t *testing.T) {
	ink := newScribe(copybook.Cursive).write("butter")
	n := len(ink.Strokes)
	first, second := ink.Strokes[n-2].Points, ink.Strokes[n-1].Points
	bar := samples.Path{first[0], second[len(second)-1]}.Resampled(Step)
	ink.Strokes = append(ink.Strokes[:n-2], samples.Stroke{Points: bar})
	w := mustCut(t, []samples.Ink{ink}).Samples[0].Words[0]
	checkLetters(t, w)
	for _, c := range w.Letters[2:4] {
		near(t, "length of half a bar", bounds(c.Marks).Width(), bar.Length()/2, 0.3)
	}
}

func TestAccentsComposedOrNot(t *testing.T) {
	ink := newScribe(copybook.Cursive).write("cafes")
	x := 0.0
	for i, char := range ink.Strokes[0].Char {
		if p := ink.Strokes[0].Points[i]; char == 3 && p.Y < -0.85 {
			x = p.X
		}
	}
	ink.Strokes = append(ink.Strokes, samples.Stroke{Points: samples.Path{{X: x + 0.45, Y: -1.7}, {X: x + 0.1, Y: -1.35}}})
	for text, last := range map[string]int{"caf\u00e9s": 4, "cafe\u0301s": 5} {
		ink.Text = text
		letters := mustCut(t, []samples.Ink{ink}).Samples[0].Words[0].Letters
		if e := letters[3]; len(letters) != 5 || e.Char != 'é' || len(e.Marks) != 1 || letters[4].Index != last {
			t.Errorf("%+q: %d letters, %c with %d marks, last at %d", text, len(letters), e.Char, len(e.Marks), letters[4].Index)
		}
	}
}

func TestLearnsAScriptThatTheCopybookLacks(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll(slices.Repeat(proseWords(), 2))
	for i := range inks {
		inks[i].Text = strings.Map(func(r rune) rune { return r - 'a' + 'ა' }, inks[i].Text)
	}
	near(t, "points", agreement(inks, mustCut(t, inks).Samples), 100, 20)
}

func TestLockedLabelsAreKept(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll([]string{"mine", "nine"})
	inks[0].Locked = true
	labels := inks[0].Strokes[0].Char
	cut := slices.Index(labels, 1)
	for i := cut * 2 / 3; i < cut; i++ { // a cut that the segmenter would not choose
		labels[i] = 1
	}
	result := mustCut(t, inks)
	near(t, "points", agreement(inks[:1], result.Samples), 100, 0)
	locked, free := result.Samples[0].Words[0].Letters[1], result.Samples[1].Words[0].Letters[1]
	if bounds(locked.Body).Width() < bounds(free.Body).Width()+0.3 || !locked.JoinsNext || len(locked.Marks) != 1 {
		t.Errorf("the locked i spans %v with %d marks; a free one spans %v", bounds(locked.Body), len(locked.Marks), bounds(free.Body))
	}
}

func TestNamesMistranscribedSamples(t *testing.T) {
	inks := newScribe(copybook.Cursive).writeAll(append(proseWords(), "seven little boys watch"))
	inks[2].Text, inks[2].Source = "daily", "words.jsonl, line 3"
	inks[len(inks)-1].Text = "seven grumpy boys watch"
	warnings := mustCut(t, inks).Warnings()
	want := []string{
		`words.jsonl, line 3: the ink does not look like "daily"; check its text`,
		fmt.Sprintf(`sample %d: the ink does not look like "grumpy"; check its text`, len(inks)),
	}
	if !slices.Equal(warnings, want) {
		t.Errorf("warnings = %q, want %q", warnings, want)
	}
}

func TestBadSamplesAreRefusedOneByOne(t *testing.T) {
	s := newScribe(copybook.Print)
	stroke := func(points ...samples.Point) []samples.Stroke { return []samples.Stroke{{Points: points}} }
	for want, bad := range map[string]samples.Ink{
		"no transcript":       {Text: " \n", Strokes: s.write("a").Strokes},
		"Arabic script":       {Text: "سلام", Strokes: s.write("word").Strokes},
		"no extent":           {Text: "a", Strokes: stroke(samples.Point{X: 1}, samples.Point{X: 1})},
		"not a usable number": {Text: "a", Strokes: stroke(samples.Point{}, samples.Point{X: math.NaN()})},
		"too little ink":      {Text: "a great many words", Strokes: s.write("a").Strokes},
		"too much ink":        {Text: "a", Strokes: s.write("a great many words and more").Strokes},
		"over the limit":      {Text: strings.Repeat("a", maxLineLetters+1), Strokes: s.write("a").Strokes},
	} {
		bad.Source = "bad.jsonl, line 2"
		result := mustCut(t, []samples.Ink{s.write("good"), bad})
		if err := result.Samples[1].Err; err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), bad.Source) {
			t.Errorf("error = %v, want %q and the source", err, want)
		}
		if result.Samples[0].Err != nil || result.Samples[1].Words != nil {
			t.Errorf("%s: the wrong sample was cut", want)
		}
		if _, err := Cut([]samples.Ink{bad}, Options{}); err == nil {
			t.Errorf("%s: no error when nothing is usable", want)
		}
	}
}

// FuzzCut reads bytes as pen movements and lifts. Whatever comes of them must be finite and labelled within the text.
func FuzzCut(f *testing.F) {
	rng := chance.New(3)
	for i := range 150 {
		moves := make([]byte, 2+rng.IntN(1+i*2))
		for k := range moves {
			moves[k] = byte(rng.IntN(256))
		}
		f.Add([]string{".", "tt", "i j", "é-ж", "a\nb", "Hi, x!", ": '"}[i%7], moves, i%5 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, moves []byte, locked bool) {
		ink := samples.Ink{Text: text, Locked: locked}
		var at samples.Point
		for i := 0; i+1 < len(moves); i += 2 {
			if i == 0 || moves[i]%8 == 0 {
				ink.Strokes = append(ink.Strokes, samples.Stroke{})
			}
			at = at.Add(samples.Point{X: float64(int8(moves[i])/4 + 4), Y: float64(int8(moves[i+1]) / 2)})
			s := &ink.Strokes[len(ink.Strokes)-1]
			s.Points, s.Char = append(s.Points, at), append(s.Char, int(moves[i+1]%16)/14+i/16-1)
		}
		result, err := Cut([]samples.Ink{ink, ink}, Options{})
		if err != nil {
			return
		}
		for _, w := range result.Samples[0].Words {
			sum := w.Size + w.Skew + w.Gap + result.Slant + result.Samples[0].Fit
			for _, c := range w.Letters {
				for _, stroke := range slices.Concat(c.Body, c.Marks) {
					sum += c.Fit + stroke.Points.Length() + stroke.Points[0].Norm()
				}
			}
			if math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Errorf("%+v is not finite", w)
			}
		}
		for _, stroke := range result.Samples[0].Ink.Strokes {
			if len(stroke.Char) != len(stroke.Points) || !locked && slices.Max(stroke.Char) >= len([]rune(text)) {
				t.Errorf("labels %v for %q", stroke.Char, text)
			}
		}
	})
}

func TestCutsRealWords(t *testing.T) {
	var truths []samples.Ink
	var all, few []Sample
	for writer := 1; writer <= 4; writer++ {
		read := func(name string) []samples.Ink {
			inks, err := inkfile.Read(corpora.Path(t, "cuts", fmt.Sprint("c", writer), name))
			if err != nil {
				t.Fatal(err)
			}
			return inks
		}
		truth, inks := read("truth.jsonl"), read("learn.jsonl")
		truths, all = append(truths, truth...), append(all, mustCut(t, inks).Samples[:len(truth)]...)
		for i := 0; i < len(truth); i += 20 {
			few = append(few, mustCut(t, inks[i:i+20]).Samples[:min(20, len(truth)-i)]...)
		}
	}
	t.Logf("points: %.1f%% from all words, %.1f%% from 20", agreement(truths, all), agreement(truths, few))
	near(t, "points", agreement(truths, all), 100, 4)
	near(t, "points from 20 words", agreement(truths, few), 100, 6)
}

func BenchmarkCut(b *testing.B) {
	for _, count := range []int{200, 2000} {
		inks := newScribe(copybook.Cursive).writeAll(slices.Repeat(proseWords(), count)[:count])
		b.Run(fmt.Sprint(count, "words"), func(b *testing.B) {
			for b.Loop() {
				mustCut(b, inks)
			}
		})
	}
}

func TestTooManyLettersAreRefused(t *testing.T) {
	inks := slices.Repeat([]samples.Ink{newScribe(copybook.Cursive).write("word")}, MaxLetters/4+1)
	if _, err := Cut(inks, Options{}); err == nil || !strings.Contains(err.Error(), "over the limit") {
		t.Errorf("got %v", err)
	}
}
