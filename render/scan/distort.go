package scan

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/samples"
)

// Distortion is one smooth movement of the plane, in x-heights: an elastic warp, and then a turn.
type Distortion struct {
	waves []warpWave
	// Turn is the skew alone, which is all that happens to the paper.
	Turn samples.Affine
}

// warpWave is a plane wave that pushes points along one direction.
type warpWave struct {
	frequency, push samples.Point
	phase           float64
}

// Distortion draws a warp of the look's strength, and turns about centre.
func (l *Look) Distortion(centre samples.Point, rng *rand.Rand) Distortion {
	d := Distortion{Turn: samples.Translation(centre.Scale(-1)).Then(samples.Rotation(l.Skew * math.Pi / 180)).Then(samples.Translation(centre))}
	if l.Warp == 0 {
		return d
	}
	// Short waves reshape letters and long ones bend the line. The short ones are weaker, so letters stay legible.
	octaves := [...]struct{ wavelength, strength float64 }{{1.9, 0.45}, {2.6, 0.55}, {3.7, 0.7}, {5.5, 0.9}, {9, 1}, {22, 1.2}}
	d.waves = make([]warpWave, len(octaves))
	for i, octave := range octaves {
		d.waves[i] = warpWave{
			frequency: anyDirection(rng).Scale((0.8 + 0.4*rng.Float64()) / octave.wavelength),
			push:      anyDirection(rng).Scale(l.Warp * octave.strength),
			phase:     rng.Float64(),
		}
	}
	return d
}

// Apply moves a path in place.
func (d *Distortion) Apply(path samples.Path) {
	for i, point := range path {
		moved := point
		for k := range d.waves {
			w := &d.waves[k]
			moved = moved.Add(w.push.Scale(wave(w.frequency.Dot(point) + w.phase)))
		}
		path[i] = d.Turn.Apply(moved)
	}
}

func anyDirection(rng *rand.Rand) samples.Point {
	sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
	return samples.Point{X: cos, Y: sin}
}

// wave is a sine of period 1 made of two parabolas, which is as good here and far cheaper.
func wave(turns float64) float64 {
	t := turns - math.Floor(turns) - 0.5
	return 16 * t * (0.5 - math.Abs(t))
}
