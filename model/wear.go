package model

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// running returns the running forms that the hand may use beside a character's school forms, or nil.
func (h formHabits) running(school []copybook.Form) []copybook.Form {
	if h.Wear == 0 || school[0].SmallCapital {
		return nil
	}
	return copybook.Running(school[0].Char)
}

// worn returns a character's running forms as often as the hand uses such, and otherwise its school forms.
func (h formHabits) worn(school []copybook.Form, rng *rand.Rand) []copybook.Form {
	if running := h.running(school); running != nil && rng.Float64() < h.Wear {
		return running
	}
	return school
}

// lengthenLead stretches a lead away from its last point. Those who open most words with one take a long run-up.
func (h *Hand) lengthenLead(lead samples.Path) {
	const across, down = 0.7, 0.1
	if h.habits.Wear == 0 {
		return
	}
	end := lead[len(lead)-1]
	stretch := samples.Scaling(1+across*h.Natural.LeadIns, 1+down*h.Natural.LeadIns)
	lead.Transform(samples.Translation(end.Scale(-1)).Then(stretch).Then(samples.Translation(end)))
}

// verticalRuns yields the first and last index of each stretch over which a path only rises or only falls.
func verticalRuns(path samples.Path) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start := 0
		for k := 1; k < len(path); k++ {
			if k < len(path)-1 && (path[k+1].Y > path[k].Y) == (path[k].Y > path[k-1].Y) {
				continue
			}
			if !yield(start, k) {
				return
			}
			start = k
		}
	}
}

// undershoot lets each upstroke and downstroke miss the point at which it should turn. A quick pen starts back before
// it gets there, the more so the sharper the turn, so arches sink and retraces stop short while ovals keep their size.
// Each stroke is stretched evenly between its new ends, and a straight one stays straight.
func (d *distortion) undershoot(path samples.Path) {
	const (
		shortest  = 0.3 // x-heights; flatter runs are bars and hooks
		reach     = 4   // points on each side of a turn, over which its sharpness is seen
		shortfall = 0.3 // x-heights, at a cusp when threading is 1
	)
	var store [192]samples.Point
	moves := append(store[:0], samples.Point{})
	for start, end := range verticalRuns(path) {
		from := moves[start]
		to, fall := from, path[end].Y-path[start].Y
		if math.Abs(fall) > shortest {
			to = samples.Point{X: 0.6*from.X + d.vary(0.09), Y: d.vary(0.07)}
			if end+reach < len(path) && end >= reach {
				sharpness := number.Clamp(1.2-path[end-reach].Distance(path[end+reach])/(2*reach*Step), 0, 1)
				to.Y -= math.Copysign(sharpness, fall) * (shortfall + d.vary(0.15)) * min(1, math.Abs(fall))
			}
			to = to.Scale(d.threading)
		}
		for k := start + 1; k <= end; k++ {
			move := from
			if to != from {
				move = from.Lerp(to, (path[k].Y-path[start].Y)/fall)
			}
			moves = append(moves, move)
		}
	}
	for k, move := range moves {
		path[k] = path[k].Add(move)
	}
}
