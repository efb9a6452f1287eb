package inkfile

import (
	"errors"
	"math"

	"github.com/ductus/ductus/samples"
)

// canvas is a page on which some tools paint over ink rather than remove it.
type canvas struct {
	strokes []samples.Stroke
	boxes   []samples.Box
	covered [][]bool // by stroke and point; nil for a stroke that no eraser came near
	effort  int
}

// mostEffort bounds the comparisons of ink with erasers on one page: a few seconds' worth.
const mostEffort = 500_000_000

var errTooMuchErasing = errors.New("too much of the page is painted out to work out what is left; copy the writing to a new page")

func (c *canvas) draw(s samples.Stroke) {
	c.strokes, c.boxes, c.covered = append(c.strokes, s), append(c.boxes, s.Points.Bounds()), append(c.covered, nil)
}

// rub covers the ink under an eraser of some width.
func (c *canvas) rub(eraser samples.Path, width float64) error {
	return c.cover(eraser, width/2, func(p samples.Point) bool {
		for i, end := range eraser {
			start := eraser[max(0, i-1)]
			along, to := end.Sub(start), p.Sub(start)
			gap := to.Sub(along.Scale(max(0, min(1, to.Dot(along)/max(along.Dot(along), math.SmallestNonzeroFloat64)))))
			if gap.Dot(gap) <= width*width/4 {
				return true
			}
		}
		return false
	})
}

// clear covers the ink within a loop.
func (c *canvas) clear(loop samples.Path) error {
	return c.cover(loop, 0, func(p samples.Point) (inside bool) {
		for i, a := range loop {
			if b := loop[(i+1)%len(loop)]; a.Y > p.Y != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
		return inside
	})
}

func (c *canvas) cover(eraser samples.Path, reach float64, covers func(samples.Point) bool) error {
	area := eraser.Bounds()
	near := func(box samples.Box) bool {
		return box.Min.X <= area.Max.X+reach && box.Max.X >= area.Min.X-reach && box.Min.Y <= area.Max.Y+reach && box.Max.Y >= area.Min.Y-reach
	}
	c.effort += len(c.strokes)
	for k, s := range c.strokes {
		if !near(c.boxes[k]) {
			continue
		}
		if c.covered[k] == nil {
			c.covered[k] = make([]bool, len(s.Points))
		}
		for i, p := range s.Points {
			if c.effort++; !c.covered[k][i] && near(samples.Box{Min: p, Max: p}) && c.effort <= mostEffort {
				c.effort += len(eraser)
				c.covered[k][i] = covers(p)
			}
		}
	}
	if c.effort > mostEffort {
		return errTooMuchErasing
	}
	return nil
}

// visible returns the ink that is left. An eraser that only grazes a stroke does not break it.
func (c *canvas) visible() (strokes []samples.Stroke) {
	const graze = 2 // points
	for k, s := range c.strokes {
		covered, from := c.covered[k], 0
		for start, end := 0, 0; start < len(covered); start = end + 1 {
			for end = start; end < len(covered) && covered[end]; {
				end++
			}
			if end-start > graze || end-start == len(covered) {
				if start > from {
					strokes = append(strokes, s.Slice(from, start))
				}
				from = end
			}
		}
		if from < len(s.Points) {
			strokes = append(strokes, s.Slice(from, len(s.Points)))
		}
	}
	return strokes
}
