package samples

import (
	"fmt"
	"image/color"
	"strconv"
)

// Pen is what some ink was written with. The zero value of each field means that it is not known.
type Pen struct {
	Width  float64 `json:"width,omitempty"`  // of its line, in x-heights
	Colour string  `json:"colour,omitempty"` // as "#rrggbb"
}

// Check returns an error if no pen could be so.
func (p Pen) Check() error {
	const widest = 2
	if !(p.Width >= 0 && p.Width <= widest) {
		return fmt.Errorf("the pen's width is %g; give it in x-heights, from 0 to %d", p.Width, widest)
	}
	if _, known := p.NRGBA(); p.Colour != "" && !known {
		return fmt.Errorf(`the pen's colour is %.20q; give it like "#1a2b6d"`, p.Colour)
	}
	return nil
}

// NRGBA returns the pen's colour, if that is known.
func (p Pen) NRGBA() (colour color.NRGBA, known bool) {
	if len(p.Colour) != len("#rrggbb") || p.Colour[0] != '#' {
		return color.NRGBA{}, false
	}
	rgb, err := strconv.ParseUint(p.Colour[1:], 16, 24)
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}, err == nil
}
