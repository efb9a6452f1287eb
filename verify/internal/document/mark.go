package document

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

const (
	finestLine   = 3.2 // pixels; a thinner line is enlarged, since its greys tell where within a pixel its edge lies
	coarsestSize = 26  // the geometric mean of a signature's spreads, in pixels, under which its detail is lost
)

// mark cleans a group's ink.
func (l *layer) mark(g group) (Mark, error) {
	const margin = 2
	ink := g.support(margin)
	origin := g.box.Min.Sub(image.Pt(margin, margin))
	long, short := ink.Spread().Axes()
	mark := Mark{
		Box: g.box, Prominence: g.prominence, Alone: g.alone, Spare: g.spare, Faxed: l.faxed,
		Covered: l.covers(ink, origin), Coarse: math.Sqrt(long*short) < coarsestSize,
	}
	mark.Stamped = slices.ContainsFunc(l.stamps, g.box.Overlaps)
	var darkness *image.Gray
	if !l.twoLevel {
		ink, darkness = l.sharpened(ink, origin)
	}
	pen := ink.StrokeWidth()
	ink = ink.Closed(min(max(1, int(pen/4)), 8))
	for _, c := range ink.Components() {
		if float64(c.Area) < max(0.6*pen*pen, 3) {
			ink.Erase(c)
		}
	}
	mark.Ink = ink.Cropped(0)
	if darkness != nil {
		mark.Shades = shadesOf(mark.Ink, darkness, ink.Box().Min)
	}
	return mark, CheckShape(mark.Ink)
}

// covers reports whether more than a few pixels of the ink meet a rule, a row of print or another ink.
func (l *layer) covers(ink *picture.Bitmap, origin image.Point) bool {
	box := image.Rect(0, 0, ink.Width, ink.Height).Add(origin)
	bands := slices.DeleteFunc(slices.Clone(l.bands), func(band image.Rectangle) bool { return !band.Overlaps(box) })
	touching := 0
	for x, y := range ink.Pixels() {
		p := origin.Add(image.Pt(x, y))
		ruled := l.removed.Ink(p.X-1, p.Y) || l.removed.Ink(p.X+1, p.Y) || l.removed.Ink(p.X, p.Y-1) || l.removed.Ink(p.X, p.Y+1)
		if ruled || l.foreign != nil && l.foreign[p.Y*l.darkness.Stride+p.X] || slices.ContainsFunc(bands, p.In) {
			touching++
		}
	}
	return touching > ink.Area()/400
}

// sharpened thresholds the darkness on and beside the support again, by the ink's own darkness, and finer if it is thin.
func (l *layer) sharpened(support *picture.Bitmap, origin image.Point) (*picture.Bitmap, *image.Gray) {
	darkness := image.NewGray(image.Rect(0, 0, support.Width, support.Height))
	var levels histogram
	for x, y := range support.Dilated(2).Pixels() {
		at := image.Pt(x-1, y-1)
		if p := origin.Add(at); p.In(l.darkness.Rect) && at.In(darkness.Rect) && !l.removed.Ink(p.X, p.Y) {
			level := l.darkness.Pix[p.Y*l.darkness.Stride+p.X]
			darkness.Pix[at.Y*darkness.Stride+at.X] = level
			levels[level] += int(support.Pix[at.Y*support.Width+at.X])
		}
	}
	usual := levels.quantile(0, 0.85)
	centre := origin.Add(darkness.Rect.Max.Div(2))
	floor := max(l.floors.at(centre.X, centre.Y), uint8(usual/8))
	pen := support.StrokeWidth()
	if pen < finestLine && 4*len(darkness.Pix) < picture.WorkingPixels {
		darkness, pen = doubled(darkness), 2*pen
	} else {
		darkness = picture.Softened(darkness) // which evens out the grain of a pencil or a dry pen
	}
	return strokesOf(darkness, func(int, int) uint8 { return floor }, min(int(pen/2)+1, 5), uint8(min(usual*6/5, 255))), darkness
}

// shadesOf grades the darkness under some ink, whose corner lies at origin, by the ink's own darkest parts.
func shadesOf(ink *picture.Bitmap, darkness *image.Gray, origin image.Point) *image.Gray {
	shades := picture.NewGrey(ink.Width, ink.Height)
	var levels histogram
	for x, y := range ink.Pixels() {
		level := darkness.GrayAt(origin.X+x, origin.Y+y).Y
		shades.Pix[y*ink.Width+x] = level
		levels[level]++
	}
	darkest := max(levels.quantile(0, 0.99), 1)
	for x, y := range ink.Pixels() {
		shade := &shades.Pix[y*ink.Width+x]
		*shade = uint8(min(max((int(*shade)*DarkestShade+darkest/2)/darkest, 1), DarkestShade))
	}
	return shades
}

// doubled enlarges a picture twice by cubic interpolation, which keeps a thin line's peak.
func doubled(grey *image.Gray) *image.Gray {
	for range 2 { // each pass widens the rows, and writes them as columns
		width, height := grey.Rect.Dx(), grey.Rect.Dy()
		out := image.NewGray(image.Rect(0, 0, height, 2*width))
		for y := range height {
			row := grey.Pix[y*width:][:width]
			for x := 1; x < width-2; x++ {
				a, b, c, d := int(row[x-1]), int(row[x]), int(row[x+1]), int(row[x+2])
				if b|c != 0 {
					out.Pix[2*x*height+y] = row[x]
					out.Pix[(2*x+1)*height+y] = uint8(min(max((9*(b+c)-a-d)/16, 0), 255))
				}
			}
		}
		grey = out
	}
	return grey
}

// CheckShape returns an error unless cropped ink has enough shape to be a signature.
func CheckShape(ink *picture.Bitmap) error {
	const mostSignaturePieces = 400
	if ink.Area() == 0 {
		return ErrDot
	}
	pen := ink.StrokeWidth()
	long, short := ink.Spread().Axes()
	if max(ink.Width, ink.Height) < leastExtent || float64(ink.Area()) < 12*pen*pen || short < 0.6*pen || short < long/100 {
		return ErrDot
	}
	pieces := ink.Components()
	if len(pieces) > mostSignaturePieces {
		return ErrBusy
	}
	stroke := max(int(4*pen), 8, min(ink.Width, ink.Height)/10)
	if !slices.ContainsFunc(pieces, func(c picture.Component) bool { return max(c.Box.Dx(), c.Box.Dy()) > stroke }) {
		return ErrDot
	}
	return nil
}
