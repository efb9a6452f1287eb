package raster

import (
	"math"

	"github.com/ductus/ductus/samples"
)

const (
	// flatness is how far, in pixels, a drawn piece may lie from the curve that it stands for.
	flatness = 0.12
	// cornerCosine marks a turn of 70°. A sharper one is a cusp that the writer meant, and stays sharp.
	cornerCosine = 0.34
	// longestPiece, in pixels, keeps a slanted piece from visiting a box that is mostly blank.
	longestPiece = 24
	// mostPieces bounds the work for one pair of points, however far apart.
	mostPieces = 1024
	// mostQueued bounds the memory for one stroke, however long.
	mostQueued = 4096
)

// Nib is the pen's footprint at one point of a stroke.
type Nib struct {
	At      samples.Point
	Radius  float64 // half the line's width
	Density float64 // 0 leaves no ink and 1 leaves full ink
}

// Dot draws one footprint.
func (c *Coverage) Dot(nib Nib) { c.Stroke([]Nib{nib}) }

// Stroke draws an antialiased, round-capped curve through the nibs, blending radius and density between them.
// One nib is a dot. Whatever falls outside c, or is not finite, is left out.
func (c *Coverage) Stroke(nibs []Nib) {
	if len(nibs) == 0 {
		return
	}
	c.capsules = c.capsules[:0]
	from := &nibs[0]
	heading, length := chord(from, &nibs[min(1, len(nibs)-1)])
	leaving := heading // the curve's direction at from
	if len(nibs) == 1 {
		c.add(from, from)
	}
	for i := 1; i < len(nibs); i++ {
		to := &nibs[i]
		nextHeading, nextLength := chord(to, &nibs[min(i+1, len(nibs)-1)])
		arriving, nextLeaving := heading, nextHeading
		if heading.Dot(nextHeading) > cornerCosine {
			// The longer chord has more say, so a long straight run does not bow towards a short neighbour.
			arriving = heading.Scale(length).Add(nextHeading.Scale(nextLength)).Scale(1 / (length + nextLength))
			nextLeaving = arriving
		}
		bow := length * (math.Abs(heading.Cross(leaving)) + math.Abs(heading.Cross(arriving))) / 8
		if bow <= flatness && length <= longestPiece {
			c.add(from, to)
		} else {
			pieces := math.Ceil(max(math.Sqrt(bow/flatness), length/longestPiece))
			c.addCurve(from, to, leaving.Scale(length), arriving.Scale(length), int(min(pieces, mostPieces)))
		}
		if len(c.capsules) > mostQueued {
			fill(c.Pix, c.Width, c.capsules)
			c.capsules = c.capsules[:0]
		}
		from, leaving, heading, length = to, nextLeaving, nextHeading, nextLength
	}
	fill(c.Pix, c.Width, c.capsules)
}

// chord returns the unit direction and the distance from one nib to another.
func chord(from, to *Nib) (heading samples.Point, length float64) {
	step := to.At.Sub(from.At)
	length = step.Norm()
	return step.Scale(1 / (length + 1e-12)), length
}

// addCurve adds the cubic Hermite curve with the given end velocities, as straight pieces.
func (c *Coverage) addCurve(from, to *Nib, leaving, arriving samples.Point, pieces int) {
	last := *from
	for piece := 1; piece <= min(pieces, mostPieces); piece++ {
		t := float64(piece) / float64(pieces)
		at := from.At.Lerp(to.At, t*t*(3-2*t)).Add(leaving.Scale(t * (1 - t) * (1 - t))).Sub(arriving.Scale(t * t * (1 - t)))
		next := Nib{at, from.Radius + t*(to.Radius-from.Radius), from.Density + t*(to.Density-from.Density)}
		c.add(&last, &next)
		last = next
	}
}
