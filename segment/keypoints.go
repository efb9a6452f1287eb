package segment

import "github.com/ductus/ductus/samples"

// The kinds of key point.
const (
	leftmost = iota
	rightmost
	topmost
	lowest
	crossing
	penDown
	penUp
	keyKinds
)

// keySet has a bit for each kind of key point that one place is.
type keySet uint8

// extrema visits the alternating least and greatest of count values, ends included,
// ignoring reversals smaller than tolerance.
func extrema(count int, value func(int) float64, tolerance float64, visit func(i int, greatest bool)) {
	least, most := 0, 0
	low, high := value(0), value(0)
	heading := 0
	for i := 1; i < count; i++ {
		v := value(i)
		if v < low {
			least, low = i, v
		}
		if v > high {
			most, high = i, v
		}
		if heading <= 0 && v > low+tolerance {
			visit(least, false)
			heading, most, high = 1, i, v
		} else if heading >= 0 && v < high-tolerance {
			visit(most, true)
			heading, least, low = -1, i, v
		}
	}
	if heading > 0 {
		visit(most, true)
	} else if heading < 0 {
		visit(least, false)
	}
}

const keyTolerance = 0.1 // x-heights

// markKeyPoints sets, for each point of a stroke whose points lie about frameStep apart, the kinds of key point
// that it is: an extremum of x or y, or the place where it crosses itself to close a loop.
func markKeyPoints(keys []keySet, path samples.Path) {
	mark := func(least, greatest int) func(int, bool) {
		return func(i int, isGreatest bool) {
			if i > 0 && i < len(path)-1 {
				kind := least
				if isGreatest {
					kind = greatest
				}
				keys[i] |= 1 << kind
			}
		}
	}
	extrema(len(path), func(i int) float64 { return path[i].X }, keyTolerance, mark(leftmost, rightmost))
	extrema(len(path), func(i int) float64 { return path[i].Y }, keyTolerance, mark(topmost, lowest))
	const shortestLoop, longestLoop = 4, 30 // points
	for i := 1; i < len(path); i++ {
		along := path[i].Sub(path[i-1])
		for j := max(1, i-longestLoop); j <= i-shortestLoop; j++ {
			other, apart := path[j].Sub(path[j-1]), path[j-1].Sub(path[i-1])
			// Retraced ink crosses itself at a glance, by chance.
			if area := along.Cross(other); area*area > 0.1*along.Dot(along)*other.Dot(other) {
				if s, t := apart.Cross(other)/area, apart.Cross(along)/area; s >= 0 && s < 1 && t >= 0 && t < 1 {
					keys[i] |= 1 << crossing
				}
			}
		}
	}
}
