package sheet

import (
	"image"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

// Strip returns the ink in a picture of one line or word, which is neither turned nor softened.
// Rules that run the whole way across are lifted off, and so are the tips of the lines above and below.
func Strip(p picture.Picture) (*Sheet, error) {
	grey, s := begin(p)
	size := grey.Rect.Size()
	if min(size.X, size.Y) < 4 {
		return s, ErrBlank
	}
	reach := max(5, min(size.Y/6, size.X/4))
	if picture.LightOnDark(grey, 2*reach) {
		grey = picture.Negative(grey)
	}
	s.Depth = depthOf(grey, paperOf(picture.Softened(grey), reach), 1)
	t := tonesOf(s.Depth, len(s.Depth.Pix))
	if t.blank() {
		return s, ErrBlank
	}
	t.lower(s.Depth)
	if size.X > 3*size.Y {
		unrule(s.Depth, 4, size.X*4/5, t.grain)
	}
	s.Ink = picture.Above(s.Depth, max(t.ink*3/10, t.faintest()))
	marks := s.Ink.Components()
	for _, mark := range slices.Concat(intruders(marks, size, 0), intruders(marks, size, size.Y-1)) {
		s.Ink.Erase(mark)
	}
	for _, mark := range marks {
		if mark.Area < 2 || int(deepest(s.Depth, mark)) < t.ink*2/5 {
			s.Ink.Erase(mark)
		}
	}
	near := s.Ink.Dilated(4)
	for y := range size.Y {
		row := picture.Row(s.Depth, y)
		for x, kept := range near.Row(y + 2)[2:][:size.X] {
			row[x] *= kept
		}
	}
	s.Pen = t.strokes(s.Depth).StrokeWidth()
	return s, nil
}

// intruders returns the marks that the top or bottom row cuts off from another line.
// One or two may be the line's own dots and bars, in a picture that is cropped close.
func intruders(marks []picture.Component, size image.Point, edge int) (cut []picture.Component) {
	const fewest = 3
	reach := image.Rect(0, edge-size.Y/4, size.X, edge+size.Y/4)
	for _, mark := range marks {
		if mark.Box.Min.Y <= edge && edge < mark.Box.Max.Y && mark.Box.In(reach) {
			cut = append(cut, mark)
		}
	}
	if len(cut) < fewest {
		return nil
	}
	return cut
}
