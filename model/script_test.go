package model_test

import (
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/prompts"
	"github.com/ductus/ductus/segment"
	"github.com/ductus/ductus/synth"
)

func TestCyrillicAndGreekInkIsLearned(t *testing.T) {
	for _, c := range []struct{ language, hand string }{{"russian", "colette"}, {"ukrainian", "peter"}, {"greek", "iris"}} {
		language, err := prompts.ParseLanguage(c.language)
		if err != nil {
			t.Fatal(err)
		}
		source := model.Bundled(c.hand)
		var inks []samples.Ink
		for line := range strings.Lines(language.Page()) {
			ink, err := synth.NewWriter(source).Line(strings.TrimSpace(line), chance.New(uint64(len(inks))))
			if err != nil {
				t.Fatal(err)
			}
			inks = append(inks, samples.Ink{Text: ink.Text, Strokes: ink.Strokes})
		}
		hand, _, err := model.Learn(inks, segment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if borrowed := hand.Borrowed(language.Lower() + "o"); len(borrowed) > 1 {
			t.Errorf("%s: %s are borrowed", c.language, string(borrowed))
		}
		if got, want := hand.Natural.Descender, source.Natural.Descender; got < 0.7*want || got > 1.3*want {
			t.Errorf("%s: descenders of %.2f were learned as %.2f", c.language, want, got)
		}
	}
}
