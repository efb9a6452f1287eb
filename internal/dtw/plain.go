package dtw

import "math"

// fillPlain is the twin of the vector kernel. It returns the last cell, and stores the whole table if keep is set.
func (al *Aligner) fillPlain(a, b Series, keep bool) float32 {
	al.row, al.scratch = resized(al.row, b.length), resized(al.scratch, b.length)
	row := al.row
	costs := al.scratch[:len(row)]
	for j := range row {
		row[j] = infinity
	}
	if keep {
		al.reserveTable(a, b)
	}
	corner, penalty := float32(0), al.Penalty
	for i := range a.length {
		al.Cost.fill(costs, a, i, b)
		diagonal, left := corner, infinity
		for j, up := range row {
			// Sums of costs are never negative, so their bits order as they do, and integers compare without branches.
			best := min(math.Float32bits(diagonal), math.Float32bits(up+penalty), math.Float32bits(left+penalty))
			diagonal, left = up, costs[j]+math.Float32frombits(best)
			row[j] = left
		}
		corner = infinity
		if keep {
			cells := al.table[cell(i, 0, stripSize(b.length)):]
			for j, value := range row {
				cells[j*lanes] = value
			}
		}
	}
	return row[len(row)-1]
}

// fill sets costs to the cost of point i of a against each point of b.
func (cost Cost) fill(costs []float32, a Series, i int, b Series) {
	clear(costs)
	for c := range a.channels {
		value, others := a.At(i, c), b.Channel(c)[:len(costs)]
		if cost == L1 {
			for j, other := range others {
				costs[j] += math.Float32frombits(math.Float32bits(value-other) &^ (1 << 31))
			}
			continue
		}
		for j, other := range others {
			costs[j] += (value - other) * (value - other)
		}
	}
	if cost == Euclidean {
		for j, sum := range costs {
			costs[j] = float32(math.Sqrt(float64(sum)))
		}
	}
}
