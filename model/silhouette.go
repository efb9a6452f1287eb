package model

import (
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// silhouette is a character's ink as a reader sees it: without order or direction, and at a standard place and size.
// Capitals, digits and signs are written in too many orders for DTW to tell a good one from a bad.
type silhouette struct {
	points []orientedPoint
	length float64 // of its ink, at the standard size
}

type orientedPoint struct {
	at samples.Point
	// axis is the tangent at twice its angle, which is the same both ways along the stroke.
	axis samples.Point
}

func silhouetteOf(strokes []samples.Path) silhouette {
	const spacing, leastSpread, leastAspect = 0.16, 0.15, 0.45
	var s silhouette
	var even []samples.Path
	var all samples.Path
	for _, stroke := range strokes {
		even = append(even, stroke.Resampled(spacing))
		all = append(all, even[len(even)-1]...)
	}
	centre := centroid(all)
	var spread samples.Point
	for _, point := range all {
		d := point.Sub(centre)
		spread = spread.Add(samples.Point{X: d.X * d.X, Y: d.Y * d.Y}.Scale(1 / float64(len(all))))
	}
	// A narrow character stays narrow, or its wobbles would fill the frame.
	across, up := math.Sqrt(spread.X), math.Sqrt(spread.Y)
	least := max(leastSpread, leastAspect*max(across, up))
	standard := samples.Translation(centre.Scale(-1)).Then(samples.Scaling(1/max(across, least), 1/max(up, least)))
	for _, stroke := range even {
		stroke.Transform(standard)
		s.length += stroke.Length()
		for k, point := range stroke {
			t := stroke.Tangent(k)
			s.points = append(s.points, orientedPoint{point, samples.Point{X: t.X*t.X - t.Y*t.Y, Y: 2 * t.X * t.Y}})
		}
	}
	return s
}

// uncovered returns how far the worst-served part of s lies from other's ink, in standard deviations of the ink.
func (s silhouette) uncovered(other silhouette) float64 {
	const axisWeight = 0.12
	sum := 0.0
	for _, p := range s.points {
		least := math.Inf(1)
		for _, q := range other.points {
			apart, turn := p.at.Sub(q.at), p.axis.Sub(q.axis)
			if d := apart.Dot(apart) + axisWeight*turn.Dot(turn); d < least {
				least = d
			}
		}
		sum += least * least // fourth powers let one missing bar count
	}
	return math.Sqrt(math.Sqrt(sum / float64(len(s.points))))
}

// distance is about 0.5 between two writings of one form.
func (s silhouette) distance(other silhouette) float64 {
	const lengthWeight, lengthSlack, retraced = 0.5, 2, 0.25
	excess := math.Abs(math.Log((s.length + lengthSlack) / (other.length + lengthSlack)))
	return (s.uncovered(other)+other.uncovered(s))/2 + lengthWeight*max(0, excess-retraced)
}

// silhouette leaves out the example's lead-in and tail.
func (e *Example) silhouette() silhouette {
	strokes := append(e.trimmedStrokes(e.Head.Bare, e.Tail.Bare), e.inkStrokes()[len(e.Ends):]...)
	return silhouetteOf(strokes)
}

// nearest returns the least distance to any of others.
func (s silhouette) nearest(others []silhouette) float64 {
	least := math.Inf(1)
	for _, other := range others {
		least = min(least, s.distance(other))
	}
	return least
}

// nearestOf returns the least distance to those of a character's forms that pass a test.
func (s silhouette) nearestOf(char rune, passes func(*copybook.Form) bool) float64 {
	forms, least := copybook.Forms(char), math.Inf(1)
	for k, shape := range formSilhouettes(char) {
		if passes(&forms[k]) {
			least = min(least, s.distance(shape))
		}
	}
	return least
}

// nearestCommon returns the distance to the forms of a character that any reader knows.
func (s silhouette) nearestCommon(char rune) float64 {
	const common = 6
	first := &copybook.Forms(char)[0]
	return s.nearestOf(char, func(f *copybook.Form) bool { return f.Weight >= min(common, first.Weight) })
}

// inScriptForm reports whether an example is plainly nearer to a form that nobody prints than to any that people do.
func (e *Example) inScriptForm(char rune) bool {
	const plainly = 0.8
	s := e.silhouette()
	printed := s.nearestOf(char, func(f *copybook.Form) bool { return f.Script&copybook.Print != 0 })
	return s.nearestOf(char, func(f *copybook.Form) bool { return f.Script&copybook.Print == 0 }) < plainly*printed
}

// nearestRival returns the distance to the plainest forms of the characters that a capital or digit could be taken for.
func (s silhouette) nearestRival(char rune) float64 {
	const plainest = 3
	least := math.Inf(1)
	first, last := alphabetOf(char)
	for rival := first; rival <= last; rival++ {
		if forms := formSilhouettes(rival); rival != char {
			least = min(least, s.nearest(forms[:min(plainest, len(forms))]))
		}
	}
	return least
}

// alphabetOf returns the range of the basic letters of a character's script and case, or that of the digits.
func alphabetOf(char rune) (first, last rune) {
	first, last = 'a', 'z'
	switch {
	case unicode.IsDigit(char):
		return '0', '9'
	case unicode.Is(unicode.Cyrillic, char):
		first, last = 'а', 'я'
	case unicode.Is(unicode.Greek, char):
		first, last = 'α', 'ω'
	}
	if unicode.IsUpper(char) {
		return unicode.ToUpper(first), unicode.ToUpper(last)
	}
	return first, last
}

var knownSilhouettes sync.Map

// formSilhouettes returns those of the copybook's forms of a character.
func formSilhouettes(char rune) []silhouette {
	if known, ok := knownSilhouettes.Load(char); ok {
		return known.([]silhouette)
	}
	var shapes []silhouette
	for _, form := range copybook.Forms(char) {
		shapes = append(shapes, silhouetteOf(slices.Concat(form.Body, form.Marks)))
	}
	knownSilhouettes.Store(char, shapes)
	return shapes
}
