package offline

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"

	"github.com/ductus/ductus/verify/internal/offline/elastic"
	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// mostCompared bounds the cost of a probe when there are many references: only the likeliest are aligned.
const mostCompared = 10

// alignedDistances are the fusion's.
func alignedDistances(probe *Signature, references []*Signature) []matcher.Cue {
	compared := likeliest(probe, references, mostCompared)
	posed := straightened(probe, compared)
	consensus := elastic.Compare(posed.shape(), each(compared, func(r *Signature) *elastic.Shape { return r.shape() }))
	return []matcher.Cue{
		{Name: "patch", Value: math.Log(consensus.Patch)},
		{Name: "layout", Value: math.Log(consensus.Layout)},
		{Name: "course", Value: math.Log(consensus.Course)},
		{Name: "swell", Value: math.Log(consensus.Swell + 0.05)},
		{Name: "swell_order", Value: math.Log(consensus.SwellOrder + 0.01)},
		{Name: "hinge", Value: stableDistance(posed.hinge(), each(references, func(r *Signature) feature.Vector { return r.hinge() }))},
	}
}

// likeliest returns up to count references, ordered by a cheap distance from the probe.
func likeliest(probe *Signature, references []*Signature, count int) []*Signature {
	distances := make(map[*Signature]float64, len(references))
	for _, r := range references {
		distances[r] = probe.grid().SquaredDistance(r.grid())
	}
	sorted := slices.SortedStableFunc(slices.Values(references), func(a, b *Signature) int { return cmp.Compare(distances[a], distances[b]) })
	return sorted[:min(count, len(sorted))]
}

// straightened turns a probe that was scanned askew to the references' angle. Slant tells writers apart,
// so it is turned only when that clearly fits better.
func straightened(probe *Signature, references []*Signature) pose {
	const leastTurn, leastGain = 0.05, 0.04
	references = references[:min(3, len(references))]
	fit := func(p pose) (cost, turn float64) {
		for _, r := range references {
			a := elastic.Align(p.shape(), r.shape())
			cost += a.Cost()
			turn += a.Turn() / float64(len(references))
		}
		return cost, turn
	}
	best := probe.pose
	cost, turn := fit(best)
	for try := 0; try < 2 && math.Abs(turn) > leastTurn; try++ {
		next := newPose(probe.ink, best.turn+turn)
		nextCost, nextTurn := fit(next)
		if nextCost > cost*(1-leastGain) {
			break
		}
		best, cost, turn = next, nextCost, nextTurn
	}
	return best
}

// stableDistance is the logarithm of the distance from the references' mean, in which each measurement counts
// for more the steadier the references hold it.
func stableDistance(probe feature.Vector, references []feature.Vector) float64 {
	n := float64(len(references))
	means := make([]float64, len(probe))
	variances := make([]float64, len(probe))
	typical := 1e-7
	for k := range probe {
		for _, r := range references {
			means[k] += float64(r[k]) / n
			variances[k] += float64(r[k]) * float64(r[k]) / n
		}
		variances[k] -= means[k] * means[k]
		typical += variances[k] / float64(len(probe))
	}
	sum := 1e-3
	for k, x := range probe {
		d := float64(x) - means[k]
		sum += d * d * 2 * typical / (variances[k] + typical)
	}
	return math.Log(sum) / 2
}

func each[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
