// Package sheet turns a photograph or scan into a flat picture of its ink alone.
//
// It finds the sheet on the table, evens out the light, undoes perspective and tilt, and lifts off the ruling.
// Lengths are pixels, whose centres have whole coordinates.
package sheet

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// Sheet is the ink of a picture. Its lines run across or down, to within a few degrees.
type Sheet struct {
	Depth     *image.Gray // 0 is paper
	Ink       *picture.Bitmap
	Pen       float64      // the usual width of a stroke
	Outline   samples.Path // of the paper that is in view
	ToPicture Homography
	Prompts   bool // it is the printed prompt sheet

	Colours    *image.RGBA // the picture itself, reduced
	sampleSide int         // by this factor
}

// Why a picture has no sheet.
var (
	ErrBlank = errors.New("it shows no writing; photograph the page in better light, with the writing filling the picture")
	ErrBusy  = errors.New("it is too full of marks to be a page of writing; photograph the page alone, or crop the picture to it")
)

// mostMarks is several times what the densest page has, with a grid of dots.
const mostMarks = 30_000

// A picture is reduced to at most mostPixels before anything else, and the flat sheet is enlarged to no more than half of that.
const mostPixels = 20_000_000

// Flatten returns the sheet in a picture of a page.
func Flatten(p picture.Picture) (*Sheet, error) {
	grey, s := begin(p)
	size := grey.Rect.Size()
	long := max(size.X, size.Y)
	if min(size.X, size.Y) < 16 {
		return s, ErrBlank
	}
	cell := min(max(2, long/800), 5)
	cells := picture.Shrunk(grey, image.Pt(cell, cell))
	reach := max(4, long/80/cell)
	if picture.LightOnDark(cells, 2*reach) {
		grey, cells = picture.Negative(grey), picture.Negative(cells)
	}
	depth := depthOf(grey, paperOf(cells, reach), cell)
	rectify := s.findPaper(size)
	area := keepInside(depth, s.Outline)
	t := tonesOf(depth, area)
	if t.blank() {
		return s, ErrBlank
	}
	t.lower(depth)
	strokes := t.strokes(depth)
	depth = picture.Softened(s.warp(depth, levelling(scatterOf(strokes), rectify), strokes.StrokeWidth()))

	area = keepInside(depth, s.Outline)
	t = tonesOf(depth, area)
	s.Pen = t.strokes(depth).StrokeWidth()
	long = max(depth.Rect.Dx(), depth.Rect.Dy())
	reach, shortest := max(4, long/700), max(int(40*s.Pen), long/14)
	across := unrule(depth, reach, shortest, t.grain)
	s.Prompts = erasePrompts(depth, across)
	depth = picture.Transposed(depth)
	down := unrule(depth, reach, shortest, t.grain)
	s.Prompts = s.Prompts || erasePrompts(depth, down)
	s.Depth = picture.Transposed(depth)
	return s, s.findInk(area, func(box image.Rectangle) bool {
		turned := image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X)
		return slices.ContainsFunc(across, func(r rule) bool { return r.holds(box) }) || slices.ContainsFunc(down, func(r rule) bool { return r.holds(turned) })
	})
}

// begin returns a picture's brightness, and a sheet that covers all of that.
func begin(p picture.Picture) (*image.Gray, *Sheet) {
	grey := p.Grey(mostPixels)
	s := &Sheet{ToPicture: enlargement(float64(p.Size().X / max(1, grey.Rect.Dx())))}
	s.Colours, s.sampleSide = Reduced(p)
	right, bottom := float64(grey.Rect.Dx()), float64(grey.Rect.Dy())
	s.Outline = samples.Path{{}, {X: right}, {X: right, Y: bottom}, {Y: bottom}}
	return grey, s
}

// Reduced returns a picture's colours at a size for a screen, and the factor by which that is smaller.
func Reduced(p picture.Picture) (colours *image.RGBA, factor int) {
	const leastSide = 1500
	factor = max(1, max(p.Size().X, p.Size().Y)/leastSide)
	return p.Sampled(factor), factor
}

// findPaper narrows the outline to the paper. It returns the map that undoes perspective, if the paper's sides show.
func (s *Sheet) findPaper(size image.Point) *Homography {
	side := max(1, max(s.Colours.Rect.Dx(), s.Colours.Rect.Dy())/thumbnailSide)
	channels := thumbnailOf(s.Colours, side)
	thumbnail := channels[0].Rect.Size()
	rim := regionOf(channels)
	hull := hullOf(rim)
	if box := hull.Bounds(); len(hull) < 3 || box.Width()*box.Height() < float64(thumbnail.X*thumbnail.Y)/25 {
		return nil
	}
	fromThumbnail := enlargement(float64(side * s.sampleSide)).then(s.ToPicture.Inverse())
	corners, found := cornersOf(rim, hull, thumbnail)
	s.Outline = fromThumbnail.Map(hull)
	for i, p := range hull { // where the paper reaches the picture's edge, all of it is kept
		s.Outline[i].X = outTo(s.Outline[i].X, p.X, thumbnail.X, size.X)
		s.Outline[i].Y = outTo(s.Outline[i].Y, p.Y, thumbnail.Y, size.Y)
	}
	if !found {
		return nil
	}
	rectify := rectifying([4]samples.Point(fromThumbnail.Map(corners[:])), samples.Point{X: float64(size.X), Y: float64(size.Y)})
	// The corners may start anywhere, so the picture's own way up is restored.
	middle := s.Outline.Bounds().Centre()
	across := rectify.Apply(middle.Add(samples.Point{X: 1})).Sub(rectify.Apply(middle))
	rectify = rectify.then(affine(samples.Rotation(-math.Round(math.Atan2(across.Y, across.X)/(math.Pi/2)) * math.Pi / 2)))
	return &rectify
}

