package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// fit is one template laid on the graph: a candidate for a letter.
type fit struct {
	template *template
	cost     float64
	merit    float64
	origin   float64
	reached  []int32 // the node of each waypoint of the body
	body     [][]stop
	bars     [][]stop
	dots     []int32 // the blob of each of the template's dots, or none

	nodes       []int32 // of all of those, once each: the body's first
	bodyCount   int
	set         nodeSet
	left, right float64 // of the body, within the small letters' zone if it enters it
	lead, tail  flourish
	rivals      []*form // that fitted about as well in the same place
}

func (f *fit) first() int32 { return f.reached[0] }
func (f *fit) last() int32  { return f.reached[len(f.reached)-1] }

// misfit returns the cost for each waypoint.
func (f *fit) misfit() float64 { return f.cost / float64(len(f.reached)+2) }

const (
	fitsPerLane  = 5
	endsPerLane  = 2   // of one template
	likelyReward = 4.5 // for each x-height of ink, in choosing among fits
	rivalBeam    = 5.0
	fitBeam      = 12.0
	dotlessCost  = 1.5
	dotSigmaX    = 0.6
	dotSigmaY    = 0.7
	dotLag       = 0.15 // how far to the right of their places dots and accents land
	barSlack     = 1.5
)

// ending is the last cell of a template's fit.
type ending struct {
	template *template
	cell     int32
	lane     int
	merit    float64 // lower is better
}

// fits returns the best fits of the templates in each lane of a window, from left to right.
func (t *tracer) fits(templates []*template, w window) []*fit {
	t.window, t.cells = w, t.cells[:0]
	endings := t.endings[:0]
	for _, template := range templates {
		if !t.run(template.body, template.slack, template.cost, nil) {
			continue
		}
		start := len(endings)
		for i := t.from; i < t.to; i++ {
			c := &t.cells[i]
			if lane := t.lane(c.origin); c.cost < t.best[lane]+laneBeam {
				endings = append(endings, ending{template, i, lane, template.cost + c.trueCost() - likelyReward*c.ink()})
			}
		}
		endings = endings[:start+len(bestOfLanes(endings[start:], endsPerLane, func(a, b ending) bool {
			p, q := t.headings[t.cells[a.cell].heading], t.headings[t.cells[b.cell].heading]
			return math.Abs(float64(p.x-q.x))+math.Abs(float64(p.y-q.y)) < 3*nodeSpacing
		}))]
	}
	t.endings = endings
	var fits []*fit
	for _, e := range bestOfLanes(endings, fitsPerLane, func(_, _ ending) bool { return false }) {
		fits = append(fits, t.complete(e))
	}
	for _, f := range fits {
		for _, other := range fits {
			if math.Abs(other.origin-f.origin) < laneWidth && other.merit < f.merit+rivalBeam {
				f.rivals = append(f.rivals, other.template.form)
			}
		}
	}
	slices.SortStableFunc(fits, func(a, b *fit) int { return cmp.Compare(a.origin, b.origin) })
	return fits
}

// bestOfLanes keeps, in place, up to count endings of each lane, passing over any that is like the one before.
func bestOfLanes(endings []ending, count int, alike func(a, b ending) bool) []ending {
	slices.SortFunc(endings, func(a, b ending) int { return cmp.Or(a.lane-b.lane, cmp.Compare(a.merit, b.merit)) })
	kept, start := endings[:0], 0
	for _, e := range endings {
		if len(kept) > 0 && kept[start].lane != e.lane {
			start = len(kept)
		}
		if start == len(kept) || len(kept)-start < count && e.merit < kept[start].merit+fitBeam && !alike(kept[len(kept)-1], e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// complete recovers a fit's body, and finds its marks, lead-in and tail.
func (t *tracer) complete(e ending) *fit {
	g, c := t.graph, t.cells[e.cell]
	f := &fit{template: e.template, cost: e.template.cost + c.trueCost(), merit: e.merit, origin: float64(c.origin)}
	f.body, f.reached = t.backtrack(e.cell, len(e.template.body))
	f.nodes = make([]int32, 0, c.passed.countNotIn(nodeSet{})+8)
	for _, stroke := range f.body {
		f.takeStroke(stroke)
		if blob := g.nodes[stroke[0].node].blob; blob != none {
			f.take(g.blobs[blob].nodes...)
		}
	}
	f.bodyCount = len(f.nodes)
	f.cost += t.girthCost(f)
	core := samples.EmptyBox()
	for _, n := range f.nodes {
		if g.nodes[n].inCore() {
			core = core.With(g.nodes[n].at)
		}
	}
	if core.Empty() {
		core = g.bounds(f.nodes)
	}
	f.left, f.right = core.Min.X, core.Max.X
	for _, bar := range e.template.form.bars {
		t.findBar(f, bar)
	}
	for _, place := range e.template.dots {
		t.findDot(f, place)
	}
	f.lead = t.flourish(f, f.first(), backwards)
	f.tail = t.flourish(f, f.last(), forwards)
	return f
}

// girthCost charges a body for passing twice over a thin line, and rewards it for doing so over a wide one.
func (t *tracer) girthCost(f *fit) (cost float64) {
	var passed nodeSet
	for _, stroke := range f.body {
		for _, s := range stroke {
			if passed.has(s.node) {
				cost += t.graph.nodes[s.node].secondPassCost()
			}
			passed = passed.with(s.node)
		}
	}
	return cost
}

func (f *fit) take(nodes ...int32) {
	for _, n := range nodes {
		if !f.has(n) {
			f.nodes, f.set = append(f.nodes, n), f.set.with(n)
		}
	}
}

func (f *fit) takeStroke(stroke []stop) {
	for _, s := range stroke {
		f.take(s.node)
	}
}

func (f *fit) has(n int32) bool { return f.set.has(n) && slices.Contains(f.nodes, n) }

func (t *tracer) findBar(f *fit, bar []waypoint) {
	origin, best, least := float32(f.origin), int32(none), f.template.barless
	if t.run(bar, barSlack, 0, &origin) {
		for i := t.from; i < t.to; i++ {
			c := &t.cells[i]
			fresh := c.passed.countNotIn(f.set)
			if merit := c.trueCost() - inkReward*nodeSpacing*float64(fresh); fresh > 0 && merit < least {
				best, least = i, merit
			}
		}
	}
	if best == none {
		f.cost += f.template.barless
		return
	}
	strokes, _ := t.backtrack(best, len(bar))
	f.cost += t.cells[best].trueCost()
	f.bars = append(f.bars, strokes[0])
	f.takeStroke(strokes[0])
}

func (t *tracer) findDot(f *fit, place samples.Point) {
	best, least := int32(none), dotlessCost+inkReward*leastInk
	place.X += f.origin + dotLag
	for i := range t.graph.blobs {
		b := &t.graph.blobs[i]
		if cost := dotCost(b, place); cost < least && !f.has(b.nodes[0]) {
			best, least = int32(i), cost
		}
	}
	f.dots = append(f.dots, best)
	if best == none {
		f.cost += dotlessCost
		return
	}
	f.cost += least
	f.take(t.graph.blobs[best].nodes...)
}

// dotCost returns how unlikely a blob is to be the dot or accent that belongs at a place.
func dotCost(b *blob, place samples.Point) float64 {
	if inside := b.centre.Y > -0.8 && b.centre.Y < 0; inside && (place.Y < -1 || place.Y > 0) {
		return math.Inf(1)
	}
	miss := b.centre.Sub(place)
	return (square(miss.X/dotSigmaX) + square(miss.Y/dotSigmaY)) / 2
}
