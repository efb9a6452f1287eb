package inkfile

import (
	"fmt"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

// skipSeparators drops leading white space and commas.
func skipSeparators(text []byte) []byte {
	for len(text) > 0 && (text[0] <= ' ' || text[0] == ',') {
		text = text[1:]
	}
	return text
}

// appendNumbers appends the numbers that white space separates in text.
func appendNumbers(numbers []float64, text []byte) ([]float64, error) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && text[i] > ' ' {
			i++
		}
		if i == start {
			continue
		}
		value, ok := decimal.Parse(text[start:i])
		if !ok {
			return nil, fmt.Errorf("%.20q is not a number; mend or remove it", text[start:i])
		}
		if numbers = append(numbers, value); len(numbers) > 2*samples.MaxPoints {
			return nil, new(samples.Tally).Add(len(numbers), 0, 0)
		}
	}
	return numbers, nil
}
