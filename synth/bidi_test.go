package synth_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// inHebrew gives Latin letters Hebrew names.
func inHebrew(text string) string {
	return strings.Map(func(char rune) rune {
		if char >= 'a' && char <= 'z' {
			return char - 'a' + 'א'
		}
		return char
	}, strings.ToLower(text))
}

func mirroredAsHebrew(inks []samples.Ink) []samples.Ink {
	out := make([]samples.Ink, len(inks))
	for i, ink := range inks {
		out[i] = ink.Clone()
		out[i].Text = inHebrew(ink.Text)
		out[i].Transform(samples.Scaling(-1, 1))
	}
	return out
}

func TestRightToLeftLinesKeepNumbersAndLatinInTheirOrder(t *testing.T) {
	hand := learned(t, mirroredAsHebrew(lessonIn(t, model.Bundled("peter"), lesson+" "+lesson)))
	ink := line(t, hand, inHebrew("fox")+" 12 ab ("+inHebrew("tin")+").", 1)
	var order []int
	for i, char := range []rune(ink.Text) {
		if char != ' ' {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return int(math.Copysign(1, inkOf(ink, a, a+1).Bounds().Centre().X-inkOf(ink, b, b+1).Bounds().Centre().X))
	})
	if want := []int{15, 14, 13, 12, 11, 10, 7, 8, 4, 5, 2, 1, 0}; !slices.Equal(order, want) {
		t.Errorf("from the left, the characters are %v, want %v", order, want)
	}
	if opening := inkOf(ink, 10, 11); opening[len(opening)/2].X < (opening[0].X+opening[len(opening)-1].X)/2 {
		t.Error("the opening bracket does not face its word")
	}
	if first := ink.Strokes[0]; first.Char[0] != 0 || first.Points[0].X < ink.Bounds().Centre().X {
		t.Error("the pen does not start on the right")
	}
}

func TestRealInkMirroredGivesTheMirroredHand(t *testing.T) {
	for _, writer := range []string{"w02", "w13", "w22"} {
		inks, err := inkfile.Read(corpora.Path(t, "words", writer, "learn.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		inks = slices.DeleteFunc(inks, func(ink samples.Ink) bool { return strings.Trim(ink.Text, "abcdefghijklmnopqrstuvwxyz") != "" })
		latin, hebrew := learned(t, inks), learned(t, mirroredAsHebrew(inks))
		const text = "some letters that were never written"
		ratio := line(t, hebrew, inHebrew(text), 1).Bounds().Width() / line(t, hebrew, inHebrew(text), 1).Bounds().Height() /
			(line(t, latin, text, 1).Bounds().Width() / line(t, latin, text, 1).Bounds().Height())
		if math.Abs(hebrew.Style.Slant+latin.Style.Slant) > 4 || math.Abs(hebrew.Style.Joining-latin.Style.Joining) > 0.12 || math.Abs(ratio-1) > 0.35 {
			t.Errorf("%s: mirrored, the style is %+v and a line %.2f times as long; unmirrored, %+v", writer, hebrew.Style, ratio, latin.Style)
		}
	}
}
