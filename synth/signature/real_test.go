package signature

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// realSigners returns the genuine signatures of each signer of SVC2004 task 2: two sittings of ten.
func realSigners(t testing.TB) (signers [][]samples.Ink) {
	root := corpora.Path(t, "signatures", "svc-task2")
	folders, err := os.ReadDir(root)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		inks, err := inkfile.ReadAll([]string{filepath.Join(root, folder.Name(), "genuine")})
		if err != nil {
			t.Fatal(err)
		}
		signers = append(signers, inks)
	}
	return signers
}

// departures measures how far b is from a, in each of the ways that departureNames lists.
func departures(a, b samples.Ink) []float64 {
	var aligner dtw.Aligner
	logRatio := func(x, y float64) float64 { return math.Abs(math.Log(x / y)) }
	boxA, boxB := a.Bounds(), b.Bounds()
	pathA, _, pressureA := (&reference{ink: a}).pointValues()
	pathB, _, pressureB := (&reference{ink: b}).pointValues()
	pairs, cost := aligner.Path(alignmentFeatures(a), alignmentFeatures(b))
	var place, pressure float64
	for _, pair := range pairs {
		place += pathA[pair.A].Scale(1 / spread(pathA)).Distance(pathB[pair.B].Scale(1 / spread(pathB)))
		pressure += math.Abs(pressureA[pair.A] - pressureB[pair.B])
	}
	count := float64(len(pairs))
	return []float64{
		logRatio(boxA.Width(), boxB.Width()), logRatio(boxA.Height(), boxB.Height()), logRatio(penDownTime(a), penDownTime(b)),
		place / count, math.Sqrt(float64(cost) / count), pressure / count,
	}
}

var departureNames = []string{"width", "height", "duration", "place", "direction", "pressure"}

func TestVariantsVaryLikeRealSignatures(t *testing.T) {
	for _, count := range []int{1, 5} {
		recorded, made := make([]float64, len(departureNames)), make([]float64, len(departureNames))
		for i, inks := range realSigners(t) {
			signer, err := Learn(inks[:count])
			if err != nil {
				t.Fatal(err)
			}
			for k, later := range inks[5:10] {
				for m, value := range departures(inks[0], later) {
					recorded[m] += value
				}
				for m, value := range departures(inks[0], signer.Variant(1, chance.New(1, uint64(i), uint64(k)))) {
					made[m] += value
				}
			}
		}
		for m, name := range departureNames {
			ratio := made[m] / recorded[m]
			t.Logf("%d references: %s varies %.2f times as much as in real signatures", count, name, ratio)
			if ratio < 0.4 || ratio > 1.4 {
				t.Errorf("%d references: want %s within 0.4 to 1.4", count, name)
			}
		}
	}
}

func TestFluentForgeriesHaveNaturalSpeed(t *testing.T) {
	var ratios []float64
	for _, inks := range realSigners(t) {
		ratios = append(ratios, math.Log(penDownTime(paced(inks[0], 1))/penDownTime(inks[0])))
	}
	mean, deviation := stat.MeanStdDev(ratios, nil)
	t.Logf("log of inferred over real duration: %.2f ± %.2f", mean, deviation)
	if math.Abs(mean) > 0.1 || deviation > 0.4 {
		t.Error("want 0 ± 0.4")
	}
}
