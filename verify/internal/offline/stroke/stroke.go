// Package stroke recovers the centre lines of a signature's strokes from its picture. Nothing of the pen is left in them.
package stroke

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// Recover follows a skeleton, whose border must be paper, from junction to junction, and joins the branches that
// continue each other there or across a small gap. pen is the width of the line that was thinned. The strokes have a
// point every pixel. Their order and sense mean nothing.
func Recover(skeleton *picture.Bitmap, pen float64) []samples.Path {
	const smoothing = 2.0 // pixels
	var strokes []samples.Path
	for _, path := range join(withoutSpurs(branchesOf(skeleton), pen), pen) {
		if len(path) > 1 {
			strokes = append(strokes, path.Resampled(1).Smoothed(smoothing))
		}
	}
	if len(strokes) == 0 { // a blot
		centre := skeleton.Spread()
		return []samples.Path{{{X: centre.X, Y: centre.Y}, {X: centre.X + 1, Y: centre.Y}}}
	}
	return strokes
}

// branch is a run of skeleton pixels with no junction inside.
type branch struct {
	path     samples.Path
	junction [2]bool // at its first and its last pixel
}

// sidesFirst orders the bits of picture.Bitmap.Neighbours so that a walk takes no corner pixel before a side one.
var sidesFirst = [8]int{0, 2, 4, 6, 1, 3, 5, 7}

func branchesOf(skeleton *picture.Bitmap) (branches []branch) {
	w := skeleton.Width
	offsets := [8]int{1, w + 1, w, w - 1, -1, -w - 1, -w, -w + 1}
	const free, junction, walked = 1, 2, 3
	state := make([]uint8, len(skeleton.Pix))
	var pixels []int
	for x, y := range skeleton.Pixels() {
		i := y*w + x
		state[i] = free
		if around := skeleton.Neighbours(i); bits.OnesCount8(around&^bits.RotateLeft8(around, 1)) > 2 {
			state[i] = junction
		}
		pixels = append(pixels, i)
	}
	next := func(from int, wanted uint8, except int) int {
		for _, k := range sidesFirst {
			if to := from + offsets[k]; state[to] == wanted && to != except {
				return to
			}
		}
		return -1
	}
	point := func(i int) samples.Point { return samples.Point{X: float64(i % w), Y: float64(i / w)} }
	for _, start := range pixels {
		if state[start] != free {
			continue
		}
		state[start] = walked
		b := branch{path: samples.Path{point(start)}}
		met := -1
		for side := range b.junction {
			slices.Reverse(b.path)
			for at := start; ; {
				if len(b.path) > 3 {
					met = -1
				}
				if end := next(at, junction, met); end >= 0 && (at != start || side == 0 || len(b.path) == 2) {
					b.path, b.junction[side], met = append(b.path, point(end)), true, end
					break
				}
				if at = next(at, free, -1); at < 0 {
					break
				}
				state[at] = walked
				b.path = append(b.path, point(at))
			}
		}
		branches = append(branches, b)
	}
	return branches
}

// withoutSpurs drops what thinning makes of a blunt end or of a crossing: short branches at a junction.
func withoutSpurs(branches []branch, pen float64) []branch {
	return slices.DeleteFunc(branches, func(b branch) bool {
		return len(b.path) < 3 || (b.junction[0] || b.junction[1]) && float64(len(b.path)) < 2+0.8*pen
	})
}

// tip is one end of a branch, taken a little inside it, where no junction bends the skeleton.
type tip struct {
	at, outwards samples.Point
	inset        int
	junction     bool
}

func tipsOf(branches []branch, pen float64) []tip {
	const span = 7 // pixels that give a direction
	tips := make([]tip, 0, 2*len(branches))
	for _, b := range branches {
		for side, junction := range b.junction {
			last := len(b.path) - 1
			from := func(steps int) samples.Point { return b.path[[2]int{steps, last - steps}[side]] }
			inset := 0
			if junction {
				inset = min(int(0.6*pen), last/3)
			}
			tips = append(tips, tip{from(inset), from(inset).Sub(from(min(inset+span, last))).Unit(), inset, junction})
		}
	}
	return tips
}

// partnersOf pairs the tips that continue each other, the straightest and nearest first. A tip without one has -1.
func partnersOf(tips []tip, pen float64) []int {
	const widestGap = 12 // pixels that a fading pen may skip
	type link struct {
		a, b int
		cost float64
	}
	var links []link
	for a, p := range tips {
		for b, q := range tips[:a] {
			gap := q.at.Sub(p.at)
			reach := max(widestGap, 3.5*pen)
			if gap.Dot(gap) > reach*reach || a/2 == b/2 {
				continue
			}
			distance := p.at.Distance(q.at)
			bend := 1 + p.outwards.Dot(q.outwards)
			detour := (distance - gap.Dot(p.outwards.Sub(q.outwards))/2) / (distance + 2)
			limit := 0.8
			if p.junction && q.junction {
				limit = 1.3
			}
			if cost := bend + 2*detour + 0.5*distance/reach; cost < limit {
				links = append(links, link{a, b, cost})
			}
		}
	}
	slices.SortStableFunc(links, func(p, q link) int { return cmp.Compare(p.cost, q.cost) })
	partners := slices.Repeat([]int{-1}, len(tips))
	for _, l := range links {
		if partners[l.a] < 0 && partners[l.b] < 0 {
			partners[l.a], partners[l.b] = l.b, l.a
		}
	}
	return partners
}

// join strings partnered branches together. Tip 2k is the start of branch k, and 2k+1 its end.
func join(branches []branch, pen float64) (paths []samples.Path) {
	tips := tipsOf(branches, pen)
	partners := partnersOf(tips, pen)
	used := make([]bool, len(branches))
	trimmed := func(t int) int {
		if partners[t] < 0 {
			return 0
		}
		return tips[t].inset
	}
	for _, loops := range []bool{false, true} {
		for first := range tips {
			if used[first/2] || partners[first] >= 0 && !loops {
				continue
			}
			var path samples.Path
			for entry := first; entry >= 0 && !used[entry/2]; entry = partners[entry^1] {
				used[entry/2] = true
				part := branches[entry/2].path
				if entry%2 == 1 {
					slices.Reverse(part)
				}
				path = append(path, part[trimmed(entry):len(part)-trimmed(entry^1)]...)
			}
			paths = append(paths, path)
		}
	}
	return paths
}
