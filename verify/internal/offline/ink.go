package offline

import (
	"errors"
	"math"

	"github.com/ductus/ductus/verify/internal/document"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// FromInk draws pen ink as a ballpoint signature would look when scanned at 300 dots an inch.
func FromInk(ink samples.Ink) (*Scan, error) {
	const side, longest, penRadius, margin = 280, 1200, 2.2, 4 // pixels
	if ink.PointCount() == 0 {
		return nil, errors.New("the ink has no strokes; sign again")
	}
	box := ink.Bounds()
	if extent := box.Width() + box.Height(); math.IsNaN(extent) || math.IsInf(extent, 0) {
		return nil, errors.New("the ink has a position that is not a finite number; record it again")
	}
	scale := min(side/math.Sqrt(box.Width())/math.Sqrt(box.Height()), longest/max(box.Width(), box.Height()))
	if math.IsInf(scale, 0) {
		return nil, document.ErrDot
	}
	var page raster.Coverage
	page.Reset(int(box.Width()*scale)+2*margin, int(box.Height()*scale)+2*margin)
	for _, stroke := range ink.Strokes {
		nibs := make([]raster.Nib, len(stroke.Points))
		for i, p := range stroke.Points {
			nibs[i] = raster.Nib{At: p.Sub(box.Min).Scale(scale).Add(samples.Point{X: margin, Y: margin}), Radius: penRadius, Density: 1}
		}
		page.Stroke(nibs)
	}
	drawn := picture.NewBitmap(page.Width, page.Height)
	for i, coverage := range page.Pix {
		drawn.Pix[i] = coverage >> 7
	}
	drawn = drawn.Cropped(0)
	if err := document.CheckShape(drawn); err != nil {
		return nil, err
	}
	return scanOf(newSignature(drawn, nil)), nil
}
