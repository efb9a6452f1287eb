package inkfile

import (
	"fmt"
	"strconv"
)

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// appendNumbers appends the numbers that white space separates in text.
func appendNumbers(numbers []float64, text []byte) ([]float64, error) {
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && !isSpace(text[i]) {
			i++
		}
		if i > start {
			value, err := strconv.ParseFloat(string(text[start:i]), 64)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a number", text[start:i])
			}
			numbers = append(numbers, value)
		}
	}
	return numbers, nil
}
