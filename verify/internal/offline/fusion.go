package offline

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/offline/elastic"
)

// mostCompared bounds the cost of a probe when there are many references: only the likeliest are aligned.
const mostCompared = 10

// comparison is what aligning a probe with some references shows.
type comparison struct {
	distances     []matcher.Cue
	pressureShown float64 // see elastic.Pressure
}

// The distances that tell of pressure, and not of shape.
const (
	swell = "swell"
	shade = "shade"
	grip  = "grip"
	blunt = "blunt"
)

func compare(probe *Signature, references []*Signature) comparison {
	compared := likeliest(probe, references, mostCompared)
	shapes := make([]*elastic.Shape, len(compared))
	parallel.For(len(compared), func(i int) { shapes[i] = compared[i].shape() })
	c := elastic.Compare(straightened(probe, compared).shape(), shapes)
	return comparison{pressureShown: c.Pressure.Shown, distances: []matcher.Cue{
		{Name: "patch", Value: math.Log(c.Patch)},
		{Name: "course", Value: math.Log(c.Course)},
		{Name: "bend", Value: math.Log(c.Bend)},
		{Name: "curves", Value: math.Log(c.Curves)},
		{Name: swell, Value: math.Log(c.Pressure.Swell)},
		{Name: shade, Value: math.Log(c.Pressure.Shade + 0.01)},
		{Name: grip, Value: math.Log(c.Pressure.Grip + 0.04)},
		{Name: blunt, Value: c.Pressure.Blunt},
	}}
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
		next := newPose(probe.ink, probe.shades, best.turn+turn)
		nextCost, nextTurn := fit(next)
		if nextCost > cost*(1-leastGain) {
			break
		}
		best, cost, turn = next, nextCost, nextTurn
	}
	return best
}

func each[In, Out any](items []In, convert func(In) Out) []Out {
	out := make([]Out, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}
