package samples

import "math"

// Smoothed returns the path under a Gaussian low-pass filter whose sigma is counted in points.
// The ends are extended by point reflection, so they stay put and straight lines keep their length.
func (p Path) Smoothed(sigma float64) Path {
	out := make(Path, len(p))
	kernel := gaussian(sigma, len(p))
	last := len(p) - 1
	for i := range p {
		sum := p[i].Scale(kernel[0])
		for k := 1; k < len(kernel); k++ {
			var before, after Point
			if i >= k {
				before = p[i-k]
			} else {
				before = p[0].Scale(2).Sub(p[k-i])
			}
			if i+k <= last {
				after = p[i+k]
			} else {
				after = p[last].Scale(2).Sub(p[2*last-i-k])
			}
			sum = sum.Add(before.Add(after).Scale(kernel[k]))
		}
		out[i] = sum
	}
	return out
}

// Smooth returns values under a Gaussian low-pass filter whose sigma is counted in values.
// The ends are extended by repetition, so the result stays within the values' range.
func Smooth(values []float64, sigma float64) []float64 {
	out := make([]float64, len(values))
	kernel := gaussian(sigma, len(values))
	for i, value := range values {
		sum := value * kernel[0]
		for k := 1; k < len(kernel); k++ {
			sum += kernel[k] * (values[max(i-k, 0)] + values[min(i+k, len(values)-1)])
		}
		out[i] = sum
	}
	return out
}

// gaussian returns the centre and one side of a unit-sum kernel that fits in a signal of the given length.
func gaussian(sigma float64, length int) []float64 {
	radius := max(0, min(int(math.Ceil(2.5*sigma)), length-1))
	kernel := make([]float64, radius+1)
	kernel[0] = 1
	total := 1.0
	for k := 1; k <= radius; k++ {
		kernel[k] = math.Exp(-float64(k*k) / (2 * sigma * sigma))
		total += 2 * kernel[k]
	}
	for k := range kernel {
		kernel[k] /= total
	}
	return kernel
}
