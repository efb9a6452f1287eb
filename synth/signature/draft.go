package signature

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// draft is a signature being changed. Its points stay one to one with the reference's, at the reference's times,
// until finish plays it at its own pace.
type draft struct {
	samples.Ink
	period, size float64
	slowness     [][]float64 // for each point, the log of how much longer than the reference it takes to get there
}

func newDraft(ink samples.Ink, period, size float64) *draft {
	d := &draft{Ink: ink.Clone(), period: period, size: size}
	for _, stroke := range d.Strokes {
		d.slowness = append(d.slowness, make([]float64, len(stroke.Points)))
	}
	return d
}

// finish applies the slowness and records the result as a tablet would, from time 0.
func (d *draft) finish() samples.Ink {
	now := 0.0
	before := d.Strokes[0].T[0]
	for k, stroke := range d.Strokes {
		for i, t := range stroke.T {
			now += (t - before) * math.Exp(d.slowness[k][i])
			stroke.T[i], before = now, t
		}
	}
	return record(d.Ink, d.period)
}

// record returns timed ink as a tablet samples it: on the ticks of one clock, with pressure within its range.
func record(ink samples.Ink, period float64) samples.Ink {
	out := samples.Ink{Text: ink.Text, Writer: ink.Writer, Synthetic: true}
	tick := 0.0
	for _, stroke := range ink.Strokes {
		count := 1
		if last := len(stroke.T) - 1; last > 0 {
			count += max(1, int(math.Round((stroke.T[last]-stroke.T[0])/period)))
		}
		indices := samples.EvenIndices(stroke.T, count)
		sampled := stroke.Pick(indices)
		tick = max(tick, math.Round(stroke.T[0]/period))
		for i, index := range indices {
			sampled.Points[i] = curveAt(stroke.Points, index)
			sampled.T[i] = tick * period
			tick++
		}
		for i, pressure := range sampled.P {
			sampled.P[i] = min(max(pressure, 0), 1)
		}
		out.Strokes = append(out.Strokes, sampled)
	}
	return out
}

// curveAt is Path.At on a Catmull-Rom spline. Straight interpolation would cut the corners of fast strokes, by more
// or less as the two clocks beat, which shows as a ripple in speed.
func curveAt(path samples.Path, index float64) samples.Point {
	i := int(index)
	if i < 1 || i+2 >= len(path) {
		return path.At(index)
	}
	u := index - float64(i)
	bend := func(k int) samples.Point { return path[k-1].Add(path[k+1]).Sub(path[k].Scale(2)) }
	return path.At(index).Sub(bend(i).Lerp(bend(i+1), u).Scale(u * (1 - u) / 2))
}

// wander is a smooth random function of time with unit variance.
type wander struct {
	start, step float64
	knots       []float64
}

// newWander returns a wander over the ink's time that forgets its value in about step milliseconds.
func newWander(ink samples.Ink, step float64, source Source) wander {
	const mostKnots = 2000 // a pause of an hour must not cost memory
	start := ink.Strokes[0].T[0]
	last := ink.Strokes[len(ink.Strokes)-1].T
	span := max(0, last[len(last)-1]-start)
	step = max(step, span/mostKnots)
	w := wander{start, step, make([]float64, int(span/step)+2)}
	for i := range w.knots {
		w.knots[i] = source.NormFloat64()
	}
	return w
}

func (w wander) at(t float64) float64 {
	place := min(max((t-w.start)/w.step, 0), float64(len(w.knots)-1))
	i := min(int(place), len(w.knots)-2)
	u := place - float64(i)
	u *= u * (3 - 2*u)
	return (w.knots[i]*(1-u) + w.knots[i+1]*u) / math.Sqrt(u*u+(1-u)*(1-u))
}
