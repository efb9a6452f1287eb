// Package samples holds pen ink: its types, its JSON Lines form, and filtering and resampling.
package samples

import "slices"

// NoChar marks a point that belongs to no character.
const NoChar = -1

// Stroke is one trace from pen-down to pen-up. A stroke of one point is a dot.
// Every channel but Points is either nil or as long as Points.
type Stroke struct {
	Points   Path
	T        []float64 // milliseconds
	P        []float64 // pressure, 0 to 1
	Azimuth  []float64 // degrees
	Altitude []float64 // degrees
	Char     []int     // index into the code points of the ink's text, or NoChar
}

// Ink is one sample of writing: a character, word, line, page or signature.
// Its unit is the device's unless the function that made it says otherwise; y runs down.
type Ink struct {
	Text      string
	Writer    string
	Strokes   []Stroke // in the order written
	Pen       Pen
	Synthetic bool
	Locked    bool   // Char is a person's correction or the tracer's finding, which learning must keep
	Source    string // where it was read, for messages: "words.jsonl, line 3"
}

// channels lists the optional numeric channels, so that each operation treats all alike.
func (s *Stroke) channels() [4]*[]float64 {
	return [4]*[]float64{&s.T, &s.P, &s.Azimuth, &s.Altitude}
}

// Slice returns points from up to but not including to, sharing memory with s.
func (s Stroke) Slice(from, to int) Stroke {
	s.Points = s.Points[from:to:to]
	for _, channel := range s.channels() {
		if *channel != nil {
			*channel = (*channel)[from:to:to]
		}
	}
	if s.Char != nil {
		s.Char = s.Char[from:to:to]
	}
	return s
}

// Clone returns a copy that shares no memory with s.
func (s Stroke) Clone() Stroke {
	s.Points, s.Char = slices.Clone(s.Points), slices.Clone(s.Char)
	for _, channel := range s.channels() {
		*channel = slices.Clone(*channel)
	}
	return s
}

// Clone returns a copy that shares no memory with ink.
func (ink Ink) Clone() Ink {
	ink.Strokes = slices.Clone(ink.Strokes)
	for i, stroke := range ink.Strokes {
		ink.Strokes[i] = stroke.Clone()
	}
	return ink
}

// PointCount returns the number of points in all strokes.
func (ink Ink) PointCount() int {
	count := 0
	for i := range ink.Strokes {
		count += len(ink.Strokes[i].Points)
	}
	return count
}

// Bounds returns the smallest box around all strokes.
func (ink Ink) Bounds() Box {
	box := EmptyBox()
	for i := range ink.Strokes {
		box = box.Union(ink.Strokes[i].Points.Bounds())
	}
	return box
}

// Transform maps every point in place.
func (ink Ink) Transform(a Affine) {
	for i := range ink.Strokes {
		ink.Strokes[i].Points.Transform(a)
	}
}

// RepairTimes makes time strictly increase, in place. Devices repeat a time or step slightly back;
// each such run is spread evenly up to the next time that moves on.
func (ink Ink) RepairTimes() {
	const leastStep = 1e-3 // ms
	for _, stroke := range ink.Strokes {
		times := stroke.T
		for start := 0; start < len(times)-1; {
			next := start + 1
			for next < len(times) && times[next] <= times[start] {
				next++
			}
			step := leastStep
			if next < len(times) {
				step = (times[next] - times[start]) / float64(next-start)
			} else if start > 0 {
				step = (times[start] - times[0]) / float64(start)
			}
			for i := start + 1; i < next; i++ {
				times[i] = times[start] + step*float64(i-start)
			}
			start = next
		}
	}
}
