package render

import (
	"image"
	"sync"

	"github.com/ductus/ductus/internal/noise"
)

const (
	grainSide  = 256   // cells in the repeating tile of paper grain, so that a byte wraps round it
	grainCell  = 0.085 // millimetres, about one paper fibre
	grainTile  = grainSide * grainCell
	meanPencil = 0.66 // the density at which vector formats show a pencil's grain
)

// surface is the height of the paper in each cell of a repeating tile, from about -1 to 1.
type surface [grainSide][grainSide]float32

// at interpolates the height at a position counted in cells, which must not be negative.
func (s *surface) at(x, y float64) float32 {
	i, j := int(x), int(y)
	u, v := float32(x-float64(i)), float32(y-float64(j))
	above := &s[uint8(j)]
	below := &s[uint8(j+1)]
	left := uint8(i)
	right := uint8(i + 1)
	return (1-v)*(above[left]+u*(above[right]-above[left])) + v*(below[left]+u*(below[right]-below[left]))
}

var grain = sync.OnceValue(func() *surface {
	cell := func(x, y int) float64 { return noise.At(uint64(y%grainSide*grainSide + x%grainSide)) }
	var heights surface
	for y := range heights {
		for x := range heights[y] {
			heights[y][x] = float32(0.75*cell(x, y) + 0.35*(cell(x+1, y)+cell(x, y+1)) + 0.2*cell(x+1, y+1))
		}
	}
	return &heights
})

// onGrain returns the density that a pen leaves on paper of the given height. Peaks take more and pits less,
// until heavy pressure fills them.
func onGrain(density, height, tooth float32) float32 {
	return min(max(density*(1+tooth*height*(1.25-density)), 0), 1)
}

// grainSwatch returns one tile of pencil lead, which vector formats repeat inside their outlines.
func grainSwatch(pen Pen) *image.Paletted {
	const levels = 16 // they look like 256, and pack in half the bytes
	swatch := image.NewPaletted(image.Rect(0, 0, grainSide, grainSide), nil)
	c := pen.colour()
	for level := range levels {
		c.A = uint8(255 * level / (levels - 1))
		swatch.Palette = append(swatch.Palette, c)
	}
	for y, row := range grain() {
		for x, height := range row {
			swatch.SetColorIndex(x, y, uint8((levels-1)*onGrain(meanPencil, height, float32(penModels[Pencil].tooth))+0.5))
		}
	}
	return swatch
}
