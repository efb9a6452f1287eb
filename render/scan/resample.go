package scan

import (
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// cellSide is the pixels over which a smooth map is taken to be bilinear.
const cellSide = 16

// quad is where the corners of a cell come from: top left, top right, bottom left, bottom right.
type quad [4]samples.Point

// resample sets each pixel of s to the source's at origin(its place). With edges, what lies outside the source is left
// as it was; otherwise it repeats the source's border.
func (s *Surface) resample(source *Surface, origin func(samples.Point) samples.Point, edges bool) {
	columns := (s.dark.width + cellSide - 1) / cellSide
	above, below := make([]samples.Point, columns+1), make([]samples.Point, columns+1)
	trace := func(nodes []samples.Point, y int) {
		for i := range nodes {
			nodes[i] = origin(samples.Point{X: float64(i * cellSide), Y: float64(y)})
		}
	}
	trace(below, 0)
	for top := 0; top < s.dark.height; top += cellSide {
		above, below = below, above
		trace(below, top+cellSide)
		for i := range columns {
			corners := quad{above[i], above[i+1], below[i], below[i+1]}
			s.dark.resampleCell(&source.dark, i*cellSide, top, cellSide, corners, edges)
			for k := range corners {
				corners[k] = corners[k].Scale(0.5)
			}
			for k := range s.chroma {
				s.chroma[k].resampleCell(&source.chroma[k], i*cellSide/2, top/2, cellSide/2, corners, edges)
			}
		}
	}
}

func (p *plane) resampleCell(source *plane, left, top, side int, corners quad, edges bool) {
	reach := samples.Path(corners[:]).Bounds()
	width, height := float64(source.width), float64(source.height)
	if edges && (reach.Max.X < -1 || reach.Max.Y < -1 || reach.Min.X > width+1 || reach.Min.Y > height+1) {
		return
	}
	inside := reach.Min.X > 1 && reach.Min.Y > 1 && reach.Max.X < width-1 && reach.Max.Y < height-1
	level, even := uint8(0), false
	if inside {
		level, even = source.evenWithin(reach)
	}
	for y := top; y < min(top+side, p.height); y++ {
		out := p.row(y)[left:min(left+side, p.width)]
		if even {
			fill(out, level)
			continue
		}
		down := (float64(y-top) + 0.5) / float64(side)
		start, end := corners[0].Lerp(corners[2], down), corners[1].Lerp(corners[3], down)
		step := end.Sub(start).Scale(1 / float64(side))
		start = start.Add(step.Scale(0.5))
		if inside {
			source.sampleRun(out, start, step)
		} else {
			source.sampleRunAtBorder(out, start, step, edges)
		}
	}
}

// evenWithin reports whether all the pixels that a box touches are of one level, as most of a page is.
func (p *plane) evenWithin(box samples.Box) (level uint8, even bool) {
	left, right := int(box.Min.X-0.5), int(box.Max.X+1.5)
	top, bottom := int(box.Min.Y-0.5), int(box.Max.Y+1.5)
	first := p.row(top)[left:right]
	if string(first[1:]) != string(first[:len(first)-1]) {
		return 0, false
	}
	for y := top + 1; y < bottom; y++ {
		if string(p.row(y)[left:right]) != string(first) {
			return 0, false
		}
	}
	return first[0], true
}

// sampleRun interpolates at evenly spaced places, all more than a pixel inside p. It counts in 65,536ths of a pixel.
func (p *plane) sampleRun(out []uint8, at, step samples.Point) {
	const one = 1 << 16
	x, y := int((at.X-0.5)*one), int((at.Y-0.5)*one)
	dx, dy := int(step.X*one), int(step.Y*one)
	for i := range out {
		first := y>>16*p.width + x>>16
		out[i] = bilinear(p.pix[first], p.pix[first+1], p.pix[first+p.width], p.pix[first+p.width+1], x>>8&255, y>>8&255)
		x, y = x+dx, y+dy
	}
}

func (p *plane) sampleRunAtBorder(out []uint8, at, step samples.Point, edges bool) {
	width, height := float64(p.width), float64(p.height)
	for i := range out {
		x := int(256 * number.Clamp(at.X-0.5, 0, width-1))
		y := int(256 * number.Clamp(at.Y-0.5, 0, height-1))
		above, below := p.row(y>>8), p.row(min(y>>8+1, p.height-1))
		left, right := x>>8, min(x>>8+1, p.width-1)
		level := bilinear(above[left], above[right], below[left], below[right], x&255, y&255)
		if edges {
			within := number.Clamp(0.5+min(at.X, at.Y, width-at.X, height-at.Y), 0, 1)
			level = uint8(float64(out[i]) + within*(float64(level)-float64(out[i])) + 0.5)
		}
		out[i] = level
		at = at.Add(step)
	}
}

// bilinear blends four pixels by shares across and down, in 256ths.
func bilinear(topLeft, topRight, bottomLeft, bottomRight uint8, across, down int) uint8 {
	above := int(topLeft)<<8 + (int(topRight)-int(topLeft))*across
	below := int(bottomLeft)<<8 + (int(bottomRight)-int(bottomLeft))*across
	return uint8((above<<8 + (below-above)*down + 1<<15) >> 16)
}
