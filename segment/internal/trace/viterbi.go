package trace

import (
	"math"
	"math/bits"
	"slices"
)

// The standard deviations of a stroke about its template, in x-heights.
const (
	stepSigma   = 0.15 // of the step from one waypoint to the next
	arcSigma    = 0.27 // of its length along the ink
	xSigma      = 0.33
	ySigma      = 0.36
	outerYSigma = 0.3 // more for each x-height outside the small letters
)

const (
	wildestStep   = 4.0 // the dearest step that is taken
	freshReward   = 1.5 // for each x-height of ink that a walk passes for the first time; it only guides the search
	liftCost      = 3.0 // of a pen lift within a letter
	misplacedDot  = 2.0 // the cost of taking a stroke's end for a dot
	laneBeam      = 2.5 // how far a cell may fall behind the best of its lane
	firstLimit    = 5.0 // the cost at which a fit is given up
	handicapShare = 0.5
	limitGrowth   = 0.55 // more for each waypoint
)

// Fits compete only within a lane: a band of origins. So one search finds a template at every place in a window.
const (
	laneWidth = 0.5
	laneCount = 64
)

// window is the lanes in which a template's origin may lie.
type window struct {
	left float64
	open uint64 // a bit for each lane
}

// admit opens the lanes from one x to another.
func (w *window) admit(from, to float64) {
	for lane := max(0, int((from-w.left)/laneWidth)); lane < laneCount && w.left+laneWidth*float64(lane) <= to; lane++ {
		w.open |= 1 << lane
	}
}

func (w *window) lane(origin float32) int {
	return min(max(0, int((origin-float32(w.left))/laneWidth)), laneCount-1)
}

// cell is the cheapest way found to reach a heading at a waypoint.
type cell struct {
	cost     float32
	origin   float32 // the x of the template's origin: the mean that the waypoints so far imply
	heading  int32
	previous int32
	walk     int32 // none where the pen comes down
	passed   nodeSet
}

// viterbi lays waypoints along a graph. Each cell carries its own origin and the ink that it has passed,
// so the search prefers the far side of a loop to retracing the near one.
type viterbi struct {
	walkTable
	window
	cells    []cell
	from, to int32   // the cells of the latest waypoint
	slots    []int32 // where each heading's cell was last put
	patience float64 // a factor on the cost at which a fit is given up
	best     [laneCount]float32
}

func (v *viterbi) reset(g *graph) {
	v.walkTable.reset(g)
	v.slots = append(v.slots[:0], make([]int32, len(v.headings))...)
}

// run lays the waypoints down, and reports whether any cell is left. A pinned run keeps to the given origin.
func (v *viterbi) run(waypoints []waypoint, slack, handicap float64, pinned *float32) bool {
	for i := range waypoints {
		p := &waypoints[i]
		sigmaY := slack * (ySigma + outerYSigma*max(0, -1-p.at.Y, p.at.Y))
		t := target{
			x: float32(p.at.X), y: float32(p.at.Y),
			xWeight: float32(0.5 / square(slack*xSigma)), yWeight: float32(0.5 / square(sigmaY)),
			limit: float32(v.patience*(firstLimit+limitGrowth*float64(i)) - handicapShare*max(0, handicap-2)),
		}
		if pinned == nil {
			t.gain = 1 / float32(i+1)
			t.xWeight *= 1 - t.gain
		}
		start := int32(len(v.cells))
		switch {
		case i == 0 && pinned != nil:
			v.touchDown(p, t, cell{origin: *pinned, previous: none}, start)
		case i == 0:
			v.touchAnywhere(p, t)
		case p.touch:
			for j := v.from; j < v.to; j++ {
				if c := v.cells[j]; c.cost == v.best[v.lane(c.origin)] {
					c.cost, c.previous = c.cost+liftCost, j
					v.touchDown(p, t, c, start)
				}
			}
		default:
			v.advance(p, &waypoints[i-1], t)
		}
		v.from, v.to = start, int32(len(v.cells))
		if v.from == v.to {
			return false
		}
		v.findBest()
	}
	return true
}

// target is where a waypoint should lie, and what it costs to miss it.
type target struct {
	x, y             float32
	xWeight, yWeight float32
	gain             float32 // the share of a miss in x that moves the origin
	limit            float32
}

func (v *viterbi) findBest() {
	for lane := range v.best {
		v.best[lane] = math.MaxFloat32
	}
	for i := v.from; i < v.to; i++ {
		if c := &v.cells[i]; c.cost < v.best[v.lane(c.origin)] {
			v.best[v.lane(c.origin)] = c.cost
		}
	}
}

// touchAnywhere starts a template in every open lane.
func (v *viterbi) touchAnywhere(p *waypoint, t target) {
	start := int32(len(v.cells))
	right := v.left + laneWidth*float64(bits.Len64(v.open))
	from, to := v.graph.between(v.left+p.at.X, right+p.at.X)
	for n := from; n < to; n++ {
		if v.open>>v.lane(float32(v.graph.nodes[n].at.X)-t.x)&1 != 0 {
			v.touchAt(n, p, t, cell{previous: none}, start)
		}
	}
}

