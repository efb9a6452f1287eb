package scan

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/render"
	"github.com/ductus/ductus/samples"
)

// Reach returns about the farthest that the look's pen puts ink from a stroke's centre line, in x-heights.
func (l *Look) Reach() float64 { return l.Pen / 2 * (1 + l.Flow/4) }

// pen returns the pen of stroke i, with the look's width unless it has its own.
func (sheet *Sheet) pen(i int, look *Look) render.Pen {
	pen := render.Pen{Kind: render.Monoline}
	if len(sheet.Pens) > 0 {
		pen = sheet.Pens[min(i, len(sheet.Pens)-1)]
	}
	if pen.Width == 0 {
		pen.Width = 2 * look.Reach() * sheet.XHeight
	}
	if pen.Kind == render.Monoline {
		pen.Dryness, pen.Shading = look.Flow, look.Nib
	} else { // it has a manner of its own already
		pen.Dryness = look.Flow / 3
	}
	return pen
}

// everydayInks are drawn from for a pen that has no colour. Blue and black are the commonest.
var everydayInks = []color.NRGBA{
	{0x10, 0x10, 0x16, 0xff}, {0x18, 0x16, 0x1c, 0xff}, {0x22, 0x22, 0x28, 0xff}, {0x10, 0x18, 0x46, 0xff},
	{0x0c, 0x1c, 0x8c, 0xff}, {0x14, 0x20, 0x9c, 0xff}, {0x1c, 0x14, 0x84, 0xff}, {0x08, 0x2c, 0x94, 0xff},
	{0x0c, 0x1c, 0x78, 0xff}, {0xa8, 0x10, 0x20, 0xff}, {0x06, 0x50, 0x34, 0xff},
}

var black = color.NRGBA{A: 0xff}

// pigmentOf returns what a pen leaves on the paper. A monoline pen with no colour has the usual one.
func pigmentOf(pen render.Pen, usual color.NRGBA, look *Look) pigment {
	ink := pigment{colour: usual, strength: look.Contrast, grain: max(look.Grain, pen.Tooth())}
	if pen.Kind != render.Monoline || pen.Colour.A > 0 {
		ink.colour = pen.Ink()
		ink.strength = math.Sqrt(look.Contrast) // its colour and its film make it paler already
	}
	return ink
}

// write lays the sheet's ink on the surface, with whatever the coverage holds in the first stroke's pigment.
func (s *Scanner) write(sheet *Sheet, look *Look, usual color.NRGBA, rng *rand.Rand) {
	s.trail.reset()
	wet := pigmentOf(sheet.pen(0, look), usual, look)
	for i := range sheet.Ink.Strokes {
		pen := sheet.pen(i, look)
		if ink := pigmentOf(pen, usual, look); ink != wet {
			s.deposit(wet, rng)
			wet = ink
		}
		s.drawStroke(&sheet.Ink.Strokes[i], pen)
	}
	if s.bare && wet == (pigment{colour: black, strength: 1}) { // the coverage is the picture
		s.surface.dark.pix, s.coverage.Pix = s.coverage.Pix, s.surface.dark.pix
		return
	}
	s.deposit(wet, rng)
}

// drawOther adds ink that no label describes to the coverage.
func (s *Scanner) drawOther(sheet *Sheet, look *Look, ink samples.Ink, move samples.Affine) {
	for _, stroke := range ink.Strokes {
		s.path = append(s.path[:0], stroke.Points...)
		s.path.Transform(move)
		s.trail.reset()
		s.drawStroke(&samples.Stroke{Points: s.path, P: stroke.P}, sheet.pen(0, look))
	}
}

// unlabelled marks the nibs of a stroke that has no Char at all, such as a crossing-out.
const unlabelled = samples.NoChar - 1

// trail is the footprints of a pen along every stroke of some ink.
type trail struct {
	nibs  []raster.Nib
	chars []int // for each nib
	ends  []int // of each stroke's nibs
}

func (t *trail) reset() { *t = trail{t.nibs[:0], t.chars[:0], t.ends[:0]} }

// addStroke makes room for the nibs of one more stroke, and returns it.
func (t *trail) addStroke(count int) (nibs []raster.Nib, chars []int) {
	start := len(t.nibs)
	t.nibs = slices.Grow(t.nibs, count)[:start+count]
	t.chars = slices.Grow(t.chars, count)[:start+count]
	t.ends = append(t.ends, start+count)
	return t.nibs[start:], t.chars[start:]
}

func charAt(stroke *samples.Stroke, point int) int {
	if stroke.Char == nil {
		return unlabelled
	}
	return stroke.Char[point]
}

// drawStroke adds a stroke to the coverage and to the trail.
func (s *Scanner) drawStroke(stroke *samples.Stroke, pen render.Pen) {
	if pen.Kind == render.Monoline && pen.Dryness == 0 && pen.Shading == 0 { // an even line needs no pen model
		nibs, chars := s.trail.addStroke(len(stroke.Points))
		for i, point := range stroke.Points {
			nibs[i].At, nibs[i].Edge = point, raster.Point{}
			nibs[i].Radius, nibs[i].Density = pen.Width/2, 1
			chars[i] = charAt(stroke, i)
		}
		s.coverage.Stroke(nibs)
		return
	}
	footprints := s.tracer.Nibs(*stroke, pen, raster.Flatness)
	nibs, chars := s.trail.addStroke(len(footprints))
	for i := range footprints {
		footprint := &footprints[i]
		nibs[i].At, nibs[i].Edge = footprint.At, footprint.Edge
		nibs[i].Radius, nibs[i].Density = footprint.Radius, footprint.Density
		chars[i] = charAt(stroke, int(footprint.Index))
	}
	s.coverage.Polyline(nibs)
}

// footprint returns the box around nib i, on the flat sheet or else as the view sees it.
func (t *trail) footprint(i int, v *view) samples.Box {
	nib := &t.nibs[i]
	centre := samples.Point(nib.At)
	corner := samples.Point{X: nib.Radius + math.Abs(nib.Edge.X), Y: nib.Radius + math.Abs(nib.Edge.Y)}
	if v != nil {
		centre = v.place(centre)
	}
	return samples.Box{Min: centre.Sub(corner), Max: centre.Add(corner)}
}

// CharBoxes sets boxes[i] around the ink drawn for code point i of the ink's text, before blur.
// It is empty for a character with no ink. A point of no character counts for the one before it, unless its stroke has no Char.
func (s Shot) CharBoxes(boxes []samples.Box) {
	for i := range boxes {
		boxes[i] = samples.EmptyBox()
	}
	start, char := 0, 0
	for _, end := range s.trail.ends {
		for k := start; k < end && s.trail.chars[k] != unlabelled; k++ {
			footprint := s.trail.footprint(k, s.view)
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

// StrokesBox returns the box around the ink drawn for the strokes from one up to but not including another.
func (s Shot) StrokesBox(from, to int) samples.Box {
	box, start := samples.EmptyBox(), 0
	if from > 0 {
		start = s.trail.ends[from-1]
	}
	for k := start; from < to && k < s.trail.ends[to-1]; k++ {
		box = box.Union(s.trail.footprint(k, s.view))
	}
	return box
}
