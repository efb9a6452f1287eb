package trace

import (
	"slices"

	"github.com/ductus/ductus/internal/number"
)

// sense says whether a search follows the pen or goes against it.
type sense int

const (
	forwards sense = iota
	backwards
)

const (
	ligatureCost    = 3.0  // for each x-height, rising to the right
	contraryCost    = 6.0  // more, at most, when it runs left or down
	ligatureBreak   = 1.0  // more than a break costs within a letter
	dearestLigature = 11.0 // none is looked for beyond this
)

// twig is a node in a tree of the cheapest ligatures from one root, which comes first.
type twig struct {
	node, parent int32
	cost         float64
}

// ligatures returns the tree of ligatures that leave a node, or that arrive at it.
func (t *tracer) ligatures(root int32, s sense) []twig {
	if tree := t.trees[s][root]; tree != nil {
		return tree
	}
	nodes := t.graph.nodes
	start := len(t.twigs)
	frontier := t.frontier[:0]
	frontier = append(frontier, twig{root, none, 0})
	t.settled.clear()
	for len(frontier) > 0 {
		nearest := 0
		for i := range frontier {
			if frontier[i].cost < frontier[nearest].cost {
				nearest = i
			}
		}
		here := frontier[nearest]
		frontier[nearest] = frontier[len(frontier)-1]
		frontier = frontier[:len(frontier)-1]
		if t.settled.get(here.node) != none {
			continue
		}
		index := int32(len(t.twigs) - start)
		t.settled.set(here.node, index)
		t.twigs = append(t.twigs, here)
		for _, l := range nodes[here.node].links {
			if t.settled.get(l.to) != none {
				continue
			}
			step := nodes[l.to].at.Sub(nodes[here.node].at)
			if s == backwards {
				step = step.Scale(-1)
			}
			length := step.Norm()
			contrary := number.Clamp(max(-1.5*step.X-0.2*length, 1.4*step.Y-0.4*length), 0, length)
			cost := here.cost + ligatureCost*length + contraryCost*contrary
			if l.toll > 0 {
				cost += float64(l.toll) + ligatureBreak
			}
			if cost < dearestLigature {
				frontier = append(frontier, twig{l.to, index, cost})
			}
		}
	}
	t.frontier, t.trees[s][root] = frontier, t.twigs[start:]
	return t.trees[s][root]
}

// pathTo returns the nodes from the root of a tree, which is left out, to one of its twigs.
func pathTo(tree []twig, index int32) (nodes []int32) {
	for ; index > 0; index = tree[index].parent {
		nodes = append(nodes, tree[index].node)
	}
	slices.Reverse(nodes)
	return nodes
}

// flourish is the ink between a letter and a free end, which is its lead-in or tail if the pen lifts there.
type flourish struct {
	nodes []int32 // outwards from the letter
	cost  float64
}

func (t *tracer) flourish(f *fit, root int32, s sense) flourish {
	nodes, tree := t.graph.nodes, t.ligatures(root, s)
	best, least := int32(0), 0.0
ends:
	for i, end := range tree {
		if !nodes[end.node].free || f.set.has(end.node) {
			continue
		}
		cost := end.cost
		for k := int32(i); k > 0; k = tree[k].parent {
			n := tree[k].node
			if f.set.has(n) {
				continue
			}
			// Past a junction or a break, the ink is another letter's.
			if k != int32(i) && len(nodes[n].links) > 2 || t.graph.toll(n, tree[tree[k].parent].node) > 0 {
				continue ends
			}
			cost -= inkReward * nodes[n].ink
		}
		if cost < least {
			best, least = int32(i), cost
		}
	}
	return flourish{pathTo(tree, best), tree[best].cost}
}

// nodeMap gives nodes small values, and is cleared in constant time.
type nodeMap struct {
	entries []struct{ era, value int32 }
	era     int32
}

func (m *nodeMap) reset(count int) {
	m.entries = slices.Grow(m.entries[:0], count)[:count]
	m.clear()
}

func (m *nodeMap) clear() { m.era++ }

func (m *nodeMap) set(n, value int32) { m.entries[n].era, m.entries[n].value = m.era, value }

// get returns none for a node that has not been set.
func (m *nodeMap) get(n int32) int32 {
	if m.entries[n].era != m.era {
		return none
	}
	return m.entries[n].value
}
