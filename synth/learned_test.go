package synth_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// upright returns a hand that neither slants nor tilts its words.
func upright(t *testing.T, hand *model.Hand, controls model.Controls) *model.Hand {
	t.Helper()
	controls["slant"] = 0
	hand, err := hand.With(controls)
	if err != nil {
		t.Fatal(err)
	}
	hand.Rhythm.Skew, hand.Rhythm.Tilt = 0, 0
	return hand
}

// learnedWith returns the hand learned from some ink, once edit has changed each word as it was cut.
func learnedWith(t *testing.T, inks []samples.Ink, edit func(sample int, word *segment.Word)) *model.Hand {
	t.Helper()
	cuts, err := segment.Cut(inks, segment.Options{Insist: true})
	if err != nil {
		t.Fatal(err)
	}
	for i, sample := range cuts.Samples {
		for k := range sample.Words {
			edit(i, &sample.Words[k])
		}
	}
	hand, err := model.FromCuts(cuts)
	if err != nil {
		t.Fatal(err)
	}
	return hand
}

// redrawn returns a hand learned from peter's print, in which redraw has changed every writing of one character.
func redrawn(t *testing.T, text string, char rune, redraw func(count int, letter *segment.Letter, left float64)) *model.Hand {
	count := 0
	return learnedWith(t, lessonIn(t, upright(t, model.Bundled("peter"), model.Controls{}), text), func(_ int, word *segment.Word) {
		for k := range word.Letters {
			if letter := &word.Letters[k]; letter.Char == char {
				redraw(count, letter, samples.Ink{Strokes: letter.Body}.Bounds().Min.X)
				count++
			}
		}
	})
}

// through returns a stroke through the points with some x and y, moved right by left.
func through(left float64, xy ...float64) []samples.Stroke {
	var path samples.Path
	for pair := range slices.Chunk(xy, 2) {
		path = append(path, samples.Point{X: left + pair[0], Y: pair[1]})
	}
	return []samples.Stroke{{Points: path.Resampled(model.Step)}}
}

func TestSweepsStayAtTheEndsOfWords(t *testing.T) {
	n := []float64{0, -1, 0, 0, 0.1, -0.7, 0.45, -1, 0.7, -0.7, 0.75, 0}
	for name, xy := range map[string][]float64{
		"level":  append(slices.Clone(n), 4.5, 0),
		"hooked": append(slices.Clone(n), 4.5, 0, 4.45, -0.15),
		"flat":   {0, -0.9, 0.3, -0.5, 0.6, -0.9, 0.9, -0.4, 1.5, -0.1, 4.5, 0},
	} {
		hand := redrawn(t, "the quick brown fox jumps over lazy dog", 'n', func(_ int, letter *segment.Letter, left float64) {
			letter.Body = through(left, xy...)
		})
		if hand.Borrowed("n") != nil {
			t.Fatalf("the %s n is not used", name)
		}
		width := func(text string, controls model.Controls) float64 {
			return inkOf(line(t, upright(t, hand, controls), text, 1), 1, 2).Bounds().Width()
		}
		inside, final, last := width("once", model.Controls{}), width("on a", model.Controls{}), width("on", model.Controls{})
		if without := width("on", model.Controls{"tails": 0}); inside > 1.8 || without > 1.8 || final < inside+0.3 || final > inside+1 || last < 3.5 {
			t.Errorf("a %s n is %.2f wide within a word, %.2f at its end, %.2f at a line's, and %.2f with no tails", name, inside, final, last, without)
		}
	}
}

func TestACapitalsSweepDoesNotSplitItsWord(t *testing.T) {
	hand := redrawn(t, lesson+" Lo La Li", 'L', func(_ int, letter *segment.Letter, left float64) {
		letter.Body = through(left, 0, -1.85, 0, 0, 2.6, 0)
	})
	if hand.Borrowed("L") != nil {
		t.Fatal("the L is not used")
	}
	for _, text := range []string{"Lee", "1LL"} {
		at := strings.Index(text, "L")
		if width := inkOf(line(t, upright(t, hand, model.Controls{}), text, 1), at, at+1).Bounds().Width(); width > 1.8 || width < 0.7 {
			t.Errorf("the L of %q is %.2f wide", text, width)
		}
	}
}

func TestALeadInFromBelowTheLineStaysAtTheStartOfWords(t *testing.T) {
	hand := redrawn(t, "the quick brown fox jumps over lazy dog", 'l', func(_ int, letter *segment.Letter, left float64) {
		letter.Body = through(left, -0.3, 0.9, 0.1, -0.6, 0.25, -2, 0.2, 0)
	})
	depth := func(text string, at int) float64 { return inkOf(line(t, hand, text, 1), at, at+1).Bounds().Max.Y }
	if opening, inside := depth("low", 0), depth("old", 1); opening < 0.6 || inside > 0.3 {
		t.Errorf("l reaches %.2f below the line at the start of a word, and %.2f within one", opening, inside)
	}
}

