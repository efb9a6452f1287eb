package synth

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

func timedWords(t *testing.T, count int) []samples.Ink {
	hand := model.Bundled(model.DefaultName)
	var inks []samples.Ink
	for i, word := range strings.Fields(prose)[:count] {
		ink := write(t, hand, word, uint64(i))
		NewWriter(hand).Time(ink)
		Record(ink)
		inks = append(inks, ink)
	}
	return inks
}

// People's speed goes as curvature to the power −1/3.
func TestPenSlowsInCurves(t *testing.T) {
	var logCurvature, logSpeed []float64
	for _, ink := range timedWords(t, 40) {
		for _, stroke := range ink.Strokes {
			p := stroke.Points
			for k := 2; k < len(p)-2; k++ {
				in, out := p[k].Sub(p[k-1]), p[k+1].Sub(p[k])
				run := in.Norm() + out.Norm()
				if turn := math.Abs(math.Atan2(in.Cross(out), in.Dot(out))); turn > 0.01 {
					logCurvature, logSpeed = append(logCurvature, math.Log(2*turn/run)), append(logSpeed, math.Log(run/(stroke.T[k+1]-stroke.T[k-1])))
				}
			}
		}
	}
	if _, exponent := stat.LinearRegression(logCurvature, logSpeed, nil, false); exponent > -0.2 || exponent < -0.5 {
		t.Errorf("speed goes as curvature^%.2f", exponent)
	}
}

func TestSpeedIsASumOfLognormals(t *testing.T) {
	var ratios []float64
	for _, ink := range timedWords(t, 12) {
		analysis, err := lognormal.Analyse(ink)
		if err != nil {
			t.Fatal(err)
		}
		ratios = append(ratios, analysis.SNR)
	}
	if snr := stat.Mean(ratios, nil); snr < 20 {
		t.Errorf("lognormal strokes fit the velocity at only %.1f dB", snr)
	}
}
