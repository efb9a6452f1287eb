package rows

import (
	"image"
	"math"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/sheet"
)

// Line is one line's own ink, straightened.
type Line struct {
	Depth   *image.Gray
	Middle  float64 // the row half way between the baseline and the x-line
	XHeight float64
	Outline samples.Path // around its ink, in the picture
	CutOff  bool         // the edge of the picture or the paper runs through it

	spine, down samples.Path // for each column: where its middle lies on the sheet, and the step to the next row
	toPicture   sheet.Homography
}

// Whole returns the line that is the whole of a sheet, as it is.
func Whole(s *sheet.Sheet) *Line {
	right, down := float64(s.Depth.Rect.Dx()-1), samples.Point{Y: 1}
	l := &Line{Depth: s.Depth, Outline: s.ToPicture.Map(s.Outline), toPicture: s.ToPicture}
	for x := 0.0; x <= right; x++ {
		l.spine, l.down = append(l.spine, samples.Point{X: x}), append(l.down, down)
	}
	return l
}

// Place returns where a point of Depth lies in the picture.
func (l *Line) Place(p samples.Point) samples.Point {
	column := min(max(p.X, 0), float64(len(l.spine)-1))
	return l.toPicture.Apply(l.spine.At(column).Add(l.down.At(column).Scale(p.Y - l.Middle)))
}

// tallestXHeight is the size to which larger writing is reduced, since tracing gains nothing from more.
const tallestXHeight = 36

// straighten returns the line that has the given ink.
func (p *Page) straighten(g *guide, runs []picture.Run) *Line {
	const margin = 6
	var box image.Rectangle
	var above, below float64
	for _, run := range runs {
		box = box.Union(image.Rect(run.From, run.Y, run.To, run.Y+1))
		offset := float64(run.Y) - g.at(float64(run.From+run.To)/2)
		above, below = max(above, -offset), max(below, offset)
	}
	box = box.Inset(-margin).Intersect(p.Depth.Rect)
	own := p.ownDepth(runs, box)

	step := max(1, p.XHeight/tallestXHeight)
	l := &Line{Middle: math.Ceil(above/step) + margin, XHeight: p.XHeight / step, toPicture: p.ToPicture}
	lean := math.Abs(g.at(float64(box.Max.X))-g.at(float64(box.Min.X))) / float64(box.Dx()) * max(above, below)
	for x := float64(box.Min.X) - math.Ceil(lean); x < float64(box.Max.X)+lean; {
		along := samples.Point{X: 4 * g.step, Y: g.at(x+2*g.step) - g.at(x-2*g.step)}.Unit().Scale(step)
		l.spine = append(l.spine, samples.Point{X: x, Y: g.at(x)})
		l.down = append(l.down, samples.Point{X: -along.Y, Y: along.X})
		x += along.X
	}
	l.Depth = picture.NewGrey(len(l.spine), int(l.Middle+below/step)+margin)
	corner := samples.Point{X: float64(box.Min.X), Y: float64(box.Min.Y)}
	for y := range l.Depth.Rect.Dy() {
		row := picture.Row(l.Depth, y)
		for x := range row {
			at := l.spine[x].Sub(corner).Add(l.down[x].Scale(float64(y) - l.Middle))
			row[x] = uint8(picture.LevelAt(own, at.X, at.Y) + 0.5)
		}
	}
	l.Outline, l.CutOff = l.outline(), p.cutsOff(l)
	return l
}

// ownDepth returns a box of the sheet with only the given ink and its soft edges.
func (p *Page) ownDepth(runs []picture.Run, box image.Rectangle) *image.Gray {
	const edge = 2
	own := picture.NewGrey(box.Dx(), box.Dy())
	for _, run := range runs {
		for y := max(run.Y-edge, box.Min.Y); y <= min(run.Y+edge, box.Max.Y-1); y++ {
			ink, depth, out := p.Ink.Row(y), picture.Row(p.Depth, y), picture.Row(own, y-box.Min.Y)
			for x := max(run.From-edge, box.Min.X); x < min(run.To+edge, box.Max.X); x++ {
				if ink[x] == 0 {
					out[x-box.Min.X] = min(depth[x], sheet.EdgeDepth)
				}
			}
		}
		copy(picture.Row(own, run.Y-box.Min.Y)[run.From-box.Min.X:], picture.Row(p.Depth, run.Y)[run.From:run.To])
	}
	return own
}

// outline follows the top and the bottom of the ink, a few letters at a time.
func (l *Line) outline() samples.Path {
	var top, bottom samples.Path
	width, stride := l.Depth.Rect.Dx(), int(3*l.XHeight)
	for x := 0; x < width+stride; x += stride {
		x = min(x, width)
		high, low := l.Middle-l.XHeight, l.Middle+l.XHeight
		for y := range l.Depth.Rect.Dy() {
			for _, level := range picture.Row(l.Depth, y)[max(0, x-stride):min(width, x+stride)] {
				if level > sheet.EdgeDepth {
					high, low = min(high, float64(y-2)), max(low, float64(y+2))
					break
				}
			}
		}
		top = append(top, l.Place(samples.Point{X: float64(x), Y: high}))
		bottom = append(samples.Path{l.Place(samples.Point{X: float64(x), Y: low})}, bottom...)
	}
	return append(top, bottom...)
}

// cutsOff reports whether, along much of a line, the band of its small letters reaches the edge of what is in view.
func (p *Page) cutsOff(l *Line) bool {
	const probes = 10
	outside := 0
	for i := range probes {
		x := (2*i + 1) * len(l.spine) / (2 * probes)
		reach := l.down[x].Scale(0.65 * l.XHeight)
		if !inside(p.Outline, l.spine[x].Add(reach)) || !inside(p.Outline, l.spine[x].Sub(reach)) {
			outside++
		}
	}
	return outside >= probes/2
}

// inside reports whether a point lies within a convex, clockwise outline.
func inside(outline samples.Path, point samples.Point) bool {
	for i, corner := range outline {
		if outline[(i+1)%len(outline)].Sub(corner).Cross(point.Sub(corner)) < 0 {
			return false
		}
	}
	return true
}
