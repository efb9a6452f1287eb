package trace_test

import (
	"errors"
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/segment/internal/trace"
	"github.com/ductus/ductus/synth"
)

var letter = []string{
	"Dear Ada, thank you for the lovely zinnias.",
	"They stand by the window, where the light",
	"is best, and every visitor asks about them.",
	"We hope to come over again before winter,",
	"if the roads stay dry and the old car holds.",
}

const xHeight, pen = 30, 3.5 // pixels

// written returns scans of texts in a hand, and their true ink.
func written(tb testing.TB, hand string, texts ...string) (lines []trace.Line, truths []samples.Ink) {
	tb.Helper()
	h, err := model.Open(hand)
	if err != nil {
		tb.Fatal(err)
	}
	for i, text := range texts {
		ink, err := synth.NewWriter(h).Line(text, chance.New(1, uint64(i)))
		if err != nil {
			tb.Fatal(err)
		}
		line, truth := scan(ink, xHeight, pen)
		lines, truths = append(lines, line), append(truths, truth)
	}
	return lines, truths
}

func wantAgreement(t *testing.T, truths []samples.Ink, traced []trace.Traced, leastLettered, leastDirected float64) {
	t.Helper()
	var a agreement
	for i, truth := range truths {
		a.add(truth, traced[i].Ink)
	}
	covered, lettered, directed := a.percentages()
	t.Logf("covered %.1f%%, right letter %.1f%%, right way %.1f%%", covered, lettered, directed)
	if covered < 99 || lettered < leastLettered || directed < leastDirected {
		t.Errorf("want at least 99, %v and %v", leastLettered, leastDirected)
	}
}

func TestStrokesAndLettersAreRecovered(t *testing.T) {
	for name, c := range map[string]struct {
		hand  string
		texts []string
	}{
		"cursive":  {"clara", letter},
		"print":    {"peter", letter},
		"accents":  {"clara", []string{"Le café était déjà fermé à côté du marché,", "où le garçon âgé mêlait crème et pâté."}},
		"cyrillic": {"clara", []string{"Дорогая Анна, спасибо за чудесные цветы.", "Они стоят у окна, где больше всего света."}},
	} {
		t.Run(name, func(t *testing.T) {
			lines, truths := written(t, c.hand, c.texts...)
			traced := trace.Lines(lines, nil)
			wantAgreement(t, truths, traced, 90, 90)
			for _, line := range traced {
				if line.Mismatched || line.Capitals || line.Untyped > 0 {
					t.Errorf("%q is taken for other text", line.Ink.Text)
				}
				if math.Abs(line.PenWidth/pen-1) > 0.2 || math.Abs(line.XHeight/xHeight-1) > 0.2 {
					t.Errorf("the pen is %.1f wide and the x-height %.1f", line.PenWidth, line.XHeight)
				}
			}
		})
	}
}

