package sheet

import (
	"math"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// scatterOf returns some thousands of the ink's pixels, evenly chosen.
func scatterOf(ink *picture.Bitmap) (scatter samples.Path) {
	const enough = 16_000
	every, count := ink.Area()/enough+1, 0
	for x, y := range ink.Pixels() {
		if count++; count%every == 0 {
			scatter = append(scatter, samples.Point{X: float64(x), Y: float64(y)})
		}
	}
	return scatter
}

// profiler measures how sharply points gather into lines that run in a given direction.
type profiler struct {
	points samples.Path // about the middle of their box, in bins
	counts []float64
}

const profileBins = 280 // across the diagonal: about six to a line on a full page

func newProfiler(scatter samples.Path) profiler {
	box := scatter.Bounds()
	scale := profileBins / (1 + box.Max.Distance(box.Min))
	points := affine(samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(scale, scale))).Map(scatter)
	return profiler{points, make([]float64, profileBins+8)}
}

func (p profiler) sharpness(radians float64) (sum float64) {
	clear(p.counts)
	sin, cos := math.Sincos(radians)
	for _, point := range p.points {
		at := point.Y*cos - point.X*sin + profileBins/2 + 3
		bin := int(at)
		p.counts[bin] += float64(bin+1) - at
		p.counts[bin+1] += at - float64(bin)
	}
	for i := 2; i < len(p.counts); i++ {
		sum += (p.counts[i] - p.counts[i-2]) * (p.counts[i] - p.counts[i-2])
	}
	return sum
}

// tilt returns the angle clockwise, within an eighth of a turn, at which lines run either across or down.
func (p profiler) tilt() (radians, sharpness float64) {
	const degree = math.Pi / 180
	search := func(middle, step float64, steps int) {
		for i := -steps; i <= steps; i++ {
			angle := middle + float64(i)*step
			if s := p.sharpness(angle) + p.sharpness(angle+math.Pi/2); s > sharpness {
				radians, sharpness = angle, s
			}
		}
	}
	search(0, degree, 45)
	search(radians, degree/6, 5)
	return radians, sharpness
}

// Sideways reports whether the lines of writing seem to run down the sheet.
func (s *Sheet) Sideways() bool {
	p := newProfiler(scatterOf(s.Ink))
	var across, down float64
	for angle := -0.12; angle <= 0.12; angle += 0.02 {
		across, down = max(across, p.sharpness(angle)), max(down, p.sharpness(angle+math.Pi/2))
	}
	return down > across
}