// touchDown starts a stroke near where the origin of c puts it.
func (v *viterbi) touchDown(p *waypoint, t target, c cell, start int32) {
	const reach = 1.0
	from, to := v.graph.between(float64(c.origin+t.x)-reach, float64(c.origin+t.x)+reach)
	t.limit += liftCost
	for n := from; n < to; n++ {
		v.touchAt(n, p, t, c, start)
	}
}

func (v *viterbi) touchAt(index int32, p *waypoint, t target, c cell, start int32) {
	const farthest = 3 // the cost in y
	n := &v.graph.nodes[index]
	at := n.at
	switch {
	case !p.isolated:
	case c.passed.has(index):
		return
	case n.blob != none && v.graph.blobs[n.blob].nodes[0] == index:
		at = v.graph.blobs[n.blob].centre
		for _, other := range v.graph.blobs[n.blob].nodes {
			c.passed = c.passed.with(other)
			c.cost -= freshReward * nodeSpacing
		}
	case n.blob == none && n.free:
		c.cost += misplacedDot
	default:
		return
	}
	missX, missY := float32(at.X)-t.x-c.origin, float32(at.Y)-t.y
	if t.yWeight*missY*missY > farthest {
		return
	}
	if !c.passed.has(index) {
		c.cost -= freshReward * nodeSpacing
	}
	c.cost += t.xWeight*missX*missX + t.yWeight*missY*missY
	c.origin += t.gain * missX
	c.walk, c.passed = none, c.passed.with(index)
	for c.heading = v.firstHeading[index]; c.heading < v.firstHeading[index+1] && c.cost < t.limit; c.heading++ {
		if slot := v.slotFor(c.heading, c.cost, start); slot != nil {
			*slot = c
		}
	}
}

// slotFor returns the cell to fill for a heading, or nil if one since start is cheaper.
func (v *viterbi) slotFor(heading int32, cost float32, start int32) *cell {
	if slot := v.slots[heading]; slot >= start && int(slot) < len(v.cells) && v.cells[slot].heading == heading {
		if v.cells[slot].cost <= cost {
			return nil
		}
		return &v.cells[slot]
	}
	v.slots[heading] = int32(len(v.cells))
	v.cells = append(v.cells, cell{})
	return &v.cells[len(v.cells)-1]
}

// advance takes every walk from the latest cells towards the next waypoint.
func (v *viterbi) advance(p, before *waypoint, t target) {
	const stepWeight, arcWeight = 0.5 / (stepSigma * stepSigma), 0.5 / (arcSigma * arcSigma)
	step := p.at.Sub(before.at)
	dx, dy, arc := float32(step.X), float32(step.Y), float32(step.Norm()+p.detour)
	start := int32(len(v.cells))
	for i := v.from; i < v.to; i++ {
		c := v.cells[i]
		limit := v.best[v.lane(c.origin)] + laneBeam
		if c.cost > limit {
			continue
		}
		if limit++; limit > t.limit {
			limit = t.limit
		}
		h := &v.headings[c.heading]
		if h.last == 0 {
			v.list(c.heading)
		}
		offX, offY := h.x-t.x-c.origin, h.y-t.y
		walks := v.walks[h.first:h.last]
		for k := range walks {
			w := &walks[k]
			cost := stepWeight*((w.dx-dx)*(w.dx-dx)+(w.dy-dy)*(w.dy-dy)) + arcWeight*(w.length-arc)*(w.length-arc)
			if cost > wildestStep {
				continue
			}
			missX, missY := offX+w.dx, offY+w.dy
			cost += c.cost + w.cost + t.xWeight*missX*missX + t.yWeight*missY*missY
			cost -= freshReward * nodeSpacing * float32(w.passed.countNotIn(c.passed))
			if cost > limit {
				continue
			}
			if slot := v.slotFor(w.to, cost, start); slot != nil {
				*slot = cell{cost, c.origin + t.gain*missX, w.to, i, h.first + int32(k), c.passed.union(w.passed)}
			}
		}
	}
}

// trueCost returns a cell's cost without the reward that guided it.
func (c *cell) trueCost() float64 { return float64(c.cost) + freshReward*c.ink() }

// ink returns about how much ink a cell has passed.
func (c *cell) ink() float64 { return nodeSpacing * float64(c.passed.countNotIn(nodeSet{})) }

// stop is a node on a stroke, and the waypoint that the pen is making for there.
type stop struct{ node, waypoint int32 }

// backtrack returns the strokes that end at a cell, and the node of each of their count waypoints.
func (v *viterbi) backtrack(last int32, count int) (strokes [][]stop, reached []int32) {
	reached = make([]int32, count)
	stops := make([]stop, 0, 3*count)
	for waypoint := int32(count - 1); last != none; waypoint-- {
		c := &v.cells[last]
		reached[waypoint] = v.headings[c.heading].node
		if c.walk == none {
			stops = append(stops, stop{reached[waypoint], waypoint})
			slices.Reverse(stops)
			strokes, stops = append(strokes, stops[:len(stops):len(stops)]), stops[len(stops):]
		}
		for w := c.walk; w != none && v.walks[w].parent != none; w = v.walks[w].parent {
			stops = append(stops, stop{v.headings[v.walks[w].to].node, waypoint})
		}
		last = c.previous
	}
	slices.Reverse(strokes)
	return strokes, reached
}
