package trace

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/ductus/ductus/samples"
)

// graph is a skeleton as evenly spaced nodes, from left to right. Its lengths are in the copybook's proportions.
type graph struct {
	nodes     []node
	blobs     []blob
	inkBefore []float64 // each node, and one past the last
}

type node struct {
	pixel samples.Point
	at    samples.Point
	ink   float64 // the length of stroke that it stands for
	girth float64 // its width in pens; 0 at an end or a junction
	links []link
	free  bool  // a stroke may end here without running into another
	blob  int32 // none, unless it is part of one
}

// link leads to a neighbouring node: along the ink, or over a break in it.
type link struct {
	to   int32
	toll float32 // for a break
}

// blob is a small piece of ink that touches nothing: a dot, an accent or a comma.
type blob struct {
	nodes  []int32
	centre samples.Point
	size   float64
	path   samples.Path // its longest branch, in pixels
}

const none = -1

const (
	nodeSpacing  = 0.125
	leastInk     = 0.3  // that a blob stands for
	largestDot   = 0.5  // of a blob among the small letters
	largestMark  = 1.1  // of a blob above or below them
	widestBreak  = 0.3  // x-heights, beyond a pen's width
	faintToll    = 0.5  // for a break that is only faint
	blankToll    = 2.0  // more, for one of blank paper
	faintestLine = 0.25 // the depth from which a break counts as wholly faint
)

// graphOf lays nodes along a line's skeleton.
func graphOf(l *line, s *style) *graph {
	g := new(graph)
	add := func(pixel samples.Point) int32 {
		g.nodes = append(g.nodes, node{pixel: pixel, at: s.regular(&l.zone, pixel), blob: none})
		return int32(len(g.nodes) - 1)
	}
	vertices := slices.Repeat([]int32{none}, l.vertexCount)
	vertex := func(index int, pixel samples.Point) int32 {
		if vertices[index] == none {
			vertices[index] = add(pixel)
		}
		return vertices[index]
	}
	var regular samples.Path
	for _, b := range l.branches {
		from, to := vertex(b.from, b.path[0]), vertex(b.to, b.path[len(b.path)-1])
		regular = regular[:0]
		for _, p := range b.path {
			regular = append(regular, s.regular(&l.zone, p))
		}
		distances := regular.Distances()
		steps := max(1, int(distances[len(distances)-1]/nodeSpacing+0.5))
		if from == to {
			steps = max(steps, 3)
		} else if g.linked(from, to) {
			steps = max(steps, 2)
		}
		for _, index := range samples.EvenIndices(distances, steps+1)[1:steps] {
			next := add(b.path.At(index))
			g.nodes[next].girth = b.girth[min(int(index/girthStride+0.5), len(b.girth)-1)]
			g.connect(from, next, 0)
			from = next
		}
		g.connect(from, to, 0)
	}
	order := g.sort()
	g.findBlobs()
	for _, b := range l.branches {
		if i := g.nodes[order[vertices[b.from]]].blob; i != none && len(b.path) > len(g.blobs[i].path) {
			g.blobs[i].path = b.path
		}
	}
	g.inkBefore = make([]float64, len(g.nodes)+1)
	for i := range g.nodes {
		g.nodes[i].free = len(g.nodes[i].links) <= 1
		g.inkBefore[i+1] = g.inkBefore[i] + g.nodes[i].ink
	}
	g.bridge(l)
	return g
}

func (g *graph) linked(a, b int32) bool {
	return slices.ContainsFunc(g.nodes[a].links, func(l link) bool { return l.to == b })
}

// toll returns what it costs to pass between two linked nodes.
func (g *graph) toll(a, b int32) float32 {
	for _, l := range g.nodes[a].links {
		if l.to == b {
			return l.toll
		}
	}
	return 0
}

func (g *graph) connect(a, b int32, toll float32) {
	first, second := &g.nodes[a], &g.nodes[b]
	first.links = append(first.links, link{b, toll})
	second.links = append(second.links, link{a, toll})
	if toll == 0 {
		half := first.at.Distance(second.at) / 2
		first.ink += half
		second.ink += half
	}
}

