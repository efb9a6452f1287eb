package neural

import "gonum.org/v1/gonum/stat"

// Scaler brings each input to zero mean and unit deviation.
type Scaler struct{ means, deviations []float64 }

// Standardise fits a scaler to the examples, of which there is at least one, and replaces their inputs by scaled copies.
func Standardise(examples []Example) Scaler {
	var s Scaler
	column := make([]float64, len(examples))
	for i := range examples[0].Input {
		for k, example := range examples {
			column[k] = example.Input[i]
		}
		mean, deviation := stat.PopMeanStdDev(column, nil)
		if !(deviation > 1e-9) {
			deviation = 1
		}
		s.means = append(s.means, mean)
		s.deviations = append(s.deviations, deviation)
	}
	for k := range examples {
		examples[k].Input = s.Apply(examples[k].Input)
	}
	return s
}

// Apply returns a scaled copy of input.
func (s Scaler) Apply(input []float64) []float64 {
	scaled := make([]float64, len(input))
	for i, value := range input {
		scaled[i] = (value - s.means[i]) / s.deviations[i]
	}
	return scaled
}