func TestRealWordsAreRecovered(t *testing.T) {
	inks, err := inkfile.Read(corpora.Path(t, "words", "w02", "learn.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	cut, err := segment.Cut(inks[:60], segment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var heights []float64
	for _, sample := range cut.Samples {
		heights = append(heights, sample.XHeight)
	}
	var lines []trace.Line
	var truths []samples.Ink
	for _, sample := range cut.Samples {
		line, truth := scan(sample.Ink, xHeight/number.Median(heights, 1), pen)
		lines, truths = append(lines, line), append(truths, truth)
	}
	wantAgreement(t, truths, trace.Lines(lines, nil), 92, 92)
}

// labelled reports whether any point of ink belongs to the first place of a word in its text.
func labelled(ink samples.Ink, word string) bool {
	from := strings.Index(ink.Text, word)
	return slices.ContainsFunc(ink.Strokes, func(s samples.Stroke) bool {
		return slices.ContainsFunc(s.Char, func(char int) bool { return char >= from && char < from+len(word) })
	})
}

func TestAWrongWordCostsOnlyItself(t *testing.T) {
	lines, _ := written(t, "clara", letter...)
	lines[1].Text = "They stand quietly by the window, where the light"
	lines[2].Text = "is best, and every asks about them."
	lines[3].Text = "We hope to come over highly before winter,"
	traced := trace.Lines(lines, nil)
	for i, word := range map[int]string{1: "quietly", 3: "highly"} {
		if !slices.Contains(traced[i].Doubted, word) || labelled(traced[i].Trusted, word) {
			t.Errorf("%q is trusted; the doubts are %q", word, traced[i].Doubted)
		}
	}
	if traced[2].Untyped != 1 {
		t.Errorf("%d untyped words, want 1", traced[2].Untyped)
	}
	for i, word := range map[int]string{1: "window", 2: "about", 3: "before"} {
		if !labelled(traced[i].Trusted, word) {
			t.Errorf("%q is lost too", word)
		}
	}
}

func TestALetterWhoseAccentWasLeftOffIsNotLearned(t *testing.T) {
	lines, _ := written(t, "peter", letter[0], "the cafe and the inn")
	lines[1].Text = "the café and the inn"
	line := trace.Lines(lines, nil)[1]
	accented := func(s samples.Stroke) bool { return slices.Contains(s.Char, len("the caf")) }
	if !slices.ContainsFunc(line.Ink.Strokes, accented) || slices.ContainsFunc(line.Trusted.Strokes, accented) || line.Doubted != nil {
		t.Errorf("é is trusted or not traced, or the doubts are %q", line.Doubted)
	}
}

func TestTheTextOfAnotherLineIsNotTrusted(t *testing.T) {
	lines, _ := written(t, "peter", letter...)
	lines[1].Text, lines[3].Text = lines[3].Text, lines[1].Text
	for i, line := range trace.Lines(lines, nil) {
		if wrong := i%2 == 1; line.Mismatched != wrong || labelled(line.Trusted, line.Ink.Text) == wrong {
			t.Errorf("line %d, at a cost of %.1f: mismatched is %v", i, line.Cost, line.Mismatched)
		}
	}
}

func TestBlockCapitalsAreNoticedUnderAnOrdinaryText(t *testing.T) {
	lines, truths := written(t, "peter", strings.ToUpper(letter[0]), strings.ToUpper(letter[1]), strings.ToUpper(letter[2]))
	for i := range lines {
		lines[i].Text = letter[i]
	}
	traced := trace.Lines(lines, nil)
	if !traced[0].Capitals || traced[0].Ink.Text != truths[0].Text {
		t.Errorf("the text is read as %q", traced[0].Ink.Text)
	}
	wantAgreement(t, truths, traced, 95, 80)
}

func TestAScriptWithoutFormsIsStillTraced(t *testing.T) {
	lines, truths := written(t, "clara", letter[1])
	lines[0].Text = strings.Map(func(char rune) rune {
		if char >= 'a' {
			return char - 'a' + 'ა'
		}
		return char
	}, letter[1])
	traced := trace.Lines(lines, nil)
	if traced[0].Trusted.Locked {
		t.Error("the segmenter is kept from finding the letters")
	}
	wantAgreement(t, truths, traced, 0, 60)
}

func TestPressureFollowsTheDepthOfTheInk(t *testing.T) {
	lines, _ := written(t, "peter", letter[0])
	depth := lines[0].Depth
	for i := range depth.Pix {
		if i%depth.Stride < depth.Stride/2 {
			depth.Pix[i] = uint8(0.7 * float64(depth.Pix[i]))
		}
	}
	var halves [2][]float64
	for _, stroke := range trace.Lines(lines, nil)[0].Ink.Strokes {
		for i, p := range stroke.Points {
			half := &halves[count(p.X > float64(depth.Stride/2))]
			*half = append(*half, stroke.P[i])
		}
	}
	if ratio := number.Median(halves[0], 0) / number.Median(halves[1], 1); math.Abs(ratio-0.7) > 0.07 {
		t.Errorf("ink of 0.7 the depth has %.2f the pressure", ratio)
	}
}

func TestALineThatCannotBeTracedSparesTheOthers(t *testing.T) {
	lines, truths := written(t, "peter", letter[0])
	tiny, _ := scan(truths[0], 0.1, 1)
	blank := trace.Line{Depth: image.NewGray(image.Rect(0, 0, 300, 40)), Text: "nothing"}
	traced := trace.Lines(append(lines, tiny, blank, trace.Line{Depth: lines[0].Depth, Text: " "}), nil)
	if traced[0].Err != nil || !errors.Is(traced[1].Err, trace.ErrTooSmall) || !errors.Is(traced[2].Err, trace.ErrBlank) || traced[3].Err == nil {
		t.Errorf("the errors are %v; %v; %v; %v", traced[0].Err, traced[1].Err, traced[2].Err, traced[3].Err)
	}
}

func TestOneWorkerTracesTheSame(t *testing.T) {
	lines, _ := written(t, "random:3", letter[:3]...)
	many := trace.Lines(lines, nil)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for i, one := range trace.Lines(lines, nil) {
		if !reflect.DeepEqual(one.Trusted, many[i].Trusted) {
			t.Errorf("line %d differs", i)
		}
	}
}

// FuzzLines checks that any scribble under any text gives sound ink or an error.
func FuzzLines(f *testing.F) {
	rng := chance.New(1)
	for _, text := range []string{"a", ".", "i: t", "Où ça?", "ab cd ef gh", "שלום", "\"'", "x ♥ 7"} {
		for _, length := range []int{2, 4, 12, 60} {
			corners := make([]byte, length)
			for i := range corners {
				corners[i] = byte(rng.IntN(256))
			}
			f.Add(corners, text, byte(rng.IntN(256)))
		}
	}
	f.Fuzz(func(t *testing.T, corners []byte, text string, width byte) {
		ink := samples.Ink{Text: text}
		for i := 1; i < min(len(corners), 200); i += 2 {
			if i == 1 || corners[i]%4 == 0 {
				ink.Strokes = append(ink.Strokes, samples.Stroke{})
			}
			last := &ink.Strokes[len(ink.Strokes)-1]
			last.Points = append(last.Points, samples.Point{X: float64(corners[i-1]), Y: float64(corners[i]) / 3})
		}
		if ink.Strokes == nil {
			return
		}
		line, _ := scan(ink, 1, 0.5+float64(width%16))
		for _, stroke := range trace.Lines([]trace.Line{line}, nil)[0].Ink.Strokes {
			for i, p := range stroke.Points {
				if !(math.Abs(p.X+p.Y) < 1000 && stroke.P[i] > 0 && stroke.P[i] <= 1) || stroke.Char[i] >= len([]rune(text)) {
					t.Fatalf("point %v with pressure %v and letter %d", p, stroke.P[i], stroke.Char[i])
				}
			}
		}
	})
}

// BenchmarkLine gives the time for each line of a page, all passes included. Run it with -cpu 1.
func BenchmarkLine(b *testing.B) {
	lines, _ := written(b, "random:1", slices.Concat(letter, letter)...)
	for b.Loop() {
		trace.Lines(lines, nil)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*len(lines)), "s/line")
}
