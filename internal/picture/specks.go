package picture

import (
	"image"
	"math"
	"slices"
)

// MostInk is the largest share of a picture that writing covers.
const MostInk = 0.3

// RemovePattern erases dots or hatching that fill the picture and are finer than the pen.
func RemovePattern(ink *Bitmap) *Bitmap {
	for reach := 1; reach <= 5 && Everywhere(ink) && min(ink.Width, ink.Height) > reach; reach++ {
		ink = ink.Opened(reach)
	}
	return ink
}

// Everywhere reports whether nearly every cell of a grid has ink. Even a tightly cropped signature leaves gaps.
func Everywhere(ink *Bitmap) bool {
	const side = 12
	cells := NewBitmap(side, side)
	for run := range ink.Runs() {
		cells.Paint(Run{Y: run.Y * side / ink.Height, From: run.From * side / ink.Width, To: (run.To-1)*side/ink.Width + 1}, 1)
	}
	return cells.Area() > side*side*95/100
}

// RemoveSpecks erases dust, and marks that lie apart from the signature. pen is the stroke width.
func RemoveSpecks(ink *Bitmap, pen float64) {
	pieces := slices.DeleteFunc(ink.Components(), func(c Component) bool {
		dust := float64(c.Area) < max(0.6*pen*pen, 3) || edgeOfSheet(ink, c, pen)
		if dust {
			ink.Erase(c)
		}
		return dust
	})
	if len(pieces) == 0 {
		return
	}
	// The body is the largest pieces that hold most of the ink. The smaller another piece, the nearer it must lie.
	slices.SortStableFunc(pieces, func(a, b Component) int { return b.Area - a.Area })
	total, held := float64(ink.Area()), 0.0
	var body image.Rectangle
	for _, c := range pieces {
		share := float64(c.Area) / total
		size := math.Sqrt(float64(body.Dx() * body.Dy()))
		if held < 0.7 || gap(body, c.Box) < size*(0.12+20*share) {
			if held += share; share > 0.005 || held < 0.7 {
				body = body.Union(c.Box)
			}
		} else {
			ink.Erase(c)
		}
	}
}

// edgeOfSheet reports whether a piece is a sliver along the picture's border: the remains of a frame or a shadow.
func edgeOfSheet(ink *Bitmap, c Component, pen float64) bool {
	near, w, h := int(3*pen), c.Box.Dx(), c.Box.Dy()
	upright := h > 12*w && (c.Box.Max.X < near+ink.Width/50 || c.Box.Min.X > ink.Width-near-ink.Width/50)
	level := w > 20*h && (c.Box.Max.Y < near || c.Box.Min.Y > ink.Height-near)
	return upright || level
}

func gap(a, b image.Rectangle) float64 {
	return math.Hypot(float64(max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, 0)), float64(max(a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y, 0)))
}
