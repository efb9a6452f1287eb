package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	// Flatness is how far, in pixels, a drawn piece may lie from the curve that it stands for.
	Flatness = 0.12
	// longestPiece, in pixels, keeps a slanted piece from visiting a box that is mostly blank.
	longestPiece = 24
	// mostPieces bounds the work for one pair of points, however far apart.
	mostPieces = 1024
	// mostQueued bounds the memory for one stroke, however long.
	mostQueued = 4096
)

// Nib is the pen's footprint at one point of a stroke.
type Nib struct {
	At      Point
	Edge    Point   // from the middle of a broad nib to one end; zero for a round one
	Radius  float64 // half the line's width, or a broad nib's thickness
	Density float64 // 0 leaves no ink and 1 leaves full ink
}

// towards returns the footprint a share t of the way to another.
func (n *Nib) towards(other *Nib, t float64) Nib {
	return Nib{
		At:      r2.Add(n.At, r2.Scale(t, r2.Sub(other.At, n.At))),
		Edge:    r2.Add(n.Edge, r2.Scale(t, r2.Sub(other.Edge, n.Edge))),
		Radius:  n.Radius + t*(other.Radius-n.Radius),
		Density: n.Density + t*(other.Density-n.Density),
	}
}

// Stroke is Polyline along the Spline through the nibs.
func (c *Coverage) Stroke(nibs []Nib) {
	c.spline.Reset()
	for i := range nibs {
		c.spline.Add(nibs[i].At)
	}
	vertices := c.spline.Flatten(Flatness)
	if len(vertices) == len(nibs) && c.spline.added == len(c.spline.knots) { // the nibs are flat enough as they are
		c.Polyline(nibs)
		return
	}
	c.flattened = c.flattened[:0]
	for i := range vertices {
		before := int(vertices[i].Index)
		nib := nibs[before]
		if share := vertices[i].Index - float64(before); share > 0 {
			nib = nib.towards(&nibs[before+1], share)
			nib.At = vertices[i].At
		}
		c.flattened = append(c.flattened, nib)
	}
	c.Polyline(c.flattened)
}

// Polyline draws an antialiased, round-capped line straight from nib to nib, blending radius and density between them.
// One nib is a dot. Whatever falls outside c, or is not finite, is left out.
func (c *Coverage) Polyline(nibs []Nib) {
	c.capsules = c.capsules[:0]
	add := (*Coverage).add
	if len(nibs) > 0 && nibs[0].Edge != (Point{}) {
		add = (*Coverage).addSweep
	}
	if len(nibs) == 1 {
		add(c, &nibs[0], &nibs[0])
	}
	for i := 1; i < len(nibs); i++ {
		from := &nibs[i-1]
		to := &nibs[i]
		if square := r2.Norm2(r2.Sub(to.At, from.At)); square > longestPiece*longestPiece {
			pieces := min(math.Ceil(math.Sqrt(square)/longestPiece), mostPieces)
			for piece := 0.0; piece < pieces; piece++ {
				c.ends = [2]Nib{from.towards(to, piece/pieces), from.towards(to, (piece+1)/pieces)}
				add(c, &c.ends[0], &c.ends[1])
			}
		} else {
			add(c, from, to)
		}
		if len(c.capsules) > mostQueued {
			fill(c.Pix, c.Width, c.capsules)
			c.capsules = c.capsules[:0]
		}
	}
	fill(c.Pix, c.Width, c.capsules)
}
