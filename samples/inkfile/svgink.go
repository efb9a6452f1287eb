package inkfile

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ductus/ductus/samples"
)

// shape is a line or a filled area that an SVG draws.
type shape struct {
	path           samples.Path
	colour         colour
	opacity, width float64
	filled, isBox  bool
}

var errOutlines = errors.New("this SVG draws ink as filled outlines, which have lost the pen's path; " +
	"export centre lines (strokes), InkML or the app's own file, or save it as a picture")

// inkOf tells the pen's strokes from paper, ruling, highlighting and erasers. Root has the document's own style.
func inkOf(shapes []shape, root properties) ([]samples.Stroke, error) {
	lines := slices.DeleteFunc(slices.Clone(shapes), func(s shape) bool { return s.filled || s.isBox })
	extent := samples.EmptyBox()
	for _, line := range lines {
		extent = extent.Union(line.path.Bounds())
	}
	paper, isErasing := paperOf(shapes, lines, extent, root)
	usualWidth := usualWidth(lines)
	var page canvas
	inked, outlined := 0, 0
	for _, s := range shapes {
		box := s.path.Bounds()
		var err error
		switch {
		case s.isBox && encloses(box, extent): // the paper, or a frame
		case s.filled && s.colour.resembles(paper):
		case s.filled && len(lines) > 0 && max(box.Width(), box.Height()) <= 3*usualWidth:
			page.draw(samples.Stroke{Points: samples.Path{box.Centre()}}) // a dot
		case s.filled:
			if len(s.path) > 5 { // a panel is four corners
				outlined += len(s.path)
			}
		case isErasing && s.colour.resembles(paper):
			err = page.rub(s.path, s.width)
		case s.opacity <= 0.6 && s.width >= 3*usualWidth: // a highlighter
		default:
			inked += len(s.path)
			page.draw(samples.Stroke{Points: s.path})
		}
		if err != nil {
			return nil, err
		}
	}
	if outlined > 0 && inked == 0 || outlined > max(inked/2, 30) {
		return nil, errOutlines
	}
	return withoutRuling(joinPieces(page.visible())), nil
}

func encloses(outer, inner samples.Box) bool { return outer.Union(inner) == outer }

// paperOf returns the colour behind the ink, and whether lines of that colour are erasers. They are not if there
// are no others: that is white ink, meant for a dark page.
func paperOf(shapes, lines []shape, extent samples.Box, root properties) (paper colour, isErasing bool) {
	paper = white
	root["background"] = cmp.Or(root["background-color"], root["background"], "none")
	if background, opacity := root.paint("background"); opacity == 1 {
		paper = background
	}
	for _, s := range shapes {
		if s.filled && s.opacity == 1 && len(s.path) <= 5 && encloses(s.path.Bounds(), extent) {
			paper = s.colour
		}
	}
	return paper, slices.ContainsFunc(lines, func(s shape) bool { return !s.colour.resembles(paper) })
}

// usualWidth is the median width of the opaque lines, or of all if none is.
func usualWidth(lines []shape) float64 {
	var opaque, all []float64
	for _, line := range lines {
		if all = append(all, line.width); line.opacity > 0.6 {
			opaque = append(opaque, line.width)
		}
	}
	if opaque != nil {
		all = opaque
	} else if all == nil {
		return 0
	}
	slices.Sort(all)
	return all[(len(all)-1)/2]
}

// joinPieces joins each stroke to the one that it continues, since apps vary a stroke's width by drawing it in pieces.
func joinPieces(pieces []samples.Stroke) (strokes []samples.Stroke) {
	for _, piece := range pieces {
		if last := len(strokes) - 1; last >= 0 && strokes[last].Points[len(strokes[last].Points)-1].Distance(piece.Points[0]) < 1e-6 {
			strokes[last].Points = append(strokes[last].Points, piece.Points[1:]...)
		} else {
			strokes = append(strokes, piece)
		}
	}
	return strokes
}

func withoutRuling(strokes []samples.Stroke) []samples.Stroke {
	page := samples.Ink{Strokes: strokes}.Bounds()
	isRuling := func(s samples.Stroke) bool {
		box := s.Points.Bounds()
		return len(s.Points) == 2 && (box.Height() == 0 && box.Width() > 0.8*page.Width() || box.Width() == 0 && box.Height() > 0.8*page.Height())
	}
	if writing := slices.DeleteFunc(slices.Clone(strokes), isRuling); len(writing) > 0 && len(writing)+5 <= len(strokes) {
		return writing
	}
	return strokes
}
