package samples

import "math"

// EvenIndices returns the fractional indices at which the non-decreasing marks (distances or times)
// pass count evenly spaced values, from the first mark to the last.
func EvenIndices(marks []float64, count int) []float64 {
	indices := make([]float64, count)
	last := len(marks) - 1
	if count < 2 || last < 1 {
		return indices
	}
	step := (marks[last] - marks[0]) / float64(count-1)
	i := 0
	for k := 1; k < count-1; k++ {
		target := marks[0] + step*float64(k)
		for i < last-1 && marks[i+1] < target {
			i++
		}
		indices[k] = float64(i)
		if span := marks[i+1] - marks[i]; span > 0 {
			indices[k] += min(1, (target-marks[i])/span)
		}
	}
	indices[count-1] = float64(last)
	return indices
}

// indicesEvery is EvenIndices with the count that comes nearest to step. Marks with no span give one index.
func indicesEvery(marks []float64, step float64) []float64 {
	if len(marks) == 0 {
		return nil
	}
	span := marks[len(marks)-1] - marks[0]
	if span <= 0 {
		return []float64{0}
	}
	return EvenIndices(marks, max(1, int(math.Round(span/step)))+1)
}

// Pick returns the points at fractional indices.
func (p Path) Pick(indices []float64) Path {
	out := make(Path, len(indices))
	for k, index := range indices {
		out[k] = p.At(index)
	}
	return out
}

// Resampled returns the path with points about step apart along it, keeping both ends.
func (p Path) Resampled(step float64) Path { return p.Pick(indicesEvery(p.Distances(), step)) }

// ResampledTo returns the path as count points at equal distances along it.
func (p Path) ResampledTo(count int) Path { return p.Pick(EvenIndices(p.Distances(), count)) }

// Pick returns the stroke at fractional indices: channels are interpolated, and Char is the nearest point's.
func (s Stroke) Pick(indices []float64) Stroke {
	s.Points = s.Points.Pick(indices)
	for _, channel := range s.channels() {
		if *channel != nil {
			*channel = Interpolate(*channel, indices)
		}
	}
	if s.Char != nil {
		chars := make([]int, len(indices))
		for k, index := range indices {
			chars[k] = s.Char[int(index+0.5)]
		}
		s.Char = chars
	}
	return s
}

// Resampled returns the stroke with points about step apart along it, keeping both ends.
func (s Stroke) Resampled(step float64) Stroke {
	return s.Pick(indicesEvery(s.Points.Distances(), step))
}

// ResampledInTime returns a timed stroke with points about period milliseconds apart, keeping both ends.
func (s Stroke) ResampledInTime(period float64) Stroke { return s.Pick(indicesEvery(s.T, period)) }

// Interpolate returns values at fractional indices, linearly.
func Interpolate(values, indices []float64) []float64 {
	out := make([]float64, len(indices))
	last := len(values) - 1
	for k, index := range indices {
		i := min(int(index), last)
		out[k] = values[i] + (index-float64(i))*(values[min(i+1, last)]-values[i])
	}
	return out
}
