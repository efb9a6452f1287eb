package dataset

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

const textSource = "text"

var generators = map[string]func(*rand.Rand) string{"numbers": number, "dates": date, "amounts": amount, "codes": code}

// Generators names the sources that make up their text.
func Generators() []string { return slices.Sorted(maps.Keys(generators)) }

func sourceNames() []string { return append([]string{textSource}, Generators()...) }

type weightedSource struct {
	generate func(*rand.Rand) string // nil for the text
	upTo     int                     // its weight and those of all before it
}

func weighSources(weights map[string]int) []weightedSource {
	var sources []weightedSource
	total := 0
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		total += weights[name]
		sources = append(sources, weightedSource{generators[name], total})
	}
	return sources
}

// generated makes up one word or line, or returns "" when it is the text's turn.
func (s *Set) generated(rng *rand.Rand) string {
	if len(s.sources) == 0 {
		return ""
	}
	draw := rng.IntN(s.sources[len(s.sources)-1].upTo)
	generate := s.sources[slices.IndexFunc(s.sources, func(source weightedSource) bool { return draw < source.upTo })].generate
	if generate == nil {
		return ""
	}
	text := generate(rng)
	if s.recipe.Unit != Word {
		for range rng.IntN(4) {
			text += " " + generate(rng)
		}
	}
	text, _ = breakLine(text, s.recipe.MaxChars)
	return text
}

func oneOf(rng *rand.Rand, choices ...string) string { return choices[rng.IntN(len(choices))] }

// magnitude draws a whole number whose count of digits is spread evenly.
func magnitude(rng *rand.Rand, mostDigits int) string {
	return strconv.Itoa(rng.IntN(int(math.Pow10(1 + rng.IntN(mostDigits)))))
}

func grouped(digits, separator string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + separator + digits[at:]
	}
	return digits
}

// fillIn replaces each 9 in a pattern with a digit, each A with a capital and each X with either.
func fillIn(rng *rand.Rand, pattern string) string {
	const symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return strings.Map(func(char rune) rune {
		switch char {
		case '9':
			return rune(symbols[rng.IntN(10)])
		case 'A':
			return rune(symbols[10+rng.IntN(26)])
		case 'X':
			return rune(symbols[rng.IntN(36)])
		}
		return char
	}, pattern)
}

func number(rng *rand.Rand) string {
	switch rng.IntN(8) {
	case 0:
		return grouped(magnitude(rng, 9), ",")
	case 1:
		return magnitude(rng, 3) + fillIn(rng, oneOf(rng, ".9", ".99", ".999"))
	case 2:
		return oneOf(rng, "-", "+", "#") + magnitude(rng, 4)
	case 3:
		return magnitude(rng, 2) + fillIn(rng, oneOf(rng, "%", ".9%"))
	case 4:
		denominator := 2 + rng.IntN(15)
		return fmt.Sprint(1+rng.IntN(denominator-1), "/", denominator)
	}
	return magnitude(rng, 8)
}

func date(rng *rand.Rand) string {
	day := time.Date(1930, time.January, 1+rng.IntN(110*365), 0, 0, 0, 0, time.UTC)
	return day.Format(oneOf(rng, "02/01/2006", "1/2/2006", "2/1/06", "01/02/06", "2006-01-02", "02-01-2006", "2.1.2006", "02.01.06",
		"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006", "02-Jan-06", "Mon 2 Jan"))
}

func amount(rng *rand.Rand) string {
	whole := magnitude(rng, 6)
	cents := fillIn(rng, oneOf(rng, "99", "99", "00", "50"))
	switch rng.IntN(6) {
	case 0:
		return grouped(whole, ".") + "," + cents + oneOf(rng, "", "€")
	case 1:
		return oneOf(rng, "$", "£", "€") + grouped(whole, oneOf(rng, "", ","))
	}
	return oneOf(rng, "", "", "-", "$", "$", "£", "€") + grouped(whole, oneOf(rng, "", ",", ",")) + "." + cents
}

func code(rng *rand.Rand) string {
	return fillIn(rng, oneOf(rng, "99999", "99999-9999", "AA9 9AA", "A9A 9A9", "999-999-9999", "(999) 999-9999", "AA99 AAA",
		"AAA-9999", "A-99999", "AA999999", "XXXXXX", "XXXX-XXXX", "99-99-99", "AA/999/99", "9999 9999 9999"))
}
