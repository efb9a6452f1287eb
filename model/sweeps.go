package model

import (
	"slices"

	"github.com/ductus/ductus/samples/copybook"
)

// levelRun counts the points over which an arm runs more along the line than up or down.
func levelRun(arm Arm) int {
	const leastAdvance = 0.5 // of the pen's travel
	run := 0
	for run < arm.Len*3/4-1 && arm.Chord(run).Unit().X > leastAdvance {
		run++
	}
	return run
}

// usualWidth returns how wide a small letter's body may be in the hand before its ends count as sweeps.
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
func (e *Example) findSweeps(usualWidth float64) {
	const beyondBody, atWordEnd = 0.25, 0.9 // x-heights that may stay
	head, tail := e.Arm(e.Points, false), e.Arm(e.Points, true)
	headRun, tailRun := levelRun(head), levelRun(tail)
	if headRun+tailRun >= len(e.Points)-2 {
		headRun, tailRun = headRun/2, tailRun/2
	}
	body := e.Points[headRun : len(e.Points)-tailRun].Bounds()
	room := max(beyondBody, usualWidth-body.Width())
	beyond := func(arm Arm, run int, edge, room float64) int {
		count := 0
		for count < run && (edge-arm.At(count).X)*float64(arm.Inward) > room {
			count++
		}
		return count
	}
	e.Head.Sweep = beyond(head, headRun, body.Min.X, room)
	e.Head.Overlong = beyond(head, headRun, body.Min.X, room+atWordEnd)
	e.Tail.Sweep = beyond(tail, tailRun, body.Max.X, room)
	e.Tail.Overlong = beyond(tail, tailRun, body.Max.X, room+atWordEnd)
}
