package segment

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// downstroke is a stretch in which the pen moves down the page.
type downstroke struct{ top, foot samples.Point }

func (d downstroke) height() float64 { return d.foot.Y - d.top.Y }

// appendDownstrokes adds the path's downstrokes, ignoring reversals smaller than tolerance.
func appendDownstrokes(found []downstroke, path samples.Path, tolerance float64) []downstroke {
	top := 0
	extrema(len(path), func(i int) float64 { return path[i].Y }, tolerance, func(i int, greatest bool) {
		if greatest && i > top && path[i].Y-path[top].Y > tolerance {
			found = append(found, downstroke{path[top], path[i]})
		}
		top = i
	})
	return found
}

// downstrokes returns the line's downstrokes that are long enough to belong to letters, in level coordinates.
func (l *line) downstrokes() []downstroke {
	var found []downstroke
	for _, stroke := range l.strokes {
		found = appendDownstrokes(found, stroke.Points, 0.35*l.xHeight)
	}
	return found
}

// heights sums downstroke heights and their squares. The ratio is a mean height that small wobbles hardly move.
type heights struct{ sum, squares float64 }

func (h *heights) add(strokes []downstroke, weight float64) {
	for _, d := range strokes {
		h.sum += weight * d.height()
		h.squares += weight * d.height() * d.height()
	}
}

// guessXHeight compares the ink's downstrokes with those that the copybook needs for the same text, and returns
// device units. Text such as "-" or "." has none, so its guess is not sure.
func (l *line) guessXHeight() (xHeight float64, sure bool) {
	var drawn, written heights
	var drawnLength, length, tall float64
	for _, c := range l.letters {
		drawn.sum += c.character.downstrokes.sum
		drawn.squares += c.character.downstrokes.squares
		drawnLength += c.character.length
	}
	for _, stroke := range l.raw {
		along := stroke.Points.Length()
		length += along
		tall += along * stroke.Points.Bounds().Height()
	}
	if length == 0 {
		return 1, false
	}
	for _, stroke := range l.raw {
		written.add(appendDownstrokes(nil, stroke.Points, 0.1*tall/length), 1)
	}
	byLength := length / max(drawnLength, frameStep)
	if drawn.squares < 0.4 || written.sum < 0.02*length {
		return byLength, false
	}
	return written.squares / written.sum * drawn.sum / drawn.squares, true
}

// usualSizes returns for each size the median of those near it in the input. Sizes of another order come from
// another device and are left out, unless the size is not sure, when the nearest sure one stands in for it.
func usualSizes(sizes []float64, sure []bool) []float64 {
	const reach, sameDevice = 25, 2.0
	usual := make([]float64, len(sizes))
	var near []float64
	for i, size := range sizes {
		for d := 1; d <= reach && !sure[i]; d++ {
			if j := i - d; j >= 0 && sure[j] {
				size = sizes[j]
				break
			}
			if j := i + d; j < len(sizes) && sure[j] {
				size = sizes[j]
				break
			}
		}
		near = near[:0]
		for j := max(0, i-reach); j < min(len(sizes), i+reach+1); j++ {
			if sure[j] && sizes[j] < size*sameDevice && sizes[j] > size/sameDevice {
				near = append(near, sizes[j])
			}
		}
		usual[i] = median(near, size)
	}
	return usual
}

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
	l.turn = math.Atan(median(slopes, 0))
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
					if d := stroke.Points[i].Sub(stroke.Points[i-1]); math.Abs(d.X+slant*d.Y) < 0.8*d.Y {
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

var (
	meanSigma = K(0.4, "meanSigma") // how far the baseline strays from where the ink's mean height puts it
	footSigma = K(0.2, "footSigma")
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
	box, paths := samples.EmptyBox(), make([]samples.Path, len(l.strokes))
	for i, stroke := range l.strokes {
		box, paths[i] = box.Union(stroke.Points.Bounds()), stroke.Points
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
		best, most := 0.0, math.Inf(-1)
		for choice, vote := range votes[k] {
			z := prior.z(offset(choice))
			if vote -= z * z / 2; vote > most {
				best, most = offset(choice), vote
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
