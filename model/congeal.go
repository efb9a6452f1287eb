package model

import "github.com/ductus/ductus/samples"

// congeal aligns corresponding paths in place, by small affine steps that each reduce the set's spread about its mean.
// The steps of a round sum to nothing, so the mean does not drift or shrink.
func congeal(members []samples.Path) {
	const rounds = 3
	if len(members) < 2 {
		return
	}
	steps := make([]samples.Affine, len(members))
	for range rounds {
		mean := meanPath(members)
		centre := centroid(mean)
		var drift samples.Affine
		for i, member := range members {
			steps[i] = stepTowards(member, mean, centre)
			drift = addAffine(drift, steps[i], 1/float64(len(members)))
		}
		for i, member := range members {
			step := addAffine(steps[i], drift, -1)
			for k, point := range member {
				member[k] = point.Add(step.Apply(point.Sub(centre)))
			}
		}
	}
}

// stepTowards returns the affine displacement, about centre, that best takes path to target.
// A ridge keeps the step small, and defined for a straight stroke.
func stepTowards(path, target samples.Path, centre samples.Point) samples.Affine {
	const ridge = 0.05 // x-heights² a point
	n := float64(len(path))
	xx := ridge * n
	xy := 0.0
	yy := ridge * n
	var byX, byY, shift samples.Point
	for k, point := range path {
		p, miss := point.Sub(centre), target[k].Sub(point)
		xx, xy, yy = xx+p.X*p.X, xy+p.X*p.Y, yy+p.Y*p.Y
		byX = byX.Add(miss.Scale(p.X))
		byY = byY.Add(miss.Scale(p.Y))
		shift = shift.Add(miss.Scale(1 / n))
	}
	det := xx*yy - xy*xy
	perX := byX.Scale(yy / det).Sub(byY.Scale(xy / det))
	perY := byY.Scale(xx / det).Sub(byX.Scale(xy / det))
	return samples.Affine{XX: perX.X, XY: perY.X, X0: shift.X, YX: perX.Y, YY: perY.Y, Y0: shift.Y}
}

// addAffine returns a + k·b, term by term.
func addAffine(a, b samples.Affine, k float64) samples.Affine {
	return samples.Affine{XX: a.XX + k*b.XX, XY: a.XY + k*b.XY, X0: a.X0 + k*b.X0, YX: a.YX + k*b.YX, YY: a.YY + k*b.YY, Y0: a.Y0 + k*b.Y0}
}

func centroid(points samples.Path) samples.Point {
	var sum samples.Point
	for _, point := range points {
		sum = sum.Add(point)
	}
	return sum.Scale(1 / float64(len(points)))
}
