package synth

import (
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/samples"
)

// trace is the ink written so far, its strokes end to end.
type trace struct {
	points   samples.Path
	pressure []float64
	chars    []int
	ends     []int // one past the last point of each finished stroke
	joins    []int // where the open stroke passes from a tail to a head
}

func (t *trace) reset() {
	t.points = t.points[:0]
	t.pressure = t.pressure[:0]
	t.chars = t.chars[:0]
	t.ends = t.ends[:0]
}

// start returns where a stroke begins; the open one is number len(ends).
func (t *trace) start(stroke int) int {
	if stroke == 0 {
		return 0
	}
	return t.ends[stroke-1]
}

// label gives the points that have no pressure or character yet the same ones.
func (t *trace) label(pressure float64, char int) {
	for len(t.pressure) < len(t.points) {
		t.pressure = append(t.pressure, pressure)
	}
	for len(t.chars) < len(t.points) {
		t.chars = append(t.chars, char)
	}
}

// lift ends the open stroke.
func (t *trace) lift() {
	start := t.start(len(t.ends))
	for _, at := range t.joins {
		ligate(t.points[start:], at-start)
		for k := max(at-2, start+1); k < min(at+2, len(t.points)-1); k++ {
			t.pressure[k] = (t.pressure[k-1] + t.pressure[k+1]) / 2
		}
	}
	t.joins = t.joins[:0]
	t.ends = append(t.ends, len(t.points))
}

// strokes returns a copy of the finished strokes.
func (t *trace) strokes() []samples.Stroke {
	all := samples.Stroke{Points: slices.Clone(t.points), P: slices.Clone(t.pressure), Char: slices.Clone(t.chars)}
	strokes := make([]samples.Stroke, len(t.ends))
	for i, end := range t.ends {
		strokes[i] = all.Slice(t.start(i), end)
	}
	return strokes
}

// traceGlyphs runs the pen over the placed glyphs. A hand that mostly joins leaves its dots and bars to the end of the word.
func (w *Writer) traceGlyphs(rng *rand.Rand) {
	t := &w.trace
	marksWait := w.hand.Style.Joining > 0.6
	unmarked := 0
	for i := range w.glyphs {
		g := &w.glyphs[i]
		switch g.head {
		case bridged:
			left := &w.glyphs[i-1]
			head := g.headArm()
			t.points = appendBridge(t.points, t.points[len(t.points)-1], left.tailArm().Chord(0).Unit(), head.At(0).Add(g.offset), head.Chord(0).Unit())
			t.label(t.pressure[len(t.pressure)-1], left.index)
		case ligature:
			t.joins = append(t.joins, len(t.points))
		}
		for stroke := range g.example.Ends {
			from, to := g.example.Stroke(stroke)
			from, to = max(from, g.headTrim), min(to, len(g.points)-g.tailTrim)
			for _, point := range g.points[from:to] {
				t.points = append(t.points, point.Add(g.offset))
			}
			t.pressure = append(t.pressure, g.example.Pressure[from:to]...)
			t.label(0, g.index)
			if stroke < len(g.example.Ends)-1 || !g.tail.joined() {
				if i == len(w.glyphs)-1 && stroke == len(g.example.Ends)-1 {
					w.sweep(g, rng)
				}
				t.lift()
			}
		}
		if !g.tail.joined() && (i == len(w.glyphs)-1 || !marksWait && !doubleT(g, &w.glyphs[i+1])) {
			w.traceMarks(w.glyphs[unmarked : i+1])
			unmarked = i + 1
		}
	}
}

// sweep carries a word's tail on, by the glyph's extension and in a flourish. It flattens as it goes.
func (w *Writer) sweep(g *glyph, rng *rand.Rand) {
	const longest, flattening = 16, 0.07 // points; share of the way to level at each
	t := &w.trace
	count := g.extension
	if w.manner.flourish > 0 && g.tail == trailing {
		count += int(longest * w.manner.flourish * (0.5 + rng.Float64()/2))
	}
	step := g.tailArm().Chord(0).Scale(0.5)
	if step.X <= 0 {
		return
	}
	level := samples.Point{X: step.Norm()}
	for range count {
		step = step.Lerp(level, flattening)
		t.points = append(t.points, t.points[len(t.points)-1].Add(step))
		w.overrun += 0.7 * step.X
	}
	t.label(t.pressure[len(t.pressure)-1], g.index)
}
