package scan

import (
	"math/rand/v2"
	"sync"

	"github.com/ductus/ductus/internal/chance"
)

const (
	tileSize  = 512 // pixels a side of the mottling, which repeats
	deviation = 32  // of the values in both textures
)

// textures are drawn once, and each picture reads them from its own offsets.
type textures struct {
	noise    [1<<16 + tileSize]int8
	mottling [tileSize][2 * tileSize]int8 // each row twice, so that a run may start anywhere
}

var sharedTextures = sync.OnceValue(func() *textures {
	t := &textures{}
	rng := chance.New(chance.DefaultSeed)
	quantise := func(v float64) int8 { return int8(max(-127, min(127, deviation*v))) }
	for i := range t.noise {
		t.noise[i] = quantise(rng.NormFloat64())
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

// fibres is the unevenness of one sheet's surface.
type fibres struct {
	*textures
	across, down int
}

func newFibres(rng *rand.Rand) fibres {
	return fibres{sharedTextures(), rng.IntN(tileSize), rng.IntN(tileSize)}
}

// breakUp returns the ink, 0 to 255, that stays at a pixel. Peaks take more and pits less, by tooth/256,
// until heavy ink fills them.
func (f *fibres) breakUp(ink, x, y, tooth int) int {
	x, y = (x+f.across)%tileSize, (y+f.down)%tileSize
	height := int(f.noise[(y*509+x)&0xffff]) + int(f.mottling[y][x])/2 // about ±36
	return min(255, max(0, ink+ink*tooth*height*(384-ink)>>22))
}

// breakUpInk gives grain to whatever is darker than the paper.
func (s *Surface) breakUpInk(grain float64, rng *rand.Rand) {
	fibres, paper := newFibres(rng), int(quantile(s.dark.pix, 0.5))
	for y := range s.dark.height {
		row := s.dark.row(y)
		for x, dark := range row {
			if ink := int(dark) - paper; ink > 0 {
				row[x] = clampByte(paper + fibres.breakUp(ink, x, y, int(256*grain)))
			}
		}
	}
}
