package page

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

func box(left, top, right, bottom float64) samples.Box {
	return samples.Box{Min: samples.Point{X: left, Y: top}, Max: samples.Point{X: right, Y: bottom}}
}

// checkPages checks that the ink stays in area, and that the words and their ranges spell the whole text.
func checkPages(t *testing.T, pages []*Page, text string, area func(*Page) samples.Box) {
	t.Helper()
	for i, page := range pages {
		if ink := page.Ink.Bounds(); area(page).Union(ink) != area(page) {
			t.Fatalf("page %d: ink %v leaves %v", i+1, ink, area(page))
		}
	}
	runes, spelled := []rune(text), strings.Builder{}
	for _, word := range wordsOf(pages...) {
		if got := string(runes[word.Start:word.End]); got != word.Text {
			t.Fatalf("the range of %q holds %q", word.Text, got)
		}
		spelled.WriteString(word.Text)
	}
	if spelled.String() != strings.Join(strings.FieldsFunc(text, separates), "") {
		t.Fatalf("the pages spell %.200q", &spelled)
	}
}

func within(area samples.Box) func(*Page) samples.Box { return func(*Page) samples.Box { return area } }

func TestTwelvePagesOfProse(t *testing.T) {
	text := prose(3600)
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		pages := layOut(t, hand, text, set(t, "page=a4"))
		checkPages(t, pages, text, within(box(20, 20, 190, 277)))
		if words := wordsOf(pages...); len(pages) < 12 || len(words) != 3600 {
			t.Errorf("%d pages and %d words", len(pages), len(words))
		}
		for i, page := range pages[:len(pages)-1] {
			if bottom := page.Ink.Bounds().Max.Y; bottom < 255 {
				t.Errorf("page %d stops at %.0f mm", i+1, bottom)
			}
		}
	})
}

func TestAccentsStayUnderTheLineAbove(t *testing.T) {
	for _, name := range model.BundledNames() {
		words := wordsOf(layOut(t, open(t, name), "ça ne va\nỄ Ẩ Ż İ", set(t, "drift=0"))...)
		if above, below := words[0].Box, words[3].Box; below.Min.Y < above.Max.Y {
			t.Errorf("%s: the accents rise %.1f mm past the cedilla above", name, above.Max.Y-below.Min.Y)
		}
	}
}

func TestOnlyAWordLongerThanALineIsBroken(t *testing.T) {
	text := "see " + strings.Repeat("abcde\u0301", 60) + " then"
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		pages := layOut(t, hand, text, set(t, "page=a4"))
		checkPages(t, pages, text, within(box(20, 20, 190, 277)))
		words := wordsOf(pages...)
		pieces := words[1 : len(words)-1]
		for i, piece := range pieces {
			if piece.Index != 1 || strings.HasPrefix(piece.Text, "\u0301") || i < len(pieces)-1 && piece.Box.Width() < 135 {
				t.Errorf("piece %q of word %d is %.0f mm wide", piece.Text, piece.Index, piece.Box.Width())
			}
		}
	})
}

func TestAlignment(t *testing.T) {
	lines := func(align string) []Line {
		return layOut(t, open(t, "peter"), prose(100), set(t, "page=a4", "align="+align))[0].Lines
	}
	for _, line := range lines("right") {
		if line.Box.Max.X < 189 {
			t.Errorf("a right-aligned line ends at %.1f", line.Box.Max.X)
		}
	}
	for _, line := range lines("center") {
		if centre := line.Box.Centre().X; math.Abs(centre-105) > 1.5 {
			t.Errorf("a centred line is about %.1f", centre)
		}
	}
	justified := lines("justify")
	for _, line := range justified[:len(justified)-1] {
		if line.Box.Min.X > 24 || line.Box.Max.X < 186 {
			t.Errorf("a justified line spans %v", line.Box)
		}
	}
	if middle := layOut(t, open(t, "peter"), "Happy day", set(t, "page=card", "valign=middle"))[0].Ink.Bounds().Centre().Y; math.Abs(middle-52.5) > 1.5 {
		t.Errorf("the middle of the card is at %.1f", middle)
	}
}

func TestWhiteSpace(t *testing.T) {
	pages := layOut(t, open(t, "peter"), "a\tb\r\n\r\nmmm\tb\fnext\n\n\n", set(t, "page=a5", "margin=10", "indent=1cm", "tab=40", "line-spacing=12", "drift=0"))
	if len(pages) != 2 || pages[1].Ink.Text != "next" {
		t.Fatalf("%d pages", len(pages))
	}
	if gap := pages[0].Lines[1].Baseline - pages[0].Lines[0].Baseline; math.Abs(gap-24) > 1e-9 {
		t.Errorf("a blank line makes a gap of %v", gap)
	}
	for i, word := range wordsOf(pages[0]) {
		if want := []float64{20, 50}[i%2]; math.Abs(word.Box.Min.X-want) > 1.5 {
			t.Errorf("%s starts at %.1f, not %v", word.Text, word.Box.Min.X, want)
		}
	}
}

func TestFitFillsItsBox(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		for _, text := range []string{"Congratulations!", letter} {
			pages := layOut(t, hand, text, set(t, "page=envelope", "box=90,40,110,50", "fit=true"))
			checkPages(t, pages, text, within(box(90, 40, 200, 90)))
			ink := pages[0].Ink.Bounds()
			if len(pages) != 1 || len(wordsOf(pages...)) != len(strings.Fields(text)) || max(ink.Width()/110, ink.Height()/50) < 0.85 {
				t.Errorf("%d pages, with ink %v", len(pages), ink)
			}
		}
	})
}

