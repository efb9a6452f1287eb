package model

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ductus/ductus/samples"
)

// level is where a letter stands.
type level int

const (
	lowered level = iota - 1
	onTheLine
	raised
)

// variant is a way in which one letter is derived from another.
type variant int

const (
	asLearned variant = iota
	asPrinted
	asRaised
	asLowered
)

// variantOf returns what derive makes of a letter, which it calls on first use.
func (h *Hand) variantOf(letter *Letter, kind variant, derive func() *Letter) *Letter {
	type key struct {
		letter *Letter
		kind   variant
	}
	if known, ok := h.derived.other.Load(key{letter, kind}); ok {
		return known.(*Letter)
	}
	known, _ := h.derived.other.LoadOrStore(key{letter, kind}, derive())
	return known.(*Letter)
}

// atLevel returns a letter made small and raised or lowered.
func (h *Hand) atLevel(letter *Letter, at level) *Letter {
	const size, raisedBaseline, loweredBaseline, mostKept = 0.58, -1.05, 0.4, 8
	if letter == nil || at == onTheLine {
		return letter
	}
	kind, baseline := asRaised, raisedBaseline
	if at == lowered {
		kind, baseline = asLowered, loweredBaseline
	}
	return h.variantOf(letter, kind, func() *Letter {
		closer := Side{Gap: -h.Natural.LetterSpacing * (1 - size) / 2}
		small := &Letter{Char: letter.Char, Combining: letter.Combining, Borrowed: letter.Borrowed, Apart: true, Left: closer, Right: closer}
		for _, e := range letter.cheapest(mostKept) {
			small.Examples = append(small.Examples, e.shrunk(size, baseline))
		}
		return small
	})
}

// shrunk returns a copy of the example at a smaller size, on another baseline.
func (e *Example) shrunk(size, baseline float64) *Example {
	mapped := func(path samples.Path, drop float64) samples.Path {
		path = slices.Clone(path)
		path.Transform(samples.Affine{XX: size, YY: size, Y0: drop})
		return path
	}
	out := *e
	out.Points = mapped(e.Points, baseline)
	out.Head.Gap, out.Tail.Gap = 0, 0
	out.Marks = slices.Clone(e.Marks)
	for i, mark := range e.Marks {
		out.Marks[i].Path = mapped(mark.Path, baseline)
	}
	out.shape = sync.OnceValue(func() *Shape {
		shape := newShape(mapped(e.Shape().Mean, baseline), nil, size*e.Shape().strength)
		for _, mode := range e.Shape().principal {
			shape.principal = append(shape.principal, mapped(mode, 0))
		}
		return shape
	})
	return &out
}

// printCapitals gives a plain form to each capital beside another capital or a digit, since even those who join
// their writing print GERMANY and BS8 1QZ.
func (h *Hand) printCapitals(spelling []Spelled) {
	inRun := func(i int) bool {
		return i >= 0 && i < len(spelling) && (unicode.IsUpper(spelling[i].Char) || unicode.IsDigit(spelling[i].Char))
	}
	for i, c := range spelling {
		if c.Letter != nil && !c.Letter.Apart && unicode.IsUpper(c.Letter.Char) && (inRun(i-1) || inRun(i+1)) {
			spelling[i].Letter = h.printed(c.Letter)
		}
	}
}

// printed returns a capital as the hand prints it: the writer's own plain examples, or else the copybook's print.
func (h *Hand) printed(capital *Letter) *Letter {
	return h.variantOf(capital, asPrinted, func() *Letter {
		plain := *capital
		plain.Examples = slices.DeleteFunc(slices.Clone(capital.Examples), func(e *Example) bool { return capital.Borrowed || e.isSwash(capital.Char) })
		if len(plain.Examples) == 0 {
			plain = *cmp.Or(h.borrowPrinted(capital.Char), capital)
		}
		plain.Apart = true
		return &plain
	})
}

// isSwash reports whether a writer's capital is one to open a word with: joined on, with a descender, or in a script form.
// One that they wrote beside another capital is how they print.
func (e *Example) isSwash(char rune) bool {
	const deepest = 0.45
	if unicode.IsUpper(e.Before) || unicode.IsUpper(e.After) {
		return false
	}
	return e.Tail.Joins || e.Points.Bounds().Max.Y > deepest && !strings.ContainsRune("QДЦЩ", char) || e.inScriptForm(char)
}

// inBlockCapitals returns a small letter as a smaller capital, if the writer wrote their words in capitals. Otherwise it returns nil.
func (h *Hand) inBlockCapitals(char rune) *Letter {
	const size, mostKept = 0.85, 24
	if unicode.ToUpper(char) == char || !h.writesInCapitals() {
		return nil
	}
	capital := h.Letter(unicode.ToUpper(char))
	if capital == nil {
		return nil
	}
	small := *h.printed(capital)
	small.Examples = small.cheapest(mostKept)
	for i, e := range small.Examples {
		small.Examples[i] = e.shrunk(size, 0)
	}
	return &small
}

// writesInCapitals reports whether most of the letters that the writer wrote within words were capitals.
func (h *Hand) writesInCapitals() bool {
	const fewest, majority = 20, 4
	capitals, small := 0, 0
	for _, letter := range h.learned {
		if unicode.IsLower(letter.Char) {
			small += len(letter.Examples)
		} else if unicode.IsUpper(letter.Char) {
			for _, e := range letter.Examples {
				if unicode.IsUpper(e.Before) {
					capitals++
				}
			}
		}
	}
	return capitals >= max(fewest, majority*small)
}
