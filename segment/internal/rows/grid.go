package rows

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// grid is a coarse field over the sheet, kept column by column.
type grid [][]float64

func newGrid(columns, rows int) grid {
	g := make(grid, columns)
	for x := range g {
		g[x] = make([]float64, rows)
	}
	return g
}

// histogramOf counts points in cells of the given size, sharing each between two rows.
func histogramOf(points samples.Path, size, cell samples.Point) grid {
	g := newGrid(int(size.X/cell.X)+1, int(size.Y/cell.Y)+2)
	for _, p := range points {
		row, below := math.Modf(p.Y / cell.Y)
		column := g[int(p.X/cell.X)]
		column[int(row)] += 1 - below
		column[int(row)+1] += below
	}
	return g
}

// bandPassed returns each column under a difference of Gaussians.
func (g grid) bandPassed(narrow, wide float64) grid {
	out := make(grid, len(g))
	for x, column := range g {
		out[x] = samples.Smooth(column, narrow)
		for y, mean := range samples.Smooth(column, wide) {
			out[x][y] -= mean
		}
	}
	return out
}

// along returns the field under a Gaussian of sigma columns, laid along a slope in rows for each column.
func (g grid) along(slope, sigma float64) grid {
	out := newGrid(len(g), len(g[0]))
	reach := int(2 * sigma)
	for step := -reach; step <= reach; step++ {
		weight := math.Exp(-float64(step*step)/(2*sigma*sigma)) / (sigma * math.Sqrt(2*math.Pi))
		shift := int(math.Round(slope * float64(step)))
		for x := max(0, -step); x < min(len(g), len(g)-step); x++ {
			from, to := g[x+step], out[x]
			for y := max(0, -shift); y < min(len(to), len(to)-shift); y++ {
				to[y] += weight * from[y+shift]
			}
		}
	}
	return out
}

// at returns the nearest cell.
func (g grid) at(column int, row float64) float64 {
	return g[column][min(max(int(row+0.5), 0), len(g[column])-1)]
}
