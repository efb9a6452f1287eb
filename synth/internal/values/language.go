package values

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Language is how one country's people are called, and how they write addresses, numbers and dates.
type Language struct {
	firstNames, lastNames []string
	streets, streetForms  []string // in a form, {N} stands for the number and {S} for the street
	towns                 []town
	lastLines             string // of an address: {P} stands for the postcode and {C} for the city
	phones                []string
	account               func(*rand.Rand) (country, number string)
	months                []string
	dateForms             []string
	thousands, point      string
	words                 func(units, cents int, rng *rand.Rand) string
}

// town is a city with the pattern of its postcodes.
type town struct{ name, postcode string }

// Languages names those that ParseLanguage knows.
func Languages() []string { return []string{"en", "en-US", "de", "fr"} }

// ParseLanguage returns the language that has the tag. No tag is British English.
func ParseLanguage(tag string) (*Language, error) {
	switch strings.ToLower(strings.ReplaceAll(tag, "_", "-")) {
	case "", "en", "en-gb":
		return british(), nil
	case "en-us":
		return american(), nil
	case "de", "de-de":
		return german(), nil
	case "fr", "fr-fr":
		return french(), nil
	}
	return nil, fmt.Errorf("there are no names and addresses for the language %q; choose from %s", tag, strings.Join(Languages(), ", "))
}

func list(items string) []string {
	return strings.Split(strings.Join(strings.Fields(items), " "), ", ")
}

// townList reads towns, each followed by "=" and the pattern of its postcodes. What stands before "+" there is fixed.
func townList(items string) (towns []town) {
	for _, item := range list(items) {
		name, postcode, _ := strings.Cut(item, "=")
		towns = append(towns, town{name, postcode})
	}
	return towns
}

type person struct{ first, last string }

func (l *Language) person(rng *rand.Rand) person {
	p := person{oneOf(rng, l.firstNames), oneOf(rng, l.lastNames)}
	if second := oneOf(rng, l.lastNames); rng.IntN(12) == 0 && second != p.last {
		p.last += "-" + second
	}
	return p
}

// Name draws a first and a last name.
func (l *Language) Name(rng *rand.Rand) string {
	p := l.person(rng)
	return p.first + " " + p.last
}

// email draws an address at one of the domains that are kept for examples.
func (l *Language) email(rng *rand.Rand) string {
	p := l.person(rng)
	first, last := asciiLetters(p.first), asciiLetters(p.last)
	user := oneOf(rng, []string{first + "." + last, first[:1] + last, first + "_" + last, last + Pattern(rng, "99")})
	return user + "@example." + oneOf(rng, []string{"com", "org", "net"})
}

func asciiLetters(name string) string {
	name = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss", "ı", "i").Replace(strings.ToLower(name))
	return strings.Map(func(char rune) rune {
		if char > unicode.MaxASCII || !unicode.IsLetter(char) {
			return -1
		}
		return char
	}, norm.NFD.String(name))
}

type home struct{ street, postcode, city string }

func (l *Language) home(rng *rand.Rand) home {
	town := oneOf(rng, l.towns)
	fixed, pattern, _ := strings.Cut(town.postcode, "+")
	number := fmt.Sprint(1 + rng.IntN(oneOf(rng, []int{9, 60, 60, 250})))
	street := strings.NewReplacer("{N}", number, "{S}", oneOf(rng, l.streets)).Replace(oneOf(rng, l.streetForms))
	return home{street, fixed + Pattern(rng, pattern), town.name}
}

// Address draws a postal address of two or three lines.
func (l *Language) Address(rng *rand.Rand) string {
	h := l.home(rng)
	return h.street + "\n" + strings.NewReplacer("{P}", h.postcode, "{C}", h.city).Replace(l.lastLines)
}

// Phone draws a telephone number.
func (l *Language) Phone(rng *rand.Rand) string { return Pattern(rng, oneOf(rng, l.phones)) }

// IBAN draws an account number with its check digits (ISO 13616), in groups of four.
func (l *Language) IBAN(rng *rand.Rand) string {
	country, number := l.account(rng)
	whole := fmt.Sprintf("%s%02d%s", country, 98-mod97(number+country+"00"), number)
	var groups []string
	for ; len(whole) > 4; whole = whole[4:] {
		groups = append(groups, whole[:4])
	}
	return strings.Join(append(groups, whole), " ")
}

// mod97 divides a long number, in which A to Z stand for 10 to 35, and returns the remainder.
func mod97(number string) (remainder int) {
	for _, char := range number {
		if char >= 'A' {
			remainder = (100*remainder + int(char-'A') + 10) % 97
		} else {
			remainder = (10*remainder + int(char-'0')) % 97
		}
	}
	return remainder
}

// Grouped puts a separator between each three digits.
func Grouped(digits, separator string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + separator + digits[at:]
	}
	return digits
}

func (l *Language) inFigures(cents int, rng *rand.Rand) string {
	units := Grouped(fmt.Sprint(cents/100), oneOf(rng, []string{"", l.thousands}))
	return fmt.Sprintf("%s%s%02d", units, l.point, cents%100)
}

func (l *Language) inWords(cents int, rng *rand.Rand) string {
	words := l.words(cents/100, cents%100, rng)
	if rng.IntN(3) > 0 {
		return strings.ToUpper(words[:1]) + words[1:]
	}
	return words
}

// AmountInWords draws a sum of money as it is written on a cheque.
func (l *Language) AmountInWords(rng *rand.Rand) string {
	return l.inWords(usualAmounts.amount(rng), rng)
}

// counted returns a number's words with the singular or plural of what it counts.
func counted(words string, number int, singular, plural string) string {
	if number == 1 {
		return words + " " + singular
	}
	return words + " " + plural
}
