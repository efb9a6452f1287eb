package elastic

import (
	"math"

	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// mote is a bit of line or outline, with a direction.
type mote struct {
	at     Vector
	turns  float32 // the direction; twice the angle, if its sense means nothing
	weight float32
}

// field holds how much there is of each direction around each node of a grid.
type field struct {
	width, height int
	pitch         float32 // pixels between nodes: half a cell
	nodes         [][directions]float32
}

// border is the nodes around the form, enough for a patch at its edge.
const border = 4

// newField gathers the motes of a form.
func newField(motes []mote, form *feature.Form, cellSide float32) *field {
	f := &field{pitch: cellSide / 2}
	f.width = int(float32(form.Ink.Width)/f.pitch) + 2*border + 1
	f.height = int(float32(form.Ink.Height)/f.pitch) + 2*border + 1
	f.nodes = make([][directions]float32, f.width*f.height)
	for _, m := range motes {
		bin := m.turns * directions
		low, share := int(bin), bin-float32(int(bin))
		at, weights := f.corners(m.at)
		for c, offset := range [4]int{0, 1, f.width, f.width + 1} {
			f.nodes[at+offset][low%directions] += m.weight * weights[c] * (1 - share)
			f.nodes[at+offset][(low+1)%directions] += m.weight * weights[c] * share
		}
	}
	f.blur(1)
	f.blur(f.width)
	return f
}

// corners returns the node above and left of p, and the bilinear weights of the four around p.
func (f *field) corners(p Vector) (int, [4]float32) {
	x, y := p.X/f.pitch+border, p.Y/f.pitch+border
	fx, fy := x-float32(int(x)), y-float32(int(y))
	return int(y)*f.width + int(x), [4]float32{(1 - fx) * (1 - fy), fx * (1 - fy), (1 - fx) * fy, fx * fy}
}

// blur adds to each node half of those a stride before and after it.
func (f *field) blur(stride int) {
	out := make([][directions]float32, len(f.nodes))
	for i := stride; i < len(out)-stride; i++ {
		before := &f.nodes[i-stride]
		here := &f.nodes[i]
		after := &f.nodes[i+stride]
		o := &out[i]
		for k := range o {
			o[k] = here[k] + (before[k]+after[k])/2
		}
	}
	f.nodes = out
}

// around fills 4 by 4 cells about p, and returns their sum.
func (f *field) around(p Vector, cells *[16][directions]float32) (total float32) {
	at, w := f.corners(p)
	for c := range cells {
		n := at + (c/4*2-3)*f.width + c%4*2 - 3
		n00 := &f.nodes[n]
		n01 := &f.nodes[n+1]
		n10 := &f.nodes[n+f.width]
		n11 := &f.nodes[n+f.width+1]
		for k := range directions {
			amount := w[0]*n00[k] + w[1]*n01[k] + w[2]*n10[k] + w[3]*n11[k]
			cells[c][k] = amount
			total += amount
		}
	}
	return total
}

// views returns the surroundings of each point. One with less in it than usual stays fainter.
func (f *field) views(points []Vector) []view {
	const floor = 0.15 // of the mean total
	all := make([][16][directions]float32, len(points))
	totals := make([]float32, len(points))
	least := float32(1e-6)
	for i, p := range points {
		totals[i] = f.around(p, &all[i])
		least += floor * totals[i] / float32(len(points))
	}
	views := make([]view, len(points))
	for i := range views {
		gain := viewScale * viewScale / (totals[i] + least)
		for c := range &all[i] {
			for k, amount := range &all[i][c] {
				views[i][c*directions+k] = uint8(min(float32(math.Sqrt(float64(amount*gain)))+0.5, 255))
			}
		}
	}
	return views
}

func (f *field) patches(points []Vector) []patch {
	patches := make([]patch, len(points))
	// level codes an amount given in sixteenths of the patch's mean.
	var level [256]uint64
	for bit, threshold := range [4]int{5, 12, 28, 66} {
		for amount := threshold; amount < len(level); amount++ {
			level[amount] |= 1 << bit
		}
	}
	var cells [16][directions]float32
	for i, p := range points {
		total := f.around(p, &cells)
		// The constant keeps a nearly empty patch from being raised to the level of a full one.
		gain := 16 / (total/160 + 0.032*f.pitch)
		for c := range cells {
			var code uint64
			for _, amount := range &cells[c] {
				code = code<<4 | level[min(int(amount*gain), 255)]
			}
			patches[i][c/2] |= code << (c % 2 * 32)
		}
	}
	return patches
}
