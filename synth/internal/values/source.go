// Package values invents what people write on forms: names, addresses, accounts, dates and amounts.
//
// A source is written KIND[#TAG][?[N%]][:ARGUMENT]. Sources of one subject and tag draw on one random stream,
// so a form's name, address and amounts agree with each other.
package values

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ductus/ductus/internal/chance"
)

// Parser reads the sources of one form.
type Parser struct {
	Language *Language
	// Lines returns the lines of a text file, and Column the cells under a table's header.
	Lines  func(path string) ([]string, error)
	Column func(path, header string) ([]string, error)
	// Text draws running text of at most so many characters, or one word.
	Text func(rng *rand.Rand, mostChars int) string

	amounts map[string]*span // in cents, by tag
}

// Source draws one field's value.
type Source struct {
	// Subject is the same for sources whose values must agree.
	Subject string

	field string
	blank float64 // the share of forms that leave it out
	draw  generator
}

type generator func(*rand.Rand) string

// request is a source as it was written.
type request struct {
	*Parser
	tag, argument string
}

type kind struct {
	subject string // "" for a value that stands alone
	usage   string // how its argument is written, or "" if it takes none
	make    func(request) (generator, error)
}

// plain is a kind that takes no argument.
func plain(subject string, draw func(*Language, *rand.Rand) string) kind {
	return kind{subject: subject, make: func(r request) (generator, error) {
		return func(rng *rand.Rand) string { return draw(r.Language, rng) }, nil
	}}
}

var kinds = map[string]kind{
	"name":         plain("person", (*Language).Name),
	"first-name":   plain("person", func(l *Language, rng *rand.Rand) string { return l.person(rng).first }),
	"last-name":    plain("person", func(l *Language, rng *rand.Rand) string { return l.person(rng).last }),
	"email":        plain("person", (*Language).email),
	"address":      plain("address", (*Language).Address),
	"street":       plain("address", func(l *Language, rng *rand.Rand) string { return l.home(rng).street }),
	"postcode":     plain("address", func(l *Language, rng *rand.Rand) string { return l.home(rng).postcode }),
	"city":         plain("address", func(l *Language, rng *rand.Rand) string { return l.home(rng).city }),
	"phone":        plain("", (*Language).Phone),
	"iban":         plain("account", (*Language).IBAN),
	"date":         {"", "date:DD.MM.YYYY", dates(2015, 2035)},
	"birth-date":   {"birth", "birth-date:DD.MM.YYYY", dates(1935, 2008)},
	"amount":       {"amount", "amount:10..500", amounts((*Language).inFigures)},
	"amount-words": {"amount", "amount-words:10..500", amounts((*Language).inWords)},
	"number":       {"", "number:1..99", numbers},
	"choice":       {"", "choice:yes|no", choices},
	"pattern":      {"", "pattern:AA-9999", patterns},
	"text":         {"", "text:60", runningText},
	"word":         {make: func(r request) (generator, error) { return func(rng *rand.Rand) string { return r.Text(rng, 0) }, nil }},
	"file":         {"", "file:remarks.txt", fileLines},
	"column":       {"row", "column:people.csv#City", columnCells},
}

var sourceSyntax = regexp.MustCompile(`^([a-z-]+)(?:#([\pL\d_-]+))?(\?(?:(\d{1,3})%)?)?(?::(?s:(.*)))?$`)

// Parse reads the source of a field.
func (p *Parser) Parse(field, text string) (*Source, error) {
	const usuallyBlank = "30"
	parts := sourceSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || kinds[parts[1]].make == nil {
		return nil, fmt.Errorf("no source is called %q; choose from %s", text, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
	name, tag, optional, argument := parts[1], parts[2], parts[3] != "", parts[5]
	kind := kinds[name]
	if kind.usage == "" && argument != "" {
		return nil, fmt.Errorf("the source %s takes nothing after a colon; for another person or address, write %s#%s", name, name, argument)
	}
	draw, err := kind.make(request{p, tag, argument})
	if errors.Is(err, errUsage) {
		return nil, fmt.Errorf("cannot read the source %q; write it as %s", text, kind.usage)
	} else if err != nil {
		return nil, err
	}
	source := &Source{Subject: cmp.Or(kind.subject, name) + "#" + tag, field: field, draw: draw}
	if kind.subject == "" && tag == "" {
		source.Subject = "field " + field
	}
	if optional {
		percent, _ := strconv.Atoi(cmp.Or(parts[4], usuallyBlank)) // the syntax has checked it
		source.blank = float64(percent) / 100
	}
	return source, nil
}

// Draw returns the value for the form or table row that has the seed. Another attempt gives the subject other values.
func (s *Source) Draw(seed uint64, attempt int) string {
	if s.blank > 0 && chance.New(seed, chance.Key("blank "+s.field)).Float64() < s.blank {
		return ""
	}
	return s.draw(chance.New(seed, chance.Key(s.Subject), uint64(attempt)))
}
