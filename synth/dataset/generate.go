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
	"unicode/utf8"

	"github.com/ductus/ductus/synth/internal/values"
)

const textSource = "text"

type generator func(*values.Language, *rand.Rand) string

var generators = map[string]generator{
	"numbers": number, "dates": date, "amounts": amount, "codes": code,
	"names": (*values.Language).Name, "phones": (*values.Language).Phone, "ibans": (*values.Language).IBAN,
	"amount-words": (*values.Language).AmountInWords,
	"addresses":    func(l *values.Language, rng *rand.Rand) string { return strings.ReplaceAll(l.Address(rng), "\n", ", ") },
}

// Generators names the sources that make up their text.
func Generators() []string { return slices.Sorted(maps.Keys(generators)) }

func sourceNames() []string { return append([]string{textSource}, Generators()...) }

type weightedSource struct {
	generate generator // nil for the text
	upTo     int       // its weight and those of all before it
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
	const shortValue = 20 // bytes; several of these share a line
	text := generate(s.language, rng)
	if s.recipe.Unit == Word {
		words := strings.Fields(text)
		return words[rng.IntN(len(words))]
	}
	if len(text) < shortValue {
		for range rng.IntN(4) {
			text += " " + generate(s.language, rng)
		}
	}
	text, _ = breakLine(text, s.recipe.MaxChars)
	return text
}

// phrase draws some running text of at most mostChars characters, but at least one word.
func (s *Set) phrase(rng *rand.Rand, mostChars int) string {
	wanted, place := int(float64(mostChars)*between(rng, 0.45, 1)), rng.IntN(1<<30)
	var text string
	for ; utf8.RuneCountInString(text) <= wanted; place++ {
		next := s.generated(rng)
		if next == "" {
			next = s.corpus.entry(place)
		}
		text += " " + next
	}
	if mostChars == 0 {
		words := strings.Fields(text)
		return words[rng.IntN(len(words))]
	}
	text, _ = breakLine(text[1:], wanted)
	return text
}

func oneOf(rng *rand.Rand, choices ...string) string { return choices[rng.IntN(len(choices))] }

// magnitude draws a whole number whose count of digits is spread evenly.
func magnitude(rng *rand.Rand, mostDigits int) string {
	return strconv.Itoa(rng.IntN(int(math.Pow10(1 + rng.IntN(mostDigits)))))
}

func number(_ *values.Language, rng *rand.Rand) string {
	switch rng.IntN(8) {
	case 0:
		return values.Grouped(magnitude(rng, 9), ",")
	case 1:
		return magnitude(rng, 3) + values.Pattern(rng, oneOf(rng, ".9", ".99", ".999"))
	case 2:
		return oneOf(rng, "-", "+", "#") + magnitude(rng, 4)
	case 3:
		return magnitude(rng, 2) + values.Pattern(rng, oneOf(rng, "%", ".9%"))
	case 4:
		denominator := 2 + rng.IntN(15)
		return fmt.Sprint(1+rng.IntN(denominator-1), "/", denominator)
	}
	return magnitude(rng, 8)
}

func date(_ *values.Language, rng *rand.Rand) string {
	day := time.Date(1930, time.January, 1+rng.IntN(110*365), 0, 0, 0, 0, time.UTC)
	return day.Format(oneOf(rng, "02/01/2006", "1/2/2006", "2/1/06", "01/02/06", "2006-01-02", "02-01-2006", "2.1.2006", "02.01.06",
		"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006", "02-Jan-06", "Mon 2 Jan"))
}

func amount(_ *values.Language, rng *rand.Rand) string {
	whole := magnitude(rng, 6)
	cents := values.Pattern(rng, oneOf(rng, "99", "99", "00", "50"))
	switch rng.IntN(6) {
	case 0:
		return values.Grouped(whole, ".") + "," + cents + oneOf(rng, "", "€")
	case 1:
		return oneOf(rng, "$", "£", "€") + values.Grouped(whole, oneOf(rng, "", ","))
	}
	return oneOf(rng, "", "", "-", "$", "$", "£", "€") + values.Grouped(whole, oneOf(rng, "", ",", ",")) + "." + cents
}

func code(_ *values.Language, rng *rand.Rand) string {
	return values.Pattern(rng, oneOf(rng, "99999", "99999-9999", "AA9 9AA", "A9A 9A9", "999-999-9999", "(999) 999-9999", "AA99 AAA",
		"AAA-9999", "A-99999", "AA999999", "XXXXXX", "XXXX-XXXX", "99-99-99", "AA/999/99", "9999 9999 9999"))
}
