package copybook

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ductus/ductus/samples"
)

// The notation is described in docs/copybook.md.

const (
	dataUnit      = 0.01 // x-heights
	maxPieceDepth = 4
)

var scripts = map[string]Script{"cursive": Cursive, "print": Print, "both": Cursive | Print}

// The factors by which a trace is drawn. A small capital is wider than a shrunken one.
var (
	fullSize     = samples.Point{X: 1, Y: 1}
	smallCapital = samples.Point{X: 0.68, Y: 1 / CapHeight}
)

// parseLine reads the forms that one line gives a character.
func (b *book) parseLine(char rune, line string, size samples.Point) ([]Form, error) {
	if !strings.Contains(line, "=") {
		return b.parseReference(char, line, size)
	}
	form, err := b.parseForm(char, line, size)
	return []Form{form}, err
}

// parseReference reads "like|small OTHER SCRIPT|same [NAME...]", which takes over another character's forms.
func (b *book) parseReference(char rune, line string, size samples.Point) ([]Form, error) {
	fields := strings.Fields(line)
	if len(fields) < 3 || fields[0] != "like" && fields[0] != "small" || fields[2] != "same" && scripts[fields[2]] == 0 {
		return nil, fmt.Errorf("%c: want like|small OTHER SCRIPT|same [NAME...], not %q", char, line)
	}
	other, script, names := []rune(fields[1])[0], scripts[fields[2]], fields[3:]
	source := bookOf(other)
	if b == calligraphy {
		source = b
	}
	twin, prefix := other, ""
	if fields[0] == "small" {
		size, twin, prefix = smallCapital, 0, "small-"
	}
	theirs := source.forms(other)
	if size != fullSize {
		theirs = source.parse(other, size)
	}
	var forms []Form
	for _, form := range theirs {
		if len(names) > 0 && !slices.Contains(names, form.Name) {
			continue
		}
		form.Char, form.Twin = char, twin
		form.Name = prefix + form.Name
		form.Script = cmp.Or(script, form.Script)
		forms = append(forms, form)
	}
	if len(forms) < max(1, len(names)) {
		return nil, fmt.Errorf("%c: %c lacks a form that %q names", char, other, line)
	}
	return forms, nil
}

// parseForm reads "NAME SCRIPT WEIGHT [hasty] = TRACE".
func (b *book) parseForm(char rune, line string, size samples.Point) (Form, error) {
	head, trace, _ := strings.Cut(line, "=")
	fields := strings.Fields(head)
	hasty := len(fields) == 4 && fields[3] == "hasty"
	if len(fields) != 3 && !hasty {
		return Form{}, fmt.Errorf("%c: want NAME SCRIPT WEIGHT [hasty], not %q", char, head)
	}
	weight, err := strconv.Atoi(fields[2])
	if err != nil || weight < 1 || scripts[fields[1]] == 0 {
		return Form{}, fmt.Errorf("%c: bad script or weight in %q", char, head)
	}
	form, err := b.parseTrace(trace, size)
	if err != nil {
		return Form{}, fmt.Errorf("%c %s: %w", char, fields[0], err)
	}
	form.Char = char
	form.Name = fields[0]
	form.Script = scripts[fields[1]]
	form.Weight = float64(weight)
	form.Hasty = hasty
	form.SmallCapital = size == smallCapital

	shift := samples.Translation(samples.Point{X: -form.Bounds().Min.X})
	for _, path := range slices.Concat(form.Body, form.Marks, []samples.Path{form.Lead, form.Tail}) {
		path.Transform(shift)
	}
	return form, nil
}

