package elastic

import (
	"math"
)

// Alignment gives each anchor of one shape a partner among the points of another.
type Alignment struct {
	From, To *Shape
	Partner  []int32
	Warped   []Vector // where the smooth warp puts each anchor
}

type candidate struct {
	shift Vector
	cost  float32
	point int32
}

// Align finds the partners. It alternates between giving each anchor the most alike point near where the warp
// puts it, and smoothing those moves into a new warp, which it trusts more each round.
func Align(from, to *Shape) *Alignment {
	n := len(from.Anchors)
	a := &Alignment{from, to, make([]int32, n), make([]Vector, n)}
	stretch := Vector{to.spread.X / from.spread.X, to.spread.Y / from.spread.Y}
	reachX, reachY := float32(40), float32(30)
	const kept = 10
	shortlists := make([][kept]candidate, n)
	pull := float32(0.02)
	left := 0
	for i, anchor := range from.Anchors {
		p := from.Points[anchor].sub(from.centre)
		p = Vector{p.X * stretch.X, p.Y * stretch.Y}.add(to.centre)
		a.Warped[i] = p
		for left < len(to.Anchors) && to.Points[to.Anchors[left]].X < p.X-reachX {
			left++
		}
		list, own := &shortlists[i], &from.patches[anchor]
		for k := range list {
			list[k].cost = 1000
		}
		for _, j := range to.Anchors[left:] {
			shift := to.Points[j].sub(p)
			if shift.X > reachX {
				break
			}
			if shift.Y*shift.Y > reachY*reachY {
				continue
			}
			cost := float32(own.distance(&to.patches[j])) + pull*shift.square()
			if cost < list[kept-1].cost {
				k := kept - 1
				for ; k > 0 && list[k-1].cost > cost; k-- {
					list[k] = list[k-1]
				}
				list[k] = candidate{shift, cost, j}
			}
		}
	}
	warp, moves, trust := make([]Vector, n), make([]Vector, n), make([]float32, n)
	stiff := float32(0)
	for range int(4) {
		for i := range shortlists {
			best := float32(math.MaxFloat32)
			for _, c := range &shortlists[i] {
				if cost := c.cost + stiff*c.shift.sub(warp[i]).square(); cost < best {
					best, moves[i] = cost, c.shift
				}
			}
			t := 100 / (best + 20)
			trust[i] = t * t * t * t
		}
		from.smooth(warp, moves, trust)
		stiff = max(stiff*2, 0.1)
	}
	for i := range warp {
		a.Warped[i] = a.Warped[i].add(warp[i])
	}
	a.settle()
	return a
}

// smooth sets the warp at each anchor to the mean of its neighbours' moves, weighted by nearness and trust.
func (s *Shape) smooth(warp, moves []Vector, trust []float32) {
	for i, near := range s.near {
		total := trust[i]*0.3 + 1e-3
		sum := moves[i].scale(trust[i] * 0.3)
		for _, k := range near {
			w := k.weight * trust[k.anchor]
			sum, total = sum.add(moves[k.anchor].scale(w)), total+w
		}
		warp[i] = sum.scale(1 / total)
	}
}

// settle picks each anchor's partner from all the points around its warped position.
func (a *Alignment) settle() {
	stiff := float32(0.4)
	points := a.To.Points
	start := 0
	for i, anchor := range a.From.Anchors {
		p, own := a.Warped[i], &a.From.patches[anchor]
		for start > 0 && points[start].X > p.X {
			start--
		}
		for start < len(points)-1 && points[start].X < p.X {
			start++
		}
		best := float32(math.MaxFloat32)
		for _, step := range [2]int{1, -1} {
			for j := start + min(step, 0); j >= 0 && j < len(points); j += step {
				shift := points[j].sub(p)
				// No patch is likely to be 30 bits nearer than the best so far is in all.
				if stiff*shift.X*shift.X > best*0.5 {
					break
				}
				if cost := stiff * shift.square(); cost < best*0.5 {
					if cost += float32(own.distance(&a.To.patches[j])); cost < best {
						best, a.Partner[i] = cost, int32(j)
					}
				}
			}
		}
	}
}

// Cost returns the mean number of bits in which an anchor's patch differs from its partner's.
func (a *Alignment) Cost() float64 {
	sum := 0
	for i, anchor := range a.From.Anchors {
		sum += a.From.patches[anchor].distance(&a.To.patches[a.Partner[i]])
	}
	return float64(sum) / float64(len(a.Partner))
}
