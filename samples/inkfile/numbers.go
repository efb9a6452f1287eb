package inkfile

import (
	"fmt"
	"strings"
	"time"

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

// pathOf pairs two columns of the same length.
func pathOf(x, y []float64) samples.Path {
	path := make(samples.Path, len(x))
	for i := range path {
		path[i] = samples.Point{X: x[i], Y: y[i]}
	}
	return path
}

// parseDate returns the milliseconds since 1970 of an ISO 8601 time, or since midnight if it has no date.
// One without a zone is in UTC.
func parseDate(text string) (float64, bool) {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05 Z0700", time.TimeOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			if layout == time.TimeOnly {
				at = at.AddDate(1970, 0, 0)
			}
			return float64(at.UnixMicro()) / 1000, true
		}
	}
	return 0, false
}
