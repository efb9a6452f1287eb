package stress

import (
	"image"
	"image/color"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// recoverInk follows the lines of a cleaned scan as a forger's pen would: from left to right, and straight on at
// crossings. It returns untimed ink and the width of the pen, both in pixels, with pressure that redraws the line's
// swell on WidthFromPressure paper. The order of the strokes is a guess, which no picture of them can betray.
func recoverInk(img image.Image) (ink samples.Ink, penWidth float64) {
	bounds := img.Bounds()
	drawn := picture.NewBitmap(bounds.Dx()+2, bounds.Dy()+2)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if color.GrayModel.Convert(img.At(bounds.Min.X+x, bounds.Min.Y+y)).(color.Gray).Y < 128 {
				drawn.Row(y + 1)[x+1] = 1
			}
		}
	}
	penWidth = drawn.StrokeWidth()
	skeleton := drawn.Thinned()
	var pixels []image.Point
	for x, y := range skeleton.Pixels() {
		pixels = append(pixels, image.Pt(x, y))
	}
	slices.SortStableFunc(pixels, func(a, b image.Point) int { return a.X - b.X })
	f := follower{skeleton, map[image.Point]bool{}}
	for _, pixel := range pixels {
		if f.visited[pixel] {
			continue
		}
		f.visited[pixel] = true
		line := f.extend([]image.Point{pixel})
		slices.Reverse(line)
		line = f.extend(line)
		var path samples.Path
		for _, p := range line {
			path = append(path, pointOf(p))
		}
		// Thinning leaves spurs no longer than the pen is wide; a dot touches nothing.
		if path.Length() > penWidth || len(line) == 1 {
			ink.Strokes = append(ink.Strokes, centred(path.Smoothed(1.5), drawn, penWidth))
		}
	}
	return ink, penWidth
}

// centred moves a path to the middle of the line that it lies on, and takes its pressure from the line's width.
func centred(path samples.Path, drawn *picture.Bitmap, penWidth float64) samples.Stroke {
	const step = 0.25 // pixels
	edge := func(from, towards samples.Point) (distance float64) {
		for distance = step / 2; distance < 0.8*penWidth; distance += step {
			if p := from.Add(towards.Scale(distance)); !drawn.Ink(int(p.X+0.5), int(p.Y+0.5)) {
				break
			}
		}
		return distance - step/2
	}
	stroke := samples.Stroke{Points: make(samples.Path, len(path)), P: make([]float64, len(path))}
	for i, point := range path {
		across := samples.Point{X: 1}
		if tangent := path.Tangent(i); tangent != (samples.Point{}) {
			across = samples.Point{X: -tangent.Y, Y: tangent.X}
		}
		right := edge(point, across)
		left := edge(point, across.Scale(-1))
		stroke.Points[i] = point.Add(across.Scale((right - left) / 2))
		stroke.P[i] = (right + left) / (2 * penWidth)
	}
	stroke.Points = stroke.Points.Smoothed(1)
	stroke.P = samples.Smooth(stroke.P, 1)
	return stroke
}

func pointOf(p image.Point) samples.Point { return samples.Point{X: float64(p.X), Y: float64(p.Y)} }

type follower struct {
	skeleton *picture.Bitmap
	visited  map[image.Point]bool
}

// extend follows the skeleton from the end of the line for as long as it can. It may cross lines already drawn.
func (f follower) extend(line []image.Point) []image.Point {
	const memory, longestCrossing = 6, 3 // pixels
	crossing := 0
	for {
		here := line[len(line)-1]
		recent := line[max(0, len(line)-memory):]
		heading := pointOf(here.Sub(recent[0])).Unit()
		next, merit := here, -2.0
		for i := range 9 {
			step := image.Pt(i%3-1, i/3-1)
			p := here.Add(step)
			if !f.skeleton.Ink(p.X, p.Y) || slices.Contains(recent, p) {
				continue
			}
			straightness := heading.Dot(pointOf(step).Unit())
			if !f.visited[p] {
				straightness += 2
			} else if straightness < 0.3 || crossing == longestCrossing {
				continue
			}
			if straightness > merit {
				next, merit = p, straightness
			}
		}
		if next == here {
			return line[:len(line)-max(0, crossing-1)] // one pixel of the other line closes the junction
		}
		if crossing++; !f.visited[next] {
			crossing = 0
		}
		f.visited[next], line = true, append(line, next)
	}
}
