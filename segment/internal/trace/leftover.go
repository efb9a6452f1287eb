package trace

import (
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// trail is a run of undrawn nodes. Each end is a drawn node that it meets, or none.
type trail struct {
	from, to int32
	nodes    []int32
}

func (t trail) reversed() trail {
	nodes := slices.Clone(t.nodes)
	slices.Reverse(nodes)
	return trail{t.to, t.from, nodes}
}

// splice puts steps in the place of a stroke's steps from one index up to another.
type splice struct {
	stroke, from, to int
	nodes            []int32
	letter           int
	cost             float64
}

// The costs of the ways to draw a trail. A right angle costs 1, and turning straight back 2.
const (
	ownStrokeCost = 1.5
	spurCost      = 0.1
	spurLength    = 0.9 // more for each x-height that is drawn twice
	swapCost      = 0.2
	lostNodeCost  = 0.6 // for each node that a splice leaves undrawn
	longestSwap   = 40  // steps
	shortestOwn   = 2   // nodes in a stroke of its own that meets another
	farthestOwner = 0.8 // x-heights from a stroke of its own to the letter that it is given to
)

// mend draws the ink that no letter's fit explained, as the pen most likely did.
func (r *route) mend() {
	r.giveBlobs()
	strays := r.strays()
	for t, found := r.nextTrail(); found; t, found = r.nextTrail() {
		best := splice{cost: ownStrokeCost}
		if !strays[t.nodes[0]] {
			best = r.cheapestSplice(t.reversed(), r.cheapestSplice(t, best))
		}
		if best.nodes != nil {
			r.apply(best)
		} else {
			best.letter = r.addStroke(t, strays[t.nodes[0]])
		}
		if best.letter != none {
			r.mended[best.letter] += r.graph.inkOf(t.nodes)
		}
	}
}

// strays marks the ink that the reading gave up as no part of the text.
func (r *route) strays() []bool {
	strays := make([]bool, len(r.graph.nodes))
	for k, f := range r.placed {
		if reading := r.readings[k]; reading.joint.skips {
			left := math.Inf(-1)
			if before := reading.previous.latest; before != nil {
				left = before.right
			}
			from, to := r.graph.between(left+0.5, f.left-0.5)
			for n := from; n < to; n++ {
				strays[n] = true
			}
		}
	}
	return strays
}

// nextTrail returns undrawn ink, by preference the longest trail that leaves drawn ink, and marks it as drawn.
func (r *route) nextTrail() (best trail, found bool) {
	nodes := r.graph.nodes
	first := int32(slices.Index(r.visits, 0))
	if first == none {
		return best, false
	}
	seen := make([]bool, len(nodes))
	for n, visits := range r.visits {
		seen[n] = visits > 0
	}
	merit := math.Inf(-1)
	try := func(t trail, bonus float64) {
		if m := bonus + float64(len(t.nodes)); m > merit {
			best, merit = t, m
		}
	}
	try(r.trailFrom(none, first), -2000)
	for _, n := range r.graph.piece(first, seen) {
		if nodes[n].free {
			try(r.trailFrom(none, n), -1000)
		}
		for _, l := range nodes[n].links {
			if l.toll == 0 && r.visits[l.to] > 0 {
				try(r.trailFrom(l.to, n), 0)
			}
		}
	}
	for _, n := range best.nodes {
		r.visits[n]++
	}
	return best, true
}

// trailFrom follows undrawn ink from a node, as straight as it can.
func (r *route) trailFrom(from, start int32) trail {
	nodes := r.graph.nodes
	t := trail{from, none, []int32{start}}
	for previous, here := from, start; ; {
		heading := samples.Point{X: 1}
		if previous != none {
			heading = nodes[here].pixel.Sub(nodes[previous].pixel).Unit()
		}
		next, straightest := int32(none), math.Inf(-1)
		for _, l := range nodes[here].links {
			if l.toll > 0 || l.to == previous {
				continue
			}
			straightness := heading.Dot(nodes[l.to].pixel.Sub(nodes[here].pixel).Unit())
			if r.visits[l.to] > 0 || slices.Contains(t.nodes, l.to) {
				straightness -= 3
			}
			if straightness > straightest {
				next, straightest = l.to, straightness
			}
		}
		if straightest < -1.5 {
			if next != none && r.visits[next] == 0 { // it closes on itself
				t.nodes = append(t.nodes, next)
			} else {
				t.to = next
			}
			return t
		}
		t.nodes = append(t.nodes, next)
		previous, here = here, next
	}
}

// cheapestSplice returns the best way to draw a trail straight after a visit to its first end, or else best.
func (r *route) cheapestSplice(t trail, best splice) splice {
	if t.from == none {
		return best
	}
	nodes := r.graph.nodes
	whole := slices.Concat([]int32{t.from}, t.nodes)
	if t.to != none {
		whole = append(whole, t.to)
	}
	last := len(whole) - 1
	outward := nodes[whole[min(3, last)]].pixel.Sub(nodes[whole[0]].pixel).Unit()
	arriving := nodes[whole[last]].pixel.Sub(nodes[whole[max(0, last-3)]].pixel).Unit()
	back := slices.Clone(whole)
	slices.Reverse(back)
	offer := func(s splice) {
		stroke := r.strokes[s.stroke]
		s.letter = stroke[min((s.from+s.to)/2, len(stroke)-1)].letter
		if s.cost += lostNodeCost * float64(r.lost(stroke[s.from:s.to])); s.cost < best.cost {
			best = s
		}
	}
	for i, stroke := range r.strokes {
		for j, s := range stroke {
			if s.node != t.from {
				continue
			}
			in, out := r.headings(stroke, j)
			if len(stroke)-j <= 3 {
				offer(splice{i, j + 1, len(stroke), whole[1:], none, turn(in, outward)})
			}
			if j < 3 {
				offer(splice{i, 0, j, back[:last], none, turn(outward.Scale(-1), out)})
			}
			if t.to == none && j > 0 && j < len(stroke)-1 {
				cost := spurCost + spurLength*r.graph.inkOf(t.nodes) + turn(in, outward) + turn(outward.Scale(-1), out) - turn(in, out)
				offer(splice{i, j + 1, j + 1, slices.Concat(t.nodes, back[1:]), none, cost})
			}
			for k := j; t.to != none && k < min(len(stroke), j+longestSwap); k++ {
				if stroke[k].node == t.to {
					_, onward := r.headings(stroke, k)
					offer(splice{i, j + 1, k + 1, whole[1:], none, swapCost + (turn(in, outward)+turn(arriving, onward))/2})
				}
			}
		}
	}
	return best
}

// headings returns the directions in which a stroke reaches and leaves a step. They are zero at its ends.
func (r *route) headings(stroke []step, j int) (in, out samples.Point) {
	const chord = 2
	nodes := r.graph.nodes
	here := nodes[stroke[j].node].pixel
	in = here.Sub(nodes[stroke[max(0, j-chord)].node].pixel).Unit()
	out = nodes[stroke[min(len(stroke)-1, j+chord)].node].pixel.Sub(here).Unit()
	return in, out
}

func turn(from, to samples.Point) float64 { return 1 - from.Dot(to) }

// lost counts the steps whose nodes nothing else draws. The last is not lost to a splice that ends there.
func (r *route) lost(steps []step) (count int) {
	for _, s := range steps {
		r.visits[s.node]--
	}
	for _, s := range steps {
		if r.visits[s.node] == 0 && len(r.graph.nodes[s.node].links) <= 2 {
			count++
		}
		r.visits[s.node]++
	}
	return count
}

func (r *route) apply(s splice) {
	stroke := r.strokes[s.stroke]
	for _, old := range stroke[s.from:s.to] {
		r.visits[old.node] = max(1, r.visits[old.node]-1)
	}
	r.strokes[s.stroke] = slices.Concat(stroke[:s.from], stepsOf(s.nodes, s.letter), stroke[s.to:])
}

// addStroke draws a trail as a stroke of its own, and returns the letter that it is given to.
func (r *route) addStroke(t trail, stray bool) (letter int) {
	nodes := slices.DeleteFunc(slices.Concat([]int32{t.from}, t.nodes, []int32{t.to}), func(n int32) bool { return n == none })
	if len(t.nodes) < shortestOwn && len(nodes) > len(t.nodes) {
		return none
	}
	if way := r.graph.nodes[nodes[len(nodes)-1]].at.Sub(r.graph.nodes[nodes[0]].at); way.X+way.Y < 0 {
		slices.Reverse(nodes)
	}
	letter = none
	if !stray {
		letter = r.ownerOf(t.nodes)
	}
	r.insert(stepsOf(nodes, letter))
	return letter
}

// ownerOf returns the letter nearest to most of some nodes, or one beside it that was left out and would lie there.
func (r *route) ownerOf(nodes []int32) int {
	votes := make([]int, len(r.letters))
	for _, n := range nodes {
		nearest, least := none, farthestOwner*farthestOwner
		for _, stroke := range r.strokes {
			for _, s := range stroke {
				if d := r.graph.nodes[s.node].at.Sub(r.graph.nodes[n].at); d.Dot(d) < least && s.letter != none {
					nearest, least = s.letter, d.Dot(d)
				}
			}
		}
		if nearest != none {
			votes[nearest]++
		}
	}
	x := r.graph.bounds(nodes).Centre().X
	for k, own := range r.readings {
		if own.fit != nil || own.dropping {
			continue
		}
		next := slices.IndexFunc(r.readings[k:], func(later *reading) bool { return later.fit != nil })
		if (own.latest == nil || x > own.latest.right) && (next < 0 || x < r.readings[k+next].fit.left) {
			return k
		}
	}
	if slices.Max(votes) == 0 {
		return none
	}
	return slices.Index(votes, slices.Max(votes))
}

// insert puts a stroke after the others that start in its letter or before it.
func (r *route) insert(stroke []step) {
	letter, x := stroke[0].letter, r.graph.nodes[stroke[0].node].at.X
	at := 0
	for i, other := range r.strokes {
		if letter != none && other[0].letter != none && other[0].letter <= letter || letter == none && r.graph.nodes[other[0].node].at.X <= x {
			at = i + 1
		}
	}
	r.strokes = slices.Insert(r.strokes, at, stroke)
}

// giveBlobs gives each undrawn blob to a letter nearby that lacks a dot or an accent.
// A speck that none lacks is dust, or a sign that was not typed.
func (r *route) giveBlobs() {
	const dearest, largestSpeck = 8.0, 0.45
	for i := range r.graph.blobs {
		b := &r.graph.blobs[i]
		if slices.ContainsFunc(b.nodes, func(n int32) bool { return r.visits[n] > 0 }) {
			continue
		}
		letter, least := none, dearest
		var slot *int32
		for k, f := range r.placed {
			for d, place := range f.template.dots {
				if cost := dotCost(b, place.Add(samples.Point{X: f.origin + dotLag})); f.dots[d] == none && cost < least {
					letter, least, slot = k, cost, &f.dots[d]
				}
			}
		}
		if slot != nil {
			*slot = int32(i)
		} else if b.size > largestSpeck {
			continue
		}
		dot := stepsOf(b.nodes[:1], letter)
		r.insert(dot)
		r.visit(dot)
	}
}
