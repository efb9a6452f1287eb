package pdf

import (
	"errors"
	"image"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const (
	plainResolution = 300.0 / 72 // pixels a point, for a page without a large picture
	mostCoats       = 12         // how many pages of the largest size one page's marks may cover in all
)

// draw paints the marks of a page of the given size in points.
func (f *File) draw(marks []mark, size gg.Point) (image.Image, error) {
	if len(marks) == 1 && fillsPage(marks[0], size) {
		if scan, err := f.picture(marks[0]); err != nil || isPlainScan(scan, size) {
			return scan, err
		}
	}
	scale := min(f.resolution(marks, size), math.Sqrt(float64(f.mostPixels)/(size.X*size.Y)), 20_000/max(size.X, size.Y))
	page := image.NewRGBA(image.Rect(0, 0, int(size.X*scale+0.01), int(size.Y*scale+0.01)))
	if page.Rect.Empty() {
		return nil, errors.New("a page has no size")
	}
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	canvas := gg.NewContextForRGBA(page)
	painted := 0.0
	for _, m := range marks {
		if m.picture == nil {
			painted += drawPath(canvas, m, scale)
		} else {
			picture, err := f.picture(m)
			if err != nil {
				return nil, err
			}
			painted += drawPicture(page, picture, m.matrix.Multiply(gg.Scale(scale, scale)))
		}
		if painted > mostCoats*float64(f.mostPixels) {
			return nil, errIntricate
		}
	}
	return page, nil
}

// fillsPage reports whether a mark is an upright picture that covers the page, to within a point or two.
func fillsPage(m mark, size gg.Point) bool {
	at := m.matrix
	misfit := math.Abs(at.XX-size.X) + math.Abs(at.YY+size.Y) + math.Abs(at.X0) + math.Abs(at.Y0-size.Y) + math.Abs(at.XY) + math.Abs(at.YX)
	return m.picture != nil && misfit < 2
}

// isPlainScan reports whether a picture that fills the page is opaque and has square pixels.
func isPlainScan(scan image.Image, size gg.Point) bool {
	_, masked := scan.(*image.NRGBA)
	return !masked && math.Abs(float64(scan.Bounds().Dx())*size.Y/size.X/float64(scan.Bounds().Dy())-1) < 0.01
}

// resolution returns the pixels a point to draw at.
func (f *File) resolution(marks []mark, size gg.Point) float64 {
	finest := 0.0
	for _, m := range marks {
		width, height := math.Hypot(m.matrix.XX, m.matrix.YX), math.Hypot(m.matrix.XY, m.matrix.YY)
		if m.picture == nil || width*height < size.X*size.Y/4 {
			finest = max(finest, plainResolution)
			continue
		}
		mask, _ := f.maskOf(m.picture.Dict)
		for _, layer := range []image.Point{f.sizeOf(m.picture.Dict), f.sizeOf(mask.Dict)} {
			finest = max(finest, float64(layer.X)/width, float64(layer.Y)/height)
		}
	}
	if finest == 0 {
		return 1
	}
	return finest
}

// drawPicture paints a picture whose unit square the matrix maps to pixels. It returns the pixels that it worked on.
func drawPicture(page *image.RGBA, picture image.Image, matrix gg.Matrix) float64 {
	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	m := gg.Matrix{XX: 1 / width, YY: -1 / height, Y0: 1}.Multiply(matrix)
	area := math.Abs(matrix.XX*matrix.YY - matrix.XY*matrix.YX)
	if low, high := extent(matrix, 0, 0, 1, 1); area >= 1 && max(-low.X, -low.Y, high.X, high.Y) < 1e6 {
		var scaler draw.Transformer = draw.ApproxBiLinear
		if width*height > 2*area {
			scaler = draw.BiLinear // which averages, so that thin strokes survive
		}
		scaler.Transform(page, f64.Aff3{m.XX, m.XY, m.X0, m.YX, m.YY, m.Y0}, picture, picture.Bounds(), draw.Over, nil)
	}
	return width*height + min(area, float64(len(page.Pix)/4))
}

// drawPath returns a measure, in pixels, of the work that it took.
func drawPath(canvas *gg.Context, m mark, scale float64) float64 {
	// The rasteriser's time follows a path's length, even off the page.
	reach := 2 * float64(max(canvas.Width(), canvas.Height()))
	pixel := func(p gg.Point) gg.Point {
		return gg.Point{X: min(max(p.X*scale, -reach), reach), Y: min(max(p.Y*scale, -reach), reach)}
	}
	last := pixel(m.path[0].points[0])
	low, high, length := last, last, 0.0
	for _, s := range m.path {
		end, first, second := pixel(s.points[0]), pixel(s.points[1]), pixel(s.points[2])
		switch s.kind {
		case 'h':
			canvas.ClosePath()
			continue
		case 'm':
			canvas.MoveTo(end.X, end.Y)
		case 'l':
			canvas.LineTo(end.X, end.Y)
		case 'c':
			canvas.CubicTo(first.X, first.Y, second.X, second.Y, end.X, end.Y)
			length += last.Distance(first) + first.Distance(second)
		}
		low, high = gg.Point{X: min(low.X, end.X), Y: min(low.Y, end.Y)}, gg.Point{X: max(high.X, end.X), Y: max(high.Y, end.Y)}
		length += last.Distance(end)
		last = end
		if length > 1e7 {
			canvas.ClearPath()
			return math.Inf(1)
		}
	}
	work := 20*length + reach/4
	if m.filled {
		canvas.SetFillRuleWinding()
		if m.evenOdd {
			canvas.SetFillRuleEvenOdd()
		}
		canvas.SetColor(m.fill)
		canvas.FillPreserve()
		work += min((high.X-low.X)*(high.Y-low.Y), float64(canvas.Width()*canvas.Height()))
	}
	if m.stroked {
		zoom := scale * math.Sqrt(math.Abs(m.matrix.XX*m.matrix.YY-m.matrix.XY*m.matrix.YX))
		width := min(max(m.lineWidth*zoom, 1), reach/20)
		canvas.SetLineWidth(width)
		canvas.SetColor(m.stroke)
		canvas.StrokePreserve()
		work += width * (width + length)
	}
	canvas.ClearPath()
	return work
}
