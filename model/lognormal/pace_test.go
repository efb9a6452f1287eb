package lognormal

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/corpora"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/inkfile"
)

// garland returns count points of joined loops, like a row of the letter e, about one x-height tall.
func garland(count int, seed uint64) samples.Path {
	phase := chance.New(seed).Float64() * 6
	path := make(samples.Path, 4*count)
	for i := range path {
		a := float64(i) / 30
		path[i] = samples.Point{X: 0.13*a + 0.25*math.Sin(a), Y: (0.5 + 0.15*math.Sin(a/3+phase)) * math.Cos(a)}
	}
	return path.ResampledTo(count)
}

func TestProfileShareIsTheIntegralOfSpeed(t *testing.T) {
	stroke := Delta{Arc{1, 0.5, 3}, Profile{10, 5, 0.3}, Profile{10, 5.3, 0.2}, 0.4}
	var distance float64
	var position samples.Point
	for now := 0.05; now < 1000; now += 0.1 {
		step := stroke.Speed(now) * 0.1
		position = position.Add(heading(stroke.Direction(distance + step/2)).Scale(step))
		distance += step
		if got := stroke.position(now + 0.05); got.Distance(position) > 1e-4 {
			t.Fatalf("at %.1f ms the pen is at %v, but its velocity sums to %v", now, got, position)
		}
	}
}

func TestPaceStrictlyIncreasesOnAnyPath(t *testing.T) {
	for seed := range uint64(2000) {
		rng := chance.New(seed)
		path := make(samples.Path, rng.IntN(60))
		for i := range path {
			path[i] = samples.Point{X: float64(rng.IntN(3)), Y: float64(rng.IntN(3))}
		}
		times := Pace([]float64{-1}, path, math.Exp(3*rng.NormFloat64()), 1)
		if len(times) != len(path)+1 {
			t.Fatalf("seed %d: %d times for %d points", seed, len(times)-1, len(path))
		}
		for i := 1; i < len(times); i++ {
			if !(times[i] > times[i-1]) || math.IsInf(times[i], 0) {
				t.Fatalf("seed %d: times %v", seed, times)
			}
		}
	}
}

func TestPaceSlowsInCurvesAndFollowsTempo(t *testing.T) {
	path := garland(250, 1)
	times := Pace(nil, path, 1, 1)
	speeds, curvatures := logSpeedAndCurvature(path, times)
	if _, exponent := stat.LinearRegression(curvatures, speeds, nil, false); exponent > -0.15 || exponent < -0.5 {
		t.Errorf("speed goes as curvature^%.2f, want about -1/3", exponent)
	}
	if fast := Pace(nil, path, 1, 2); math.Abs(times[249]/fast[249]-2) > 1e-9 {
		t.Errorf("tempo 2 takes %.0f ms and tempo 1 takes %.0f ms", fast[249], times[249])
	}
}

func logSpeedAndCurvature(path samples.Path, times []float64) (speeds, curvatures []float64) {
	for i := 2; i+2 < len(path); i++ {
		in, out := path[i].Sub(path[i-2]), path[i+2].Sub(path[i])
		speeds = append(speeds, math.Log((in.Norm()+out.Norm())/(times[i+2]-times[i-2])))
		curvatures = append(curvatures, math.Log(0.02+math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))))
	}
	return speeds, curvatures
}

// downstrokeHeight stands in for the x-height of a writer's ink.
func downstrokeHeight(inks []samples.Ink) float64 {
	var heights []float64
	for _, ink := range inks {
		for _, stroke := range ink.Strokes {
			top, path := 0, stroke.Points.Smoothed(1)
			for i := 1; i <= len(path); i++ {
				if i == len(path) || path[i].Y <= path[i-1].Y {
					if i-top > 3 {
						heights = append(heights, path[i-1].Y-path[top].Y)
					}
					top = i
				}
			}
		}
	}
	slices.Sort(heights)
	return heights[len(heights)*45/100]
}

func TestPaceMatchesRealWriting(t *testing.T) {
	var realExponents, madeExponents, agreements, durationRatios, durationAgreements []float64
	for _, writer := range []string{"l1", "l2", "l3", "l4", "l5", "l6", "l7", "l8"} {
		inks, err := inkfile.Read(corpora.Path(t, "lines", writer, "learn.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		inks = inks[:min(len(inks), 20)]
		xHeight := downstrokeHeight(inks)
		var recorded, made, curvatures, recordedDurations, madeDurations []float64
		for _, ink := range inks {
			for _, stroke := range ink.Strokes {
				if stroke.Points.Length() < xHeight {
					continue
				}
				stroke.T = samples.Smooth(stroke.T, 0.8) // the whiteboard's clock is rounded to 10 ms
				stroke.Points = stroke.Points.Smoothed(0.8)
				stroke = stroke.Resampled(0.08 * xHeight)
				times := Pace(nil, stroke.Points, xHeight, 1)
				speeds, bends := logSpeedAndCurvature(stroke.Points, stroke.T)
				madeSpeeds, _ := logSpeedAndCurvature(stroke.Points, times)
				recorded, made, curvatures = append(recorded, speeds...), append(made, madeSpeeds...), append(curvatures, bends...)
				recordedDurations = append(recordedDurations, stroke.T[len(times)-1]-stroke.T[0])
				madeDurations = append(madeDurations, times[len(times)-1])
			}
		}
		_, realExponent := stat.LinearRegression(curvatures, recorded, nil, false)
		_, madeExponent := stat.LinearRegression(curvatures, made, nil, false)
		realExponents, madeExponents = append(realExponents, realExponent), append(madeExponents, madeExponent)
		agreements = append(agreements, stat.Correlation(recorded, made, nil))
		durationRatios = append(durationRatios, stat.Mean(madeDurations, nil)/stat.Mean(recordedDurations, nil))
		durationAgreements = append(durationAgreements, stat.Correlation(recordedDurations, madeDurations, nil))
	}
	for _, figure := range []struct {
		name           string
		got, low, high float64
	}{
		{"speed-curvature exponent of real ink", stat.Mean(realExponents, nil), -0.45, -0.2},
		{"the same, paced", stat.Mean(madeExponents, nil), stat.Mean(realExponents, nil) - 0.05, stat.Mean(realExponents, nil) + 0.05},
		{"correlation of log speeds", stat.Mean(agreements, nil), 0.65, 1},
		{"paced duration over real", stat.GeometricMean(durationRatios, nil), 0.9, 1.1},
		{"correlation of stroke durations", stat.Mean(durationAgreements, nil), 0.9, 1},
	} {
		t.Logf("%s: %.2f", figure.name, figure.got)
		if figure.got < figure.low || figure.got > figure.high {
			t.Errorf("%s is %.2f, want %.2f to %.2f", figure.name, figure.got, figure.low, figure.high)
		}
	}
}

func BenchmarkPace(b *testing.B) {
	var paths [64]samples.Path
	for i := range paths {
		paths[i] = garland(250, uint64(i))
	}
	var times []float64
	for i := 0; b.Loop(); i++ {
		times = Pace(times[:0], paths[i%len(paths)], 1, 1)
	}
}
