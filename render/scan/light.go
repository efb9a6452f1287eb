package scan

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus/ductus/internal/raster"
	"github.com/ductus/ductus/samples"
)

// lightCell is the pixels between the nodes at which light is worked out.
const lightCell = 4

// lighting is how bright white paper is at each pixel: a profile across, times one down, less a shadow.
type lighting struct {
	across, down []float32 // at each node
	shadow       raster.Coverage
	shade        float32 // the share of the light that each level of shadow takes
	even         bool    // every row is lit alike
	nodes        []float32
	row          []int16 // in fractions of a grey level
}

// light works out the lighting of the surface. The view may be nil.
func (s *Scanner) light(v *view, look *Look, rng *rand.Rand) *lighting {
	const tint, shading = 70, 40 // grey levels at paper=1
	l := &s.lighting
	columns, rows := s.surface.dark.width/lightCell+2, s.surface.dark.height/lightCell+2
	l.across = slices.Grow(l.across[:0], columns)[:columns]
	l.down = slices.Grow(l.down[:0], rows)[:rows]
	l.nodes = slices.Grow(l.nodes[:0], columns)[:columns]
	l.row = slices.Grow(l.row[:0], columns*lightCell)[:columns*lightCell]
	l.even = look.Light == 0 && look.Shadow == 0 && look.Curl == 0

	white := 255 - tint*look.Paper*rng.Float64()
	phase, turns := rng.Float64(), rng.Float64()/float64(columns)
	for i := range l.across {
		l.across[i] = float32(fraction * (white - shading*look.Paper*(0.5+0.5*wave(phase+turns*float64(i)))))
	}
	for i := range l.down {
		l.down[i] = 1
	}
	if look.Light > 0 {
		longer := float64(max(columns, rows))
		dimAwayFromLamp(l.across, look.Light*float64(columns)/longer, rng)
		dimAwayFromLamp(l.down, look.Light*float64(rows)/longer, rng)
	}
	if look.Curl > 0 && v != nil {
		dimSlopes(l.across, v.curl.across, look.Curl)
		dimSlopes(l.down, v.curl.down, look.Curl)
	}
	if look.Light > 0 { // a camera sets its exposure by the brightest paper
		gain := float32(fraction*(250-45*look.Light*rng.Float64())) / slices.Max(l.across) / slices.Max(l.down)
		for i := range l.down {
			l.down[i] *= gain
		}
	}
	l.shade = float32(look.Shadow / 255)
	l.shadow.Reset(columns, rows)
	if look.Shadow > 0 {
		castShadow(&l.shadow, rng)
		s.blur(&plane{l.shadow.Pix, columns, rows}, 0.4+1.6*rng.Float64()*rng.Float64())
	}
	return l
}

func dimAwayFromLamp(profile []float32, strength float64, rng *rand.Rand) {
	lamp := 1.4*rng.Float64() - 0.2
	for i := range profile {
		away := float64(i)/float64(len(profile)) - lamp
		profile[i] *= float32(1 / (1 + 0.4*strength*away*away))
	}
}

// dimSlopes darkens the paper where it bends away from the light.
func dimSlopes(profile []float32, b bend, strength float64) {
	const step = 0.01
	for i := range profile {
		u := 2*float64(i)/float64(len(profile)) - 1
		slope := (b.at(u+step) - b.at(u)) / step
		profile[i] *= float32(min(1, 1-0.04*strength*(0.5+slope)))
	}
}

// castShadow draws the shadow of a phone and of the arm that holds it, which comes in from outside the picture.
func castShadow(shadow *raster.Coverage, rng *rand.Rand) {
	width, height := float64(shadow.Width), float64(shadow.Height)
	size := max(width, math.Sqrt(width*height)) * (0.5 + 0.7*rng.Float64())
	outwards, away := anyDirection(rng), 0.4*rng.Float64()
	tip := samples.Point{X: width * (0.5 + away*outwards.X), Y: height * (0.5 + away*outwards.Y)}
	edge := samples.Point{X: -outwards.Y, Y: outwards.X}.Scale(0.17 * size)
	grip := tip.Add(outwards.Scale(0.55 * size))
	shadow.Polyline([]raster.Nib{
		{At: tip, Edge: edge, Radius: 0.04 * size, Density: 1},
		{At: grip, Edge: edge, Radius: 0.04 * size, Density: 1},
	})
	shadow.Polyline([]raster.Nib{
		{At: grip.Add(edge.Scale(rng.Float64())), Radius: 0.22 * size, Density: 1},
		{At: grip.Add(outwards.Scale(width + height)), Radius: 0.3 * size, Density: 1},
	})
}

// rowAt returns the light along row y. Rows must be asked for from the top down.
func (l *lighting) rowAt(y int) []int16 {
	if y > 0 && (l.even || y%2 == 1) { // light changes too slowly for every row to need its own
		return l.row
	}
	node, share := y/lightCell, float32(y%lightCell)/lightCell
	down := l.down[node] + share*(l.down[node+1]-l.down[node])
	above, below := l.shadow.Pix[node*l.shadow.Width:], l.shadow.Pix[(node+1)*l.shadow.Width:]
	for i, across := range l.across {
		shadow := float32(above[i]) + share*(float32(below[i])-float32(above[i]))
		l.nodes[i] = across * down * (1 - l.shade*shadow)
	}
	for i := range len(l.nodes) - 1 {
		level := int16(l.nodes[i])
		step := (int16(l.nodes[i+1]) - level) / lightCell
		*(*[lightCell]int16)(l.row[i*lightCell:]) = [lightCell]int16{level, level + step, level + 2*step, level + 3*step}
	}
	return l.row
}
