package offline

import (
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/rates"
)

func TestEveryMatcherPrefersTheSigner(t *testing.T) {
	own, stranger := signed(1, 9), signed(2, 9)
	for _, count := range []int{1, 4} {
		m := must(Enroll(attempts(1, count)))
		for _, name := range Matchers() {
			if high, low := must(m.Score(name, own)), must(m.Score(name, stranger)); !(high > low) {
				t.Errorf("%s with %d references: the signer scores %.1f and a stranger %.1f", name, count, high, low)
			}
		}
		wantDecision(t, m, own, true)
		if score := must(m.Score(Default, stranger)); score >= Margin {
			t.Errorf("with %d references a stranger is accepted at %.1f", count, score)
		}
		if _, err := m.Score("psychic", own); err == nil {
			t.Error("an unknown matcher was accepted")
		}
	}
}

func TestTiltedScansAndPenInkAreChecked(t *testing.T) {
	m := must(Enroll(attempts(1, 4)))
	for signer := uint64(1); signer <= 2; signer++ {
		wantDecision(t, m, must(FromImage(scan(scrawl(signer, 9), 1, 0.2).Image())), signer == 1)
		wantDecision(t, m, must(FromInk(samples.Ink{Strokes: []samples.Stroke{{Points: scrawl(signer, 9)}}})), signer == 1)
	}
}

func TestTwoStylesAreKeptAndAStrayIsLeftOut(t *testing.T) {
	m := must(Enroll(slices.Concat(attempts(1, 3), attempts(2, 1), attempts(3, 3))))
	if got := m.Misfits(); !slices.Equal(got, []int{3}) {
		t.Errorf("misfits %v, want [3]", got)
	}
	for signer := uint64(1); signer <= 3; signer++ {
		wantDecision(t, m, signed(signer, 9), signer != 2)
	}
}

func TestRepeatedAndStoredReferencesChangeNothing(t *testing.T) {
	references, probe := attempts(1, 2), signed(1, 9)
	stored := each(slices.Repeat(references, 2), func(s *Signature) *Signature {
		restored := new(Signature)
		return must(restored, restored.UnmarshalBinary(must(s.MarshalBinary())))
	})
	m := must(Enroll(stored))
	if got, want := must(m.Score(Default, probe)), must(must(Enroll(references)).Score(Default, probe)); got != want || m.Misfits() != nil {
		t.Errorf("score %v and misfits %v, want %v and none", got, m.Misfits(), want)
	}
	if new(Signature).UnmarshalBinary([]byte("damaged")) == nil {
		t.Error("a damaged reference was accepted")
	}
}

func TestSignersAreIdentified(t *testing.T) {
	models := each([]uint64{0, 1, 2, 3}, func(signer uint64) *Model { return must(Enroll(attempts(signer, 3))) })
	network := NewIdentifier(models)
	for signer := range models {
		probe := signed(uint64(signer), 9)
		for _, scores := range [][]float64{network.Scores(probe), each(models, func(m *Model) float64 { return m.Affinity(probe) })} {
			if scores[signer] != slices.Max(scores) {
				t.Errorf("signer %d: scores %.1f", signer, scores)
			}
		}
	}
}

func TestExplainMarksTheChangedPart(t *testing.T) {
	path := scrawl(1, 9)
	copy(path[420:], scrawl(2, 9)[420:])
	picture := must(Enroll(attempts(1, 4))).Explain(must(FromImage(scan(path, 1, 0).Image())))
	var red [2]int
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA); c.R > 200 && c.B < 60 {
				red[2*x/picture.Bounds().Dx()]++
			}
		}
	}
	if red[1] < 500 || red[0] > red[1]/5 {
		t.Errorf("%d red pixels on the left and %d on the changed right", red[0], red[1])
	}
}

func TestChenSrihariRule(t *testing.T) {
	for _, c := range []struct {
		contour, wordShape float64
		decision           int
	}{{3, 3, 1}, {1.6, 0.1, 1}, {2, -1.4, 1}, {1, -2, -1}, {-3, -3, -1}, {9, -2, 0}, {0.5, -0.2, 0}} {
		if got := combine(c.contour, c.wordShape); int(min(max(got/Margin, -1), 1)) != c.decision {
			t.Errorf("%+v gives %.1f", c, got)
		}
	}
}

func readAll(t *testing.T, parts ...string) []*Signature {
	return each(must(filepath.Glob(filepath.Join(corpora.Path(t, append([]string{"signatures"}, parts...)...), "*.png"))),
		func(file string) *Signature { return must(Decode(must(os.ReadFile(file)))) })
}

func TestGreyLevelsDoNotMoveTheScore(t *testing.T) {
	m := must(Enroll(readAll(t, "cedar", "u001", "genuine")[:16]))
	grey := readAll(t, "cedar-grey", "u001", "forged")
	for i, thresholded := range readAll(t, "cedar", "u001", "forged") {
		if a, b := must(m.Score(Default, thresholded)), must(m.Score(Default, grey[i])); math.Abs(a-b) > 2 {
			t.Errorf("forgery %d scores %.1f thresholded and %.1f in grey", i+1, a, b)
		}
	}
}

func TestSkilledForgeriesAreRejected(t *testing.T) {
	for corpus, count := range map[string]int{"cedar": 16, "hindi": 8} {
		var own, forgeries []float64
		for _, signer := range []string{"u005", "u010", "u015", "u020", "u025", "u030"} {
			signatures := readAll(t, corpus, signer, "genuine")
			m := must(Enroll(signatures[:count]))
			score := func(probe *Signature) float64 { return must(m.Score(Default, probe)) }
			own, forgeries = append(own, each(signatures[count:], score)...), append(forgeries, each(readAll(t, corpus, signer, "forged"), score)...)
		}
		if eer, _ := rates.EER(own, forgeries); eer > 5 {
			t.Errorf("%s: equal error rate %.1f%%, want at most 5%%", corpus, eer)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	m, picture := must(Enroll(attempts(1, 16))), scan(scrawl(1, 99), 1, 0).Image()
	m.Misfits()
	for b.Loop() {
		must(m.Score(Default, must(FromImage(picture))))
	}
}
