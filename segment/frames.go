package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// frameStep is the length of ink that one frame stands for, in x-heights.
const frameStep = 0.2

// The features of a frame.
const (
	height = iota
	directionCos
	directionSin
	turnCos
	turnSin
	overEarlier // how far it lies left of earlier ink
	overLater   // how far it lies right of later ink
	marked      // how near a dot or bar is
	featureCount
)

type features [featureCount]float32

// frame is a short stretch of upright ink, in x-heights from the baseline.
type frame struct {
	features
	at     samples.Point
	piece  int
	offset int     // frames since the piece began; at 0, the pen has just come down
	gap    float64 // at offset 0, the white between earlier and later ink; negative if they overlap
}

// trace is a line as level building sees it.
type trace struct {
	frames      []frame
	kept, aside []piece
	path        samples.Path // of the frames
	keys        []keySet     // of the frames
}

// upright returns a level point in x-heights from the baseline, without slant.
func (l *line) upright(p samples.Point, slant float64) samples.Point {
	y := l.guide.height(p)
	return samples.Point{X: p.X/l.xHeight + slant*y, Y: y}
}

// retrace renews the line's frames from its current guide.
func (l *line) retrace(slant float64) {
	pieces := make([]piece, len(l.strokes))
	var upright samples.Path
	for i, stroke := range l.strokes {
		upright = upright[:0]
		for _, p := range stroke.Points {
			upright = append(upright, l.upright(p, slant*l.sense()))
		}
		pieces[i] = newPiece(i, upright)
	}
	l.trace.kept, l.trace.aside = setAside(pieces)
	l.trace.measure()
}

const (
	tallScale  = 0.6 // writers differ most in their ascenders and descenders, so those count for less
	overlapCap = 0.8 // x-heights
	markReach  = 0.6 // x-heights at which a mark counts for half
)

// measure makes the frames of the kept pieces.
func (t *trace) measure() {
	t.frames = t.frames[:0]
	for i := range t.kept {
		p := &t.kept[i]
		for k := 1; k < len(p.path); k += 2 {
			f := frame{at: p.path[k], piece: i, offset: k / 2}
			short := number.Clamp(f.at.Y, -1, 0)
			f.features[height] = float32(short + tallScale*(f.at.Y-short))
			if p.size() > dotSize/2 { // a dot has no direction
				direction := p.path[k+1].Sub(p.path[k-1]).Unit()
				before := p.path.Tangent(max(0, k-2))
				after := p.path.Tangent(min(len(p.path)-1, k+2))
				f.features[directionCos] = float32(direction.X)
				f.features[directionSin] = float32(direction.Y)
				f.features[turnCos] = float32(before.Dot(after))
				f.features[turnSin] = float32(before.Cross(after))
			}
			t.frames = append(t.frames, f)
		}
	}
	t.measureOverlaps()
	t.measureMarks()
	t.markKeys()
}

// measureOverlaps sets how each frame, and each pen lift, lies against all earlier and all later ink.
func (t *trace) measureOverlaps() {
	counts := func(f *frame) bool { return inBand(f.at) && !t.kept[f.piece].floats() }
	right := math.Inf(-1)
	for i := range t.frames {
		f := &t.frames[i]
		f.features[overEarlier] = float32(number.Clamp(right-f.at.X, 0, overlapCap))
		f.gap = -right
		if counts(f) {
			right = max(right, f.at.X)
		}
	}
	left := math.Inf(1)
	for i := len(t.frames) - 1; i >= 0; i-- {
		f := &t.frames[i]
		f.features[overLater] = float32(number.Clamp(f.at.X-left, 0, overlapCap))
		if counts(f) {
			left = min(left, f.at.X)
		}
		if f.offset == 0 {
			const widest = 20
			f.gap = number.Clamp(f.gap+min(left, t.kept[f.piece].left), -widest, widest)
		}
	}
}

// measureMarks sets how near in x each frame is to the middle of a dot or bar.
func (t *trace) measureMarks() {
	var marks []float64
	for i := range t.kept {
		if t.kept[i].floats() {
			marks = append(marks, t.kept[i].box.Centre().X)
		}
	}
	for i := range t.aside {
		marks = append(marks, t.aside[i].box.Centre().X)
	}
	slices.Sort(marks)
	for i := range t.frames {
		f := &t.frames[i]
		next, _ := slices.BinarySearch(marks, f.at.X)
		for _, x := range marks[max(0, next-1):min(len(marks), next+1)] {
			away := (x - f.at.X) / markReach
			f.features[marked] = max(f.features[marked], float32(1/(1+away*away)))
		}
	}
}

// byStroke returns the pieces in the order written.
func (t *trace) byStroke() []*piece {
	pieces := make([]*piece, len(t.kept)+len(t.aside))
	for _, list := range [][]piece{t.kept, t.aside} {
		for i := range list {
			pieces[list[i].stroke] = &list[i]
		}
	}
	return pieces
}

// lifted reports whether the pen is up just before frame i, as it is at both ends of the trace.
func (t *trace) lifted(i int) bool { return i == len(t.frames) || t.frames[i].offset == 0 }

// runs returns the ink between two places, counted in frames and rounded to halves.
func (t *trace) runs(from, to float64) []run {
	var runs []run
	for half, end := int(2*from), int(2*to); half < end; {
		f := &t.frames[half/2]
		p := &t.kept[f.piece]
		first := 2*f.offset + half%2
		last := min(len(p.indices)-1, first+end-half)
		runs = append(runs, run{p.stroke, p.indices[first], p.indices[last]})
		half += last - first
	}
	return runs
}
