package lognormal

import (
	"math"
	"sort"
	"sync"

	"github.com/ductus/ductus/samples"
)

// These constants make Pace agree with recorded writing (TestPaceMatchesRealWriting). Lengths are in x-heights.
const (
	bendReach     = 0.12 // how far to either side a bend is measured
	leastBend     = 0.03 // 1 − cos of the gentlest turn that ends a piece
	shortestPiece = 0.3
	unitDuration  = 185.0 // ms that a lone piece of length 1 lasts; duration grows as the fourth root of length
	mostOverlap   = 0.17  // the share of a piece that overlaps the next at a gentle bend
	leastOverlap  = 0.004 // the same at a cusp
	airShare      = 0.02  // the share of the first and last pieces that is done in the air
	stepsPerPiece = 24    // how finely the sum of the profiles is inverted
	leastStep     = 1e-3  // ms between points that coincide
)

// Pace appends to dst the time of each point of one pen-down path, in milliseconds from 0 and strictly increasing.
// xHeight is the length of an x-height in the path's unit. Tempo 1 is an ordinary writer's, and 2 is twice as fast.
//
// The path is cut at its peaks of curvature. Each piece is a delta-lognormal stroke whose duration hardly grows with
// its length (isochrony), and which overlaps the next the more, the gentler the bend between them.
func Pace(dst []float64, path samples.Path, xHeight, tempo float64) []float64 {
	if len(path) == 0 {
		return dst
	}
	from := len(dst)
	dst = append(dst, 0)
	distance := 0.0
	scale := 1 / xHeight
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1])
		distance += math.Sqrt(step.Dot(step)) * scale
		dst = append(dst, distance)
	}
	marks := dst[from:] // distances now, times afterwards
	if distance > 0 {
		var room [64]piece
		pieces := cutAtBends(room[:0], path, marks)
		schedule(pieces, tempo)
		distancesToTimes(marks, pieces)
	}
	for i := 1; i < len(marks); i++ {
		if least := marks[i-1] + leastStep; !(marks[i] >= least) {
			marks[i] = least
		}
	}
	return dst
}

// piece is the part of a path between two peaks of curvature.
type piece struct {
	end, bend   float64 // the distance at which it ends, and 1 − cos of the turn there
	length      float64
	start, rate float64 // its movement's phase at time t is (t − start)·rate
	leave       float64 // when the pen passes its end
}

// cutAtBends appends the pieces of a path with the given distances.
func cutAtBends(pieces []piece, path samples.Path, distances []float64) []piece {
	last := len(path) - 1
	total := distances[last]
	reach := max(1, int(bendReach*float64(last)/total+0.5))
	var before, bend float64
	for i := reach; i <= last-reach; i++ {
		in, out := path[i].Sub(path[i-reach]), path[i+reach].Sub(path[i])
		after := 1 - in.Dot(out)/math.Sqrt(in.Dot(in)*out.Dot(out))
		if math.IsNaN(after) {
			continue
		}
		if at := distances[i-1]; bend >= before && bend > after && at > shortestPiece/2 && total-at > shortestPiece/2 {
			n, run := len(pieces), at
			if n > 0 {
				run -= pieces[n-1].end
			}
			switch {
			case bend*max(1, run*run/4) < leastBend: // after a long run the pen is fast, and a gentler bend brakes it
			case n == 0 || run > shortestPiece:
				pieces = append(pieces, piece{end: at, bend: bend})
			case bend > pieces[n-1].bend:
				pieces[n-1] = piece{end: at, bend: bend}
			}
		}
		before, bend = bend, after
	}
	return append(pieces, piece{end: total})
}

// schedule places the pieces in time. At each bend one piece has as far left to go as the next has already gone,
// so the pen is slowest just where the path bends most.
func schedule(pieces []piece, tempo float64) {
	shape := typicalStroke()
	passed := 0.0
	for k := range pieces {
		pieces[k].length, passed = pieces[k].end-passed, pieces[k].end
	}
	pieces[0].length *= 1 + airShare
	pieces[len(pieces)-1].length *= 1 + airShare
	now := 0.0
	head := pieces[0].length * airShare / (1 + airShare)
	for k := range pieces {
		p := &pieces[k]
		duration := unitDuration * math.Sqrt(math.Sqrt(p.length)) / tempo
		tail := p.length * airShare / (1 + airShare)
		if k+1 < len(pieces) {
			straightness := 1 - p.bend/2
			tail = min(p.length, pieces[k+1].length) * (leastOverlap + mostOverlap*straightness*straightness)
		}
		p.rate = 1 / duration
		p.start = now - duration*shape.phase.at(head/p.length)
		p.leave = p.start + duration*shape.phase.at(1-tail/p.length)
		now, head = p.leave, tail
	}
}

// distancesToTimes replaces each distance by the time at which the summed movements reach it.
func distancesToTimes(marks []float64, pieces []piece) {
	share := typicalStroke().share
	covered := func(p *piece, t float64) float64 { return p.length * share.at((t-p.start)*p.rate) }
	var now, reached float64
	var none piece
	next := 1
	for k := range pieces {
		p, before, after := &pieces[k], &none, &none
		if k > 0 {
			before = &pieces[k-1]
		}
		if k+1 < len(pieces) {
			after = &pieces[k+1]
		}
		var sums [stepsPerPiece + 1]float64
		step := (p.leave - now) / stepsPerPiece
		for j := range sums {
			t := now + float64(j)*step
			sums[j] = covered(before, t) + covered(p, t) + covered(after, t)
		}
		scale := (sums[stepsPerPiece] - sums[0]) / (p.end - reached)
		for j := 1; next < len(marks) && marks[next] <= p.end; next++ {
			goal := sums[0] + (marks[next]-reached)*scale
			for j < stepsPerPiece && sums[j] < goal {
				j++
			}
			marks[next] = now + step*(float64(j)-(sums[j]-goal)/(sums[j]-sums[j-1]))
		}
		now, reached = p.leave, p.end
	}
}

// strokeShape gives the share of a stroke's length that is covered at each phase of its duration, and the reverse.
type strokeShape struct{ share, phase *table }

// typicalStroke is a delta-lognormal stroke that is braked just enough to stop without backing up.
var typicalStroke = sync.OnceValue(func() strokeShape {
	stroke := Delta{Arc: Arc{Length: 1}, Agonist: Profile{Sigma: 0.22}, Antagonist: Profile{Mu: 0.3, Sigma: 0.14}, Braking: 0.08}
	start, end := stroke.Agonist.Time(-3.2), stroke.Agonist.Time(2.8)
	share := tabulate(func(phase float64) float64 {
		return (stroke.Distance(start+phase*(end-start)) - stroke.Distance(start)) / (stroke.Distance(end) - stroke.Distance(start))
	})
	return strokeShape{share, tabulate(func(goal float64) float64 {
		const fine = 1 << 16
		return float64(sort.Search(fine, func(i int) bool { return share.at(float64(i)/fine) >= goal })) / fine
	})}
})
