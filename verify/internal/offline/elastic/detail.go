package elastic

import (
	"math"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify/internal/offline/feature"
	"github.com/ductus/ductus/verify/internal/offline/stroke"
)

// The sides of the cells of each kind of view, and the chords that give a stroke's direction and bend, in a form's pixels.
const (
	courseSide = 7
	bendSide   = 14
	courseLeg  = 3
	bendLeg    = 6
)

// detail is what two shapes are compared by once they are aligned. The slices have an item for each point.
type detail struct {
	courses []view // which way the nearest strokes run
	bends   []view // to which side they bend, and how much
	curves  feature.Vector
	pressure
}

// centre is a point of a recovered stroke.
type centre struct {
	at      Vector
	tangent Vector // of length 1, in either sense
	bend    Vector // towards the inside of the turn; about as long as the turn in radians, and zero near an end
}

// centresOf returns the points of all the strokes, in order.
func centresOf(strokes []samples.Path) (all []centre) {
	for _, path := range strokes {
		last := len(path) - 1
		for i, p := range path {
			c := centre{at: vectorOf(p), tangent: vectorOf(path[min(i+courseLeg, last)].Sub(path[max(i-courseLeg, 0)]).Unit())}
			if i >= bendLeg && i+bendLeg <= last {
				c.bend = vectorOf(path[i-bendLeg].Sub(p).Add(path[i+bendLeg].Sub(p)).Scale(1.0 / bendLeg))
			}
			all = append(all, c)
		}
	}
	return all
}

// newDetail describes the centres that places index.
func newDetail(form *feature.Form, line stroke.Line, strokes []samples.Path, centres []centre, places []int32) *detail {
	courses, bends := make([]mote, len(centres)), make([]mote, len(centres))
	for i, c := range centres {
		courses[i] = mote{c.at, 2 * c.tangent.turns(), 1}
		bends[i] = mote{c.at, c.bend.turns(), float32(c.bend.length())}
	}
	points := positionsOf(pick(centres, places))
	return &detail{
		courses:  newField(courses, form, courseSide).views(points),
		bends:    newField(bends, form, bendSide).views(points),
		curves:   curvesOf(centres),
		pressure: newPressure(form, line, strokes, centres, places),
	}
}

func positionsOf(centres []centre) []Vector {
	positions := make([]Vector, len(centres))
	for i, c := range centres {
		positions[i] = c.at
	}
	return positions
}

// curvesOf is the joint histogram of the side to which the strokes bend and of how sharply, wherever they lie.
func curvesOf(centres []centre) feature.Vector {
	const (
		sides, sharpnesses = 24, 7
		gentlest, sharpest = 0.02, 3.0
	)
	histogram := make(feature.Vector, sides*sharpnesses)
	for _, c := range centres {
		if c.bend == (Vector{}) {
			continue
		}
		side := Vector{-c.tangent.Y, c.tangent.X}
		if side.dot(c.bend) < 0 {
			side = side.scale(-1)
		}
		rows, p := feature.Split(side.turns()*sides, sides)
		columns, q := feature.Cell(math.Log(1+c.bend.length()/gentlest)/math.Log(sharpest/gentlest), sharpnesses)
		for k := range 4 {
			histogram[rows[k/2]*sharpnesses+columns[k%2]] += p[k/2] * q[k%2]
		}
	}
	return histogram.Rooted()
}
