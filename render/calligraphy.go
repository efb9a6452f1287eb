package render

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// The finest lines, in pen widths. A pointed pen's is about a pixel at 300 dpi.
const hairline, edgeThickness = 0.2, 0.15

// layPointed draws a hairline, except where the hand pulls the pen towards itself and the tines spread.
func layPointed(t touch) (width, density float64) {
	const leastPull, fullPull = 0.5, 0.97 // cosines of the angle from the downstroke
	pull := 1 - near(max(t.heading.Dot(downstroke)-leastPull, 0), fullPull-leastPull)
	dot := 0.7 * near(t.since+t.left, 2)
	spread := max(pull*(0.7+0.6*t.pressure), dot*(0.7+0.6*t.pressure))
	width = hairline*(0.8+0.4*t.pressure) + (1-hairline)*spread
	return width, 0.95 + 0.05*min(spread, 1)
}

// easeSwells lets a line widen and narrow only as fast as a flexible nib can, so that shades taper into hairlines.
func easeSwells(dabs []dab) {
	const steepest = 0.2 // change of radius for each unit of length
	for i := 1; i < len(dabs); i++ {
		dabs[i].radius = min(dabs[i].radius, dabs[i-1].radius+steepest*(dabs[i].along-dabs[i-1].along))
	}
	for i := len(dabs) - 2; i >= 0; i-- {
		dabs[i].radius = min(dabs[i].radius, dabs[i+1].radius+steepest*(dabs[i+1].along-dabs[i].along))
	}
}

// broadEdge is the direction of a broad nib's edge: 40° up from the writing line, as for italic.
var broadEdge = samples.Point{X: 0.766, Y: -0.643}

// layBroad gives the length of the nib's edge, which pressure hardly changes. Its ink pools where it lifts.
func layBroad(t touch) (width, density float64) {
	return 0.9 + 0.2*t.pressure, 0.9 + 0.03*t.flow + 0.1*near(t.left, 2)
}

// flattenToEdge turns round footprints into straight edges as long, and a hairline thick.
func flattenToEdge(dabs []dab, penWidth float64) {
	for i := range dabs {
		d := &dabs[i]
		radius := min(edgeThickness*penWidth/2, d.radius/2)
		d.edge = broadEdge.Scale(d.radius - radius)
		d.radius = radius
	}
}

// lozenge returns the dot of a broad nib, which a scribe makes by pulling the edge a short way.
func lozenge(centre samples.Point, penWidth float64) samples.Path {
	pull := samples.Point{X: -broadEdge.Y, Y: broadEdge.X}.Scale(0.3 * penWidth)
	return samples.Path{centre.Sub(pull), centre.Add(pull)}
}

// outlineBroad sends a band for each run in which the same end of the edge is on the left, and the edge itself between runs.
func (o *outliner) outlineBroad(sink pathSink, dabs []dab) {
	side := func(i int) float64 { return math.Copysign(1, dabs[i].edge.Cross(dabs[i+1].at.Sub(dabs[i].at))) }
	o.outlineEdge(sink, dabs[0])
	from := 0
	for i := 1; i < len(dabs); i++ {
		if i == len(dabs)-1 || dabs[i].cusp || side(i) != side(from) {
			o.outlineBand(sink, dabs[from:i+1], side(from))
			o.outlineEdge(sink, dabs[i])
			from = i
		}
	}
}

func (o *outliner) outlineEdge(sink pathSink, d dab) {
	o.contour(sink, []dab{
		{at: d.at.Sub(d.edge), heading: broadEdge, radius: d.radius},
		{at: d.at.Add(d.edge), heading: broadEdge, radius: d.radius},
	})
}

func (o *outliner) outlineBand(sink pathSink, run []dab, side float64) {
	toLeft := func(i int) samples.Point {
		heading := headingIn(run, i)
		return run[i].edge.Scale(side).Add(samples.Point{X: heading.Y, Y: -heading.X}.Scale(run[i].radius))
	}
	last := len(run) - 1
	start := run[0].at.Add(toLeft(0))
	sink.moveTo(start)
	o.points = o.points[:0]
	for i := range run {
		o.points = append(o.points, run[i].at.Add(toLeft(i)))
	}
	o.fit(sink)
	across := run[last].at.Sub(toLeft(last))
	sink.curveTo(o.points[last], across, across)
	o.points = o.points[:0]
	for i := last; i >= 0; i-- {
		o.points = append(o.points, run[i].at.Sub(toLeft(i)))
	}
	o.fit(sink)
	sink.curveTo(o.points[last], start, start)
}
