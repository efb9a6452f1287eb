package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// capsule is a straight piece of a stroke with round ends, and the pixels that it may touch.
// A pixel's coverage is how far its centre lies inside the edge, up to one pixel, times the ink there.
// asm/main.go mirrors its fields.
type capsule struct {
	x, y           float32 // the first pixel's centre, from the piece's start
	dx, dy         float32 // the piece's end, from its start
	inverseLength2 float32
	reach, dReach  float32 // radius + ½ at the start, and its change along the piece
	ink, dInk      float32 // 0 to 255 at the start, and its change
	columns, rows  int32
	first          int // the first pixel's index
}

// add queues the piece between two nibs, clipped to c.
func (c *Coverage) add(from, to *Nib) {
	reach0, ink0 := from.footprint()
	reach1, ink1 := to.footprint()
	left, right := span(from.At.X, to.At.X, reach0, reach1, c.Width)
	top, bottom := span(from.At.Y, to.At.Y, reach0, reach1, c.Height)
	if left >= right || top >= bottom {
		return
	}
	step := r2.Sub(to.At, from.At)
	c.capsules = append(c.capsules, capsule{})
	piece := &c.capsules[len(c.capsules)-1] // filled in place, which spares a slow copy
	piece.x = float32(float64(left) + 0.5 - from.At.X)
	piece.y = float32(float64(top) + 0.5 - from.At.Y)
	piece.dx, piece.dy = float32(step.X), float32(step.Y)
	piece.inverseLength2 = float32(1 / (r2.Norm2(step) + 1e-9))
	piece.reach, piece.dReach = float32(reach0), float32(reach1-reach0)
	piece.ink, piece.dInk = float32(ink0), float32(ink1-ink0)
	piece.columns, piece.rows = int32(right-left), int32(bottom-top)
	piece.first = top*c.Width + left
}

// footprint returns how far the nib's ink reaches and how dark it is.
// A line under a pixel wide is drawn a pixel wide and paler, which keeps its amount of ink.
func (n *Nib) footprint() (reach, ink float64) {
	if n.Density >= 1 {
		ink = 255
	} else if n.Density > 0 {
		ink = 255 * n.Density
	}
	if n.Radius >= 0.5 {
		return n.Radius + 0.5, ink
	}
	if n.Radius > 0 {
		return 1, 2 * n.Radius * ink
	}
	return 1, 0
}

// span returns the pixels below size whose centres lie between a ± reachA and b ± reachB.
func span(a, b, reachA, reachB float64, size int) (from, to int) {
	const farthest = 1 << 24 // past this, float32 cannot tell pixels apart
	low, high := min(a-reachA, b-reachB), max(a+reachA, b+reachB)
	if near := low > -farthest && high < farthest; !near {
		return 0, 0
	}
	return max(0, int(low+0.5)), min(size, int(high+0.5))
}

// fillPlain darkens each capsule's pixels.
func fillPlain(pix []uint8, width int, capsules []capsule) {
	for i := range capsules {
		c := &capsules[i]
		for row := range int(c.rows) {
			y := c.y + float32(row)
			line := pix[c.first+row*width:][:c.columns]
			for column := range line {
				x := c.x + float32(column)
				along := clampUnit((x*c.dx + y*c.dy) * c.inverseLength2)
				offX, offY := x-along*c.dx, y-along*c.dy
				reach := c.reach + along*c.dReach
				distance2 := offX*offX + offY*offY
				if distance2 < reach*reach {
					inside := clampUnit(reach - float32(math.Sqrt(float64(distance2))))
					line[column] = max(line[column], uint8(inside*(c.ink+along*c.dInk)+0.5))
				}
			}
		}
	}
}

func clampUnit(v float32) float32 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}