func outTo(at, inThumbnail float64, thumbnailSide, side int) float64 {
	switch int(inThumbnail) {
	case 0:
		return 0
	case thumbnailSide - 1:
		return float64(side)
	}
	return at
}

// keepInside clears what lies outside a convex outline, and returns the area within.
func keepInside(depth *image.Gray, outline samples.Path) (area int) {
	cleared := 0
	for _, run := range Inside(outline, depth.Rect) {
		clear(depth.Pix[min(cleared, run.Y*depth.Stride+run.From) : run.Y*depth.Stride+run.From])
		cleared = run.Y*depth.Stride + run.To
		area += run.To - run.From
	}
	clear(depth.Pix[cleared:])
	return area
}

// levelling returns the map that makes the lines run across or down.
// The paper's sides are believed unless the lines are straighter without them, as when one was a shadow's edge.
func levelling(scatter samples.Path, rectify *Homography) Homography {
	const slight = 0.012 // radians, which are not worth blurring the picture for
	tilt, sharpness := newProfiler(scatter).tilt()
	if rectify != nil {
		if rest, sharper := newProfiler(rectify.Map(scatter)).tilt(); sharper > 0.85*sharpness {
			return rectify.then(affine(samples.Rotation(-rest)))
		}
	}
	if math.Abs(tilt) < slight {
		tilt = 0
	}
	return affine(samples.Rotation(-tilt))
}

// warp returns the depth under a map, cropped to the outline and scaled so that strokes are a few pixels wide.
func (s *Sheet) warp(depth *image.Gray, level Homography, pen float64) *image.Gray {
	box := level.Map(s.Outline).Bounds()
	room := math.Sqrt(mostPixels / (box.Width() * box.Height()))
	zoom := min(1, room)
	switch {
	case pen < 2.7 && room > 1.8:
		zoom = min(3.5/pen, 2.5, room/math.Sqrt2)
	case pen > 8:
		zoom = number.Clamp(6/pen, min(0.4, zoom), zoom)
	}
	if level == enlargement(1) && zoom == 1 {
		return depth
	}
	level = level.then(affine(samples.Translation(box.Min.Scale(-1)).Then(samples.Scaling(zoom, zoom))))
	back := level.Inverse()
	s.Outline, s.ToPicture = level.Map(s.Outline), back.then(s.ToPicture)
	flat := picture.NewGrey(int(box.Width()*zoom)+1, int(box.Height()*zoom)+1)
	picture.InBands(flat.Rect.Dy(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			u, v, w := back[0][1]*float64(y)+back[0][2], back[1][1]*float64(y)+back[1][2], back[2][1]*float64(y)+back[2][2]
			row := picture.Row(flat, y)
			for x := range row {
				scale := 1 / w
				row[x] = uint8(picture.LevelAt(depth, u*scale, v*scale) + 0.5)
				u, v, w = u+back[0][0], v+back[1][0], w+back[2][0]
			}
		}
	})
	return flat
}

func (s *Sheet) findInk(area int, onRule func(image.Rectangle) bool) error {
	t := tonesOf(s.Depth, area)
	if t.blank() {
		return ErrBlank
	}
	ink := separate(s.Depth, t, t.strokes(s.Depth).StrokeWidth(), onRule)
	s.Pen = ink.StrokeWidth()
	marks := ink.Components()
	if len(marks) > mostMarks || float64(ink.Area()) > 0.35*float64(area) {
		return ErrBusy
	}
	for _, mark := range slices.Concat(dottedRules(marks, s.Pen), s.otherInks(marks)) {
		ink.Erase(mark)
	}
	if ink.Area() == 0 {
		return ErrBlank
	}
	s.Ink, s.Pen = ink, ink.StrokeWidth()
	return nil
}

// Turned returns the sheet turned clockwise by quarter turns.
func (s *Sheet) Turned(quarters int) *Sheet {
	turned := *s
	turned.Depth = picture.Turned(s.Depth, quarters)
	ink := picture.Turned(&image.Gray{Pix: s.Ink.Pix, Stride: s.Ink.Width, Rect: s.Depth.Rect}, quarters)
	turned.Ink = &picture.Bitmap{Width: ink.Stride, Height: ink.Rect.Dy(), Pix: ink.Pix}
	turn, size := enlargement(1), s.Depth.Rect.Size()
	for range quarters & 3 {
		turn = turn.then(affine(samples.Affine{XY: -1, X0: float64(size.Y - 1), YX: 1}))
		size.X, size.Y = size.Y, size.X
	}
	turned.Outline, turned.ToPicture = turn.Map(s.Outline), turn.Inverse().then(s.ToPicture)
	return &turned
}
