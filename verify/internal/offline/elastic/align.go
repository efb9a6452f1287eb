package elastic

import "math"

// Costs are in bits of a patch, and stiffnesses in bits for each square pixel of displacement.
const (
	searchX, searchY = 50, 36 // pixels
	searchStiffness  = 0.015
	settleStiffness  = 0.7
	noMatch          = 1000
)

// Alignment gives each anchor of one shape a partner among the points of another.
type Alignment struct {
	from, to *Shape
	partner  []int32
}

type candidate struct {
	shift Vector
	cost  float32
}

// shortlist holds an anchor's cheapest candidates, in order.
type shortlist [10]candidate

// Align finds the partners. It alternates between moving each anchor to the most alike point near where the
// warp puts it, and smoothing those moves into a new warp, which it trusts more each round.
func Align(from, to *Shape) *Alignment {
	n := len(from.anchors)
	places, lists := from.shortlists(to)
	warp := make([]Vector, n)
	moves := make([]Vector, n)
	trust := make([]float32, n)
	for _, stiffness := range [...]float32{0, 0.1, 0.2, 0.4} {
		for i := range lists {
			best := float32(math.MaxFloat32)
			for _, c := range &lists[i] {
				if cost := c.cost + stiffness*c.shift.sub(warp[i]).square(); cost < best {
					best, moves[i] = cost, c.shift
				}
			}
			t := 100 / (best + 20)
			trust[i] = t * t * t * t
		}
		from.smooth(warp, moves, trust)
	}
	a := &Alignment{from, to, make([]int32, n)}
	start := 0
	for i, anchor := range from.anchors {
		p := places[i].add(warp[i])
		for start > 0 && to.points[start].X > p.X {
			start--
		}
		for start < len(to.points)-1 && to.points[start].X < p.X {
			start++
		}
		a.partner[i] = to.settle(&from.patches[anchor], p, start)
	}
	return a
}

// shortlists lays s over another shape by their moments, and finds each anchor's candidates around its place.
func (s *Shape) shortlists(to *Shape) (places []Vector, lists []shortlist) {
	places = make([]Vector, len(s.anchors))
	lists = make([]shortlist, len(s.anchors))
	left := 0
	for i, anchor := range s.anchors {
		p := s.points[anchor].sub(s.centre)
		x := p.X * to.spread.X / s.spread.X
		p = Vector{x, (p.Y-s.rise*p.X)*to.spread.Y/s.spread.Y + to.rise*x}.add(to.centre)
		places[i] = p
		for left < len(to.anchors) && to.points[to.anchors[left]].X < p.X-searchX {
			left++
		}
		list, own := &lists[i], &s.patches[anchor]
		for k := range list {
			list[k].cost = noMatch
		}
		for _, j := range to.anchors[left:] {
			shift := to.points[j].sub(p)
			if shift.X > searchX {
				break
			}
			if shift.Y*shift.Y > searchY*searchY {
				continue
			}
			k := len(list) - 1
			if cost := float32(own.distance(&to.patches[j])) + searchStiffness*shift.square(); cost < list[k].cost {
				for ; k > 0 && list[k-1].cost > cost; k-- {
					list[k] = list[k-1]
				}
				list[k] = candidate{shift, cost}
			}
		}
	}
	return places, lists
}

// smooth sets the warp at each anchor to the mean of its neighbours' moves, weighted by nearness and trust.
func (s *Shape) smooth(warp, moves []Vector, trust []float32) {
	const own = 0.3 // an anchor's say in its own warp
	for i, near := range s.near {
		sum, total := moves[i].scale(own*trust[i]), own*trust[i]+1e-3
		for _, k := range near {
			w := k.weight * trust[k.anchor]
			sum, total = sum.add(moves[k.anchor].scale(w)), total+w
		}
		warp[i] = sum.scale(1 / total)
	}
}

// settle returns the point near p that is most like a patch, searching both ways from start. It skips points
// whose displacement alone costs half as much as the best so far.
func (s *Shape) settle(own *patch, p Vector, start int) (partner int32) {
	best := float32(math.MaxFloat32)
	for _, step := range [2]int{1, -1} {
		for j := start + min(step, 0); j >= 0 && j < len(s.points); j += step {
			shift := s.points[j].sub(p)
			if settleStiffness*shift.X*shift.X > best/2 {
				break
			}
			if cost := settleStiffness * shift.square(); cost < best/2 {
				if cost += float32(own.distance(&s.patches[j])); cost < best {
					best, partner = cost, int32(j)
				}
			}
		}
	}
	return partner
}

// Cost returns the typical number of bits in which an anchor's patch differs from its partner's. It averages
// square roots, so that one stray flourish does not outweigh everything else.
func (a *Alignment) Cost() float64 {
	sum := 0.0
	for i, anchor := range a.from.anchors {
		sum += math.Sqrt(float64(a.from.patches[anchor].distance(&a.to.patches[a.partner[i]])))
	}
	mean := sum / float64(len(a.partner))
	return mean * mean
}

// Turn returns the clockwise angle, in radians, that best carries the anchors onto their partners.
func (a *Alignment) Turn() float64 {
	var cross, dot float64
	for i, anchor := range a.from.anchors {
		p := a.from.points[anchor].sub(a.from.centre)
		q := a.to.points[a.partner[i]].sub(a.to.centre)
		cross += float64(p.X*q.Y - p.Y*q.X)
		dot += float64(p.X*q.X + p.Y*q.Y)
	}
	return math.Atan2(cross, dot)
}
