package scan

import (
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ductus/ductus/internal/chance"
)

const (
	tileSize  = 512 // pixels a side of the mottling, which repeats
	deviation = 32  // of the values in both textures
)

// textures are drawn once, and each picture reads them from its own offsets.
type textures struct {
	grain    [1<<16 + tileSize]int8
	mottling [tileSize][2 * tileSize]int8 // each row twice, so that a run may start anywhere
}

var sharedTextures = sync.OnceValue(func() *textures {
	t := &textures{}
	rng := chance.New(chance.DefaultSeed)
	quantise := func(v float64) int8 { return int8(max(-127, min(127, deviation*v))) }
	for i := range t.grain {
		t.grain[i] = quantise(rng.NormFloat64())
	}
	field := make([]float64, tileSize*tileSize)
	for _, cell := range [...]int{4, 16, 64} {
		addValueNoise(field, cell, rng)
	}
	for i, v := range field {
		row := &t.mottling[i/tileSize]
		row[i%tileSize] = quantise(v)
		row[i%tileSize+tileSize] = row[i%tileSize]
	}
	return t
})

// addValueNoise adds random heights, cell pixels apart and interpolated between, to a tile.
func addValueNoise(field []float64, cell int, rng *rand.Rand) {
	count := tileSize / cell
	heights := make([]float64, count*count)
	for i := range heights {
		heights[i] = 0.85 * rng.NormFloat64()
	}
	for y := range tileSize {
		above := heights[y/cell*count:]
		below := heights[(y/cell+1)%count*count:]
		down := float64(y%cell) / float64(cell)
		for i := range count {
			next := (i + 1) % count
			left, right := above[i]+down*(below[i]-above[i]), above[next]+down*(below[next]-above[next])
			for x := range cell {
				field[y*tileSize+i*cell+x] += left + (right-left)*float64(x)/float64(cell)
			}
		}
	}
}

// expose turns the coverage, in place, into the grey levels that a scanner reads from ink on paper.
func (s *Scanner) expose(look *Look, rng *rand.Rand) *image.Gray {
	const tint, shade, mottle = 70, 40, 7 // grey levels at paper=1
	if look.Paper == 0 && look.Noise == 0 && look.Contrast == 1 {
		return s.coverage.Invert()
	}
	pix := s.coverage.Pix
	width := s.coverage.Width
	t := sharedTextures()
	white := 255 - tint*look.Paper*rng.Float64()
	phase := rng.Float64()
	turns := rng.Float64() / float64(width)
	s.shading = slices.Grow(s.shading[:0], width)[:width]
	for x := range s.shading {
		s.shading[x] = int16(fraction * (white - shade*look.Paper*(0.5+0.5*wave(phase+turns*float64(x)))))
	}
	weights := exposure{
		ink:      int16(fraction * look.Contrast * (white - shade*look.Paper/2) / 255),
		mottling: int16(fraction * mottle * look.Paper / deviation),
		grain:    int16(fraction*look.Noise/deviation + 0.5),
	}
	across, down := rng.IntN(tileSize), rng.IntN(tileSize)
	for y := range s.coverage.Height {
		row := pix[y*width:][:width]
		mottling := t.mottling[(y+down)%tileSize][across:]
		for x := 0; x < width; x += tileSize {
			weights.apply(row[x:min(x+tileSize, width)], s.shading[x:], mottling, t.grain[rng.Uint32()>>16:])
		}
	}
	return (*image.Gray)(s.coverage.Alpha())
}

// fraction is the number of steps in a grey level while terms are summed.
const fraction = 64

// exposure weighs what darkens or lightens the paper.
type exposure struct{ ink, mottling, grain int16 }

func (e exposure) apply(row []uint8, shading []int16, mottling, grain []int8) {
	shading, mottling, grain = shading[:len(row)], mottling[:len(row)], grain[:len(row)]
	for x, ink := range row {
		level := int(shading[x]) - int(e.ink)*int(ink) + int(e.mottling)*int(mottling[x]) + int(e.grain)*int(grain[x])
		row[x] = uint8(min(255, uint(max(0, level))/fraction))
	}
}
