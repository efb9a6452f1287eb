package page

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ductus/ductus/render"
)

var namedSizes = []struct {
	name string
	size Size
}{
	{"a3", Size{297, 420}}, {"a4", A4}, {"a5", Size{148, 210}}, {"a6", Size{105, 148}},
	{"letter", Size{215.9, 279.4}}, {"legal", Size{215.9, 355.6}},
	{"card", Size{148, 105}}, {"postcard", Size{152.4, 101.6}}, {"index-card", Size{127, 76.2}}, {"place-card", Size{85, 55}},
	{"envelope", Size{220, 110}}, {"dl", Size{220, 110}}, {"c5", Size{229, 162}}, {"c6", Size{162, 114}}, {"envelope-10", Size{241.3, 104.775}},
}

// sizeNames lists the sizes that parseSize knows by name.
func sizeNames() []string {
	names := make([]string, len(namedSizes))
	for i, named := range namedSizes {
		names[i] = named.name
	}
	return names
}

// parseSize reads a name such as a4, or a width and height such as 100x150 or 4x6in.
func parseSize(text string) (Size, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, named := range namedSizes {
		if named.name == text {
			return named.size, nil
		}
	}
	sides, err := parseLengths(strings.NewReplacer("x", ",", "×", ",").Replace(text))
	if err != nil || len(sides) != 2 || sides[0] == 0 || sides[1] == 0 {
		return Size{}, fmt.Errorf("%q is not a page size; give WIDTHxHEIGHT up to %d mm, such as 100x150 or 4x6in, or one of %s",
			text, render.MaxSide, strings.Join(sizeNames(), ", "))
	}
	return Size{sides[0], sides[1]}, nil
}

// parseLengths reads lengths separated by commas, into millimetres. One without a unit takes the last one's.
func parseLengths(text string) ([]float64, error) {
	millimetres := map[string]float64{"": 1, "mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}
	fields := strings.Split(strings.ToLower(strings.ReplaceAll(text, " ", "")), ",")
	lengths, lastUnit := make([]float64, len(fields)), ""
	for i := len(fields) - 1; i >= 0; i-- {
		number := strings.TrimRight(fields[i], "mcinpt")
		unit := fields[i][len(number):]
		if i == len(fields)-1 {
			lastUnit = unit
		} else if unit == "" {
			unit = lastUnit
		}
		value, err := strconv.ParseFloat(number, 64)
		lengths[i] = value * millimetres[unit]
		if err != nil || millimetres[unit] == 0 || !isLength(lengths[i]) {
			return nil, fmt.Errorf("%q is not a length from 0 to %d mm; give one such as 12, 12mm, 1.2cm, 0.5in or 34pt", fields[i], render.MaxSide)
		}
	}
	return lengths, nil
}

func isLength(mm float64) bool { return !math.IsNaN(mm) && mm >= 0 && mm <= render.MaxSide }
