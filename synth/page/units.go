package page

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ductus/ductus/render"
)

type namedSize struct {
	name     string
	size     Size
	envelope bool
}

var namedSizes = []namedSize{
	{"a3", Size{297, 420}, false},
	{"a4", A4, false},
	{"a5", Size{148, 210}, false},
	{"a6", Size{105, 148}, false},
	{"letter", Size{215.9, 279.4}, false},
	{"legal", Size{215.9, 355.6}, false},
	{"card", Size{148, 105}, false},
	{"postcard", Size{152.4, 101.6}, false},
	{"index-card", Size{127, 76.2}, false},
	{"place-card", Size{85, 55}, false},
	{"envelope", Size{220, 110}, true},
	{"dl", Size{220, 110}, true},
	{"c5", Size{229, 162}, true},
	{"c6", Size{162, 114}, true},
	{"envelope-10", Size{241.3, 104.775}, true},
}

// millimetresIn returns the length of a unit, or 0 if there is none of that name.
func millimetresIn(unit string) float64 {
	return map[string]float64{"": 1, "mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72}[unit]
}

// sizeNames lists the sizes that SheetSize knows by name.
func sizeNames() []string {
	names := make([]string, len(namedSizes))
	for i, named := range namedSizes {
		names[i] = named.name
	}
	return names
}

// SheetSize reads a name such as a4, or a width and height such as 100x150 or 4x6in.
func SheetSize(text string) (Size, error) {
	sheet, err := parseSheet(text)
	return sheet.size, err
}

func parseSheet(text string) (namedSize, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, named := range namedSizes {
		if named.name == text {
			return named, nil
		}
	}
	sides, err := parseLengths(strings.NewReplacer("x", ",", "×", ",").Replace(text))
	if err != nil || len(sides) != 2 || sides[0] == 0 || sides[1] == 0 {
		return namedSize{}, fmt.Errorf("%q is not a page size; give WIDTHxHEIGHT up to %d mm, such as 100x150 or 4x6in, or one of %s",
			text, render.MaxSide, strings.Join(sizeNames(), ", "))
	}
	return namedSize{size: Size{sides[0], sides[1]}}, nil
}

// parseLengths reads lengths separated by commas, into millimetres. One without a unit takes the last one's.
func parseLengths(text string) ([]float64, error) {
	fields := strings.Split(strings.ToLower(text), ",")
	lengths, lastUnit := make([]float64, len(fields)), ""
	for i := len(fields) - 1; i >= 0; i-- {
		fields[i] = strings.TrimSpace(fields[i])
		number := strings.TrimRight(fields[i], "mcinpt")
		unit := fields[i][len(number):]
		if i == len(fields)-1 {
			lastUnit = unit
		} else if unit == "" {
			unit = lastUnit
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		lengths[i] = value * millimetresIn(unit)
		if err != nil || millimetresIn(unit) == 0 || !isLength(lengths[i]) {
			return nil, fmt.Errorf("%q is not a length from 0 to %d mm; give one such as 12, 12mm, 1.2cm, 0.5in or 34pt", fields[i], render.MaxSide)
		}
	}
	return lengths, nil
}

func isLength(mm float64) bool { return !math.IsNaN(mm) && mm >= 0 && mm <= render.MaxSide }
