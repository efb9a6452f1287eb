package font

import (
	"math"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// end is one end of a letter's stroke, turned so that it leaves the letter. Where the pen ran on,
// the stroke holds some of the neighbour too.
type end struct {
	stroke samples.Stroke
	own    int // how many of its points are the letter's
}

const (
	cutReach   = 7    // points to either side of the neighbour's first, among which a join is cut
	bodyRoom   = 0.12 // x-heights from a letter's body to its connector
	bendPoints = 5    // that give way to meet a connector
)

// isLigature reports whether a point is on the way to a neighbour that lies along heading, and not in a letter's body.
func isLigature(points samples.Path, i int, heading samples.Point) bool {
	return points.Tangent(i).X*math.Copysign(1, heading.X) > 0.25 && points[i].Y > -1.15 && points[i].Y < 0.1
}

// cut returns how many of the stroke's points to keep so that it ends nearest to a connector, and how badly that suits.
func (e end) cut(y float64, heading samples.Point) (kept int, cost float64) {
	const heightSigma, turnSigma, shiftSigma, unjoined = 0.12, 0.5, 4.0, 3.0
	points := e.stroke.Points
	cost = math.Inf(1)
	fewest := e.own
	for fewest > max(2, e.own-cutReach) && isLigature(points, fewest-2, heading) {
		fewest--
	}
	for count := fewest; count <= min(len(points), e.own+cutReach); count++ {
		turn := 2 * (1 - points.Tangent(count-1).Dot(heading))
		c := square((points[count-1].Y-y)/heightSigma) + turn/square(turnSigma) + square(float64(count-e.own)/shiftSigma)
		if c < cost {
			kept, cost = count, c
		}
		if count >= e.own && count < len(points) && !isLigature(points, count, heading) { // it has turned into the neighbour's body
			break
		}
	}
	if e.own == len(points) {
		cost += unjoined
	}
	return kept, cost
}

// bent returns the stroke cut, and its last points redrawn as one cubic that arrives at a height along a heading.
func (e end) bent(y float64, heading samples.Point) samples.Stroke {
	const gentlest = 0.75 // the cosine of the turn that a redrawn part may have
	kept, _ := e.cut(y, heading)
	points := e.stroke.Points[:kept]
	tip, onward := points[kept-1], points.Tangent(kept-1)
	from := kept - 1
	for from > max(0, kept-1-bendPoints) && points.Tangent(from-1).Dot(onward) > gentlest {
		from--
	}
	// It needs room to reach the height, and more if it must turn to do so.
	start, leaving := points[from], points.Tangent(from)
	room := 0.12 + 0.5*math.Abs(y-start.Y) + 0.2*(1-leaving.Dot(heading))
	way := math.Copysign(1, heading.X)
	reach := max(way*tip.X, way*start.X+room)
	for _, p := range points[:from] {
		if p.Y > -1 && p.Y < 0 {
			reach = max(reach, way*p.X+bodyRoom)
		}
	}
	goal := samples.Point{X: way * reach, Y: y}
	length := goal.Distance(start)
	if chord := goal.Sub(start).Unit(); leaving.Dot(chord) < 0.3 {
		leaving = chord // the pen turns in a cusp, as at the foot of a stem
	}
	out, in := start.Add(leaving.Scale(length/3)), goal.Sub(heading.Scale(length/3))
	stroke := e.stroke.Slice(0, from+1).Clone()
	steps := max(2, int(length/model.Step+0.5))
	for k := 1; k <= steps; k++ {
		u := float64(k) / float64(steps)
		stroke.Points = append(stroke.Points, samples.Bezier(start, out, in, goal, u))
		stroke.P = append(stroke.P, stroke.P[from])
	}
	return stroke
}

func square(x float64) float64 { return x * x }
