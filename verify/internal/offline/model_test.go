package offline

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/rates"
)

func TestTiltedScansAndPenInkAreChecked(t *testing.T) {
	m := Enroll(attempts(1, 4))
	for signer := uint64(1); signer <= 2; signer++ {
		wantDecision(t, m, must(fromImage(scan(scrawl(signer, 9), 1, 0.2).Image())), signer == 1)
		wantDecision(t, m, must(FromInk(samples.Ink{Strokes: []samples.Stroke{{Points: scrawl(signer, 9)}}})).Best().Signature, signer == 1)
	}
}

func TestTwoStylesAreKeptAndAStrayIsLeftOut(t *testing.T) {
	m := Enroll(slices.Concat(attempts(1, 3), attempts(2, 1), attempts(3, 3)))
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
		return must(Restore(must(s.MarshalBinary()), false)).Best().Signature
	})
	m := Enroll(stored)
	if got, want := fused(m, probe), fused(Enroll(references), probe); got != want || m.Misfits() != nil {
		t.Errorf("score %v and misfits %v, want %v and none", got, m.Misfits(), want)
	}
	if _, err := Restore([]byte("damaged"), true); err == nil {
		t.Error("a damaged reference was accepted")
	}
}

func TestSignersAreIdentified(t *testing.T) {
	models := each([]uint64{0, 1, 2, 3}, func(signer uint64) *Model { return Enroll(attempts(signer, 3)) })
	for signer := range models {
		probe := signed(uint64(signer), 9)
		if scores := each(models, func(m *Model) float64 { return m.Affinity(probe) }); scores[signer] != slices.Max(scores) {
			t.Errorf("signer %d: scores %.1f", signer, scores)
		}
	}
}

func TestExplainMarksTheChangedPart(t *testing.T) {
	path := scrawl(1, 9)
	copy(path[420:], scrawl(2, 9)[420:])
	probe := Enroll(attempts(1, 4)).Explain(must(fromImage(scan(path, 1, 0).Image()))).Probe
	var departing [2]int
	for i, anchor := range probe.Anchors {
		if probe.Departure[i] > 2*probe.Usual {
			departing[2*int(anchor.X)/probe.Form.Ink.Width]++
		}
	}
	if departing[1] < 20 || departing[0] > departing[1]/3 {
		t.Errorf("%d anchors depart on the left and %d on the changed right", departing[0], departing[1])
	}
}

func readAll(t *testing.T, parts ...string) []*Signature {
	return each(must(filepath.Glob(filepath.Join(corpora.Path(t, append([]string{"signatures"}, parts...)...), "*.png"))),
		func(file string) *Signature { return must(decode(must(os.ReadFile(file)))) })
}

// In grey, the paper's shade alone gives CEDAR's forgeries away.
func TestGreyPaperDoesNotBetrayForgeries(t *testing.T) {
	mean := func(corpus, kind string) float64 {
		m := Enroll(readAll(t, corpus, "u001", "genuine")[:16])
		return stat.Mean(each(readAll(t, corpus, "u001", kind)[16:], func(probe *Signature) float64 { return fused(m, probe) }), nil)
	}
	for _, kind := range []string{"genuine", "forged"} {
		if thresholded, grey := mean("cedar", kind), mean("cedar-grey", kind); math.Abs(thresholded-grey) > 2 {
			t.Errorf("%s signatures score %.1f thresholded and %.1f in grey", kind, thresholded, grey)
		}
	}
}

func TestSkilledForgeriesAreRejected(t *testing.T) {
	for corpus, count := range map[string]int{"cedar": 16, "hindi": 8} {
		var own, forgeries []float64
		for _, signer := range []string{"u005", "u010", "u015", "u020", "u025", "u030"} {
			signatures := readAll(t, corpus, signer, "genuine")
			m := Enroll(signatures[:count])
			score := func(probe *Signature) float64 { return fused(m, probe) }
			own, forgeries = append(own, each(signatures[count:], score)...), append(forgeries, each(readAll(t, corpus, signer, "forged"), score)...)
		}
		if eer, _ := rates.EER(own, forgeries); eer > 3.5 {
			t.Errorf("%s: equal error rate %.1f%%, want at most 3.5%%", corpus, eer)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	m, picture := Enroll(attempts(1, 16)), scan(scrawl(1, 99), 1, 0).Image()
	m.Misfits()
	for b.Loop() {
		fused(m, must(fromImage(picture)))
	}
}
