package values

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// errUsage says that a source's argument is not written as its kind wants it.
var errUsage = errors.New("wrong argument")

func oneOf[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

func among(choices []string) generator {
	return func(rng *rand.Rand) string { return oneOf(rng, choices) }
}

// span is the whole numbers from one to another.
type span struct{ low, high int }

func parseSpan(text string) (span, error) {
	const largest = 1e15
	before, after, _ := strings.Cut(text, "..")
	low, lowErr := strconv.Atoi(strings.TrimSpace(before))
	high, highErr := strconv.Atoi(strings.TrimSpace(after))
	if lowErr != nil || highErr != nil || low > high || low < -largest || high > largest {
		return span{}, errUsage
	}
	return span{low, high}, nil
}

func numbers(r request) (generator, error) {
	s, err := parseSpan(cmp.Or(r.argument, "1..999"))
	return func(rng *rand.Rand) string { return strconv.Itoa(s.low + rng.IntN(s.high-s.low+1)) }, err
}

func choices(r request) (generator, error) {
	if !strings.Contains(r.argument, "|") {
		return nil, errUsage
	}
	options := strings.Split(r.argument, "|")
	for i := range options {
		options[i] = strings.TrimSpace(options[i])
	}
	return among(options), nil
}

func patterns(r request) (generator, error) {
	if r.argument == "" {
		return nil, errUsage
	}
	return func(rng *rand.Rand) string { return Pattern(rng, r.argument) }, nil
}

// Pattern replaces each 9 with a digit, each A with a capital and each X with either. A backslash keeps what follows it.
func Pattern(rng *rand.Rand, pattern string) string {
	const symbols = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	escaped := false
	return strings.Map(func(char rune) rune {
		switch {
		case escaped:
			escaped = false
		case char == '\\':
			escaped = true
			return -1
		case char == '9':
			return rune(symbols[rng.IntN(10)])
		case char == 'A':
			return rune(symbols[10+rng.IntN(26)])
		case char == 'X':
			return rune(symbols[rng.IntN(36)])
		}
		return char
	}, pattern)
}

func runningText(r request) (generator, error) {
	const longest = 5000
	mostChars, err := strconv.Atoi(cmp.Or(r.argument, "40"))
	if err != nil || mostChars < 1 || mostChars > longest {
		return nil, errUsage
	}
	return func(rng *rand.Rand) string { return r.Text(rng, mostChars) }, nil
}

func fileLines(r request) (generator, error) {
	if r.argument == "" {
		return nil, errUsage
	}
	lines, err := r.Lines(r.argument)
	if err == nil && len(lines) == 0 {
		err = fmt.Errorf("%s is blank; put one value on each line", r.argument)
	}
	return among(lines), err
}

func columnCells(r request) (generator, error) {
	path, header, _ := strings.Cut(r.argument, "#")
	if path == "" || header == "" {
		return nil, errUsage
	}
	cells, err := r.Column(path, header)
	if err == nil && len(cells) == 0 {
		err = fmt.Errorf("%s has no rows under its header; add some", path)
	}
	return among(cells), err
}

// dates draws days from the start of one year to the end of another, in the given form or in one of the language's.
func dates(firstYear, lastYear int) func(request) (generator, error) {
	return func(r request) (generator, error) {
		forms := r.Language.dateForms
		if r.argument != "" {
			forms = []string{r.argument}
		}
		if !strings.ContainsAny(forms[0], "DMY") {
			return nil, errUsage
		}
		return func(rng *rand.Rand) string {
			day := time.Date(firstYear, time.January, 1+rng.IntN(365*(1+lastYear-firstYear)), 0, 0, 0, 0, time.UTC)
			return r.Language.spellDate(day, oneOf(rng, forms))
		}, nil
	}
}

func (l *Language) spellDate(day time.Time, form string) string {
	return strings.NewReplacer(
		"YYYY", day.Format("2006"), "YY", day.Format("06"),
		"MONTH", l.months[day.Month()-1], "MM", day.Format("01"), "M", day.Format("1"),
		"DD", day.Format("02"), "D", day.Format("2"),
	).Replace(form)
}

// usualAmounts are in cents.
var usualAmounts = span{100, 999_999}

// amounts draws sums of money. A range given for one source holds for all that have its tag.
func amounts(spell func(l *Language, cents int, rng *rand.Rand) string) func(request) (generator, error) {
	const largest = 999_999
	return func(r request) (generator, error) {
		if r.amounts == nil {
			r.amounts = map[string]*span{}
		}
		if r.amounts[r.tag] == nil {
			r.amounts[r.tag] = new(usualAmounts)
		}
		shared := r.amounts[r.tag]
		if r.argument != "" {
			s, err := parseSpan(r.argument)
			if err != nil {
				return nil, err
			}
			if s.low < 1 || s.high > largest {
				return nil, fmt.Errorf("amounts of %s are out of range; keep them from 1 to %d", r.argument, largest)
			}
			*shared = span{100 * s.low, 100 * s.high}
		}
		return func(rng *rand.Rand) string { return spell(r.Language, shared.amount(rng), rng) }, nil
	}
}

// amount draws cents whose count of digits is spread evenly, and which are often a round sum.
func (s span) amount(rng *rand.Rand) int {
	cents := int(float64(s.low) * math.Pow(float64(s.high)/float64(s.low), rng.Float64()))
	return cents - cents%oneOf(rng, []int{1, 1, 1, 10, 50, 100, 100})
}
