// Package number holds the arithmetic that the standard library lacks.
package number

// Clamp returns the number from low to high that is nearest to value. NaN stays NaN.
func Clamp(value, low, high float64) float64 {
	// Branches beat the min and max built-ins in the synthesiser's inner loops.
	if value > high {
		value = high
	}
	if value < low {
		return low
	}
	return value
}
