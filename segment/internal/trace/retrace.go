package trace

import (
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

const (
	doubledGirth   = 1.15 // pens, from which a line is likely two
	evenGirth      = 1.12
	girthWeight    = 9.0
	retraceCost    = 0.25 // of girth, summed over nodes, that a retrace must explain
	longestRetrace = 24   // nodes
)

// retrace adds the way out that a stroke's first or last part hides, where the ink is too wide for one pass.
func (r *route) retrace() {
	for i := range r.strokes {
		for range 2 {
			stroke := r.strokes[i]
			if count := r.hiddenPass(stroke); count > 0 {
				hidden := slices.Clone(stroke[1 : count+1])
				slices.Reverse(hidden)
				for k := range hidden {
					hidden[k].lean = samples.Point{X: -0.3}
					r.visits[hidden[k].node]++
				}
				r.strokes[i] = append(hidden, stroke...)
			}
			slices.Reverse(r.strokes[i])
		}
	}
}

// hiddenPass returns how many of a stroke's first steps were drawn twice.
func (r *route) hiddenPass(stroke []step) (count int) {
	if !r.graph.nodes[stroke[0].node].free || r.graph.nodes[stroke[0].node].blob != none {
		return 0
	}
	excess, most := 0.0, retraceCost
	for k := 1; k < min(len(stroke), longestRetrace) && stroke[k].letter == stroke[0].letter; k++ {
		n := &r.graph.nodes[stroke[k].node]
		if r.visits[stroke[k].node] > 1 && len(n.links) <= 2 {
			break
		}
		if n.girth > 0 {
			excess += min(n.girth-doubledGirth, 0.25)
		}
		if excess > most {
			count, most = k, excess
		}
	}
	return count
}

// secondPassCost is below zero where the ink is wide enough to show a second pass.
func (n *node) secondPassCost() float64 {
	if n.girth == 0 {
		return 0
	}
	return girthWeight * n.ink * number.Clamp(evenGirth-n.girth, -0.3, 0.15)
}