func TestEveryTKeepsItsBar(t *testing.T) {
	stem := []float64{0.2, -1.8, 0.2, 0}
	for name, redraw := range map[string]func(int, *segment.Letter, float64){
		"mostly lost": func(count int, l *segment.Letter, left float64) {
			if l.Body, l.Marks = through(left, stem...), nil; count%4 == 0 {
				l.Marks = through(left, -0.1, -1, 0.7, -1)
			}
		},
		"astray": func(_ int, l *segment.Letter, left float64) {
			l.Body, l.Marks = through(left, stem...), through(left, -0.9, -1, 0, -1)
		},
		"a stub": func(_ int, l *segment.Letter, left float64) {
			l.Body, l.Marks = through(left, append(slices.Clone(stem), 0.2, -0.9, 0.45, -0.9)...), nil
		},
		"the ligature": func(_ int, l *segment.Letter, left float64) {
			l.Body, l.Marks, l.JoinsNext = through(left, append(slices.Clone(stem), 0.2, -0.8, 0.75, -0.95)...), nil, true
		},
	} {
		hand := upright(t, redrawn(t, lesson+" with a cat at the gate", 't', redraw), model.Controls{})
		if hand.Borrowed("t") != nil {
			t.Fatalf("no t whose bar is %s is used", name)
		}
		for seed := range uint64(10) {
			ink := line(t, hand, "at the cost, to rate", seed)
			for i, char := range ink.Text {
				if own := inkOf(ink, i, i+1); char == 't' {
					top := slices.MinFunc(own, func(a, b samples.Point) int { return int(1000 * (a.Y - b.Y)) })
					if !slices.ContainsFunc(own, func(p samples.Point) bool { return p.X > top.X+0.2 && p.Y < top.Y+1.4 }) {
						t.Errorf("with a bar that is %s, seed %d leaves t number %d bare", name, seed, i)
					}
				}
			}
		}
	}
}

func TestATThatIsCrossedInOneStrokeGetsNoSecondBar(t *testing.T) {
	hand := redrawn(t, lesson, 't', func(count int, l *segment.Letter, left float64) {
		if count%2 == 1 {
			l.Body, l.Marks = through(left, 0.3, -1.8, 0.3, 0, -0.1, -0.7, 0.9, -1), nil
		}
	})
	for _, e := range hand.Letter('t').Examples {
		if crossed := e.Points[len(e.Points)-1].Y < -0.7; crossed && len(e.Marks) > 0 {
			t.Error("a t has two bars")
		}
	}
}

func TestACrampedWriterStillLeavesSpaces(t *testing.T) {
	for seed := range uint64(4) {
		teacher := upright(t, model.Random(seed), model.Controls{"word-spacing": 0.8})
		var inks []samples.Ink
		for i := range uint64(3) {
			inks = append(inks, line(t, teacher, lesson, i))
		}
		hand := upright(t, learned(t, inks), model.Controls{})
		for take := range uint64(10) {
			ink := line(t, hand, "but Vicky left it for Tom", take)
			for i, char := range ink.Text {
				if char != ' ' {
					continue
				}
				aboveLine := func(path samples.Path) samples.Box {
					return slices.DeleteFunc(path, func(p samples.Point) bool { return p.Y > 0 }).Bounds()
				}
				if white := aboveLine(inkOf(ink, i, len(ink.Text))).Min.X - aboveLine(inkOf(ink, 0, i)).Max.X; white < 0.45 {
					t.Errorf("writer %d, take %d: the space after %q is %.2f wide", seed, take, ink.Text[:i], white)
				}
			}
		}
	}
}

func TestAOneWithAFlagIsNeverLikeTheSeven(t *testing.T) {
	flagged := 0
	for seed := range uint64(8) {
		hand := learned(t, lessonIn(t, model.Random(seed), "when some are"))
		if one := hand.Letter('1').Examples[0]; len(one.Ends) == 1 && one.Points[0].Y > one.Points.Bounds().Min.Y+0.3 {
			flagged++
			if seven := hand.Letter('7').Examples[0]; len(seven.Ends)+len(seven.Marks) == 1 {
				t.Errorf("writer %d flags the 1 and does not cross the 7", seed)
			}
		}
	}
	if flagged == 0 {
		t.Error("no writer flags the 1")
	}
}

func TestALetterThatFloatsGivesWay(t *testing.T) {
	hand := redrawn(t, lesson, 'l', func(count int, letter *segment.Letter, left float64) {
		letter.Body = through(left, 0.1, -2, 0.1, -0.9*float64(count%2))
	})
	for seed := range uint64(20) {
		if foot := inkOf(line(t, upright(t, hand, model.Controls{}), "ale", seed), 1, 2).Bounds().Max.Y; foot < -0.4 {
			t.Errorf("seed %d: the l ends %.2f above the line", seed, -foot)
		}
	}
}

func TestTheScaleOfEachLineIsNotTheHandsUnevenness(t *testing.T) {
	var inks []samples.Ink
	for i := range uint64(6) {
		inks = append(inks, line(t, model.Bundled("peter"), lesson, i))
	}
	size := func(step float64) float64 {
		return learnedWith(t, inks, func(line int, word *segment.Word) { word.Size *= 1 + step*float64(line) }).Rhythm.Size
	}
	if even, uneven := size(0), size(0.15); math.Abs(even-uneven) > 1e-6 {
		t.Errorf("words vary in size by %.3f when the lines do, and otherwise by %.3f", uneven, even)
	}
}

func TestTheFirstLetterOfAWordIsAsLargeAsTheWritersOwn(t *testing.T) {
	inks := lessonIn(t, model.Bundled("peter"), "some cars are near our moor as we come across one more row of nice vases")
	for _, growth := range []float64{1, 1.3} {
		hand := learnedWith(t, inks, func(_ int, word *segment.Word) {
			samples.Ink{Strokes: word.Letters[0].Body}.Transform(samples.Scaling(1, growth))
		})
		ratio := 0.0
		for seed := range uint64(20) {
			ink := line(t, hand, "exe", seed) // no word opened with an e
			ratio += inkOf(ink, 0, 1).Bounds().Height() / inkOf(ink, 2, 3).Bounds().Height() / 20
		}
		if math.Abs(ratio-growth) > 0.12 {
			t.Errorf("the writer's first letters are %.2f of the rest, and the hand's %.2f", growth, ratio)
		}
	}
}
