package segment

import (
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// writePage returns a sloping page whose dots, commas and bars are all added after its last line.
func writePage(script copybook.Script, lines []string) samples.Ink {
	page := samples.Ink{Text: strings.Join(lines, "\n"), Source: "page.xopp"}
	var late []samples.Stroke
	start := 0
	for i, ink := range newScribe(script).writeAll(lines) {
		ink.Transform(samples.Translation(samples.Point{Y: 4 * float64(i)}).Then(samples.Rotation(0.06)))
		for _, stroke := range ink.Strokes {
			for k := range stroke.Char {
				stroke.Char[k] += start
			}
			if stroke.Points.Bounds().Height() < 0.55 {
				late = append(late, stroke)
			} else {
				page.Strokes = append(page.Strokes, stroke)
			}
		}
		start += len(ink.Text) + 1
	}
	page.Strokes = append(page.Strokes, late...)
	return page
}

func pageLines() []string { return slices.Insert(proseLines(), 2, "it is, I think.", "Yours") }

func TestSplitPageWithLateMarks(t *testing.T) {
	for _, script := range []copybook.Script{copybook.Cursive, copybook.Print} {
		texts := pageLines()
		page := writePage(script, texts)
		lines, err := SplitPage(page, "\r\n"+strings.Join(texts, " \r\n\r\n"))
		if err != nil || len(lines) != len(texts) {
			t.Fatalf("%d lines, error %v", len(lines), err)
		}
		for i, line := range lines {
			if want := newScribe(script).write(texts[i]); line.Text != want.Text || len(line.Strokes) != len(want.Strokes) {
				t.Errorf("line %d is %q with %d strokes, want %q with %d", i+1, line.Text, len(line.Strokes), want.Text, len(want.Strokes))
			}
		}
		result := mustCut(t, []samples.Ink{page})
		near(t, "points", agreement([]samples.Ink{page}, result.Samples), 100, 5)
		ends := 0
		for _, w := range result.Samples[0].Words {
			checkLetters(t, w)
			if w.EndsLine {
				ends++
			}
			if last := w.Letters[len(w.Letters)-1]; len(last.Body) == 0 {
				t.Errorf("%s lacks its last character", w.Text())
			}
		}
		near(t, "line ends", float64(ends), float64(len(texts)), 0)
	}
}

func TestPageMismatchNamesTheLine(t *testing.T) {
	page := writePage(copybook.Cursive, pageLines())
	for want, texts := range map[string][]string{
		`written line 2, after text line 1 ("the quick brown`:  slices.Delete(pageLines(), 1, 2),
		`text line 3 ("nobody wrote this") seems not to be`:    slices.Insert(pageLines(), 2, "nobody wrote this"),
		`text line 2 ("watch from") does not match the length`: slices.Replace(pageLines(), 1, 2, "watch from"),
	} {
		if _, err := SplitPage(page, strings.Join(texts, "\n")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
