package segment

import (
	"math"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// level turns a long line so that it runs left to right. Short ones show too little to tell their slope.
func (l *line) level() {
	const leastLetters, leastSpan = 8, 4
	strokes := l.downstrokes()
	if len(l.letters) < leastLetters || len(strokes) < leastLetters {
		return
	}
	// Theil and Sen's estimate: the median slope between feet, and between tops, that lie far apart.
	var slopes []float64
	for _, apart := range []int{len(strokes) / 3, len(strokes) / 2, 2 * len(strokes) / 3} {
		for i, a := range strokes[:len(strokes)-apart] {
			b := strokes[i+apart]
			for _, d := range []samples.Point{b.foot.Sub(a.foot), b.top.Sub(a.top)} {
				if math.Abs(d.X) > leastSpan {
					slopes = append(slopes, d.Y/d.X)
				}
			}
		}
	}
	l.turn = math.Atan(number.Median(slopes, 0))
	for _, stroke := range l.strokes {
		stroke.Points.Transform(samples.Rotation(-l.turn))
	}
}

// slantOf returns the tangent of the lines' mean lean while the pen moves steeply down.
func slantOf(lines []*line) float64 {
	slant := 0.0
	for range 2 { // the second round judges steepness against the first's answer
		var total samples.Point
		for _, l := range lines {
			for _, stroke := range l.strokes {
				for i := 1; i < len(stroke.Points); i++ {
					d := stroke.Points[i].Sub(stroke.Points[i-1])
					d.X *= l.sense()
					if math.Abs(d.X+slant*d.Y) < 0.8*d.Y {
						total = total.Add(d)
					}
				}
			}
		}
		const prior = 2 // x-heights of upright ink, which steady a very small sample
		slant = -total.X / (total.Y + prior)
	}
	return slant
}

const (
	meanSigma = 0.4 // how far the baseline strays from where the ink's mean height puts it
	footSigma = 0.2 // of a downstroke's end about its guide line
)

// guessBaseline finds the height on which downstrokes end, near where the transcript's ascenders and descenders
// say that it should be, at even steps along the line.
func (l *line) guessBaseline() {
	const knotStep, window = 3.0, 4.0 // x-heights
	var drawnMiddle, drawnLength float64
	for _, c := range l.letters {
		drawnMiddle += c.character.middle * (c.character.length + frameStep)
		drawnLength += c.character.length + frameStep
	}
	box := samples.EmptyBox()
	paths := make([]samples.Path, len(l.strokes))
	for i, stroke := range l.strokes {
		box = box.Union(stroke.Points.Bounds())
		paths[i] = stroke.Points
	}
	expected := middleOf(paths) - l.xHeight*drawnMiddle/drawnLength
	strokes := l.downstrokes()
	knots := 1
	if len(l.words) > 1 {
		knots += min(int(box.Width()/knotStep), len(l.letters))
	}
	// Each downstroke votes, at the knots near it, for the baselines that put its foot or top on a guide line.
	const choices, choiceStep = 41, 0.075
	votes := make([][choices]float64, knots)
	spacing := max(box.Width(), knotStep) / float64(knots)
	offset := func(choice int) float64 { return choiceStep * float64(choice-choices/2) }
	for _, d := range strokes {
		at := (d.foot.X-box.Min.X)/spacing - 0.5
		for choice := range choices {
			foot := (d.foot.Y - expected - offset(choice)) / footSigma
			top := (d.top.Y + l.xHeight - expected - offset(choice)) / footSigma
			vote := 1/(1+foot*foot) + 0.6/(1+top*top)
			for k := max(0, int(at)-3); k < min(knots, int(at)+5); k++ {
				away := (float64(k) - at) * spacing / window
				if knots == 1 {
					away = 0
				}
				votes[k][choice] += vote / (1 + away*away*away*away)
			}
		}
	}
	prior := normal{0, meanSigma}
	if knots > 1 {
		prior.sigma *= 2 // a line wanders
	}
	for k := range votes {
		best := 0.0
		most := math.Inf(-1)
		for choice, vote := range votes[k] {
			z := prior.z(offset(choice))
			if vote -= z * z / 2; vote > most {
				best = offset(choice)
				most = vote
			}
		}
		l.rough = append(l.rough, knot{box.Min.X + spacing*(float64(k)+0.5), expected + best, l.xHeight})
	}
	l.guide = l.rough
}

// middleOf returns the mean height of ink along the paths.
func middleOf(paths []samples.Path) float64 {
	const dot = 0.01 // the length that a bare point counts for
	var sum, length float64
	for _, path := range paths {
		for i, p := range path {
			step := dot
			if i > 0 {
				step = p.Distance(path[i-1])
			}
			sum += step * p.Y
			length += step
		}
	}
	return sum / length
}
