package trace

import (
	"slices"

	"github.com/ductus/ductus/samples"
)

// step is a node on the pen's way.
type step struct {
	node    int32
	letter  int           // or none
	lean    samples.Point // where the template would have the pen, from the node
	between bool          // it is part of a ligature
}

// route is a line's strokes, as walks on its graph.
type route struct {
	*line
	strokes [][]step
	drawn   []samples.Stroke // the strokes in pixels, with Char counting letters
	dots    []int            // those of them that are whole blobs
	faults  []float64        // of each letter
	visits  []int            // to each node
	mended  []float64        // for each letter, the ink near it that its fit did not explain
}

const ligatureCut = 0.43 // the share of a ligature's advance that belongs to the letter before it

// routeOf strings a line's letters together.
func routeOf(l *line) *route {
	r := &route{line: l, visits: make([]int, len(l.graph.nodes)), mended: make([]float64, len(l.letters))}
	var delayed [][]step // marks wait until the pen lifts between letters
	var before *fit
	var beforeLetter int
	finish := func(withTail bool) {
		if withTail {
			r.continueWith(stepsOf(before.tail.nodes, beforeLetter)...)
		}
		r.strokes, delayed = append(r.strokes, delayed...), nil
	}
	for k, f := range l.placed {
		j, body := l.readings[k].joint, r.bodyOf(f, k)
		if j.joined {
			r.continueWith(r.ligature(before, f, j.path, k)...)
			r.continueWith(body[0][1:]...)
			body = body[1:]
		} else {
			finish(j.tail)
		}
		if j.lead {
			lead := stepsOf(f.lead.nodes, k)
			slices.Reverse(lead)
			for i := range lead {
				lead[i].lean.X = -0.3
			}
			body[0] = append(lead, body[0]...)
		}
		r.strokes = append(r.strokes, body...)
		for _, bar := range f.bars {
			delayed = append(delayed, nil)
			for _, s := range bar {
				delayed[len(delayed)-1] = append(delayed[len(delayed)-1], step{node: s.node, letter: k})
			}
		}
		for _, blob := range f.dots {
			if blob != none && !r.hasDrawn(blob, delayed) {
				delayed = append(delayed, stepsOf(l.graph.blobs[blob].nodes[:1], k))
			}
		}
		before, beforeLetter = f, k
	}
	finish(before != nil)
	for _, stroke := range r.strokes {
		r.visit(stroke)
	}
	return r
}

// hasDrawn reports whether a blob already is some letter's dot.
func (r *route) hasDrawn(blob int32, delayed [][]step) bool {
	isIt := func(stroke []step) bool { return r.graph.nodes[stroke[0].node].blob == blob }
	return slices.ContainsFunc(delayed, isIt) || slices.ContainsFunc(r.strokes, isIt)
}

func stepsOf(nodes []int32, letter int) []step {
	steps := make([]step, len(nodes))
	for i, n := range nodes {
		steps[i] = step{node: n, letter: letter}
	}
	return steps
}

func (r *route) continueWith(steps ...step) {
	last := &r.strokes[len(r.strokes)-1]
	*last = append(*last, steps...)
}

// visit counts a stroke's nodes as drawn. A stroke of one node in a blob draws all of it.
func (r *route) visit(stroke []step) {
	for _, s := range stroke {
		r.visits[s.node]++
	}
	if blob := r.graph.nodes[stroke[0].node].blob; blob != none && len(stroke) == 1 {
		for _, n := range r.graph.blobs[blob].nodes {
			r.visits[n]++
		}
	}
}

func (r *route) bodyOf(f *fit, k int) [][]step {
	nodes, drawn := r.graph.nodes, f.template.form.body
	var offset samples.Point
	for i, n := range f.reached {
		offset = offset.Add(nodes[n].at.Sub(drawn[i].at).Scale(1 / float64(len(drawn))))
	}
	body := make([][]step, len(f.body))
	for i, stroke := range f.body {
		for _, s := range stroke {
			lean := drawn[s.waypoint].at.Add(offset).Sub(nodes[f.reached[s.waypoint]].at)
			body[i] = append(body[i], step{node: s.node, letter: k, lean: lean})
		}
	}
	return body
}

// ligature returns the steps that join letter k to the one before, shared between the two.
func (r *route) ligature(before, f *fit, path []int32, k int) []step {
	const climbing, retracing = 0.15, 0.2 // how little these count as advance
	nodes, steps := r.graph.nodes, stepsOf(path, k)
	from, to := nodes[before.last()].at, nodes[f.first()].at
	advances, total := make([]float64, len(path)), 0.0
	for i, n := range path {
		move := nodes[n].at.Sub(from)
		if i > 0 {
			move = nodes[n].at.Sub(nodes[path[i-1]].at)
		}
		if advances[i] = max(0, move.X) + climbing*move.Norm(); f.has(n) {
			advances[i] *= retracing
		}
		total += advances[i]
	}
	done := 0.0
	for i, n := range path {
		if done+advances[i]/2 < ligatureCut*total && i < len(path)-1 {
			steps[i].letter = k - 1
		}
		done += advances[i]
		steps[i].between = true
		steps[i].lean = from.Lerp(to, float64(i+1)/float64(len(path))).Sub(nodes[n].at)
	}
	return steps
}
