package font

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/opentype"
)

// A glyph is drawn in pixels and then traced, which leaves no overlaps whatever the pen.
const (
	pixelsPerXHeight = 64.0
	finestRadius     = 0.014 // x-heights: a thinner hairline would vanish in print
	runOn            = 1.5   // x-heights that a joined stroke is continued, so that the pen does not taper there
	blendReach       = 0.3   // x-heights over which a stroke's width comes to that of its connector
)

// inker holds one worker's memory for turning strokes into contours.
type inker struct {
	tracer   render.Tracer
	coverage raster.Coverage
	edges    edgeTracer
	nibs     []raster.Nib
	ends     []int
}

// ink fills in the outlines of all the glyphs.
func (f *Font) ink(l *lettering, pen render.Pen) {
	var glyphs []*glyph
	for _, family := range f.families {
		for _, fo := range family.forms {
			glyphs = append(glyphs, family.glyphs[fo])
		}
		if family.accent != nil {
			glyphs = append(glyphs, family.accent)
		}
	}
	box := samples.Path{{X: 0.2}, {X: 0.2, Y: -1.6}, {X: 1, Y: -1.6}, {X: 1}, {X: 0.2}}.Resampled(0.05)
	glyphs = append(glyphs, &glyph{id: missingGlyph, advance: 1.2, strokes: []samples.Stroke{{Points: box}}})
	parallel.With(len(glyphs), func(in *inker, i int) {
		g, out := glyphs[i], &f.file.Glyphs[glyphs[i].id]
		if out.Advance = f.units(g.advance); g.parts == nil {
			out.Contours = in.contours(f, l, g, pen)
		}
		for _, p := range g.parts {
			offset := f.toUnits.Apply(p.offset).Sub(f.toUnits.Apply(samples.Point{}))
			out.Parts = append(out.Parts, opentype.Part{Glyph: p.glyph.id, Offset: rounded(offset)})
		}
	})
}

func rounded(p samples.Point) image.Point {
	return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y)))
}

func (in *inker) contours(f *Font, l *lettering, g *glyph, pen render.Pen) []opentype.Contour {
	in.nibs, in.ends = in.nibs[:0], in.ends[:0]
	for i, stroke := range g.strokes {
		var head, tail *connector
		if i == g.entry.stroke {
			head = l.connectors[g.entry.link]
		}
		if i == g.exit.stroke {
			tail = l.connectors[g.exit.link]
		}
		in.lay(stroke, head, tail, f.slant, pen, l.hand.Style.Pressure)
		in.ends = append(in.ends, len(in.nibs))
	}
	box := samples.EmptyBox()
	for _, n := range in.nibs {
		reach := n.Radius + samples.Point(n.Edge).Norm() + 3/pixelsPerXHeight
		box = box.With(samples.Point{X: n.At.X - reach, Y: n.At.Y - reach}).With(samples.Point{X: n.At.X + reach, Y: n.At.Y + reach})
	}
	for i := range in.nibs {
		n := &in.nibs[i]
		n.At = raster.Point(samples.Point(n.At).Sub(box.Min).Scale(pixelsPerXHeight))
		n.Edge = raster.Point(samples.Point(n.Edge).Scale(pixelsPerXHeight))
		n.Radius *= pixelsPerXHeight
	}
	in.coverage.Reset(int(box.Width()*pixelsPerXHeight)+1, int(box.Height()*pixelsPerXHeight)+1)
	start := 0
	for _, end := range in.ends {
		in.coverage.Polyline(in.nibs[start:end])
		start = end
	}
	unit := float64(f.file.XHeight)
	toUnits := samples.Scaling(1/pixelsPerXHeight, 1/pixelsPerXHeight).Then(samples.Translation(box.Min)).Then(samples.Scaling(unit, -unit))
	var contours []opentype.Contour
	for _, ring := range in.edges.rings(&in.coverage) {
		if contour := curvesOf(ring, toUnits); len(contour) > 2 {
			contours = append(contours, contour)
		}
	}
	return contours
}

// lay adds the footprints of a pen along an upright stroke, which may start and end at connectors.
func (in *inker) lay(stroke samples.Stroke, head, tail *connector, slant samples.Affine, pen render.Pen, pressure float64) {
	own, first := len(stroke.Points), 0
	stroke = stroke.Clone()
	if tail != nil {
		stroke = continued(stroke, tail.heading)
	}
	if head != nil {
		stroke = reversed(continued(reversed(stroke), head.heading.Scale(-1)))
		first = 1
	}
	stroke.Points.Transform(slant)
	start := len(in.nibs)
	for _, n := range in.tracer.Nibs(stroke, pen, raster.Flatness/pixelsPerXHeight) {
		if n.Index >= float64(first) && n.Index <= float64(first+own-1) {
			in.nibs = append(in.nibs, raster.Nib{At: n.At, Edge: n.Edge, Radius: max(n.Radius, finestRadius), Density: 1})
		}
	}
	if head != nil {
		slices.Reverse(in.nibs[start:])
		in.meet(start, stroke.Points[first], head.radius(slant, pen, pressure))
		slices.Reverse(in.nibs[start:])
	}
	if tail != nil {
		in.meet(start, stroke.Points[first+own-1], tail.radius(slant, pen, pressure))
	}
}

func continued(stroke samples.Stroke, heading samples.Point) samples.Stroke {
	last := len(stroke.Points) - 1
	stroke.Points = append(stroke.Points, stroke.Points[last].Add(heading.Scale(runOn)))
	stroke.P = append(stroke.P, stroke.P[last])
	return stroke
}

// radius returns that of a pen that runs on through the connector.
func (c *connector) radius(slant samples.Affine, pen render.Pen, pressure float64) float64 {
	points := samples.Path{c.heading.Scale(-runOn), {}, c.heading.Scale(runOn)}
	points.Transform(slant)
	nibs := new(render.Tracer).Nibs(samples.Stroke{Points: points, P: []float64{pressure, pressure, pressure}}, pen, 0.01)
	middle := slices.IndexFunc(nibs, func(n render.Nib) bool { return n.Index >= 1 })
	return max(nibs[middle].Radius, finestRadius)
}

// meet ends the footprints from start on at a point, with a radius, so that they run into the neighbour's without a step.
func (in *inker) meet(start int, at samples.Point, radius float64) {
	last := in.nibs[len(in.nibs)-1]
	last.At = at
	in.nibs = append(in.nibs, last)
	distance := 0.0
	for i := len(in.nibs) - 1; i >= start && distance < blendReach; i-- {
		n := &in.nibs[i]
		n.Radius = radius + (n.Radius-radius)*distance/blendReach
		distance += samples.Point(n.At).Distance(in.nibs[max(start, i-1)].At)
	}
}
