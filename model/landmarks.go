package model

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// Limits on a head or tail piece, in points.
const (
	shortestPiece = 5
	longestPiece  = 15
	mostSpare     = 6
)

// sharpness is 0 where the path runs straight through point i and 1 at a cusp.
// Its peaks are the landmarks between which a letter's pieces are nearly arcs.
func sharpness(path samples.Path, i int) float64 {
	const reach = 2
	if i < 1 || i > len(path)-2 {
		return 0
	}
	in := path[i].Sub(path[max(i-reach, 0)]).Unit()
	out := path[min(i+reach, len(path)-1)].Sub(path[i]).Unit()
	return math.Sqrt(max(0, (1-in.Dot(out))/2))
}

// firstLandmark returns the depth of the curvature peak nearest to an arm's tip, or limit if there is none.
func firstLandmark(arm Arm, limit int) int {
	const leastSharpness = 0.42 // a turn of 50° within four steps
	first := min(arm.Tip, arm.Index(arm.Len-1))
	stroke := arm.Points[first : first+arm.Len]
	at := func(depth int) float64 { return sharpness(stroke, arm.Index(depth)-first) }
	for depth := 2; depth < limit; depth++ {
		if here := at(depth); here > leastSharpness && here >= at(depth+1) {
			return depth
		}
	}
	return limit
}

// findPieces sets the head and tail pieces of an example that was cut from real ink.
func (e *Example) findPieces() {
	for i, end := range [...]*End{&e.Head, &e.Tail} {
		arm := e.Arm(e.Points, i == 1)
		landmark := firstLandmark(arm, min(longestPiece, arm.Len-1))
		end.Piece = min(max(landmark, shortestPiece), arm.Len-1)
		free := beforeLoop(arm, landmark*3/4)
		end.Spare = min(landmark*3/5, mostSpare, arm.Len/4, free)
		end.Bare = 0
		if end.Joins || rises(arm) {
			end.Bare = min(free, arm.Len/3)
		}
	}
	e.describeEnds()
}

// beforeLoop returns how many points, up to limit, an arm can lose before its own stroke crosses it.
// Trimming further would open the loop, and make a c of an e.
func beforeLoop(arm Arm, limit int) int {
	const longestLoop = 40 // points
	for depth := range limit {
		a, b := arm.At(depth), arm.At(depth+1)
		along := b.Sub(a)
		// Only a step that changes side can cross, and few do.
		last := min(arm.Len-1, depth+longestLoop)
		c := arm.At(min(depth+3, last))
		side := along.Cross(c.Sub(a))
		for k := depth + 4; k <= last; k++ {
			d := arm.Points[arm.Tip+arm.Inward*k]
			next := along.Cross(d.Sub(a))
			if side*next < 0 && d.Sub(c).Cross(a.Sub(c))*d.Sub(c).Cross(b.Sub(c)) < 0 {
				return depth
			}
			c, side = d, next
		}
	}
	return limit
}

// rises reports whether an arm is a lead-in or a tail: a stroke up and to the right, low in the x-height zone.
func rises(arm Arm) bool {
	if arm.Len < 3*shortestPiece {
		return false
	}
	run := arm.At(shortestPiece - 1).Sub(arm.At(0)).Scale(float64(arm.Inward)).Unit()
	return run.X > 0.25 && run.Y < -0.15 && max(arm.At(0).Y, arm.At(shortestPiece-1).Y) > -0.55
}
