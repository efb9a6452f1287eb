package trace

import (
	"errors"
	"image"

	"github.com/ductus/ductus/samples"
)

// With no text to give a scale, the pen gives it. These are in pen widths.
const (
	textlessLetter  = 12.0
	textlessXHeight = 6.0
)

const mostTextlessBranches = 2000

var errTangled = errors.New("it holds far more marks than a signature; crop it to the signature")

// Strokes follows ink that spells no known text by good continuation alone. The depth is as a Line's.
// The strokes have pressure, and like the pen's width they are in pixels.
func Strokes(depth *image.Gray) (strokes []samples.Stroke, penWidth float64, err error) {
	l := &line{Line: Line{Depth: depth}, letters: make([]letter, 1), full: fullDepth(depth)}
	ink := fieldOf(depth, l.full)
	mask := ink.above(0.5)
	if mask.Area() == 0 {
		return nil, 0, ErrBlank
	}
	l.skeleton = skeletonOf(ink, textlessLetter*max(1, mask.StrokeWidth()))
	if len(l.branches) == 0 {
		return nil, 0, ErrBlank
	} else if len(l.branches) > mostTextlessBranches {
		return nil, 0, errTangled
	}
	l.zone = zone{xHeight: textlessXHeight * 2 * l.radius, baseline: []float64{0, 0}, swell: []float64{1, 1}, spacing: 1}
	strokes = l.followInk(&style{width: 1, ascender: 1, descender: 1})
	for i := range strokes {
		strokes[i].Char = nil
	}
	return strokes, 2 * l.radius, nil
}

// followInk draws all of a line's ink, going as straight as it can at each junction.
func (l *line) followInk(s *style) []samples.Stroke {
	l.graph = graphOf(l, s)
	r := routeOf(l)
	r.mend()
	return r.draw(s)
}
