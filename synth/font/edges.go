package font

import (
	"encoding/binary"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// edgeTracer follows the edge of ink, where coverage is one half, by marching squares.
type edgeTracer struct {
	passed []bool // the edge on the left of each pixel
}

// rings returns the closed edges of ink that has paper all round it. Each runs clockwise round ink, as y points down.
func (t *edgeTracer) rings(c *raster.Coverage) (rings []samples.Path) {
	const half, anyInk = 128, 0x8080808080808080
	t.passed = append(t.passed[:0], make([]bool, len(c.Pix))...)
	for i := 1; i < len(c.Pix); i++ {
		for i+8 < len(c.Pix) && binary.LittleEndian.Uint64(c.Pix[i:])&anyInk == 0 {
			i += 8
		}
		if c.Pix[i] >= half && c.Pix[i-1] < half && !t.passed[i] {
			rings = append(rings, t.follow(c, i))
		}
	}
	return rings
}

// follow goes round from the left of an inked pixel, keeping one foot on the ink and the other on the paper.
func (t *edgeTracer) follow(c *raster.Coverage, start int) (ring samples.Path) {
	const half, west = 127.5, 0
	steps := [4]int{-1, -c.Width, 1, c.Width} // clockwise from west
	ways := [4]samples.Point{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}}
	for ink, side := start, west; ring == nil || ink != start || side != west; {
		if side == west {
			t.passed[ink] = true
		}
		inside, outside := float64(c.Pix[ink]), float64(c.Pix[ink+steps[side]])
		centre := samples.Point{X: float64(ink%c.Width) + 0.5, Y: float64(ink/c.Width) + 0.5}
		ring = append(ring, centre.Add(ways[side].Scale((inside-half)/(inside-outside))))
		ahead := (side + 1) % 4
		switch {
		case float64(c.Pix[ink+steps[ahead]+steps[side]]) > half:
			ink, side = ink+steps[ahead]+steps[side], (side+3)%4
		case float64(c.Pix[ink+steps[ahead]]) > half:
			ink += steps[ahead]
		default:
			side = ahead
		}
	}
	return ring
}
