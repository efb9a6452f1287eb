package trace

import (
	"math/bits"
	"slices"
)

// nodeSet holds nodes by their numbers modulo 128, which tells apart all that lie within a letter or two.
type nodeSet struct{ low, high uint64 }

func (s nodeSet) with(n int32) nodeSet {
	if n&64 == 0 {
		s.low |= 1 << (n & 63)
	} else {
		s.high |= 1 << (n & 63)
	}
	return s
}

func (s nodeSet) has(n int32) bool { return s.with(n) == s }

func (s nodeSet) union(t nodeSet) nodeSet { return nodeSet{s.low | t.low, s.high | t.high} }

// countNotIn returns how many of the nodes t lacks.
func (s nodeSet) countNotIn(t nodeSet) int {
	return bits.OnesCount64(s.low&^t.low) + bits.OnesCount64(s.high&^t.high)
}

// heading is the pen at a node, having come along one of its links.
type heading struct {
	node, from  int32
	x, y        float32
	first, last int32 // its range of walks, once they are listed
}

// walk is a short way on from a heading.
type walk struct {
	dx, dy, length float32
	cost           float32
	to             int32 // a heading
	parent         int32 // the walk that is one node shorter; none for staying put
	passed         nodeSet
}

// walkTable lists the walks from the headings of a graph, as they are asked for.
type walkTable struct {
	graph        *graph
	headings     []heading
	firstHeading []int32 // of each node, and one past the last
	walks        []walk
}

const (
	longestWalk      = 0.5
	mostWalkSteps    = 6
	junctionReversal = 1.0 // the cost of turning straight back at a junction
	strokeReversal   = 2.5 // and in the middle of a stroke; at a free end it is nothing
)

func (t *walkTable) reset(g *graph) {
	t.graph, t.headings, t.firstHeading, t.walks = g, t.headings[:0], t.firstHeading[:0], t.walks[:0]
	for i, n := range g.nodes {
		t.firstHeading = append(t.firstHeading, int32(len(t.headings)))
		for _, l := range n.links {
			t.headings = append(t.headings, heading{node: int32(i), from: l.to, x: float32(n.at.X), y: float32(n.at.Y)})
		}
	}
	t.firstHeading = append(t.firstHeading, int32(len(t.headings)))
}

// list fills in a heading's range of walks.
func (t *walkTable) list(index int32) {
	first := int32(len(t.walks))
	t.walks = append(t.walks, walk{to: index, parent: none})
	t.extend(first, 0, false)
	t.headings[index].first, t.headings[index].last = first, int32(len(t.walks))
}

// extend adds the walks that continue one of the given number of steps. A walk turns back at most once.
func (t *walkTable) extend(parent int32, steps int, reversed bool) {
	shorter := t.walks[parent]
	h := t.headings[shorter.to]
	here := &t.graph.nodes[h.node]
	for _, l := range here.links {
		w, reverses := shorter, l.to == h.from
		switch {
		case !reverses || here.free && !reversed:
		case steps > 0:
			continue
		case len(here.links) > 2:
			w.cost += junctionReversal
		default:
			w.cost += strokeReversal
		}
		next := &t.graph.nodes[l.to]
		step := next.at.Sub(here.at)
		w.length += float32(step.Norm())
		if steps > 0 && w.length > longestWalk || steps == mostWalkSteps {
			continue
		}
		w.dx += float32(step.X)
		w.dy += float32(step.Y)
		w.cost += l.toll
		w.parent, w.passed = parent, w.passed.with(l.to)
		w.to = t.firstHeading[l.to] + int32(slices.IndexFunc(next.links, func(back link) bool { return back.to == h.node }))
		t.walks = append(t.walks, w)
		t.extend(int32(len(t.walks)-1), steps+1, reversed || reverses)
	}
}
