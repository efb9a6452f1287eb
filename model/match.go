package model

import (
	"math"
	"sync"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// Weights of a point's features against its position in x-heights.
const (
	directionWeight = 0.5
	landmarkWeight  = 0.5 // curvature peaks pull towards each other, and are free not to meet
)

// describe fills series with the features of every stride-th point of strokes: position about a centre, direction and sharpness.
func describe(series *dtw.Series, strokes []samples.Path, centreX float64, stride int) {
	length := 0
	for _, stroke := range strokes {
		length += (len(stroke) + stride - 1) / stride
	}
	series.Reset(length, 5)
	i := 0
	for _, stroke := range strokes {
		for k := 0; k < len(stroke); k += stride {
			point := stroke[k]
			direction := stroke.Tangent(k).Scale(directionWeight)
			series.Set(i, float32(point.X-centreX), float32(point.Y), float32(direction.X), float32(direction.Y), float32(landmarkWeight*sharpness(stroke, k)))
			i++
		}
	}
}

// seriesOf returns the features of a whole body. Every other point tells letters apart as well, in a quarter of the time.
func seriesOf(strokes []samples.Path) dtw.Series {
	sum, count := 0.0, 0
	for _, stroke := range strokes {
		sum, count = sum+centroid(stroke).X*float64(len(stroke)), count+len(stroke)
	}
	var series dtw.Series
	describe(&series, strokes, sum/float64(count), 2)
	return series
}

// matcher holds the working memory for comparing examples.
type matcher struct {
	aligner dtw.Aligner
	a, b    dtw.Series
	moves   samples.Path
}

var matchers = sync.Pool{New: func() any { return &matcher{} }}

// distance is the root mean square difference along the best alignment.
func (m *matcher) distance(a, b dtw.Series) float64 {
	return math.Sqrt(float64(m.aligner.Distance(a, b)) * 2 / float64(a.Len()+b.Len()))
}

// correspond returns other's body with a point for each of example's, centred on it. Both have as many strokes.
// The displacements are smoothed, so that the result bends like other and keeps example's even spacing.
// That would blur any finer match, so only every other point is aligned.
func (m *matcher) correspond(example, other *Example) samples.Path {
	const stride = 2
	own, theirs := example.Strokes(example.Points), other.Strokes(other.Points)
	ownCentre, theirCentre := centroid(example.Points).X, centroid(other.Points).X
	matched := make(samples.Path, 0, len(example.Points))
	for i, stroke := range own {
		describe(&m.a, own[i:i+1], ownCentre, stride)
		describe(&m.b, theirs[i:i+1], theirCentre, stride)
		pairs, _ := m.aligner.Path(m.a, m.b)
		m.moves = m.moves[:0]
		for start, end := 0, 0; start < len(pairs); start = end {
			for end < len(pairs) && pairs[end].A == pairs[start].A {
				end++
			}
			partner := float64(stride*(pairs[start].B+pairs[end-1].B)) / 2
			move := theirs[i].At(partner).Sub(stroke[stride*pairs[start].A])
			move.X += ownCentre - theirCentre
			m.moves = append(m.moves, move)
		}
		blur(m.moves)
		for k, point := range stroke {
			matched = append(matched, point.Add(m.moves.At(float64(k)/stride)))
		}
	}
	return matched
}

// blur smooths moves in place with a binomial kernel, whose σ is 1.4 of their steps.
func blur(moves samples.Path) {
	const passes = 4
	for range passes {
		previous := moves[0]
		for k, move := range moves {
			next := moves[min(k+1, len(moves)-1)]
			moves[k] = move.Scale(0.5).Add(previous.Add(next).Scale(0.25))
			previous = move
		}
	}
}
