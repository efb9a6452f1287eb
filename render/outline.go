package render

import (
	"math"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// outliner turns strokes into the Bézier paths of vector formats.
type outliner struct {
	tracer
	fitter
}

// lay returns the line that pen lays along stroke, finely enough to fit curves to.
func (o *outliner) lay(stroke samples.Stroke, pen Pen) []dab {
	o.tolerance = pen.LineWidth() / 36
	if pen.Kind == Pointed || pen.Kind == BroadNib { // a hairline shows a smaller miss
		o.tolerance /= 2.5
	}
	return o.trace(stroke, pen, o.tolerance/3)
}

// centreLine sends the path of the pen's tip.
func (o *outliner) centreLine(sink pathSink, dabs []dab) {
	sink.moveTo(dabs[0].at)
	if len(dabs) == 1 { // plotter software drops a path of no length
		end := dabs[0].at.Add(samples.Point{X: 0.02})
		sink.curveTo(dabs[0].at, end, end)
		return
	}
	o.points = append(o.points[:0], dabs[0].at)
	for i := 1; i < len(dabs); i++ {
		o.points = append(o.points, dabs[i].at)
		if dabs[i].cusp || i == len(dabs)-1 {
			o.fit(sink)
			o.points = append(o.points[:0], dabs[i].at)
		}
	}
}

// outline sends closed contours, all wound the same way, whose non-zero fill is the line.
// A contour ends at each cusp, and after each right angle of turning that is tighter than the pen is wide,
// where its inner edge would otherwise fold over and leave a hole.
func (o *outliner) outline(sink pathSink, dabs []dab) {
	if dabs[0].edge != (samples.Point{}) {
		o.outlineBroad(sink, dabs)
		return
	}
	from, tight := 0, 0.0
	for i := 1; i < len(dabs)-1; i++ {
		turn := math.Abs(dabs[i-1].heading.Cross(dabs[i].heading))
		if turn*dabs[i].radius > dabs[i].along-dabs[i-1].along {
			tight += turn
		}
		if dabs[i].cusp || tight > math.Pi/2 {
			o.contour(sink, dabs[from:i+1])
			from, tight = i, 0
		}
	}
	o.contour(sink, dabs[from:])
}

// contour goes out along one edge of a smooth run and back along the other, with a round cap at each end.
func (o *outliner) contour(sink pathSink, run []dab) {
	last := len(run) - 1
	edge := func(i int, side float64) samples.Point {
		heading := headingIn(run, i)
		return run[i].at.Add(samples.Point{X: heading.Y, Y: -heading.X}.Scale(side * run[i].radius))
	}
	sink.moveTo(edge(0, 1))
	o.points = o.points[:0]
	for i := range run {
		o.points = append(o.points, edge(i, 1))
	}
	o.fit(sink)
	halfCircle(sink, run[last].at, edge(last, 1))
	o.points = o.points[:0]
	for i := range run {
		o.points = append(o.points, edge(last-i, -1))
	}
	o.fit(sink)
	halfCircle(sink, run[0].at, edge(0, -1))
}

// headingIn returns the tangent at one dab of a smooth run. At a cusp that ends the run, that is the one on arriving.
func headingIn(run []dab, i int) samples.Point {
	if i > 0 && i == len(run)-1 && run[i].cusp {
		return raster.Mirror(run[i-1].heading, run[i].at.Sub(run[i-1].at).Unit())
	}
	return run[i].heading
}

// halfCircle continues clockwise round centre, from the point where the path stands to the one opposite.
func halfCircle(sink pathSink, centre, from samples.Point) {
	const handle = 0.5523 // of a quarter circle, in radii
	a := from.Sub(centre)
	for range 2 {
		b := samples.Point{X: -a.Y, Y: a.X}
		sink.curveTo(centre.Add(a).Add(b.Scale(handle)), centre.Add(b).Add(a.Scale(handle)), centre.Add(b))
		a = b
	}
}
