package synth

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// finish gives a run's strokes what its letters share: proportions, size, slant, skew and pressure.
// The upright run fills room; finish moves it to origin and returns its width there.
func (w *Writer) finish(r *run, origin samples.Point, room extent, rng *rand.Rand) float64 {
	const widthSigma, slantSigma, pressureSigma = 0.035, 0.03, 0.05
	vary := func(sigma float64) float64 { return sigma * w.manner.unevenness * boundedNormal(rng, 2) }
	left, right := room.left, room.right
	size := 1 + vary(w.hand.Rhythm.Size)
	across := size * w.manner.width * (1 + vary(widthSigma))
	width := (right - left) * across
	steepest := 2 * w.mostDrift / max(width, 1)
	skew := number.Clamp(w.hand.Rhythm.Tilt+vary(w.hand.Rhythm.Skew), -steepest, steepest)
	slant := w.manner.slant + vary(slantSigma)
	placement := samples.Affine{XX: across, X0: -left * across, YY: size}.
		Then(samples.Affine{XX: 1, XY: -slant, X0: origin.X - slant/2, YX: skew, YY: 1, Y0: origin.Y - skew*width/2})
	w.baseline = append(w.baseline, placement.Apply(samples.Point{X: left}), placement.Apply(samples.Point{X: right}))
	if r.mirrored {
		placement = samples.Affine{XX: -1, X0: left + right, YY: 1}.Then(placement)
	}
	pressure := w.hand.Style.Pressure * (1 + vary(pressureSigma))

	t := &w.trace
	for stroke := r.firstStroke; stroke < len(t.ends); stroke++ {
		from := t.start(stroke)
		to := t.ends[stroke]
		path := t.points[from:to]
		w.neglect(path)
		w.tremble(path, rng)
		if w.zones != (model.Zones{Upper: 1, Lower: 1}) {
			for k := range path {
				path[k].Y = w.zones.Apply(path[k].Y)
			}
		}
		path.Transform(placement)
		press(t.pressure[from:to], pressure)
	}
	return width
}

// drawZones draws the length of the stems, which keeps to one value along a line.
func (w *Writer) drawZones(rng *rand.Rand) model.Zones {
	zones := w.manner.zones
	if sigma := w.hand.Rhythm.Stems * w.manner.unevenness; sigma > 0 {
		zones.Upper *= 1 + sigma*boundedNormal(rng, 2)
		zones.Lower *= 1 + sigma*boundedNormal(rng, 2)
	}
	return zones
}

// neglect cuts the corners and shrinks the loops of a stroke, as haste does.
func (w *Writer) neglect(path samples.Path) {
	const widest = 3.0 // σ in points, at no neatness at all
	if sigma := widest * w.manner.neglect; sigma > 0.4 {
		copy(path, path.Smoothed(sigma))
	}
}

// tremorCycle is unit noise, smooth over about a fifth of an x-height, that strokes read from a random start.
var tremorCycle = sync.OnceValue(func() samples.Path {
	const length, sigma = 4096, 1.8
	rng := chance.New(0)
	noise := make(samples.Path, length)
	gain := math.Sqrt(2 * sigma * math.SqrtPi) // what the filter takes away
	for i := range noise {
		noise[i] = samples.Point{X: gain * rng.NormFloat64(), Y: gain * rng.NormFloat64()}
	}
	return noise.Smoothed(sigma)[8 : length-8]
})

func (w *Writer) tremble(path samples.Path, rng *rand.Rand) {
	const widest = 0.035 // x-heights
	if w.hand.Style.Tremor == 0 {
		return
	}
	cycle := tremorCycle()
	amount := widest * w.hand.Style.Tremor
	at := rng.IntN(len(cycle))
	for k := range path {
		path[k] = path[k].Add(cycle[at].Scale(amount))
		if at++; at == len(cycle) {
			at = 0
		}
	}
}

// press turns relative pressures into real ones, which rise as the pen lands and fall as it leaves.
func press(pressure []float64, mean float64) {
	landing := [...]float64{0.8, 0.93}
	leaving := [...]float64{0.55, 0.72, 0.86, 0.95}
	for k := range pressure {
		pressure[k] = number.Clamp(pressure[k]*mean, 0.03, 1)
	}
	if len(pressure) < len(landing)+len(leaving) {
		return // a dot is pressed home
	}
	for k, share := range landing {
		pressure[k] *= share
	}
	for k, share := range leaving {
		pressure[len(pressure)-1-k] *= share
	}
}
