package samples

import "math"

// Rounded returns a copy with coordinates to that many decimals and other channels to three.
// Digits that no tablet records would treble the size of a file.
func (ink Ink) Rounded(decimals int) Ink {
	round := func(value, scale float64) float64 { return math.Round(value*scale) / scale }
	scale := math.Pow10(decimals)
	ink = ink.Clone()
	for _, stroke := range ink.Strokes {
		for i, point := range stroke.Points {
			stroke.Points[i] = Point{round(point.X, scale), round(point.Y, scale)}
		}
		for _, channel := range stroke.channels() {
			for i, value := range *channel {
				(*channel)[i] = round(value, 1000)
			}
		}
	}
	return ink
}
