package scan

import (
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/render/raster"
	"github.com/ductus/ductus/samples"
)

// Reach returns the farthest that the look's pen puts ink from a stroke's centre line, in x-heights.
func (l *Look) Reach() float64 { return l.Pen / 2 * (1 + l.Flow/4) }

// wet works out the pen's footprint at each point of the ink, into s.nibs.
func (s *Scanner) wet(sheet *Sheet, look *Look, rng *rand.Rand) {
	count := sheet.Ink.PointCount()
	s.nibs = slices.Grow(s.nibs[:0], count)[:count]
	nibs, radius := s.nibs, look.Reach()*sheet.XHeight
	for i := range sheet.Ink.Strokes {
		stroke := &sheet.Ink.Strokes[i]
		for k, point := range stroke.Points {
			nibs[k] = raster.Nib{At: point, Radius: radius, Density: 1}
		}
		if look.Flow > 0 || look.Nib > 0 {
			starve(nibs[:len(stroke.Points)], stroke, look, sheet.XHeight, rng)
		}
		nibs = nibs[len(stroke.Points):]
	}
}

// starve thins and fades a stroke where a pen leaves less ink: going up, under light pressure, as it lifts, and by chance.
func starve(nibs []raster.Nib, stroke *samples.Stroke, look *Look, xHeight float64, rng *rand.Rand) {
	const liftLength = 0.5 // x-heights
	down := samples.Point{X: -0.3, Y: 0.954}
	slow, fast, fromEnd := rng.Float64(), rng.Float64(), 0.0
	length := stroke.Points.Length() / xHeight
	for k := len(nibs) - 1; k >= 0; k-- {
		step := stroke.Points[min(k+1, len(nibs)-1)].Sub(stroke.Points[k])
		stepLength := step.Norm()
		fromEnd += stepLength / xHeight
		upward := 0.5 - 0.5*step.Dot(down)/(stepLength+1e-9)
		lack := 0.3 + 0.18*wave(slow+fromEnd/5.3) + 0.12*wave(fast+fromEnd/1.1) + 0.2*upward
		if stroke.P != nil {
			lack += 0.4 * (0.6 - stroke.P[k])
		}
		if fromEnd < liftLength && length > liftLength { // dots keep their ink
			lack += 0.5 * (1 - fromEnd/liftLength)
		}
		lack = look.Flow * max(0, min(1, lack))
		nibs[k].Radius *= (1 - 0.5*lack) * (1 - 0.8*look.Nib*upward)
		nibs[k].Density = 1 - 0.7*lack
	}
}

// draw lays the wetted ink on the sheet.
func (s *Scanner) draw(sheet *Sheet) {
	nibs := s.nibs
	for i := range sheet.Ink.Strokes {
		count := len(sheet.Ink.Strokes[i].Points)
		s.coverage.Stroke(nibs[:count])
		nibs = nibs[count:]
	}
}

// drawCopy lays the wetted ink elsewhere on the sheet, where it stands for other writing by the same hand.
func (s *Scanner) drawCopy(sheet *Sheet, move samples.Affine, density float64) {
	nibs := s.nibs
	for i := range sheet.Ink.Strokes {
		count := len(sheet.Ink.Strokes[i].Points)
		s.copied = s.copied[:0]
		for _, nib := range nibs[:count] {
			s.copied = append(s.copied, raster.Nib{At: move.Apply(nib.At), Radius: nib.Radius, Density: nib.Density * density})
		}
		s.coverage.Stroke(s.copied)
		nibs = nibs[count:]
	}
}

// CharBoxes sets boxes[i] around the ink that the last Scan drew for code point i of the ink's text, before blur.
// It is empty for a character with no ink. A point of no character counts for the one before it.
func (s *Scanner) CharBoxes(boxes []samples.Box, ink samples.Ink) {
	for i := range boxes {
		boxes[i] = samples.EmptyBox()
	}
	nibs, char := s.nibs, 0
	for i := range ink.Strokes {
		stroke := &ink.Strokes[i]
		for k, index := range stroke.Char {
			corner := samples.Point{X: nibs[k].Radius, Y: nibs[k].Radius}
			nib := samples.Box{Min: nibs[k].At.Sub(corner), Max: nibs[k].At.Add(corner)}
			if index != samples.NoChar && index != char {
				if k > 0 {
					boxes[char] = boxes[char].Union(nib) // the step across a join is the left letter's
				}
				char = index
			}
			boxes[char] = boxes[char].Union(nib)
		}
		nibs = nibs[len(stroke.Points):]
	}
}
