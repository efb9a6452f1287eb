package page

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// strokesOf returns a word's strokes.
func strokesOf(page *Page, word Word) []samples.Stroke {
	return page.Ink.Strokes[word.Strokes[0]:word.Strokes[1]]
}

// writtenAlike reports whether two words have the same pressures, which no placing changes.
func writtenAlike(a, b []samples.Stroke) bool {
	return slices.EqualFunc(a, b, func(a, b samples.Stroke) bool { return slices.Equal(a.P, b.P) })
}

func TestAnEditLeavesEveryOtherWordAlone(t *testing.T) {
	const before = "the cat and the dog saw the other cat in the long grass"
	hand, options := open(t, model.DefaultName), set(t, "page=a6")
	options.Takes = map[int]uint64{6: 3}
	old := layOut(t, hand, before, options)[0]
	for after, were := range map[string][]int{
		"so the the cat and the dog saw the other cat in the long grass": {-1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12},
		"the dog saw the other cat in the grass":                         {0, 4, 5, 3, 7, 1, 9, 6, 12},
	} {
		page := layOut(t, hand, after, options.Edited(before, after))[0]
		for i, word := range wordsOf(page) {
			for k, was := range wordsOf(old) {
				alike := writtenAlike(strokesOf(page, word), strokesOf(old, was)) && math.Abs(word.Box.Width()-was.Box.Width()) < 1e-9
				if alike != (were[i] == k) {
					t.Errorf("%q: word %d and old word %d: alike is %v", after, i, k, alike)
				}
			}
		}
	}
}

func TestWithoutKeysANewWordLeavesOthersTheirLetters(t *testing.T) {
	hand, options := open(t, model.DefaultName), set(t, "page=a4")
	old, edited := layOut(t, hand, prose(40), options)[0], layOut(t, hand, "Listen: "+prose(40), options)[0]
	for i, was := range wordsOf(old) {
		if !writtenAlike(strokesOf(old, was), strokesOf(edited, wordsOf(edited)[i+1])) {
			t.Errorf("word %d was written anew", i)
		}
	}
}

func TestRewritingAWordMovesNothingElse(t *testing.T) {
	hand, options := open(t, model.DefaultName), set(t, "page=a6", "fit=true", "align=justify")
	old := layOut(t, hand, prose(30), options)[0]
	for index := 0; index < 30; index += 3 {
		options.Takes = map[int]uint64{index: 1}
		page := layOut(t, hand, prose(30), options)[0]
		for i, word := range wordsOf(page) {
			if same := reflect.DeepEqual(strokesOf(page, word), strokesOf(old, wordsOf(old)[i])); same != (i != index) {
				t.Fatalf("after word %d was rewritten, word %d is the same: %v", index, i, same)
			}
		}
	}
}

func TestHandsDoNotShareTheirGaps(t *testing.T) {
	gaps := func(name string) (wide []bool) {
		hand := open(t, name)
		s := document(t, hand, "a", Options{}).newTypesetter(nil)
		for word := range 40 {
			wide = append(wide, s.drift.shape(7*word).XX > 1)
		}
		return wide
	}
	if slices.Equal(gaps("peter"), gaps("clara")) {
		t.Error("two hands drift alike")
	}
}

func TestEveryUnwritableCharacterIsListed(t *testing.T) {
	_, err := New(open(t, "peter"), "a中\n"+strings.Repeat("é ", 3000)+"文 中", Options{})
	got, _ := errors.AsType[*UnwritableError](err)
	want := []UnwritableChar{{"中", 1, 1, 1, 2}, {"文", 6003, 1, 2, 6001}, {"中", 6005, 1, 2, 6003}}
	if got == nil || !slices.Equal(got.Chars, want) || !strings.Contains(err.Error(), "line 2, column 6001") {
		t.Errorf("got %v", err)
	}
}

func TestFlourishesClearTheNextLine(t *testing.T) {
	const text = "joyful gypsy jig of Quincy\nIsabella Thompson Hall\nJuly George jogging\nThe Bishop Lady Hill"
	for _, name := range []string{"edmund", "lucia"} {
		hand := must(open(t, name).With(model.Controls{"flourish": 1}))
		for seed := range uint64(10) {
			lines := layOut(t, hand, text, Options{Seed: seed})[0].Lines
			for i, below := range lines[1:] {
				if lines[i].Box.Max.Y > below.Box.Min.Y {
					t.Errorf("%s, seed %d: line %d reaches %.1f mm into the next", name, seed, i+1, lines[i].Box.Max.Y-below.Box.Min.Y)
				}
			}
		}
	}
}

func TestAHandsOwnPenIsTheDefault(t *testing.T) {
	remembering := *open(t, model.DefaultName)
	remembering.Pen = samples.Pen{Width: 0.2, Colour: "#803020"}
	penOf := func(hand *model.Hand, settings ...string) render.Pen {
		return layOut(t, hand, "Hi", set(t, append(settings, "size=3")...))[0].Pen
	}
	if pen := penOf(&remembering); math.Abs(pen.Width-0.6) > 1e-9 || pen.Colour.R != 0x80 {
		t.Errorf("the remembered pen is %+v", pen)
	}
	if pen := penOf(&remembering, "pen=ballpoint"); pen.Width > 0.4 || pen.Colour.R == 0x80 {
		t.Errorf("the chosen pen is %+v", pen)
	}
	if penOf(open(t, "edmund")).Kind != render.Pointed || penOf(open(t, "edmund"), "pen=ballpoint").Kind != render.Ballpoint {
		t.Error("edmund's pen is not the pointed one, or cannot be changed")
	}
}

