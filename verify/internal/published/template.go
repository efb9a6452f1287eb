package published

import (
	"math"

	"github.com/ductus/ductus/verify/internal/offline/feature"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// blurred is the skeleton on a coarse mesh, each pixel shared between the cells around it, so that a small
// shift changes it little.
func blurred(f *feature.Form) feature.Vector {
	const columns, rows = 28, 10
	v := make(feature.Vector, columns*rows)
	for x, y := range f.Skeleton.Pixels() {
		across, down := f.Place(float64(x), float64(y))
		xs, p := feature.Cell(across, columns)
		ys, q := feature.Cell(down, rows)
		for k := range 4 {
			v[ys[k/2]*columns+xs[k%2]] += q[k/2] * p[k%2]
		}
	}
	return v.Rooted()
}

// projections are the ink's projections onto the x and y axes. Each has three channels, one for each band of
// the other axis.
type projections struct{ axes [2]dtw.Series }

// newProfiles projects a form.
func newProfiles(f *feature.Form) (profiles projections) {
	const bands = 3
	box := f.Ink.Box()
	for axis, length := range [2]int{128, 48} {
		counts := make([][]float64, bands)
		for band := range counts {
			counts[band] = make([]float64, length)
		}
		unit := float64(bands*length) / float64(f.Ink.Area())
		for x, y := range f.Ink.Pixels() {
			across, down := f.Place(float64(x), float64(y))
			at := (x - box.Min.X) * length / box.Dx()
			if axis == 1 {
				at, down = (y-box.Min.Y)*length/box.Dy(), across
			}
			in, shares := feature.Cell(down, bands)
			counts[in[0]][at] += unit * float64(shares[0])
			counts[in[1]][at] += unit * float64(shares[1])
		}
		for band := range counts {
			counts[band] = samples.Smooth(counts[band], 0.8)
			for i, count := range counts[band] {
				counts[band][i] = math.Sqrt(count)
			}
		}
		profiles.axes[axis] = dtw.FromChannels(counts...)
	}
	return profiles
}

// Distance warps each projection onto the other's by dynamic programming, and adds the mean costs.
func (p projections) Distance(q projections) (distance float64) {
	aligner := dtw.Aligner{Cost: dtw.L1, Penalty: 0.1}
	for axis, series := range p.axes {
		distance += float64(aligner.Distance(series, q.axes[axis])) / float64(series.Len())
	}
	return distance
}