func TestFitKeepsTheLinesOfAnAddress(t *testing.T) {
	const address = "Dr Ann Lee\n14 Upper Lighthouse Road\nWick"
	hand := open(t, "peter")
	page := layOut(t, hand, address, set(t, "page=envelope", "box=90,40,110,50", "fit=true"))[0]
	if len(page.Lines) != 3 || page.Ink.Bounds().Width() < 100 {
		t.Errorf("%d lines, with ink %v", len(page.Lines), page.Ink.Bounds())
	}
}

func TestWithoutASizeShortTextIsCroppedAndLongTextIsPaged(t *testing.T) {
	hand := open(t, model.DefaultName)
	page := layOut(t, hand, "Hello, world", Options{})[0]
	if ink := page.Ink.Bounds(); page.Width > 80 || math.Abs(ink.Centre().X-page.Width/2) > 1e-6 || page.Lines[0].Box.Min.Distance(ink.Min) > 1e-9 {
		t.Errorf("ink %v on %v by %v", ink, page.Width, page.Height)
	}
	for _, page := range layOut(t, hand, prose(500), Options{}) {
		if (Size{page.Width, page.Height}) != A4 {
			t.Errorf("a page of %v by %v", page.Width, page.Height)
		}
	}
}

func TestEditsLeaveEarlierWordsAlone(t *testing.T) {
	hand, options := open(t, model.DefaultName), set(t, "page=a4")
	before := layOut(t, hand, prose(60), options)[0]
	longer := layOut(t, hand, prose(90), options)[0]
	if !reflect.DeepEqual(before.Ink.Strokes, longer.Ink.Strokes[:len(before.Ink.Strokes)]) {
		t.Error("typing on changed earlier words")
	}
	options.Takes = map[int]uint64{30: 1}
	again := layOut(t, hand, prose(60), options)[0]
	for i, word := range wordsOf(again) {
		old := wordsOf(before)[i]
		first, second := before.Ink.Strokes[old.Strokes[0]], again.Ink.Strokes[word.Strokes[0]]
		if slices.Equal(first.P, second.P) != (i != 30) || i < 30 && word.Box != old.Box {
			t.Errorf("word %d, after word 30 was rewritten", i)
		}
	}
}

func TestDriftIsSlowAndCanBeStilled(t *testing.T) {
	wander := func(drift string) (widest, steepest float64) {
		page := layOut(t, open(t, model.DefaultName), prose(200), set(t, "page=a4", "drift="+drift))[0]
		for _, line := range page.Lines {
			for i, word := range line.Words[1:] {
				widest = max(widest, math.Abs(word.Baseline[0].Y-line.Baseline)/page.XHeight)
				steepest = max(steepest, math.Abs(word.Baseline[0].Y-line.Words[i].Baseline[1].Y)/page.XHeight)
			}
		}
		return widest, steepest
	}
	if widest, steepest := wander("1"); widest < 0.15 || widest > 1 || steepest > 0.1 {
		t.Errorf("the baseline wanders %.2f x-heights, and steps %.2f between words", widest, steepest)
	}
	if widest, _ := wander("0"); widest != 0 {
		t.Errorf("a still baseline wanders %v", widest)
	}
}

func TestImpossibleLayoutsSayWhy(t *testing.T) {
	for want, settings := range map[string][]string{
		"margins leave no room": {"page=a6", "margin=60"},
		"runs off":              {"page=a6", "box=50,50,100,20"},
		"wider than":            {"page=30x200", "size=40"},
		"does not fit in a":     {"page=200x6", "size=2.7"},
		"shorten it":            {"page=12x8", "fit=true"},
	} {
		d, err := New(open(t, "peter"), letter, set(t, settings...))
		if err == nil {
			for _, err = range d.Pages() {
				continue
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", settings, err)
		}
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("\n\n\tab\u00a0c \u200b\fe\u0301\r"+strings.Repeat("w", 40), "page", "2x1in", "margin", "0")
	f.Add("a\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\tb", "indent", "400", "align", "justify")
	f.Add("ÅÉ jy\nÅ", "paper", "ruled", "box", "0,0,3,4cm")
	f.Add("big", "size", "9cm", "drift", "3")
	hand := open(f, model.DefaultName)
	f.Fuzz(func(t *testing.T, text, name1, value1, name2, value2 string) {
		var options Options
		_, _ = options.Set(name1, value1), options.Set(name2, value2) // a refused setting changes nothing
		d, err := New(hand, text, options)
		if err != nil {
			return
		}
		var pages []*Page
		for page, err := range d.Pages() {
			if err != nil {
				return
			}
			pages = append(pages, page)
		}
		checkPages(t, pages, text, func(p *Page) samples.Box { return box(0, 0, p.Width, p.Height) })
	})
}

func TestASheetHoldsABoundedText(t *testing.T) {
	options := set(t, "page=5000x5000", "size=0.5")
	for _, err := range document(t, open(t, ""), strings.Repeat("llll ", 30_000), options).Pages() {
		if err == nil || !strings.Contains(err.Error(), "smaller sheet") {
			t.Errorf("got %v", err)
		}
	}
}
