package model

import (
	"slices"

	"github.com/ductus/ductus/samples/copybook"
)

// sweepOf is levelRun, but looks past the small hook that a pen may leave at the tip of a long stroke.
func sweepOf(arm Arm) int {
	const longestHook, shortestStroke = 4, 10 // points
	run := levelRun(arm)
	if run < longestHook && arm.Len > longestHook+shortestStroke {
		if past := levelRun(arm.Trimmed(longestHook)); past >= shortestStroke {
			return longestHook + past
		}
	}
	return run
}

// levelRun counts the points over which an arm runs more along the line than up or down.
// It ends at the first hump, since a flat n is level from end to end.
func levelRun(arm Arm) int {
	const leastAdvance = 0.5 // of the pen's travel
	const hump = 0.12        // x-heights
	const fewestLeft = 8     // points
	run, crest := 0, 0
	trough := arm.At(0).Y
	for run < max(arm.Len*3/4-1, arm.Len-fewestLeft) && arm.Chord(run).Unit().X > leastAdvance {
		switch y, top := arm.At(run).Y, arm.At(crest).Y; {
		case trough-top > hump && y-top > hump:
			return crest
		case y > trough:
			trough, crest = y, run
		case y < top:
			crest = run
		}
		run++
	}
	return run
}

// usualWidth returns how wide a letter's body may be in the hand before its ends count as sweeps.
// The level strokes of a letter that the copybook lacks may be its very shape, so it is given more.
func (h *Hand) usualWidth(char rune) float64 {
	const slack, unknown = 1.15, 1.8
	base, _, _ := copybook.Decompose(char)
	forms := copybook.Forms(base)
	if len(forms) == 0 {
		return unknown * h.Natural.Width
	}
	sum := 0.0
	for _, form := range forms {
		sum += slices.Concat(form.Body...).Bounds().Width()
	}
	return slack * h.Natural.Width * sum / float64(len(forms))
}

// findSweeps sets how much of each end is a sweep: level, and beyond both the rest of the letter and its usual width.
// More may stay at a word's edge, though less of a flat sweep, which would look like a blank to fill in.
func (e *Example) findSweeps(usualWidth float64) {
	const beyondBody = 0.25 // x-heights that may stay
	const flatAtEdge, risingAtEdge = 0.7, 1.4
	const rising = 0.35 // slope
	head, tail := e.Arm(e.Points, false), e.Arm(e.Points, true)
	headRun, tailRun := sweepOf(head), sweepOf(tail)
	if headRun+tailRun > len(e.Points) { // it is level throughout
		headRun, tailRun = headRun/2, tailRun/2
	}
	headRun = max(0, min(headRun, len(e.Points)-tailRun-3))
	body := e.Points[headRun : len(e.Points)-tailRun].Bounds()
	room := max(beyondBody, usualWidth-body.Width())
	measure := func(end *End, arm Arm, run int, edge float64) {
		beyond := func(room float64) int {
			count := 0
			for count < run && (edge-arm.At(count).X)*float64(arm.Inward) > room {
				count++
			}
			return count
		}
		end.Sweep = beyond(room)
		atEdge := flatAtEdge
		if sweep := arm.At(end.Sweep).Sub(arm.At(0)).Scale(float64(arm.Inward)); -sweep.Y > rising*sweep.X {
			atEdge = risingAtEdge
		}
		end.Overlong = beyond(room + atEdge)
	}
	measure(&e.Head, head, headRun, body.Min.X)
	measure(&e.Tail, tail, tailRun, body.Max.X)
	if e.Before == WordEdge {
		e.Head.Sweep = max(e.Head.Sweep, climbToLine(head))
	}
}

// climbToLine counts the points over which a lead-in climbs from below the baseline. Within a word it would be a descender.
func climbToLine(head Arm) int {
	const deep = 0.4 // x-heights
	count := 0
	for head.At(0).Y > deep && count < head.Len/2 && head.At(count).Y > 0 && head.Chord(count).Y < 0 {
		count++
	}
	return count
}
