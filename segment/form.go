package segment

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// form is one way of writing a character: the starting point of an HMM, and what the writer's ink has added.
type form struct {
	weight    float64    // its share of the character before any ink is seen
	means     []features // lead, body, tail
	lifts     []bool     // the pen comes down in this state
	frames    float64
	flat      bool // nothing is known of its shape
	fresh     bool // it was taken from the writer since the last cut, so no example has had the chance to choose it
	aside     int  // strokes of its body that are set aside, like the bar of an A
	code      ScriptCode
	drawnEnds [2]normal // the heights of its top and foot in the copybook
	ends      [2]normal // and in this hand
	byFold    [folds]statistics
}

// short reports whether the form just fills the space between baseline and x-line.
func (f *form) short() bool {
	return math.Abs(f.drawnEnds[top].mean+1) < 0.15 && math.Abs(f.drawnEnds[foot].mean) < 0.1
}

const (
	framesPerState = 2
	oddCapital     = 0.1  // the share of capitals that are like none in the copybook
	runOnBar       = 0.15 // the share of bars that run on into the next letter
)

// addRunOnBar starts a form whose last bar is drawn straight on into the next letter, as in "to" and "The".
// Such a bar is no stroke of its own, so it cannot be set aside.
func (c *character) addRunOnBar(drawn []copybook.Form) {
	for _, d := range drawn {
		var t trace
		for i, path := range slices.Concat(d.Body, d.Marks) {
			t.kept = append(t.kept, newPiece(i, path))
		}
		if bar := &t.kept[len(t.kept)-1]; len(t.kept) > 1 && bar.flat() && bar.crosses(&t.kept[0]) && d.Script&copybook.Print != 0 {
			t.measure()
			f := formOf(&t, 0, len(t.frames))
			f.weight = runOnBar
			f.means[len(f.means)-1] = f.means[len(f.means)-2]
			c.forms = append(c.forms, f)
			return
		}
	}
}

// ligature is the mean frame of a lead or tail of which nothing more is known.
var ligature = features{height: -0.45, directionCos: 0.75, directionSin: -0.5, turnCos: 0.9, marked: 0.1}

// addDrawn starts a form from the copybook, whose strokes are treated just as a writer's are.
func (c *character) addDrawn(d copybook.Form, share float64) {
	var pieces []piece
	for i, path := range d.Body {
		pieces = append(pieces, newPiece(i, path))
		c.length += share * path.Length()
		c.downstrokes.add(appendDownstrokes(nil, path, 0.2), share)
	}
	c.middle += share * middleOf(d.Body)
	var t trace
	t.kept, t.aside = setAside(pieces)
	for _, path := range d.Marks {
		mark := newPiece(0, path)
		t.aside = append(t.aside, mark)
		if mark.box.Max.Y < d.Bounds().Min.Y && mark.slight() {
			c.dots = 1
		} else {
			c.bars = 1
		}
	}
	t.measure()
	f := formOf(&t, 0, len(t.frames))
	f.weight = share
	f.aside = len(t.aside) - len(d.Marks)
	for _, side := range []struct {
		state int
		path  samples.Path
	}{{0, d.Lead}, {len(f.means) - 1, d.Tail}} {
		if n := len(side.path); n > 1 {
			direction := side.path[n-1].Sub(side.path[0]).Unit()
			mean := &f.means[side.state]
			mean[height] = float32(number.Clamp(side.path[n/2].Y, -1, 0))
			mean[directionCos] = (mean[directionCos] + float32(direction.X)) / 2
			mean[directionSin] = (mean[directionSin] + float32(direction.Y)) / 2
			f.frames++
		}
	}
	c.forms = append(c.forms, f)
}

// formOf returns the form whose body is the trace's frames from up to but not including to.
func formOf(t *trace, from, to int) *form {
	frames := t.frames[from:to]
	states := max(1, int(math.Round(float64(len(frames))/framesPerState)))
	f := &form{frames: float64(len(frames)), means: make([]features, states+2), lifts: make([]bool, states+2)}
	f.means[0], f.means[states+1] = ligature, ligature
	counts := make([]float32, states+2)
	box := samples.EmptyBox()
	for i, frame := range frames {
		j := 1 + i*states/len(frames)
		counts[j]++
		for k, value := range frame.features {
			f.means[j][k] += (value - f.means[j][k]) / counts[j]
		}
		f.lifts[j] = f.lifts[j] || i > 0 && frame.offset == 0
		for _, p := range t.kept[frame.piece].path[2*frame.offset:][:3] {
			box = box.With(p)
		}
	}
	for end, y := range [2]float64{box.Min.Y, box.Max.Y} {
		sigma := 0.3
		switch {
		case box.Height() < 0.8:
			sigma = 0.25
		case math.Abs(y) < 0.1:
			sigma = 0.11
		case math.Abs(y+1) < 0.15:
			sigma = 0.14
		}
		f.drawnEnds[end] = normal{y, sigma}
	}
	f.ends = f.drawnEnds
	f.code = t.code(from, to)
	return f
}

// addFlat starts a form of which only the likely length is known.
func (c *character) addFlat(capital bool, share float64) {
	length, tall := 4.0, 1.1
	if capital {
		length, tall = 6, copybook.CapHeight
	}
	if len(c.forms) > 0 {
		length = (length + c.length) / 2
	}
	f := &form{weight: share, flat: true, frames: length / frameStep}
	states := int(f.frames / framesPerState)
	f.means = slices.Repeat([]features{{height: float32(-tall / 2), directionCos: 0.2, turnCos: 0.5, overEarlier: 0.15, overLater: 0.15}}, states+2)
	f.means[0], f.means[states+1] = ligature, ligature
	f.lifts = make([]bool, states+2)
	f.drawnEnds = [2]normal{top: {mean: -tall - 0.1, sigma: 0.4}, foot: {sigma: 0.3}}
	f.ends = f.drawnEnds
	if len(c.forms) == 0 {
		c.length = length
		c.middle = -tall / 2
		c.downstrokes = heights{sum: 1.6 * tall, squares: 1.6 * tall * tall}
	}
	c.forms = append(c.forms, f)
}
