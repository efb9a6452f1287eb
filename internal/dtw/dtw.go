// Package dtw aligns two series by dynamic time warping.
//
// The table D(i, j) = cost(aᵢ, bⱼ) + min(D(i−1, j−1), D(i−1, j) + penalty, D(i, j−1) + penalty) is filled in
// strips of eight rows. Within a strip the eight cells of an anti-diagonal do not depend on each other, so they
// are one vector.
package dtw

import (
	"math"
	"slices"
)

// Cost is the way that two points are compared.
type Cost int

// The costs. To weight a channel, scale its values.
const (
	Squared   Cost = iota // Σ (a − b)²
	L1                    // Σ |a − b|
	Euclidean             // √Σ (a − b)²
)

// Pair matches point A of the first series with point B of the second.
type Pair struct{ A, B int }

// Aligner warps one series onto another. The zero value is ready, with the Squared cost. It keeps its buffers, so
// it stops allocating once it has seen its largest input, and it is not for concurrent use.
type Aligner struct {
	Cost    Cost
	Penalty float32 // added for each step that advances only one of the series

	row     []float32 // the row above the current strip
	table   []float32
	scratch []float32
	path    []Pair
}

const (
	lanes  = 8 // rows in a strip
	unroll = 4 // anti-diagonals that the vector kernel takes at a time
)

var infinity = float32(math.Inf(1))

// Distance returns the summed cost along the cheapest path from the first points of a and b to their last,
// not divided by any length. It is +Inf if either is empty. Values must be finite, and a and b must have the same
// number of channels.
func (al *Aligner) Distance(a, b Series) float32 {
	if !alignable(a, b) {
		return infinity
	}
	return al.fill(a, b, false)
}

// Path returns the cheapest path, from {0, 0} to the last points, and its Distance. The path is valid until the
// aligner's next use. It needs four bytes for each of the a.Len()·b.Len() cells.
func (al *Aligner) Path(a, b Series) ([]Pair, float32) {
	if !alignable(a, b) {
		return nil, infinity
	}
	distance := al.fill(a, b, true)
	al.path = resized(al.path, a.length+b.length-1)
	path, table, size := al.path, al.table, stripSize(b.length)
	i, j, k := a.length-1, b.length-1, len(path)-1
	for ; i > 0 && j > 0; k-- {
		path[k] = Pair{i, j}
		above := cell(i-1, j, size)
		diagonal, up, left := table[above-lanes], table[above], table[cell(i, j-1, size)]
		if up < left {
			if diagonal <= up+al.Penalty {
				j--
			}
			i--
		} else {
			if diagonal <= left+al.Penalty {
				i--
			}
			j--
		}
	}
	for ; i+j > 0; k-- {
		path[k] = Pair{i, j}
		i, j = max(i-1, 0), max(j-1, 0)
	}
	path[k] = Pair{}
	return path[k:], distance
}

func alignable(a, b Series) bool {
	if a.length == 0 || b.length == 0 {
		return false
	}
	if a.channels != b.channels || a.channels == 0 {
		panic("dtw: the series need the same number of channels, and at least one")
	}
	return true
}

// stripSize returns the number of table values in one strip, for a second series of the given length.
func stripSize(length int) int { return (length + lanes - 1 + unroll - 1) / unroll * unroll * lanes }

// cell returns the place of D(i, j) in the table. A strip is a run of anti-diagonals, each with its lowest row first.
func cell(i, j, stripSize int) int {
	strip, row := int(uint(i)/lanes), int(uint(i)%lanes)
	return strip*stripSize + (j+row)*lanes + lanes - 1 - row
}

func (al *Aligner) reserveTable(a, b Series) {
	al.table = resized(al.table, (a.length+lanes-1)/lanes*stripSize(b.length))
}

func resized[T any](buffer []T, size int) []T { return slices.Grow(buffer[:0], size)[:size] }
