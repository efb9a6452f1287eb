package model

import (
	"maps"
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/samples"
)

// A writer's letters are made of few movements: their n has the arch of their h, and their u the trough of their y.
// So a borrowed small letter is redrawn from stretches of the writer's own ink, as a texture is from patches.

// patchLength is in steps, and spans about one upstroke or downstroke with its turns.
const patchLength = 12

// movement is one step of the pen, and the height at which it is made.
type movement struct{ dx, dy, y float32 }

type patch = [patchLength]movement

// movements is some of a writer's strokes end to end, and the places among them at which a patch starts.
type movements struct {
	steps  []movement
	starts []int
}

func appendMovements(dst []movement, stroke samples.Path) []movement {
	for k := 1; k < len(stroke); k++ {
		step := stroke[k].Sub(stroke[k-1])
		dst = append(dst, movement{dx: float32(step.X), dy: float32(step.Y), y: float32(stroke[k].Y)})
	}
	return dst
}

// movementsOf gathers those of the most typical examples of each small letter.
func movementsOf(learned map[string]*Letter) *movements {
	const perLetter, mostPatches = 6, 2000
	m := &movements{}
	for _, char := range slices.Sorted(maps.Keys(learned)) {
		letter := learned[char]
		for _, e := range letter.cheapest(perLetter) {
			if e.fault != "" || !unicode.IsLower(letter.Char) {
				continue
			}
			for _, stroke := range e.Strokes(e.Points) {
				start := len(m.steps)
				m.steps = appendMovements(m.steps, stroke)
				for ; start+patchLength <= len(m.steps); start++ {
					m.starts = append(m.starts, start)
				}
			}
		}
	}
	m.starts = thinned(m.starts, mostPatches)
	return m
}

// nearest returns the writer's patch that is most like one, and their mean squared difference, in steps.
func (m *movements) nearest(wanted *patch) (nearest *patch, unlike float64) {
	const heightWeight = 0.004 * patchLength
	least := float32(math.Inf(1))
	for _, start := range m.starts {
		own := (*patch)(m.steps[start:])
		apart := own[patchLength/2].y - wanted[patchLength/2].y
		sum := heightWeight * apart * apart
		for k := 0; k < patchLength && sum < least; k++ {
			dx, dy := own[k].dx-wanted[k].dx, own[k].dy-wanted[k].dy
			sum += dx*dx + dy*dy
		}
		if sum < least {
			nearest, least = own, sum
		}
	}
	return nearest, float64(least) / (patchLength * Step * Step)
}

// changes returns how each of a path's steps differs from those of the writer's nearest patches, overlapped and averaged.
func (m *movements) changes(path samples.Path) samples.Path {
	const hop, closeMatch = 3, 0.05
	const keepWeight = 150 // of no change; it prevails where the writer has nothing alike, as for the turns of ε and ξ
	steps := appendMovements(nil, path)
	changes, weights := make(samples.Path, len(steps)), make([]float64, len(steps))
	for at := 0; at < len(steps)-patchLength+hop; at += hop {
		start := min(at, len(steps)-patchLength)
		wanted := (*patch)(steps[start:])
		own, unlike := m.nearest(wanted)
		for k := range patchLength {
			weight := float64(min(k+1, patchLength-k)) / ((closeMatch + unlike) * (closeMatch + unlike))
			change := samples.Point{X: float64(own[k].dx - wanted[k].dx), Y: float64(own[k].dy - wanted[k].dy)}
			changes[start+k] = changes[start+k].Add(change.Scale(weight))
			weights[start+k] += weight
		}
	}
	for k := range changes {
		changes[k] = changes[k].Scale(1 / (weights[k] + keepWeight))
	}
	return changes
}

// redraw returns the moves that make a stroke of the writer's movements. What builds up over more than a patch is
// taken out again, since it would open ovals and move the letter off its line.
func (m *movements) redraw(stroke samples.Path) samples.Path {
	const rounds, acrossSigma, upSigma = 2, 10, 6 // points
	moves := make(samples.Path, len(stroke))
	if len(stroke) <= patchLength || len(m.starts) == 0 {
		return moves
	}
	path := slices.Clone(stroke)
	xs, ys := make([]float64, len(path)), make([]float64, len(path))
	for range rounds {
		var drift samples.Point
		for k, change := range append(samples.Path{{}}, m.changes(path)...) {
			drift = drift.Add(change)
			xs[k], ys[k] = moves[k].X+drift.X, moves[k].Y+drift.Y
		}
		slowX, slowY := samples.Smooth(xs, acrossSigma), samples.Smooth(ys, upSigma)
		for k := range path {
			moves[k] = samples.Point{X: xs[k] - slowX[k], Y: ys[k] - slowY[k]}
			path[k] = stroke[k].Add(moves[k])
		}
	}
	return moves
}

// longerLoops makes up for the copybook's descenders, which are all of one depth. A writer's p is their shortest, and
// the Latin letters that a few words lack are mostly the long ones.
var longerLoops = Zones{Upper: 1, Lower: 1.2}

// inOwnMovements returns a borrowed small letter redrawn in the writer's movements, and any other letter as it is.
func (h *Hand) inOwnMovements(borrowed *Letter) *Letter {
	if borrowed == nil || !borrowed.Borrowed || len(h.learned) == 0 || !unicode.IsLower(borrowed.Char) {
		return borrowed
	}
	h.derived.gather.Do(func() { h.derived.movements = movementsOf(h.learned) })
	letter := *borrowed
	letter.Examples = make([]*Example, len(borrowed.Examples))
	var moves samples.Path
	for i, e := range borrowed.Examples {
		// The examples of one form differ only a little, and share its moves.
		if i == 0 || e.Allograph != borrowed.Examples[i-1].Allograph || len(e.Points) != len(moves) {
			moves = nil
			for _, stroke := range e.Strokes(e.Points) {
				moves = append(moves, h.derived.movements.redraw(stroke)...)
			}
			for k := 0; k < len(moves) && unicode.Is(unicode.Latin, letter.Char); k++ {
				moves[k].Y += longerLoops.Apply(e.Points[k].Y) - e.Points[k].Y
			}
		}
		letter.Examples[i] = e.moved(moves)
	}
	return &letter
}
