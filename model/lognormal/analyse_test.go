package lognormal

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// scribble draws count random strokes at 200 Hz.
func scribble(count int, seed uint64) samples.Ink {
	rng := chance.New(seed)
	var strokes []Stroke
	for k := range count {
		length := 50 + 100*rng.Float64()
		strokes = append(strokes, Stroke{
			Profile{T0: float64(k)*110 + 20*rng.Float64() - 100, Mu: 5.2, Sigma: 0.15 + 0.1*rng.Float64()},
			Arc{Theta: float64(k)*math.Pi + 0.4*rng.NormFloat64(), Curvature: rng.NormFloat64() / length, Length: length},
		})
	}
	var stroke samples.Stroke
	for now := 0.0; now < float64(count)*110+100; now += 5 {
		stroke.T = append(stroke.T, now)
	}
	stroke.Points = make(samples.Path, len(stroke.T))
	AddDisplacements(stroke.Points, stroke.T, strokes, 1)
	return samples.Ink{Strokes: []samples.Stroke{stroke}}
}

func TestAnalyseRecoversLognormalInk(t *testing.T) {
	for seed := range uint64(20) {
		analysis, err := Analyse(scribble(12, seed))
		if err != nil {
			t.Fatal(err)
		}
		trace := analysis.Traces[0]
		var noise float64
		for i, velocity := range trace.Velocity {
			miss := velocity.Sub(Velocity(trace.Strokes, trace.Midtime(i)))
			noise += miss.Dot(miss)
		}
		if exact := decibels(squares(trace.Velocity), noise); exact < 30 || math.Abs(min(exact, 35)-min(analysis.SNR, 35)) > 0.5 {
			t.Errorf("seed %d: the strokes give %.1f dB, and %.1f dB is reported", seed, exact, analysis.SNR)
		}
		if analysis.Strokes < 12 || analysis.Strokes > 15 {
			t.Errorf("seed %d: %d strokes found for 12", seed, analysis.Strokes)
		}
		for i, point := range trace.Rebuilt() {
			if point.Distance(trace.Path[i]) > 5 {
				t.Fatalf("seed %d: rebuilt point %d is at %v, want %v", seed, i, point, trace.Path[i])
			}
		}
	}
}

func TestAnalyseRefusesInkWithoutMovement(t *testing.T) {
	line := samples.Path{{}, {X: 1}}
	for want, stroke := range map[string]samples.Stroke{
		"no times":    {Points: line},
		"never moves": {Points: line[:1], T: []float64{0}},
		"only 2 ms":   {Points: line, T: []float64{0, 2}},
		"over 60 s":   {Points: line, T: []float64{0, 1e12}},
	} {
		if _, err := Analyse(samples.Ink{Strokes: []samples.Stroke{stroke}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// realSignatures returns five genuine signatures of each signer of SVC2004 task 2.
func realSignatures(t testing.TB) []samples.Ink {
	files, err := filepath.Glob(filepath.Join(corpora.Path(t, "signatures", "svc-task2"), "*", "genuine", "*"))
	if err != nil {
		t.Fatal(err)
	}
	var chosen []string
	for i := 0; i < len(files); i += 4 {
		chosen = append(chosen, files[i])
	}
	inks, err := inkfile.ReadAll(chosen)
	if err != nil {
		t.Fatal(err)
	}
	return inks
}

func TestAnalyseFitsRealSignatures(t *testing.T) {
	var snrs []float64
	var strokes, peaks float64
	for _, ink := range realSignatures(t) {
		analysis, err := Analyse(ink)
		if err != nil {
			t.Fatal(err)
		}
		snrs = append(snrs, analysis.SNR)
		strokes, peaks = strokes+float64(analysis.Strokes), peaks+float64(analysis.Peaks)
	}
	slices.Sort(snrs)
	median := snrs[len(snrs)/2]
	t.Logf("median %.1f dB, least %.1f dB, %.2f strokes a peak, %.0f strokes", median, snrs[0], strokes/peaks, strokes/float64(len(snrs)))
	if median < 25 || strokes > 1.5*peaks {
		t.Error("want 25 dB at 1.5 strokes a peak")
	}
}

func BenchmarkAnalyse(b *testing.B) {
	inks := realSignatures(b)
	for i := 0; b.Loop(); i++ {
		if _, err := Analyse(inks[i%len(inks)]); err != nil {
			b.Fatal(err)
		}
	}
}

func TestFitDeltaRecoversARapidStroke(t *testing.T) {
	truth := Delta{Arc{0.5, 0.004, 200}, Profile{0, 5.4, 0.25}, Profile{0, 5.75, 0.14}, 50}
	var stroke samples.Stroke
	for now := 80.0; now < 520; now += 5 {
		stroke.T, stroke.Points = append(stroke.T, now), append(stroke.Points, truth.position(now))
	}
	ink := samples.Ink{Strokes: []samples.Stroke{stroke}}
	got, snr, err := FitDelta(ink)
	if err != nil || snr < 35 || math.Abs(got.Length-200) > 4 || math.Abs(got.Theta-0.5) > 0.03 || math.Abs(got.Curvature-0.004) > 3e-4 {
		t.Errorf("got %+v at %.1f dB (%v), want %+v", got, snr, err, truth)
	}
	if _, _, err := FitDelta(scribble(12, 1)); !errors.Is(err, errNotRapid) {
		t.Errorf("a scribble gave %v", err)
	}
}
