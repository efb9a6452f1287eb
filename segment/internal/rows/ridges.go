package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// The lines are the ridges of the crossings' density, on a grid with this many cells to the distance between lines.
const (
	rowsToALine    = 12
	columnsToALine = 2
)

// relief is the density of crossings, smoothed along the way that the lines run in each part of the sheet.
type relief struct {
	height grid
	slope  grid // rows for each column
}

func reliefOf(density grid) relief {
	const (
		slopeStep = 0.04 * rowsToALine / columnsToALine
		slopes    = 6 // each way, up to about 14 degrees
		length    = 1.2 * columnsToALine
	)
	density = density.bandPassed(0.15*rowsToALine, 0.4*rowsToALine)
	columns, rows := len(density), len(density[0])
	// Each slope is judged by the energy of the density when smoothed along it, over some lines around.
	var energies [2*slopes + 1]grid
	for i := range energies {
		energy := newGrid(columns, rows/rowsToALine+1)
		for x, column := range density.along(float64(i-slopes)*slopeStep, 1.5*length) {
			for y, value := range column {
				energy[x][y/rowsToALine] += value * value
			}
			energy[x] = samples.Smooth(energy[x], 1.3)
		}
		energies[i] = energy.along(0, 2*length)
	}
	r := relief{newGrid(columns, rows), newGrid(columns, rows)}
	var smoothed [len(energies)]grid
	for x := range columns {
		for y := range rows {
			best, most := slopes, 0.0
			for i, energy := range energies {
				// A lone word has no clear slope, and is taken to be level.
				if e := energy[x][y/rowsToALine] * (1 - 0.004*float64((i-slopes)*(i-slopes))); e > most {
					best, most = i, e
				}
			}
			r.slope[x][y] = float64(best-slopes) * slopeStep
			if smoothed[best] == nil {
				smoothed[best] = density.along(r.slope[x][y], length)
			}
			r.height[x][y] = smoothed[best][x][y]
		}
	}
	return r
}

// peak is a cell that is higher than those above and below.
type peak struct {
	column, row int
	height      float64
}

// peaks returns the highest first, and the height of a usual line.
func (r relief) peaks() (peaks []peak, usual float64) {
	total := 0.0
	for x, column := range r.height {
		for y := 1; y < len(column)-1; y++ {
			if column[y] > 0 && column[y] >= column[y-1] && column[y] > column[y+1] {
				peaks = append(peaks, peak{x, y, column[y]})
				total += column[y]
			}
		}
	}
	slices.SortStableFunc(peaks, func(p, q peak) int { return cmp.Compare(q.height, p.height) })
	for _, p := range peaks {
		if total -= 2 * p.height; total <= 0 {
			return peaks, p.height
		}
	}
	return nil, 0
}

// ridge is a line's course over the whole grid. Where it has no height, it only coasts along with its neighbours.
type ridge struct {
	rows, heights []float64
}

// ridges follows a line each way from every peak that no higher line has passed near.
func (r relief) ridges() (ridges []ridge) {
	const faintestStart, faintest, near = 0.3, 0.2, 0.55 * rowsToALine
	peaks, usual := r.peaks()
	claimed := func(column int, row float64) bool {
		return slices.ContainsFunc(ridges, func(other ridge) bool { return other.heights[column] > 0 && math.Abs(other.rows[column]-row) < near })
	}
	for _, start := range peaks {
		if start.height < faintestStart*usual {
			break
		}
		if claimed(start.column, float64(start.row)) {
			continue
		}
		line := ridge{make([]float64, len(r.height)), make([]float64, len(r.height))}
		for _, step := range [2]int{1, -1} {
			row, blocked := float64(start.row), false
			for x := start.column; x >= 0 && x < len(r.height); x += step {
				crest, height := r.crestNear(x, row)
				if height > faintest*usual && !blocked {
					if blocked = claimed(x, crest); !blocked {
						row += min(1, height/usual) * 0.7 * (crest - row)
						line.heights[x] = height / usual
					}
				}
				line.rows[x] = row
				row += float64(step) * r.slope.at(x, row)
			}
		}
		ridges = append(ridges, line)
	}
	return ridges
}

// crestNear returns the highest peak within a quarter of a line of a row. Its height is 0 if there is none.
func (r relief) crestNear(x int, row float64) (crest, height float64) {
	column := r.height[x]
	middle := int(number.Clamp(row+0.5, -rowsToALine, float64(len(column)+rowsToALine)))
	for y := max(1, middle-rowsToALine/4); y <= min(len(column)-2, middle+rowsToALine/4); y++ {
		if column[y] > height && column[y] >= column[y-1] && column[y] > column[y+1] {
			crest, height = float64(y), column[y]
		}
	}
	return crest, height
}