// sort orders the nodes from left to right, and returns where each went.
func (g *graph) sort() (order []int32) {
	sorted := make([]int32, len(g.nodes))
	for i := range sorted {
		sorted[i] = int32(i)
	}
	slices.SortFunc(sorted, func(a, b int32) int { return cmp.Compare(g.nodes[a].at.X, g.nodes[b].at.X) })
	order = make([]int32, len(sorted))
	nodes := make([]node, len(sorted))
	for i, old := range sorted {
		order[old], nodes[i] = int32(i), g.nodes[old]
	}
	for _, n := range nodes {
		for i := range n.links {
			n.links[i].to = order[n.links[i].to]
		}
	}
	g.nodes = nodes
	return order
}

// piece returns the nodes that ink connects to start without passing a seen one, and marks them as seen.
func (g *graph) piece(start int32, seen []bool) []int32 {
	nodes := []int32{start}
	seen[start] = true
	for i := 0; i < len(nodes); i++ {
		for _, l := range g.nodes[nodes[i]].links {
			if l.toll == 0 && !seen[l.to] {
				seen[l.to] = true
				nodes = append(nodes, l.to)
			}
		}
	}
	return nodes
}

func (g *graph) bounds(nodes []int32) samples.Box {
	box := samples.EmptyBox()
	for _, n := range nodes {
		box = box.With(g.nodes[n].at)
	}
	return box
}

func (g *graph) inkOf(nodes []int32) (ink float64) {
	for _, n := range nodes {
		ink += g.nodes[n].ink
	}
	return ink
}

func (g *graph) findBlobs() {
	seen := make([]bool, len(g.nodes))
	for start := range g.nodes {
		if seen[start] {
			continue
		}
		nodes := g.piece(int32(start), seen)
		box := g.bounds(nodes)
		size := max(box.Width(), box.Height())
		floats := box.Max.Y < -1 || box.Min.Y > -0.3
		if size > largestMark || size > largestDot && !floats {
			continue
		}
		padding := max(0, leastInk-g.inkOf(nodes)) / float64(len(nodes))
		for _, n := range nodes {
			g.nodes[n].blob = int32(len(g.blobs))
			g.nodes[n].ink += padding
		}
		g.blobs = append(g.blobs, blob{nodes: nodes, centre: box.Centre(), size: size})
	}
}

// bridge links each free end to the ink just ahead of it, since pens skip and thin lines fade.
func (g *graph) bridge(l *line) {
	widest := widestBreak*l.zone.xHeight + 2*l.radius
	for i := range g.nodes {
		end := &g.nodes[i]
		if !end.free || end.blob != none && g.blobs[end.blob].size < 2*nodeSpacing {
			continue
		}
		heading := end.pixel.Sub(g.nodes[end.links[0].to].pixel).Unit()
		nearest, least := int32(none), widest
		from, to := g.between(end.at.X-3*widestBreak, end.at.X+3*widestBreak)
		for j := from; j < to; j++ {
			step := g.nodes[j].pixel.Sub(end.pixel)
			if ahead := step.Unit().Dot(heading); ahead > 0.3 && step.Norm()*(2-ahead) < least {
				nearest, least = j, step.Norm()*(2-ahead)
			}
		}
		if nearest != none && !g.linked(int32(i), nearest) {
			faintness := min(1, l.faintest(end.pixel, g.nodes[nearest].pixel)/faintestLine)
			g.connect(int32(i), nearest, float32(faintToll+blankToll*(1-faintness)))
		}
	}
}

// faintest returns the least depth of ink between two pixels.
func (l *line) faintest(from, to samples.Point) float64 {
	least := math.Inf(1)
	for share := 0.2; share < 0.9; share += 0.15 {
		least = min(least, l.depthAt(from.Lerp(to, share)))
	}
	return least
}

// firstFrom returns the first node at or to the right of x.
func (g *graph) firstFrom(x float64) int32 {
	return int32(sort.Search(len(g.nodes), func(i int) bool { return g.nodes[i].at.X >= x }))
}

// between returns the range of the nodes from left to right.
func (g *graph) between(left, right float64) (from, to int32) {
	return g.firstFrom(left), g.firstFrom(right)
}

func (g *graph) totalInk() float64 { return g.inkBefore[len(g.nodes)] }

// inCore reports whether a node lies among the small letters' bodies.
func (n *node) inCore() bool { return n.at.Y > -1.1 && n.at.Y < 0.2 }
