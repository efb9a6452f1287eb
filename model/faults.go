package model

import (
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// A cost only ranks a character's examples, so the best of a bad lot would still be written every time.
// An example that is plainly wrong gets a fault instead, and gives way to the others or to the copybook.
// TestBadExamplesGiveWay holds each kind.
const (
	faultShape  = "it does not look like the character"
	faultRival  = "it looks like another character"
	faultSize   = "its size or place is wrong"
	faultStroke = "it lacks a stroke"
	faultSpeck  = "it has a stray stroke"
	faultAccent = "it lacks an accent"
)

// faultOf says why the hand never writes an example, or returns "". Accents are checked here, and not while
// learning, so that version-1 hands lose none either.
func (l *Letter) faultOf(e *Example) string {
	if e.fault == "" && !e.chosen && l.lacksAccent(e) {
		return faultAccent
	}
	return e.fault
}

// lacksAccent reports whether an example has too few strokes above or below its body for a letter that the copybook could accent.
func (l *Letter) lacksAccent(e *Example) bool {
	wanted := l.accents()
	if wanted == (accents{}) {
		return false
	}
	if _, _, ok := copybook.Decompose(l.Char); !ok {
		return false
	}
	strokes := e.inkStrokes()
	main := slices.MaxFunc(strokes[:len(e.Ends)], func(a, b samples.Path) int { return len(a) - len(b) }).Bounds()
	var found accents
	for _, stroke := range strokes {
		switch box := stroke.Bounds(); {
		case box == main:
		case box.Centre().Y < max(main.Min.Y+0.15, -1):
			found.above++
		case box.Centre().Y > min(main.Max.Y-0.1, 0.1):
			found.below++
		}
	}
	// A horn or cedilla may be drawn without a lift, and then shows as ink beyond the small letters' zone.
	attached := found.above > wanted.above || found.below > wanted.below || main.Min.Y < -1.2 || main.Max.Y > 0.25
	return found.above < wanted.above || found.below < wanted.below || wanted.attached > 0 && !attached
}

// inkStrokes returns the body's strokes and then the marks.
func (e *Example) inkStrokes() []samples.Path {
	strokes := e.Strokes(e.Points)
	for _, mark := range e.Marks {
		strokes = append(strokes, mark.Path)
	}
	return strokes
}

// findFaults gives each instance its fault, or none. It needs their costs.
func (h *Hand) findFaults(groups [][]*instance) {
	var heights []float64
	for _, in := range slices.Concat(groups...) {
		if unicode.IsUpper(in.char) || unicode.IsDigit(in.char) {
			heights = append(heights, -in.Points.Bounds().Min.Y)
		}
	}
	tall := quantile(append(heights, copybook.CapHeight, 0.9*h.Natural.Ascender), 0.5)
	parallel.For(len(groups), func(i int) {
		group := groups[i]
		char := group[0].char
		forms := copybook.Forms(char)
		for _, in := range group {
			in.fault = ""
		}
		switch {
		case forms == nil || group[0].text != string(char): // there is nothing to judge by, or to stand in
		case unicode.IsUpper(char) || unicode.IsDigit(char):
			judgeTall(group, tall)
		case unicode.IsLetter(char):
			judgeSmall(group)
		default:
			for _, in := range group {
				in.fault = faultOfSign(in, forms)
			}
		}
		for _, in := range group {
			if in.chosen {
				in.fault = ""
			}
		}
	})
}

// scarce is the number of examples below which a letter has little choice, and its poor ones would often be written.
const scarce = 8

// judgeSmall finds the small letters that are far too odd to be read. Where there are many, cost alone keeps most of those out of use.
func judgeSmall(group []*instance) {
	tooDear := 7.0
	if len(group) < scarce {
		tooDear = 5
	}
	for _, in := range group {
		if in.Cost > tooDear {
			in.fault = faultShape
		}
	}
}

// judgeTall judges capitals or digits by their silhouettes. A form that the copybook lacks passes if the writer repeats it.
func judgeTall(group []*instance, usualHeight float64) {
	const (
		alike, unlike, nothingLike = 0.47, 0.65, 0.9 // distances between silhouettes; a good example's median is 0.45
		rivalShare                 = 0.75            // of its distance from its own character
		plainShare                 = 0.5             // the same, at which no habit excuses it: a bar can be lost every time
		commonShare                = 0.72            // of its distance from the common forms, since one example is no proof of a rare one
		tooDear                    = 6
		shortest, tallest          = 0.6, 1.9 // shares of the usual height
		mostCompared               = 12
	)
	char := group[0].char
	shapes := make([]silhouette, len(group))
	for i, in := range group {
		shapes[i] = in.silhouette()
	}
	for i, in := range group {
		own := shapes[i].nearest(formSilhouettes(char))
		height := -in.Points.Bounds().Min.Y / usualHeight
		if height < shortest || height > tallest {
			in.fault = faultSize
			continue
		}
		if in.hasSpeck() {
			in.fault = faultSpeck
			continue
		}
		repeats := 0
		for k, other := range shapes[:min(len(shapes), mostCompared)] {
			if k != i && shapes[i].distance(other) < alike {
				repeats++
			}
		}
		habit := repeats >= 2 && 2*repeats >= min(len(shapes), mostCompared)
		if own < alike && repeats > 0 && in.Cost <= tooDear {
			continue
		}
		switch rival := shapes[i].nearestRival(char); {
		case !habit && (own > nothingLike || in.Cost > tooDear), repeats == 0 && own > unlike:
			in.fault = faultShape
		case rival < plainShare*own, !habit && rival < rivalShare*own, repeats == 0 && rival < commonShare*shapes[i].nearestCommon(char):
			in.fault = faultRival
		}
	}
}

// hasSpeck reports whether one of several strokes of the body is tiny, and lies apart from the longest.
func (e *Example) hasSpeck() bool {
	const tiny, apart = 0.3, 0.25 // x-heights
	strokes := e.Strokes(e.Points)
	longest := slices.MaxFunc(strokes, func(a, b samples.Path) int { return len(a) - len(b) })
	return slices.ContainsFunc(strokes, func(stroke samples.Path) bool {
		near := func(point samples.Point) bool { return point.Distance(stroke[0]) < apart }
		return stroke.Length() < tiny && !slices.ContainsFunc(longest, near)
	})
}

// faultOfSign judges punctuation and symbols, which are too small for their shape to tell much.
func faultOfSign(in *instance, forms []copybook.Form) string {
	const furthest, slack, mostRatio, large, nothingLike = 0.75, 0.3, 2.2, 0.9, 1
	strokes := in.inkStrokes()
	box := slices.Concat(strokes...).Bounds()
	size := func(box samples.Box) float64 { return max(box.Width(), box.Height()) + slack }
	enough, fits := false, false
	for _, form := range forms {
		drawn := slices.Concat(slices.Concat(form.Body, form.Marks)...).Bounds()
		enough = enough || len(strokes) >= len(form.Body)+len(form.Marks)
		fits = fits || math.Abs(box.Centre().Y-drawn.Centre().Y) < furthest && math.Abs(math.Log(size(box)/size(drawn))) < math.Log(mostRatio)
	}
	switch {
	case !enough:
		return faultStroke
	case !fits:
		return faultSize
	case size(box)-slack > large && in.silhouette().nearest(formSilhouettes(in.char)) > nothingLike:
		return faultShape
	}
	return ""
}