// parseTrace reads strokes divided by "/", and then marks that each follow "&".
func (b *book) parseTrace(trace string, size samples.Point) (Form, error) {
	trace, err := b.expandPieces(trace, maxPieceDepth)
	if err != nil {
		return Form{}, err
	}
	var form Form
	parts := strings.Split(trace, "&")
	strokes := strings.Split(parts[0], "/")
	for i, text := range slices.Concat(strokes, parts[1:]) {
		knots, first, last, err := parseStroke(text)
		if err != nil {
			return Form{}, err
		}
		if first > 0 && i != 0 || last < len(knots)-1 && i != len(strokes)-1 {
			return Form{}, errors.New("only the first stroke has a lead, and only the last a tail")
		}
		chooseDirections(knots)
		if size != fullSize {
			scaleKnots(knots, size)
		}
		if first > 0 {
			form.Lead = flatten(knots[:first+1])
		}
		if last < len(knots)-1 {
			form.Tail = flatten(knots[last:])
		}
		if path := flatten(knots[first : last+1]); i < len(strokes) {
			form.Body = append(form.Body, path)
		} else {
			form.Marks = append(form.Marks, path)
		}
	}
	return form, nil
}

// expandPieces replaces each "@name" by that piece's trace.
func (b *book) expandPieces(trace string, depth int) (string, error) {
	words := strings.Fields(trace)
	for i, word := range words {
		if word[0] != '@' {
			continue
		}
		lines := b.index().lines[word]
		if lines == nil {
			lines = latin.index().lines[word]
		}
		if len(lines) != 1 || depth == 0 {
			return "", fmt.Errorf("piece %s is missing, repeated or nested too deep", word)
		}
		_, piece, _ := strings.Cut(lines[0], "=")
		var err error
		if words[i], err = b.expandPieces(piece, depth-1); err != nil {
			return "", err
		}
	}
	return strings.Join(words, " "), nil
}

// parseStroke returns a stroke's knots, and the first and last that belong to the body.
func parseStroke(text string) (knots []knot, first, last int, err error) {
	var previous samples.Point
	straight, closed := false, false
	for word := range strings.FieldsSeq(text) {
		switch word {
		case "[":
			first = len(knots)
		case "]":
			last, closed = len(knots)-1, true
		case "-":
			straight = true
		default:
			k, err := parseKnot(word, previous)
			if err != nil {
				return nil, 0, 0, err
			}
			if len(knots) > 0 && k.at == previous {
				return nil, 0, 0, fmt.Errorf("point %q repeats the one before", word)
			}
			k.straight, straight = straight, false
			previous = k.at
			knots = append(knots, k)
		}
	}
	if !closed {
		last = len(knots) - 1
	}
	if first > last {
		return nil, 0, 0, fmt.Errorf("stroke %q has no body", text)
	}
	return knots, first, last, nil
}

var knotPattern = sync.OnceValue(func() *regexp.Regexp {
	const number, heading = `(\+?-?\d{1,3})`, `([nsew]|:-?\d{1,3})?`
	return regexp.MustCompile(`^` + number + `,` + number + heading + `(?:(!)` + heading + `)?$`)
})

// parseKnot reads "X,Y[HEADING][![HEADING]]", with y up. "+X" counts from the previous knot.
func parseKnot(word string, previous samples.Point) (knot, error) {
	match := knotPattern().FindStringSubmatch(word)
	if match == nil {
		return knot{}, fmt.Errorf("%q is not a point", word)
	}
	k := knot{at: samples.Point{X: number(match[1]) * dataUnit, Y: -number(match[2]) * dataUnit}}
	if word[0] == '+' {
		k.at.X += previous.X
	}
	k.cusp = match[4] != ""
	k.in = heading(match[3])
	k.out = k.in
	if k.cusp {
		k.out = heading(match[5])
	}
	return k, nil
}

// heading turns a compass point, or a colon and degrees anticlockwise from east, into radians.
func heading(text string) float64 {
	switch len(text) {
	case 0:
		return free
	case 1:
		return -float64(strings.Index("enws", text)) * math.Pi / 2
	}
	return -number(text[1:]) * math.Pi / 180
}

// number converts digits that knotPattern has matched.
func number(digits string) float64 {
	n, _ := strconv.Atoi(strings.TrimPrefix(digits, "+"))
	return float64(n)
}
