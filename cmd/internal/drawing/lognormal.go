package drawing

import (
	"bytes"
	"fmt"
	"math"

	svg "github.com/ajstarks/svgo/float"

	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
)

const (
	plotWidth, plotHeight = 1000, 640
	plotMargin            = 40
	recordedStyle         = "fill:none;stroke:#c3c9d1;stroke-width:5;stroke-linecap:round;stroke-linejoin:round"
	modelStyle            = "fill:none;stroke:#14213d;stroke-width:1.3;stroke-linejoin:round"
	termStyle             = "fill:#e07b39;fill-opacity:0.16;stroke:#e07b39;stroke-width:0.7"
)

// LognormalFit returns an SVG picture of the fit: the recorded and the rebuilt path, and below them the recorded speed, the
// model's, and each stroke's. A delta-lognormal fit to the same ink, unless nil, is drawn over the speeds.
func LognormalFit(a *lognormal.Analysis, delta *lognormal.Delta) []byte {
	var out bytes.Buffer
	canvas := svg.New(&out)
	canvas.Startview(plotWidth, plotHeight, 0, 0, plotWidth, plotHeight)
	canvas.Desc("Synthetic reconstruction made by Ductus")
	canvas.Rect(0, 0, plotWidth, plotHeight, "fill:#fff")
	canvas.Gstyle("font:14px sans-serif;fill:#14213d")
	canvas.Text(plotMargin, 28, fmt.Sprintf("%d lognormal strokes for %d peaks of speed; velocity SNR %.1f dB", a.Strokes, a.Peaks, a.SNR), "font-weight:bold")
	key := "Grey: recorded. Black: the model. Orange: its strokes."
	if delta != nil {
		key += " Green: delta-lognormal."
	}
	canvas.Text(plotWidth-plotMargin, 28, key, "text-anchor:end;font-size:12px")
	plotPaths(canvas, a)
	plotSpeeds(canvas, a, delta)
	canvas.Gend()
	canvas.End()
	return out.Bytes()
}

func plotPaths(canvas *svg.SVG, a *lognormal.Analysis) {
	box := samples.EmptyBox()
	for _, trace := range a.Traces {
		box = box.Union(trace.Path.Bounds())
	}
	scale := min((plotWidth-2*plotMargin)/box.Width(), 290/box.Height())
	place := samples.Translation(box.Centre().Scale(-1)).Then(samples.Scaling(scale, scale)).
		Then(samples.Translation(samples.Point{X: plotWidth / 2, Y: 200}))
	for _, trace := range a.Traces {
		polyline(canvas, trace.Path, place, recordedStyle)
	}
	for _, trace := range a.Traces {
		polyline(canvas, trace.Rebuilt(), place, modelStyle)
	}
}

func plotSpeeds(canvas *svg.SVG, a *lognormal.Analysis, delta *lognormal.Delta) {
	const floor, height = 590, 210
	times := a.Traces[len(a.Traces)-1].Times
	start, span, top := a.Traces[0].Times[0], times[len(times)-1]-a.Traces[0].Times[0], 0.0
	for _, trace := range a.Traces {
		for _, velocity := range trace.Velocity {
			top = max(top, velocity.Norm())
		}
	}
	place := samples.Translation(samples.Point{X: -start}).Then(samples.Scaling((plotWidth-2*plotMargin)/span, -height/top)).
		Then(samples.Translation(samples.Point{X: plotMargin, Y: floor}))
	for _, trace := range a.Traces {
		if len(trace.Velocity) == 0 {
			continue
		}
		first, last := trace.Times[0], trace.Times[len(trace.Times)-1]
		for _, s := range trace.Strokes {
			from, to := max(first, s.Time(-3.5)), min(last, s.Time(3.5))
			hump := curve(from, to, func(t float64) float64 { return s.Length * s.Speed(t) })
			polyline(canvas, append(append(samples.Path{{X: from}}, hump...), samples.Point{X: to}), place, termStyle)
		}
		var recorded samples.Path
		for i, velocity := range trace.Velocity {
			recorded = append(recorded, samples.Point{X: trace.Midtime(i), Y: velocity.Norm()})
		}
		polyline(canvas, recorded, place, recordedStyle)
		polyline(canvas, curve(first, last, func(t float64) float64 { return lognormal.Velocity(trace.Strokes, t).Norm() }), place, modelStyle)
		if delta != nil {
			polyline(canvas, curve(first, last, func(t float64) float64 { return math.Abs(delta.Speed(t)) }), place, "fill:none;stroke:#1b8a5a;stroke-width:2;stroke-dasharray:6 4")
		}
	}
	canvas.Text(plotMargin, floor-height-8, "Speed")
	canvas.Line(plotMargin, floor, plotWidth-plotMargin, floor, modelStyle)
	step := math.Pow(10, math.Floor(math.Log10(span/2)))
	for t := 0.0; t <= span; t += step {
		x := place.Apply(samples.Point{X: start + t}).X
		canvas.Line(x, floor, x, floor+5, modelStyle)
		canvas.Text(x, floor+22, fmt.Sprintf("%.3g s", t/1000), "text-anchor:middle;font-size:12px")
	}
}

// curve samples a function of time every few milliseconds.
func curve(from, to float64, f func(t float64) float64) samples.Path {
	path := make(samples.Path, 2+int(max(0, to-from)/4))
	for i := range path {
		t := from + (to-from)*float64(i)/float64(len(path)-1)
		path[i] = samples.Point{X: t, Y: f(t)}
	}
	return path
}

func polyline(canvas *svg.SVG, path samples.Path, place samples.Affine, style string) {
	var xs, ys []float64
	for _, point := range append(path[:1:1], path...) { // the first point twice, so that a dot shows
		at := place.Apply(point)
		xs, ys = append(xs, at.X), append(ys, at.Y)
	}
	canvas.Polyline(xs, ys, style)
}
