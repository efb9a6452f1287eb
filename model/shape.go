package model

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/ductus/ductus/samples"
)

// MostModes bounds the modes of a shape model.
const MostModes = 8

// principalModes bounds those that come from the writer's own examples.
const principalModes = 6

// Shape is a point distribution model around one example: points = Mean + Σ bᵢ·modeᵢ, with bᵢ ~ N(0, 1).
// Its points correspond one to one with the example's.
type Shape struct {
	Mean samples.Path

	principal []samples.Path // the first modes, as displacements of one standard deviation, from the largest
	strength  float64        // of the generic modes, which make up MostModes
	middle    float64        // of the mean, in x
}

// fitShape aligns an example's kin to it and takes their principal components.
func fitShape(example *Example, kin []*Example) *Shape {
	members := []samples.Path{append(samples.Path(nil), example.Points...)}
	m := matchers.Get().(*matcher)
	for _, other := range kin {
		members = append(members, m.correspond(example, other))
	}
	matchers.Put(m)
	congeal(members)
	mean := meanPath(members)
	principal := principalComponents(members, mean)
	// Size, lean and place depend on where in a word the example stood, so the mean takes them back from it.
	centre := centroid(mean)
	back := stepTowards(mean, example.Points, centre)
	for k, point := range mean {
		mean[k] = point.Add(back.Apply(point.Sub(centre)))
	}

	// Congealing took the affine variation out, and few kin show little of the rest; generic modes make up for both.
	const withKin, alone = 0.25, 0.35
	strength := withKin
	if len(kin) < 3 {
		strength = alone
	}
	return newShape(mean, principal, strength)
}

// genericShape is the model of an example that owes nothing to its kin.
func (e *Example) genericShape() *Shape {
	const strength = 0.9
	return newShape(e.Points, nil, strength)
}

func meanPath(members []samples.Path) samples.Path {
	mean := make(samples.Path, len(members[0]))
	share := 1 / float64(len(members))
	for _, member := range members {
		for k, point := range member {
			mean[k] = mean[k].Add(point.Scale(share))
		}
	}
	return mean
}

// principalComponents works through the members' Gram matrix, which is far smaller than their covariance.
func principalComponents(members []samples.Path, mean samples.Path) []samples.Path {
	count := len(members)
	if count < 2 {
		return nil
	}
	deviations := mat.NewDense(count, 2*len(mean), nil)
	for i, member := range members {
		row := deviations.RawRowView(i)
		for k, point := range member {
			row[2*k], row[2*k+1] = point.X-mean[k].X, point.Y-mean[k].Y
		}
	}
	var gram mat.SymDense
	gram.SymOuterK(1, deviations)
	var eigen mat.EigenSym
	if !eigen.Factorize(&gram, true) {
		return nil
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)

	modes := make([]samples.Path, min(principalModes, count-1))
	for m := range modes {
		modes[m] = make(samples.Path, len(mean))
		for i := range members {
			weight := vectors.At(i, count-1-m) / math.Sqrt(float64(count-1)) // eigenvalues ascend
			row := deviations.RawRowView(i)
			for k := range mean {
				modes[m][k].X += weight * row[2*k]
				modes[m][k].Y += weight * row[2*k+1]
			}
		}
	}
	return modes
}
