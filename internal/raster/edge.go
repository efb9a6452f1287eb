package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// addSweep adds what a broad nib inks between two footprints: a parallelogram, with capsules for its rounded sides.
func (c *Coverage) addSweep(from, to *Nib) {
	corners := [4]Nib{from.corner(1), to.corner(1), to.corner(-1), from.corner(-1)}
	for i := range corners {
		c.add(&corners[i], &corners[(i+1)%len(corners)])
	}
	_, ink := corners[0].footprint()
	c.fillConvex([4]Point{corners[0].At, corners[1].At, corners[2].At, corners[3].At}, uint8(ink+0.5))
}

// corner returns one end of a broad nib, as a round one.
// It is at least a pixel wide, since a thinner one would be drawn paler than the ink beside it.
func (n *Nib) corner(side float64) Nib {
	radius := max(n.Radius, 0.5)
	half := math.Sqrt(r2.Norm2(n.Edge))
	inset := min(radius-n.Radius, half)
	return Nib{
		At:      r2.Add(n.At, r2.Scale(side*(1-inset/(half+1e-12)), n.Edge)),
		Radius:  min(radius, n.Radius+half),
		Density: n.Density,
	}
}

// fillConvex darkens the pixels whose centres lie in a convex quadrilateral.
func (c *Coverage) fillConvex(corners [4]Point, ink uint8) {
	highest := min(corners[0].Y, corners[1].Y, corners[2].Y, corners[3].Y)
	lowest := max(corners[0].Y, corners[1].Y, corners[2].Y, corners[3].Y)
	top, bottom := span(highest, lowest, 0, 0, c.Height)
	for y := top; y < bottom; y++ {
		centre := float64(y) + 0.5
		least, most := math.Inf(1), math.Inf(-1)
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; (a.Y < centre) != (b.Y < centre) {
				x := a.X + (centre-a.Y)/(b.Y-a.Y)*(b.X-a.X)
				least, most = min(least, x), max(most, x)
			}
		}
		left, right := span(least, most, 0, 0, c.Width)
		for x := left; x < right; x++ {
			c.Pix[y*c.Width+x] = max(c.Pix[y*c.Width+x], ink)
		}
	}
}
