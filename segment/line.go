package segment

import (
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// line is what level building cuts in one piece: a sample, or one line of a page.
// Its coordinates are level: turned to run left to right, in units of the first guess at its x-height.
type line struct {
	sample   int // its place in the input
	fold     int // the share of the lines that its HMMs are not trained on
	locked   bool
	mirrored bool             // its text runs right to left, so its ink has been mirrored to run left to right
	raw      []samples.Stroke // as given
	places   []int            // of each raw stroke in the sample
	letters  []letter
	words    []wordSpan

	unit    float64 // device units in one level unit
	turn    float64 // radians clockwise that were removed to make it level
	strokes []smoothStroke
	rough   guide   // the baseline as it seemed before any cut
	guide   guide   // as it seems now
	xHeight float64 // level units
	usual   float64 // the writer's usual x-height on this device, in level units

	trace trace
	cost  float64 // of the best path through it
	stray []int   // kept pieces that level building passed over
}

// letter is a glyph and the ink found for it.
type letter struct {
	glyph
	character *character
	span
	body, marks []run
	strays      []run   // slips of the pen near it, which are labelled but not learned
	fit         float64 // robust z
}

// wordSpan is a range of a line's letters.
type wordSpan struct {
	letters  []letter
	zone     zone
	fit      float64 // robust z
	doubtful bool
}

// run is part of a smooth stroke, between two fractional indices.
type run struct {
	stroke   int
	from, to float64
}

// smoothStroke is a filtered stroke in level coordinates, with density points for each raw one.
type smoothStroke struct {
	samples.Stroke
	density int
}

func newLine(ink samples.Ink, places []int, glyphs []glyph, known *alphabet) *line {
	l := &line{places: places, locked: ink.Locked, mirrored: samples.RightToLeft(ink.Text), letters: make([]letter, len(glyphs))}
	for _, place := range places {
		l.raw = append(l.raw, ink.Strokes[place])
		l.locked = l.locked && len(ink.Strokes[place].Char) == len(ink.Strokes[place].Points)
	}
	start := 0
	for k, g := range glyphs {
		l.letters[k] = letter{glyph: g, character: known.character(g.Character, l.mirrored)}
		if k+1 == len(glyphs) || glyphs[k+1].startsWord {
			l.words = append(l.words, wordSpan{letters: l.letters[start : k+1]})
			start = k + 1
		}
	}
	return l
}

// sense is -1 if the line is mirrored, and otherwise 1. It takes slants and slopes to and from the page.
func (l *line) sense() float64 {
	if l.mirrored {
		return -1
	}
	return 1
}

// whole returns the run that covers a stroke.
func (l *line) whole(stroke int) run {
	return run{stroke, 0, float64(len(l.strokes[stroke].Points) - 1)}
}

// points returns the smooth points nearest to a run, without copying.
func (l *line) points(r run) samples.Path {
	return l.strokes[r.stroke].Points[int(r.from+0.5) : int(r.to+0.5)+1]
}

const smoothing = 0.05 // the filter's sigma at the pen's mean speed, in x-heights

// smooth filters the raw strokes into level coordinates. The filter runs over the points as they were
// recorded, which crowd where the pen slows, so small loops and cusps survive it.
func (l *line) smooth() {
	const (
		widestStep = 0.07 // x-heights; sparser ink is first filled in along a spline
		maxDensity = 8
		maxSigma   = 8 // points
	)
	origin := samples.Ink{Strokes: l.raw}.Bounds().Min
	toLevel := samples.Translation(origin.Scale(-1)).Then(samples.Scaling(1/l.unit, 1/l.unit))
	l.strokes = make([]smoothStroke, len(l.raw))
	for i, raw := range l.raw {
		step := raw.Points.Length() / l.unit / float64(max(1, len(raw.Points)-1))
		density := int(number.Clamp(math.Ceil(step/widestStep), 1, maxDensity))
		stroke := subdivide(samples.Stroke{Points: raw.Points, T: raw.T, P: raw.P}, density)
		stroke.Points = stroke.Points.Smoothed(min(maxSigma, smoothing*float64(density)/step))
		stroke.Points.Transform(toLevel)
		l.strokes[i] = smoothStroke{stroke, density}
	}
}

// subdivide returns the stroke with density steps for each of its own, along a Catmull-Rom spline.
// Tangents are kept no longer than their step, so that unevenly spaced points cause no overshoot.
func subdivide(stroke samples.Stroke, density int) samples.Stroke {
	if density == 1 {
		return stroke
	}
	p := stroke.Points
	last := len(stroke.Points) - 1
	indices := make([]float64, last*density+1)
	for k := range indices {
		indices[k] = float64(k) / float64(density)
	}
	out := stroke.Pick(indices)
	for i := range last {
		chord := p[i+1].Sub(p[i])
		excess := func(at int) samples.Point {
			before, after := max(at-1, 0), min(at+1, last)
			tangent := p[after].Sub(p[before]).Scale(1 / float64(after-before))
			if norm := tangent.Norm(); norm > 1.5*chord.Norm() {
				tangent = tangent.Scale(1.5 * chord.Norm() / norm)
			}
			return tangent.Sub(chord)
		}
		leaving, arriving := excess(i), excess(i+1)
		for k := 1; k < density; k++ {
			t := float64(k) / float64(density)
			bulge := leaving.Scale(1 - t).Sub(arriving.Scale(t)).Scale(t * (1 - t))
			out.Points[i*density+k] = out.Points[i*density+k].Add(bulge)
		}
	}
	return out
}
