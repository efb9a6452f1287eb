package signature

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

const (
	leastLooseness, usualLooseness, mostLooseness = 0.3, 0.92, 4.0
	// Scans also differ in strokes that come and go, which no bending should make up for.
	mostScanLooseness = 1.3
	// References are mostly of one sitting, and the signer's next signature lies a little further off.
	laterSittings = 1.12
	// Distance grows less than looseness does, since part of it comes from the modes.
	response = 1.3

	mostCompared  = 12 // references
	trialVariants = 12
	figurePoints  = 128
)

// fitLooseness scales the variation of shape until a variant lies as far from the nearest reference as the references
// lie from their own nearest. Some people sign far more alike than others, and some devices let them.
func (s *Signer) fitLooseness() {
	s.looseness = usualLooseness
	references := s.references[:min(len(s.references), mostCompared)]
	if len(references) < 2 {
		return
	}
	ruler := ruler{orderless: slices.ContainsFunc(references, func(r *reference) bool { return r.recovered })}
	figures := make([]dtw.Series, len(references))
	for i, r := range references {
		figures[i] = figureOf(r.ink)
	}
	var own []float64
	for _, figure := range figures {
		if gap := ruler.nearest(figure, figures); !math.IsInf(gap, 1) {
			own = append(own, gap)
		}
	}
	if own == nil {
		return
	}
	goal := laterSittings * number.Median(own, 0)
	most := mostLooseness
	if ruler.orderless {
		most = mostScanLooseness
	}
	for range 2 {
		made := make([]float64, trialVariants)
		for i := range made {
			trial := s.varyFrom(references[i%len(references)], 1, chance.New(chance.DefaultSeed, uint64(i)))
			made[i] = ruler.nearest(figureOf(trial.Ink), figures)
		}
		s.looseness = number.Clamp(s.looseness*math.Pow(goal/number.Median(made, goal), response), leastLooseness, most)
	}
	// A few references may agree or differ by luck.
	trust := float64(len(own)) / (float64(len(own)) + 0.3)
	s.looseness = usualLooseness * math.Pow(s.looseness/usualLooseness, trust)
}

// figureOf returns points at equal steps along the ink, without its place, width and height.
func figureOf(ink samples.Ink) dtw.Series {
	var length float64
	for _, stroke := range ink.Strokes {
		length += stroke.Points.Length()
	}
	var xs, ys []float64
	for _, stroke := range ink.Strokes {
		for _, point := range stroke.Points.Resampled(length / figurePoints) {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
	}
	standardise(xs, 1)
	standardise(ys, 1)
	return dtw.FromChannels(xs, ys)
}

// ruler measures the mean distance between corresponding points of two figures.
type ruler struct {
	orderless bool // a point corresponds to the nearest, wherever that comes in the writing
	aligner   dtw.Aligner
}

// nearest passes over copies of the figure, which say nothing about variation.
func (r *ruler) nearest(figure dtw.Series, others []dtw.Series) float64 {
	least := math.Inf(1)
	for _, other := range others {
		if gap := r.between(figure, other); gap > 1e-4 {
			least = min(least, gap)
		}
	}
	return least
}

func (r *ruler) between(a, b dtw.Series) float64 {
	if r.orderless {
		return (chamfer(a, b) + chamfer(b, a)) / 2
	}
	r.aligner.Cost = dtw.Euclidean
	return float64(r.aligner.Distance(a, b)) / float64(max(a.Len(), b.Len()))
}

func chamfer(from, to dtw.Series) float64 {
	var sum float64
	xs, ys := to.Channel(0), to.Channel(1)
	for i := range from.Len() {
		x, y := from.At(i, 0), from.At(i, 1)
		least := float32(math.MaxFloat32)
		for j := range xs {
			least = min(least, (xs[j]-x)*(xs[j]-x)+(ys[j]-y)*(ys[j]-y))
		}
		sum += math.Sqrt(float64(least))
	}
	return sum / float64(from.Len())
}
