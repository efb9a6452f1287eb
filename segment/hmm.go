package segment

import "math"

// impossible is the cost of what cannot happen. Sums of it stay finite.
const impossible float32 = 1e30

// hmm is a left-to-right hidden Markov model of one form: a lead-in state, the states of the body, and a tail state.
// Costs are negative log-likelihoods.
type hmm struct {
	form   *form
	states []state
	cost   float32 // of choosing this form
	length normal  // of the logarithm of its frame count
}

// maxStates is far beyond any letter, and lets a byte name a state.
const maxStates = 200

// state emits frames from a normal distribution with independent features.
type state struct {
	mean, weight features
	floor        float32 // the cost of a frame at the mean
	stay, leave  float32
	lift         float32 // of the pen coming down here inside the letter
}

// cell is the cheapest way to reach a state, and the frame at which that way entered the letter.
type cell struct {
	cost  float32
	start int32
}

// Costs, as negative log-likelihoods.
const (
	worstFrame = 5.5 // no one frame can cost more
	skipState  = 1.5 // passing over one state
	jumpState  = 0.7 // for each state passed over while the pen is up
	bareJoin   = 2   // a join that leaves out its lead or tail
	loneLead   = 1   // a lead or tail that joins nothing
)

func (s *state) emission(f *features) float32 {
	m, w := &s.mean, &s.weight
	d0, d1, d2, d3 := f[0]-m[0], f[1]-m[1], f[2]-m[2], f[3]-m[3]
	d4, d5, d6, d7 := f[4]-m[4], f[5]-m[5], f[6]-m[6], f[7]-m[7]
	cost := s.floor + (d0*d0*w[0] + d1*d1*w[1] + d2*d2*w[2] + d3*d3*w[3]) + (d4*d4*w[4] + d5*d5*w[5] + d6*d6*w[6] + d7*d7*w[7])
	if cost > worstFrame {
		return worstFrame
	}
	return cost
}

// edgeStates is how many states at each end a letter may start or stop in.
const edgeStates = 3

// edgeCosts returns the cost of starting in the lead and in each of the first states of the body,
// which is also that of stopping in the tail and in each of the last.
func edgeCosts(lifted bool) [edgeStates]float32 {
	if lifted {
		return [...]float32{loneLead, 0, skipState}
	}
	return [...]float32{0, bareJoin, bareJoin + skipState}
}

// step describes the frame that the HMMs are about to take.
type step struct {
	frame  *frame
	time   int32
	inside float32 // if the pen has just come down, the cost of that happening within a letter
	limit  float32 // cells dearer than this are dropped
}

// arrival returns the cheapest way into state j from the cells of the frame before, and the state that it leaves.
func (c *hmm) arrival(cells []cell, j int, s *step) (best cell, from int) {
	best, from = cells[j], j
	best.cost += c.states[j].stay
	if s.frame.offset == 0 {
		for i := range j {
			if cost := cells[i].cost + c.states[i].leave + jumpState*float32(j-i-1); cost < best.cost {
				best = cell{cost, cells[i].start}
				from = i
			}
		}
		best.cost += s.inside + c.states[j].lift
		return best, from
	}
	if j > 0 {
		if cost := cells[j-1].cost + c.states[j-1].leave; cost < best.cost {
			best = cell{cost, cells[j-1].start}
			from = j - 1
		}
	}
	if j > 1 {
		if cost := cells[j-2].cost + c.states[j-2].leave + skipState; cost < best.cost {
			best = cell{cost, cells[j-2].start}
			from = j - 2
		}
	}
	return best, from
}

// advance moves the cells on by one frame, in place. Entry is the cost of starting the letter at this frame.
// It returns the cheapest cell's cost.
func (c *hmm) advance(cells []cell, entry float32, s *step) float32 {
	edge := edgeCosts(s.frame.offset == 0)
	cheapest := impossible
	for j := len(cells) - 1; j >= 0; j-- {
		best, _ := c.arrival(cells, j, s)
		if j < edgeStates && entry+c.cost+edge[j] < best.cost {
			best = cell{entry + c.cost + edge[j], s.time}
		}
		if best.cost > s.limit {
			cells[j].cost = impossible
			continue
		}
		best.cost += c.states[j].emission(&s.frame.features)
		cells[j] = best
		if best.cost < cheapest {
			cheapest = best.cost
		}
	}
	return cheapest
}

// exit returns the cheapest way to end the letter after the cells' frame, and the state that it ends in.
func (c *hmm) exit(cells []cell, lifted bool) (best cell, from int) {
	best.cost = impossible
	for back, edge := range edgeCosts(lifted) {
		j := len(cells) - 1 - back
		if cost := cells[j].cost + c.states[j].leave + edge; cost < best.cost {
			best = cell{cost, cells[j].start}
			from = j
		}
	}
	return best, from
}

// lengthCost is the cost of the letter taking so many frames.
func (c *hmm) lengthCost(frames int) float32 {
	z := c.length.z(math.Log(float64(frames + lengthSlack)))
	return float32(z * z / 2)
}

// lengthSlack is added to frame counts, so that a frame more or less means little to a dot.
const lengthSlack = 3
