package align

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// A frame describes a narrow slice of a line, along the slant: how much of the pen's path in it runs upright at
// each of seven heights, level at each of five, and aslant at each of three; and whether it lies in a wide gap.
const (
	uprightZones = 7
	levelZones   = 5
	aslantZones  = 3
	gapFeature   = uprightZones + levelZones + aslantZones
	features     = gapFeature + 1
)

type frame [features]float32

// dash is a short piece of the pen's path. Lengths are x-heights, and y is 0 half way up the small letters.
type dash struct {
	at, step samples.Point
}

// strokes returns how much of an upright stroke through the small letters' band the dash makes.
func (d dash) strokes() float64 {
	if math.Abs(d.at.Y) > 0.5 {
		return 0
	}
	return math.Abs(d.step.Y)
}

// addTo shares a dash between the two frames nearest to a place, whose unit is a frame.
func (d dash) addTo(frames []frame, place, weight float64) {
	length := d.step.Norm()
	if length == 0 {
		return
	}
	var f frame
	share := func(first, zones int, spacing, amount float64) {
		zone := min(max(d.at.Y/spacing+float64(zones-1)/2, 0), float64(zones-1)-1e-9)
		whole, part := math.Modf(zone)
		f[first+int(whole)] += float32(amount * (1 - part))
		f[first+int(whole)+1] += float32(amount * part)
	}
	share(0, uprightZones, 0.45, d.step.Y*d.step.Y/length)
	share(uprightZones, levelZones, 0.55, d.step.X*d.step.X/length)
	share(uprightZones+levelZones, aslantZones, 0.4, d.step.X*d.step.Y/length)
	left := math.Floor(place - 0.5)
	for i, near := range [2]float64{left + 1.5 - place, place - 0.5 - left} {
		if k := int(left) + i; k >= 0 && k < len(frames) {
			frames[k].add(&f, float32(near*weight))
		}
	}
}

func (f *frame) add(g *frame, weight float32) {
	for i := range f {
		f[i] += weight * g[i]
	}
}

func (f *frame) dot(g *frame) float32 {
	var a, b float32
	for i := 0; i < features; i += 2 {
		a += f[i] * g[i]
		b += f[i+1] * g[i+1]
	}
	return a + b
}

// compress takes roots, so that the presence of a stroke counts for more than its length.
func (f *frame) compress() {
	const slight = 0.03 // x-heights of path
	for i, value := range f[:gapFeature] {
		f[i] = float32(math.Copysign(math.Sqrt(math.Abs(float64(value))+slight)-math.Sqrt(slight), float64(value)))
	}
}

// tame shortens a scaled frame that is far from the mean, which would pass for any letter with much ink.
func (f *frame) tame() {
	const longest = 6
	if length := float32(math.Sqrt(float64(f.dot(f)))); length > longest {
		f.add(f, longest/length-1)
	}
}

// blotsOf returns, for each scaled frame, a log ratio in favour of a crossing-out: ink that stays denser than writing does.
func blotsOf(frames []frame) []float32 {
	const densest = 7 // standard deviations, summed over the heights
	density := make([]float64, len(frames))
	for i, f := range frames {
		for _, value := range f[:uprightZones+levelZones] {
			density[i] += float64(value)
		}
	}
	blots := make([]float32, len(frames))
	for i, mean := range samples.Smooth(density, framesToALetter) {
		blots[i] = float32(min(max(mean-densest, 0)/2, 2))
	}
	return blots
}

// scaler gives each feature a mean of 0 and a variance of 1, so that a hand and the copybook can be compared.
type scaler struct {
	count        float32
	sum, squares frame
}

func (s *scaler) add(f *frame) {
	s.count++
	for i, value := range f {
		s.sum[i] += value
		s.squares[i] += value * value
	}
}

func (s *scaler) scale(frames []frame) {
	const leastVariance = 0.002
	for i := range features {
		mean := s.sum[i] / s.count
		gain := 1 / float32(math.Sqrt(float64(s.squares[i]/s.count-mean*mean)+leastVariance))
		for k := range frames {
			frames[k][i] = (frames[k][i] - mean) * gain
		}
	}
}
