package number

import "slices"

// Median returns the middle of values, which it sorts, or fallback if there are none.
func Median(values []float64, fallback float64) float64 {
	if len(values) == 0 {
		return fallback
	}
	return Quantile(values, 0.5)
}

// Quantile returns the value below which a share of values lies, interpolating. It sorts values, which must not be empty.
func Quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	index := share * float64(len(values)-1)
	below := int(index)
	weight := index - float64(below)
	return (1-weight)*values[below] + weight*values[min(below+1, len(values)-1)]
}
