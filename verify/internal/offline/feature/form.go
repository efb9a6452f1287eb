// Package feature measures a signature's shape, in the ways that the matchers compare.
package feature

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

const (
	// Size is the geometric mean, in pixels, of a form's spreads along and across its baseline.
	Size = 56
	// Margin is the paper around a form's ink, in pixels.
	Margin = 6

	longestSide = 1500
)

// Form is a signature at a standard size. All other lengths in this package are its pixels.
type Form struct {
	Ink      *picture.Bitmap
	Skeleton *picture.Bitmap
	Spread   picture.Spread // of the skeleton
	Edges    []Edge

	// These lead back to the ink that a new form was made from.
	Scale float64 // the form's pixels for each of the ink's
	Back  func(samples.Point) samples.Point
}

// Edge is a pixel on the ink's outline.
type Edge struct {
	X, Y  float32
	Angle float32 // of the direction into the ink, in turns clockwise from east: 0 up to 1
}

// NewForm turns cleaned ink clockwise by an angle in radians, and brings it to the standard size.
func NewForm(ink *picture.Bitmap, turn float64) *Form {
	long, short := ink.Spread().Axes()
	scale := min(Size/math.Sqrt(long*max(short, long/16)), longestSide/float64(max(ink.Width, ink.Height)))
	form, corner := mappedForm(ink, samples.Rotation(turn).Then(samples.Scaling(scale, scale)).Apply, scale)
	form.Scale = scale
	form.Back = samples.Translation(corner).Then(samples.Scaling(1/scale, 1/scale)).Then(samples.Rotation(-turn)).
		Then(samples.Translation(samples.Point{X: -0.5, Y: -0.5})).Apply
	return form
}

// Outline returns only the form's edges and spread, after some clockwise quarter turns. That is enough for Gradients.
func (f *Form) Outline(quarters int) *Form {
	turned := &Form{Spread: f.Spread, Edges: slices.Clone(f.Edges)}
	for range quarters {
		s := turned.Spread
		turned.Spread = picture.Spread{X: -s.Y, Y: s.X, XX: s.YY, XY: -s.XY, YY: s.XX}
		for i, e := range turned.Edges {
			angle := e.Angle + 0.25
			turned.Edges[i] = Edge{-e.Y, e.X, angle - float32(int(angle))}
		}
	}
	return turned
}

func mappedForm(ink *picture.Bitmap, move func(samples.Point) samples.Point, scale float64) (form *Form, corner samples.Point) {
	// A fine pen's line is broadened to about three pixels, so that its outline is like any other pen's.
	moved, corner := mapped(ink, move, scale, Margin, min(0.45, 0.13*scale*ink.StrokeWidth()))
	skeleton := moved.Thinned()
	return &Form{Ink: moved, Skeleton: skeleton, Spread: skeleton.Spread(), Edges: edgesOf(moved)}, corner
}

// Distorted returns the form under a random slant, stretch and smooth wave. At a strength of about 0.3 it
// differs as one person's signatures do, and from 1 up as a forgery does.
func (f *Form) Distorted(strength float64, rng *rand.Rand) *Form {
	stretch := math.Exp(0.1 * strength * rng.NormFloat64())
	whole := samples.Shear(0.18 * strength * rng.NormFloat64()).Then(samples.Scaling(stretch, 1/stretch))
	var waves [4]struct {
		direction, push samples.Point
		phase           float64
	}
	for i := range waves {
		w := &waves[i]
		w.direction = samples.Rotation(2 * math.Pi * rng.Float64()).Apply(samples.Point{X: 1 / (Size * (0.8 + 2*rng.Float64()))})
		w.phase = rng.Float64()
		w.push = samples.Point{X: rng.NormFloat64(), Y: rng.NormFloat64()}.Scale(2.5 * strength)
	}
	distorted, _ := mappedForm(f.Ink, func(p samples.Point) samples.Point {
		q := whole.Apply(p)
		for _, w := range waves {
			q = q.Add(w.push.Scale(wave(p.Dot(w.direction) + w.phase)))
		}
		return q
	}, 1)
	return distorted
}

// wave is a cheap stand-in for the sine of an angle in turns, made of parabolas.
func wave(turns float64) float64 {
	t := 2*(turns-math.Floor(turns)) - 1
	return 4 * t * (1 - math.Abs(t))
}

// BaselineAngle returns the slope of the line that fits the ink best. A round or tall signature has no
// such line to trust, so the angle fades out as the ink gets less wide.
func BaselineAngle(ink *picture.Bitmap) float64 {
	s := ink.Spread()
	long, short := s.Axes()
	angle := math.Atan2(2*s.XY, s.XX-s.YY) / 2
	return angle * number.Clamp((long/short-1.3)/0.9, 0, 1) * number.Clamp((1.1-math.Abs(angle))/0.4, 0, 1)
}

// Place returns where a pixel lies in a box of 3.6 standard deviations around the centre, from 0 to 1.
func (f *Form) Place(x, y float64) (u, v float64) {
	s := f.Spread
	return number.Clamp((x-s.X)/math.Sqrt(s.XX+1)/3.6+0.5, 0, 1), number.Clamp((y-s.Y)/math.Sqrt(s.YY+1)/3.6+0.5, 0, 1)
}

// edgesOf finds the outline, and its directions by a 5 by 5 Sobel filter.
func edgesOf(ink *picture.Bitmap) (edges []Edge) {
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
			edges = append(edges, Edge{float32(x), float32(y), Turns(float64(gx), float64(gy))})
		}
	}
	return edges
}

// Turns returns the direction of (x, y), from 0 up to 1.
func Turns(x, y float64) float32 {
	angle := float32(math.Atan2(y, x)/(2*math.Pi) + 1)
	return angle - float32(int(angle))
}
