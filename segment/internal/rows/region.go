package rows

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// LinesIn returns the line that each polygon of the picture marks, or nil where one holds no ink.
// A line keeps the ascenders and descenders that its polygon cuts, and loses those of its neighbours.
func (p *Page) LinesIn(regions []samples.Path) []*Line {
	guides, toSheet := make([]*guide, len(regions)), p.ToPicture.Inverse()
	for i, region := range regions {
		guides[i] = p.guideIn(toSheet.Map(region))
	}
	// The lines that were found still claim their ink, wherever no region takes their place.
	for _, found := range p.guides {
		rest := *found
		rest.written = slices.Clone(found.written)
		for i, y := range found.ys {
			replaced := func(g *guide) bool { return g.written[i] && math.Abs(g.ys[i]-y) < 0.5*p.spacing }
			rest.written[i] = rest.written[i] && !slices.ContainsFunc(guides[:len(regions)], replaced)
		}
		guides = append(guides, &rest)
	}
	return p.lines(guides, len(regions))
}

// guideIn returns the guide through the thickest of the ink in a polygon.
func (p *Page) guideIn(polygon samples.Path) *guide {
	g := &guide{step: p.spacing / columnsToALine, ys: make([]float64, p.knots()), written: make([]bool, p.knots())}
	var crossings samples.Path
	var axis number.LineFit
	for _, run := range sheet.Inside(polygon, p.Depth.Rect) {
		row := &picture.Bitmap{Width: run.To - run.From, Height: 1, Pix: p.Ink.Row(run.Y)[run.From:run.To]}
		for stroke := range row.Runs() {
			at := samples.Point{X: float64(run.From + (stroke.From+stroke.To)/2), Y: float64(run.Y)}
			crossings = append(crossings, at)
			axis.Add(at.X, at.Y, 1)
		}
	}
	if len(crossings) == 0 {
		return g
	}
	box := crossings.Bounds()
	slope := axis.Slope()
	if box.Width() < 3*p.spacing { // a word's shape would pass for a slope
		slope = 0
	}
	for i := range g.ys {
		g.ys[i] = axis.At(box.Centre().X) + slope*((float64(i)+0.5)*g.step-box.Centre().X)
		g.written[i] = i >= g.knot(box.Min.X) && i <= g.knot(box.Max.X)
	}
	columns := byKnot(crossings, g.step, len(g.ys))
	for _, reach := range [...]float64{3, 2, 1.4, 0.9, 0.9} {
		g.centre(columns, reach*p.XHeight)
	}
	return g
}
