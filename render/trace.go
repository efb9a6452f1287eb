package render

import (
	"slices"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// Nib is a pen's footprint at one point of a stroke. The inked shape is what the footprint sweeps from each Nib to the next.
type Nib struct {
	At      samples.Point
	Edge    samples.Point // a broad nib is a segment from At−Edge to At+Edge, thickened by Radius; zero for a round pen
	Radius  float64
	Density float64 // of the ink, 0 to 1
	Index   float64 // where among the stroke's points it lies
}

// Tracer works out where pens put their ink, reusing its memory. The zero value is ready.
type Tracer struct {
	shapes outliner
	nibs   []Nib
}

// Nibs returns the footprints of pen along stroke, within tolerance of its smooth path. They are valid until the next call.
// The stroke, the tolerance and the pen's Width share any one unit.
func (t *Tracer) Nibs(stroke samples.Stroke, pen Pen, tolerance float64) []Nib {
	t.nibs = t.nibs[:0]
	dabs := t.shapes.trace(stroke, pen, tolerance)
	for i := range dabs {
		d := &dabs[i]
		t.nibs = append(t.nibs, Nib{At: d.at, Edge: d.edge, Radius: d.radius, Density: d.density, Index: d.index})
	}
	return t.nibs
}

// Outline returns the inked shape of a stroke as SVG and PDF draw it: closed contours that may overlap and are all
// wound clockwise on the page, to be filled by the non-zero rule.
func (t *Tracer) Outline(stroke samples.Stroke, pen Pen) []Contour {
	var contours contourList
	if dabs := t.shapes.lay(stroke, pen); len(dabs) > 0 {
		t.shapes.outline(&contours, dabs)
	}
	return contours.all
}

// dab is one point of a drawn line.
type dab struct {
	at      samples.Point
	heading samples.Point // unit tangent, on leaving
	index   float64       // where in the source stroke it lies
	along   float64       // distance from pen-down
	cusp    bool
	edge    samples.Point // half of a broad nib
	radius  float64
	density float64 // of the ink, 0 to 1
}

// tracer turns strokes into smooth lines of dabs. Each result is valid until the next call.
type tracer struct {
	spline raster.Spline
	dabs   []dab
}

// smooth returns a spline through the points of path, as a polyline within tolerance of it.
func (t *tracer) smooth(path samples.Path, tolerance float64) []dab {
	t.spline.Reset()
	for _, point := range path {
		t.spline.Add(point)
	}
	vertices := t.spline.Flatten(tolerance)
	t.dabs = slices.Grow(t.dabs[:0], len(vertices))[:len(vertices)]
	for i := range vertices {
		d, v := &t.dabs[i], &vertices[i]
		d.at, d.heading = v.At, v.Heading
		d.index, d.along = v.Index, v.Along
		d.cusp = v.Cusp
	}
	return t.dabs
}

// trace returns the line that pen lays along stroke.
func (t *tracer) trace(stroke samples.Stroke, pen Pen, tolerance float64) []dab {
	penWidth := pen.LineWidth()
	if pen.Kind == Pointed { // its width follows every turn, and should not depend on the resolution
		tolerance = min(tolerance, penWidth/270)
	}
	dabs := t.smooth(stroke.Points, tolerance)
	if len(dabs) == 0 {
		return nil
	}
	if pen.Kind == BroadNib && dabs[len(dabs)-1].along < penWidth/2 {
		dabs = t.smooth(lozenge(dabs[0].at, penWidth), tolerance)
		dabs[len(dabs)-1].index = float64(len(stroke.Points) - 1)
	}
	length := dabs[len(dabs)-1].along
	// The stroke's own length picks its stretch of noise, so it looks the same wherever it stands.
	phase := uint64(length*997) << 20
	behind, ahead := 0, 0
	for i := range dabs {
		d := &dabs[i]
		for dabs[behind].along < d.along-penWidth {
			behind++
		}
		for ahead < len(dabs)-1 && dabs[ahead].along < d.along+penWidth {
			ahead++
		}
		force := 0.5
		if stroke.P != nil {
			force = valueAt(stroke.P, d.index)
		}
		width, density := pen.lay(touch{
			force:    force,
			pressure: number.Clamp(force, 0, 1),
			heading:  d.heading,
			since:    d.along / penWidth,
			left:     (length - d.along) / penWidth,
			dwell:    (1 - dabs[max(behind-1, 0)].heading.Dot(dabs[ahead].heading)) / 2,
			flow:     noise.Smooth(phase, d.along/(7*penWidth)),
		})
		if length < penWidth && pen.Kind != BroadNib { // a dot is pressed home
			width *= 1.25
			density += 0.15
		}
		d.radius = width * penWidth / 2
		d.edge = samples.Point{}
		d.density = min(density, 1)
	}
	switch pen.Kind {
	case Pointed:
		easeSwells(dabs)
	case BroadNib:
		flattenToEdge(dabs, penWidth)
	}
	return dabs
}

// valueAt interpolates a channel at a fractional index.
func valueAt(values []float64, index float64) float64 {
	i := int(index)
	if i >= len(values)-1 {
		return values[len(values)-1]
	}
	return values[i] + (index-float64(i))*(values[i+1]-values[i])
}

// meanDensity is the one density at which a vector format fills the line.
func meanDensity(dabs []dab) float64 {
	var ink, area float64
	for i, d := range dabs {
		weight := d.radius * (dabs[min(i+1, len(dabs)-1)].along - dabs[max(i-1, 0)].along + 1e-6)
		ink += weight * d.density
		area += weight
	}
	return ink / area
}
