package model

import (
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// An outline cuts the heights from outlineTop down into bands.
const (
	outlineBands = 20
	bandHeight   = 0.25
	outlineTop   = -3.0
)

// Outline is how far upright ink reaches to each side, which is what spacing is measured between.
type Outline struct {
	// Left and Right are the optical edges: ink far above or below the x-height zone may overhang them.
	Left, Right float64
	left, right [outlineBands]float64
}

// OutlineOf returns the outline of points. Its optical edges need at least one.
func OutlineOf(points samples.Path) Outline {
	const overhangRate, mostOverhang = 0.6, 0.5
	far := math.Inf(1)
	o := Outline{Left: far, Right: -far}
	for band := range outlineBands {
		o.left[band], o.right[band] = far, -far
	}
	o.Include(points)
	least := far
	for band := range outlineBands {
		if o.left[band] == far {
			continue
		}
		middle := outlineTop + (float64(band)+0.5)*bandHeight
		overhang := number.Clamp(overhangRate*(math.Abs(middle+0.5)-0.65), 0, mostOverhang)
		o.Left = min(o.Left, o.left[band]+overhang)
		o.Right = max(o.Right, o.right[band]-overhang)
		least = min(least, overhang)
	}
	// A mark that lies wholly outside the zone, such as an apostrophe, still needs its own room.
	o.Left, o.Right = o.Left-least, o.Right+least
	return o
}

// Clearance returns the least horizontal room, at any height, between the outline and next on its right.
// It is infinite if they share no height.
func (o *Outline) Clearance(next *Outline) float64 {
	const diagonal = 0.07 // ink in the next band up or down is that much further off
	room := math.Inf(1)
	for band := range outlineBands {
		facing := min(next.left[band], next.left[max(band-1, 0)]+diagonal, next.left[min(band+1, outlineBands-1)]+diagonal)
		if gap := facing - o.right[band]; gap < room {
			room = gap
		}
	}
	return room
}

// Extend adds next, moved right by shift, to the outline's right side.
func (o *Outline) Extend(next *Outline, shift float64) {
	o.Right = max(o.Right, next.Right+shift)
	for band := range outlineBands {
		if x := next.right[band] + shift; x > o.right[band] {
			o.right[band] = x
		}
	}
}

// Include widens the outline's bands to hold points too. Its optical edges stay where they are.
func (o *Outline) Include(points samples.Path) {
	for _, point := range points {
		band := max(0, min(outlineBands-1, int((point.Y-outlineTop)*(1/bandHeight))))
		if point.X < o.left[band] {
			o.left[band] = point.X
		}
		if point.X > o.right[band] {
			o.right[band] = point.X
		}
	}
}
