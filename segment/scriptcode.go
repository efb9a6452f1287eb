package segment

import (
	"math"
	"sync"

	"github.com/ductus/ductus/samples"
)

// A script code's symbols are the kinds of key point, and then the directions.
const (
	directions = 8
	symbols    = keyKinds + directions
)

// ScriptCode is a letter's structure: its key points (extrema of x and y, crossings, pen-downs and pen-ups)
// alternating with the directions between them, modelled as a Markov chain. The zero value is the code of no ink.
type ScriptCode struct {
	sequence []uint8 // closed into a cycle, so that the symbols' frequencies are the stationary distribution
	chain    *markov
}

// markov holds the logarithms of a smoothed stationary distribution and transition matrix. A key point is always
// followed by a direction and a direction by a key point, so a row needs only one column for each direction.
type markov struct {
	stationary  [symbols]float32
	transitions [symbols][directions]float32
	entropy     [2]float32 // of the code's own symbols and transitions
}

func column(symbol uint8) uint8 {
	if symbol >= keyKinds {
		return symbol - keyKinds
	}
	return symbol
}

// CodeOf returns the script code of a letter's body, which is in x-heights.
func CodeOf(body []samples.Stroke) ScriptCode {
	var sequence []uint8
	for _, stroke := range body {
		if path := stroke.Points.Resampled(frameStep); len(path) > 0 {
			keys := make([]keySet, len(path))
			markKeyPoints(keys, path)
			sequence = appendSymbols(sequence, path, keys)
		}
	}
	return newCode(sequence, new(markov))
}

// appendSymbols adds the code of one stroke, or of part of one.
func appendSymbols(sequence []uint8, path samples.Path, keys []keySet) []uint8 {
	sequence = append(sequence, penDown)
	last := 0
	for i := 1; i < len(path)-1; i++ {
		for kind := uint8(0); keys[i]>>kind != 0; kind++ {
			if keys[i]>>kind&1 != 0 {
				sequence = append(sequence, directionOf(path[i].Sub(path[min(last, i-1)])), kind)
				last = i
			}
		}
	}
	back := path[0].Sub(path[len(path)-1])
	return append(sequence, directionOf(path[len(path)-1].Sub(path[last])), penUp, directionOf(back))
}

// directionOf returns the symbol of the nearest compass direction, counted clockwise from east.
func directionOf(d samples.Point) uint8 {
	const tan22 = 0.4142
	var octant uint8
	switch x, y := math.Abs(d.X), math.Abs(d.Y); {
	case y <= tan22*x:
	case x < tan22*y:
		octant = 2
	default:
		octant = 1
	}
	if d.X < 0 {
		octant = 4 - octant
	}
	if d.Y < 0 {
		octant = (directions - octant) % directions
	}
	return keyKinds + octant
}

// Smoothing, in counts: each symbol seen adds some to itself and, if a direction, less to the two beside it,
// and everything starts from one.
const seenCount, besideCount = 8, 3

var logTable = sync.OnceValue(func() *[1024]float32 {
	var table [1024]float32
	for n := range table {
		table[n] = float32(math.Log(float64(n)))
	}
	return &table
})

// newCode estimates the sequence's Markov chain into m.
func newCode(sequence []uint8, m *markov) ScriptCode {
	if len(sequence) == 0 {
		return ScriptCode{}
	}
	var counts [symbols][directions]int
	previous := sequence[len(sequence)-1]
	for _, symbol := range sequence {
		to := column(symbol)
		counts[previous][to] += seenCount
		if symbol >= keyKinds {
			counts[previous][(to+1)%directions] += besideCount
			counts[previous][(to+directions-1)%directions] += besideCount
		} else {
			counts[keyKinds+(column(previous)+1)%directions][to] += besideCount
			counts[keyKinds+(column(previous)+directions-1)%directions][to] += besideCount
		}
		previous = symbol
	}
	table := logTable()
	log := func(n int) float32 { return table[min(n, len(table)-1)] }
	total := log(len(sequence)*(seenCount+2*besideCount) + symbols*directions)
	for from := range counts {
		sum := directions
		for _, count := range counts[from] {
			sum += count
		}
		m.stationary[from] = log(sum) - total
		for to, count := range counts[from] {
			m.transitions[from][to] = log(count+1) - log(sum)
		}
	}
	m.entropy = m.crossEntropy(sequence)
	return ScriptCode{sequence, m}
}

// crossEntropy returns the mean surprise of a sequence's symbols and of its transitions.
func (m *markov) crossEntropy(sequence []uint8) [2]float32 {
	var stationary, transitions float32
	previous := sequence[len(sequence)-1]
	for _, symbol := range sequence {
		stationary -= m.stationary[symbol]
		transitions -= m.transitions[previous][column(symbol)]
		previous = symbol
	}
	return [2]float32{stationary / float32(len(sequence)), transitions / float32(len(sequence))}
}

// The weights a, b and c of the distance between codes.
const (
	stationaryWeight = 0.5
	transitionWeight = 1
	codeLengthWeight = 1
)

// distance is a·KL(π₁,π₂) + b·KL(A₁,A₂) + c·|n₁−n₂|/(n₁+n₂), both divergences symmetric.
func (a ScriptCode) distance(b ScriptCode) float32 {
	ab, ba := a.chain.crossEntropy(b.sequence), b.chain.crossEntropy(a.sequence)
	divergence := func(i int) float32 { return max(0, ab[i]+ba[i]-(a.chain.entropy[i]+b.chain.entropy[i])) }
	n1, n2 := len(a.sequence), len(b.sequence)
	return stationaryWeight*divergence(0) + transitionWeight*divergence(1) + codeLengthWeight*float32(max(n1-n2, n2-n1))/float32(n1+n2)
}

// Similarity is 1 for letters of the same structure and falls towards 0 as their structures part.
func (a ScriptCode) Similarity(b ScriptCode) float64 {
	if a.chain == nil || b.chain == nil {
		if a.chain == b.chain {
			return 1
		}
		return 0
	}
	return math.Exp(-float64(a.distance(b)))
}
