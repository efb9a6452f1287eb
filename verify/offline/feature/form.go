// Package feature measures a signature's shape, in the ways that the matchers compare.
package feature

import (
	"math"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/offline/bitmap"
)

const (
	// Size is the geometric mean, in pixels, of a form's spreads along and across its baseline.
	Size = 56
	// Margin is the paper around a form's ink, in pixels.
	Margin = 6
)

// Form is a signature at a standard size with a level baseline. All other lengths in this package are its pixels.
type Form struct {
	Ink      *bitmap.Bitmap
	Skeleton *bitmap.Bitmap
	Spread   bitmap.Spread // of the skeleton
	Edges    []Edge
}

// Edge is a pixel on the ink's outline.
type Edge struct {
	X, Y  float32
	Angle float32 // of the direction into the ink, in turns clockwise from east: 0 up to 1
}

// NewForm normalises cleaned ink.
func NewForm(ink *bitmap.Bitmap) *Form {
	spread := ink.Spread()
	long, short := spread.Axes()
	scale := Size / math.Sqrt(long*max(short, long/16))
	move := samples.Rotation(-baselineAngle(spread)).Then(samples.Scaling(scale, scale))
	// A hairline must survive being reduced.
	cover := min(0.45, 0.3*scale*ink.StrokeWidth())
	return formOf(ink.Mapped(move.Apply, scale, cover, Margin))
}

func formOf(ink *bitmap.Bitmap) *Form {
	skeleton := ink.Thinned()
	return &Form{Ink: ink, Skeleton: skeleton, Spread: skeleton.Spread(), Edges: edgesOf(ink)}
}

// baselineAngle returns the slope of the line that fits the ink best. A round or tall signature has no
// such line to trust, so the angle fades out as the ink gets less wide.
func baselineAngle(s bitmap.Spread) float64 {
	long, short := s.Axes()
	angle := math.Atan2(2*s.XY, s.XX-s.YY) / 2
	trust := min(max((long/short-1.3)/0.9, 0), 1) * min(max((1.1-math.Abs(angle))/0.4, 0), 1)
	return angle * trust
}

// edgesOf finds the outline, and its directions by a 5 by 5 Sobel filter.
func edgesOf(ink *bitmap.Bitmap) (edges []Edge) {
	smooth := [5]int{1, 3, 4, 3, 1}
	slope := [5]int{-2, -3, 0, 3, 2}
	for x, y := range ink.Pixels() {
		const sides = 0b01010101
		if ink.Neighbours(y*ink.Width+x)&sides == sides {
			continue
		}
		var gx, gy int
		for dy := range 5 {
			p := ink.Pix[(y+dy-2)*ink.Width+x-2:][:5]
			gx += smooth[dy] * (2*(int(p[4])-int(p[0])) + 3*(int(p[3])-int(p[1])))
			gy += slope[dy] * int(p[0]+3*p[1]+4*p[2]+3*p[3]+p[4])
		}
		if gx != 0 || gy != 0 {
			edges = append(edges, Edge{float32(x), float32(y), turns(float64(gx), float64(gy))})
		}
	}
	return edges
}

// turns returns the direction of (x, y), from 0 up to 1.
func turns(x, y float64) float32 {
	angle := float32(math.Atan2(y, x)/(2*math.Pi) + 1)
	return angle - float32(int(angle))
}
