package signature

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

const (
	mostNeighbours = 8
	otherStyle     = 0.9  // the alignment cost a point past which two signatures are not of one design
	fieldSigma     = 50.0 // ms over which differences are smoothed, so that a slip of the alignment leaves no kink
	towardsMean    = 0.7  // how far a variant moves from its reference to the mean
	modeSpread     = 0.75
	modeLimit      = 2.0 // standard deviations
)

// The values that a difference holds for each point.
const (
	shiftX = iota // in letter heights
	shiftY
	slower // log of the ratio of durations
	harder // pressure
	fieldCount
)

// modes is a PCA model of how the other references differ from one, point by point, in shape, timing and pressure.
type modes struct {
	mean       []float64
	components [][]float64 // each scaled to one standard deviation
}

// alignmentFeatures describes each point by its place in the signature and its direction.
func alignmentFeatures(ink samples.Ink) dtw.Series {
	var xs, ys, cosines, sines []float64
	for _, stroke := range ink.Strokes {
		smooth := stroke.Points.Smoothed(1)
		for i, point := range smooth {
			tangent := smooth.Tangent(i)
			xs, ys = append(xs, point.X), append(ys, point.Y)
			cosines, sines = append(cosines, tangent.X), append(sines, tangent.Y)
		}
	}
	standardise(xs, 0.7)
	standardise(ys, 0.7)
	return dtw.FromChannels(xs, ys, cosines, sines)
}

// standardise gives values a mean of zero and the deviation.
func standardise(values []float64, deviation float64) {
	mean, own := stat.PopMeanStdDev(values, nil)
	floats.AddConst(-mean, values)
	floats.Scale(deviation/max(own, 1e-100), values)
}

// fitModes aligns the references that are most like base to it. It returns nil when none is like it.
func fitModes(base *reference, references []*reference) *modes {
	type neighbour struct {
		*reference
		cost float64
	}
	aligner := dtw.Aligner{Penalty: 0.1}
	var neighbours []neighbour
	for _, other := range references {
		if other == base || other.recovered || base.recovered {
			continue
		}
		cost := float64(aligner.Distance(base.features, other.features)) / float64(max(base.features.Len(), other.features.Len()))
		if cost > 0 && cost < otherStyle { // a second copy of base says nothing about variation
			neighbours = append(neighbours, neighbour{other, cost})
		}
	}
	if len(neighbours) == 0 {
		return nil
	}
	slices.SortStableFunc(neighbours, func(a, b neighbour) int { return cmp.Compare(a.cost, b.cost) })
	neighbours = neighbours[:min(len(neighbours), mostNeighbours)]

	// The last row is base itself, which differs by nothing.
	differences := mat.NewDense(len(neighbours)+1, fieldCount*base.features.Len(), nil)
	m := &modes{mean: make([]float64, fieldCount*base.features.Len())}
	for row, other := range neighbours {
		pairs, _ := aligner.Path(base.features, other.features)
		differences.SetRow(row, difference(base, other.reference, pairs))
		floats.AddScaled(m.mean, 1/float64(len(neighbours)+1), differences.RawRowView(row))
	}
	var pca stat.PC
	if !pca.PrincipalComponents(differences, nil) {
		return nil
	}
	var vectors mat.Dense
	pca.VectorsTo(&vectors)
	for k, variance := range pca.VarsTo(nil)[:len(neighbours)] {
		component := mat.Col(nil, k, &vectors)
		floats.Scale(math.Sqrt(variance), component)
		m.components = append(m.components, component)
	}
	return m
}

// pointValues lists, for every point, its position from the centroid, the pen-down time that it stands for, and its
// pressure.
func (r *reference) pointValues() (path samples.Path, times, pressures []float64) {
	var sum samples.Point
	for _, stroke := range r.ink.Strokes {
		path, pressures = append(path, stroke.Points...), append(pressures, stroke.P...)
		for i, point := range stroke.Points {
			sum = sum.Add(point)
			times = append(times, max(r.period/4, stroke.T[min(i+1, len(stroke.T)-1)]-stroke.T[max(i-1, 0)])/2)
		}
	}
	path.Transform(samples.Translation(sum.Scale(-1 / float64(len(path)))))
	return path, times, pressures
}

// difference returns, field after field, what turns each point of base into its counterpart in other.
func difference(base, other *reference, pairs []dtw.Pair) []float64 {
	from, ownTimes, ownPressures := base.pointValues()
	to, otherTimes, otherPressures := other.pointValues()
	count := len(from)
	matches := make([]float64, count)
	shared := make([]float64, len(to))
	for _, pair := range pairs {
		matches[pair.A]++
		shared[pair.B]++
	}
	// References may come from devices with different units: only a believable change of size is kept.
	ratio := spread(to) / spread(from)
	scale := min(max(ratio, 0.8), 1.25) / ratio
	fields := make([]float64, fieldCount*count)
	for _, pair := range pairs {
		shift := to[pair.B].Scale(scale).Sub(from[pair.A]).Scale(1 / (base.size * matches[pair.A]))
		fields[shiftX*count+pair.A] += shift.X
		fields[shiftY*count+pair.A] += shift.Y
		fields[slower*count+pair.A] += otherTimes[pair.B] / shared[pair.B]
		if len(ownPressures) == count && len(otherPressures) == len(to) {
			fields[harder*count+pair.A] += (otherPressures[pair.B] - ownPressures[pair.A]) / matches[pair.A]
		}
	}
	start := 0
	for _, stroke := range base.ink.Strokes {
		end := start + len(stroke.Points)
		for field := range fieldCount {
			values := fields[field*count:][start:end]
			copy(values, samples.Smooth(values, fieldSigma/base.period))
		}
		for i, own := range samples.Smooth(ownTimes[start:end], fieldSigma/base.period) {
			at := &fields[slower*count+start+i]
			*at = min(max(math.Log(*at/own), -0.6), 0.6)
		}
		start = end
	}
	return fields
}

// spread returns the root mean square distance of the points from the origin.
func spread(path samples.Path) float64 {
	var sum float64
	for _, point := range path {
		sum += point.Dot(point)
	}
	return math.Sqrt(sum / float64(len(path)))
}

// unexplained estimates the share of the signer's deviation that the reference's few modes cannot hold.
func (r *reference) unexplained() float64 {
	if r.modes == nil {
		return 1
	}
	return math.Sqrt(4 / (float64(len(r.modes.components)) + 4))
}

// apply moves the draft part of the way to the mean, and along each mode at random.
func (m *modes) apply(d *draft, amount float64, source Source) {
	fields := make([]float64, len(m.mean))
	floats.AddScaled(fields, towardsMean*min(amount, 1), m.mean)
	for _, component := range m.components {
		floats.AddScaled(fields, amount*modeSpread*min(max(source.NormFloat64(), -modeLimit), modeLimit), component)
	}
	count := len(fields) / fieldCount
	at := 0
	for k, stroke := range d.Strokes {
		for i, point := range stroke.Points {
			stroke.Points[i] = point.Add(samples.Point{X: fields[shiftX*count+at], Y: fields[shiftY*count+at]}.Scale(d.size))
			d.slowness[k][i] += fields[slower*count+at]
			if stroke.P != nil {
				stroke.P[i] = max(stroke.P[i]/2, stroke.P[i]+fields[harder*count+at])
			}
			at++
		}
	}
}
