package scan

import (
	"slices"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Reach returns about the farthest that the look's pen puts ink from a stroke's centre line, in x-heights.
func (l *Look) Reach() float64 { return l.Pen / 2 * (1 + l.Flow/4) }

// pen returns the look's pen for writing of the given x-height.
func (l *Look) pen(xHeight float64) render.Pen {
	return render.Pen{Kind: render.Monoline, Width: 2 * l.Reach() * xHeight, Dryness: l.Flow, Shading: l.Nib}
}

// trail is the footprints of a pen along every stroke of some ink.
type trail struct {
	nibs  []raster.Nib
	chars []int // for each nib
	ends  []int // of each stroke's nibs
}

// grow makes room for count more nibs, of no character, and returns it.
func (t *trail) grow(count int) (nibs []raster.Nib, chars []int) {
	start := len(t.nibs)
	t.nibs = slices.Grow(t.nibs, count)[:start+count]
	t.chars = slices.Grow(t.chars, count)[:start+count]
	for i := start; i < start+count; i++ {
		t.chars[i] = samples.NoChar
	}
	return t.nibs[start:], t.chars[start:]
}

// addEven adds a solid line of one width, which needs no pen model.
func (t *trail) addEven(stroke *samples.Stroke, radius float64) {
	nibs, chars := t.grow(len(stroke.Points))
	copy(chars, stroke.Char)
	for i, point := range stroke.Points {
		nibs[i].At = point
		nibs[i].Edge = raster.Point{}
		nibs[i].Radius = radius
		nibs[i].Density = 1
	}
}

func (t *trail) add(stroke *samples.Stroke, footprints []render.Nib) {
	nibs, chars := t.grow(len(footprints))
	for i := range footprints {
		footprint := &footprints[i]
		nibs[i].At = footprint.At
		nibs[i].Edge = footprint.Edge
		nibs[i].Radius = footprint.Radius
		nibs[i].Density = footprint.Density
		if stroke.Char != nil {
			chars[i] = stroke.Char[int(footprint.Index)]
		}
	}
}

// trace works out the pen's footprints along the sheet's ink.
func (s *Scanner) trace(sheet *Sheet, look *Look) {
	pen := look.pen(sheet.XHeight)
	t := trail{s.trail.nibs[:0], s.trail.chars[:0], s.trail.ends[:0]}
	for i := range sheet.Ink.Strokes {
		stroke := &sheet.Ink.Strokes[i]
		if look.Flow == 0 && look.Nib == 0 {
			t.addEven(stroke, pen.Width/2)
		} else {
			t.add(stroke, s.tracer.Nibs(*stroke, pen, raster.Flatness))
		}
		t.ends = append(t.ends, len(t.nibs))
	}
	s.trail = t
	s.flattened = look.Flow != 0 || look.Nib != 0
}

// draw lays the traced ink on the sheet.
func (s *Scanner) draw() {
	start := 0
	for _, end := range s.trail.ends {
		s.drawStroke(s.trail.nibs[start:end])
		start = end
	}
}

func (s *Scanner) drawStroke(nibs []raster.Nib) {
	if s.flattened {
		s.coverage.Polyline(nibs)
	} else {
		s.coverage.Stroke(nibs)
	}
}

// drawCopy lays the traced ink elsewhere on the sheet, where it stands for other writing by the same hand.
func (s *Scanner) drawCopy(move samples.Affine, density float64) {
	start := 0
	for _, end := range s.trail.ends {
		s.copied = s.copied[:0]
		for _, nib := range s.trail.nibs[start:end] {
			nib.At = move.Apply(nib.At)
			nib.Density *= density
			s.copied = append(s.copied, nib)
		}
		s.drawStroke(s.copied)
		start = end
	}
}

// CharBoxes sets boxes[i] around the ink that the last Scan drew for code point i of the ink's text, before blur.
// It is empty for a character with no ink. A point of no character counts for the one before it.
func (s *Scanner) CharBoxes(boxes []samples.Box) {
	for i := range boxes {
		boxes[i] = samples.EmptyBox()
	}
	start, char := 0, 0
	for _, end := range s.trail.ends {
		for k := start; k < end; k++ {
			nib := &s.trail.nibs[k]
			centre := samples.Point(nib.At)
			corner := samples.Point{X: nib.Radius, Y: nib.Radius}
			footprint := samples.Box{Min: centre.Sub(corner), Max: centre.Add(corner)}
			if index := s.trail.chars[k]; index != samples.NoChar && index != char {
				if k > start {
					boxes[char] = boxes[char].Union(footprint) // the step across a join is the left letter's
				}
				char = index
			}
			boxes[char] = boxes[char].Union(footprint)
		}
		start = end
	}
}