func TestRightToLeftRowsAreReordered(t *testing.T) {
	for text, want := range map[string]string{
		"אב גד 12 הו":          "הו 12 גד אב",
		"אב new york גד":       "גד new york אב",
		"see אב גד now please": "see גד אב now please",
	} {
		r := row{paragraph: paragraph{direction: directionOf(text, position{})}}
		for i, token := range tokens(text) {
			w := inkedWord{start: token.start, x: 5 * float64(i), bounds: box(0, 0, 4, 1)}
			w.Ink.Text = token.word
			r.words = append(r.words, w)
		}
		reorder(r, 60)
		slices.SortFunc(r.words, func(a, b inkedWord) int { return int(a.x - b.x) })
		var got []string
		for _, w := range r.words {
			got = append(got, w.Ink.Text)
		}
		if atRight := r.words[len(r.words)-1].x == 56; strings.Join(got, " ") != want || atRight != r.rightToLeft {
			t.Errorf("%q is set as %q, from %v", text, got, r.words[0].x)
		}
	}
}

func TestAPhraseKeepsItsComma(t *testing.T) {
	levels := directionOf("אב new york, גד.", position{}).levels
	if levels[11] != 2 || levels[15] != 1 {
		t.Errorf("the levels are %v", levels)
	}
}

func TestMarksLieOnTheirWords(t *testing.T) {
	const text = "# Title\n_under_ __twice__ ~~gone~~ ((ring)) a_b\n- a list item that is long enough to wrap round"
	if page := layOut(t, open(t, "peter"), text, Options{})[0]; page.Ink.Text != text {
		t.Errorf("without markup, the page reads %q", page.Ink.Text)
	}
	page := layOut(t, open(t, "peter"), text, set(t, "page=a5", "margin=28", "size=2.2", "markup=true"))[0]
	words := page.Lines[1].Words
	marks := page.Ink.Strokes[words[len(words)-1].Strokes[1]:page.Lines[2].Words[0].Strokes[0]]
	var over [4][]samples.Box
	for _, mark := range marks {
		bounds := mark.Points.Bounds()
		at := slices.IndexFunc(words, func(w Word) bool { return math.Abs(w.Box.Centre().X-bounds.Centre().X) < 1.5 })
		if at < 0 || at > 3 {
			t.Fatalf("a mark lies at %v", bounds)
		}
		over[at] = append(over[at], bounds)
	}
	switch {
	case len(over[0]) != 1 || over[0][0].Min.Y < words[0].Baseline[0].Y || len(over[1]) != 2:
		t.Errorf("the underlines are %v and %v", over[0], over[1])
	case len(over[2]) == 0 || over[2][0].Max.Y > words[2].Baseline[0].Y || !words[2].CrossedOut || words[3].CrossedOut:
		t.Errorf("the crossing out is %v", over[2])
	case len(over[3]) != 1 || over[3][0].Union(words[3].Box) != over[3][0] || words[4].Text != "a_b":
		t.Errorf("the ring is %v, round %v", over[3], words[3].Box)
	}
	if title := page.Lines[0]; title.Text != "Title" || title.Box.Height() < 1.2*page.XHeight*open(t, "peter").Style.Ascender {
		t.Errorf("the heading is %+v", title.Span)
	}
	if hang := page.Lines[3].Box.Min.X - page.Lines[2].Words[1].Box.Min.X; math.Abs(hang) > 1.5 {
		t.Errorf("the item's second line is %.1f mm out", hang)
	}
}

func TestADefaultSizeShrinksToItsBox(t *testing.T) {
	inThreeHands(t, func(t *testing.T, hand *model.Hand) {
		checkPages(t, layOut(t, hand, "7", set(t, "page=card", "box=30,52,20,10")), "7", within(box(30, 52, 50, 62)))
		if pages := layOut(t, hand, "Quince jelly, July 2027", set(t, "page=200x14")); len(pages) != 1 {
			t.Errorf("the label takes %d pages", len(pages))
		}
	})
}

func TestAnEnvelopeIsAddressedClearOfPostageAndBarcode(t *testing.T) {
	const address = "Dr Ann Lee\nc/o Acme Ltd\n14 Upper Lighthouse Road\nWick\nKW1 4AB\nUNITED KINGDOM"
	for _, name := range []string{"dl", "c5", "c6", "envelope-10"} {
		pages := layOut(t, open(t, model.DefaultName), address, set(t, "page="+name))
		checkPages(t, pages, address, func(p *Page) samples.Box { return box(p.Width/4, 40, p.Width-15, p.Height-15) })
		if len(pages) != 1 || len(pages[0].Lines) != 6 {
			t.Errorf("%s: %d pages, %d lines", name, len(pages), len(pages[0].Lines))
		}
	}
	if ink := layOut(t, open(t, "peter"), "Ann", set(t, "page=dl", "margin=10"))[0].Ink.Bounds(); ink.Min.X > 15 {
		t.Errorf("with margins, the text starts at %v", ink.Min)
	}
}

func TestLengthsAreNotRunTogether(t *testing.T) {
	if err := new(Options).Set("margin", "10 20"); err == nil {
		t.Error("10 20 was taken for one length")
	}
	if options := set(t, "page=4 x 6 in"); options.Size.Width != 4*25.4 {
		t.Errorf("got %v", options.Size)
	}
}
