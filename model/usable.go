package model

import (
	"cmp"
	"slices"
	"sync"
	"unicode"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// plentiful is the number of examples that give a letter its variety by themselves. Fitting a shape model to each
// would cost more than all the writing, so they vary only as anyone's letters do.
const plentiful = 16

// usable returns a learned letter as it is written: without the examples that have a fault, with the marks that the rest
// lack, and with their ends fit for any place in a word. It returns nil if no example is left.
func (h *Hand) usable(letter *Letter) *Letter {
	own := *letter
	own.stored = letter
	own.Examples = make([]*Example, 0, len(letter.Examples))
	store := make([]Example, len(letter.Examples))
	for i, stored := range letter.Examples {
		if letter.faultOf(stored) == "" {
			store[i] = *stored
			own.Examples = append(own.Examples, &store[i])
		}
	}
	if len(own.Examples) == 0 {
		return nil
	}
	own.weighExamples()
	if unicode.IsUpper(letter.Char) || unicode.IsDigit(letter.Char) {
		own.dropSpecks()
	}
	if !unicode.IsLetter(letter.Char) {
		return &own
	}
	width := h.usualWidth(letter.Char)
	if unicode.IsUpper(letter.Char) {
		for _, e := range own.Examples {
			e.findSweeps(width)
			e.Head.Sweep, e.Head.Overlong = 0, 0 // it has the space before it to itself
		}
		return &own
	}
	h.lendMarks(&own)
	for _, e := range own.Examples {
		e.findSweeps(width)
		if letter.Char == 't' && letter.Combining == "" {
			e.keepBar(h.barReach())
		}
		for _, end := range [...]*End{&e.Head, &e.Tail} {
			end.Joins = end.Joins || end.Bare > 0 && end.Sweep == 0 // a short lead-in or tail serves as a ligature
		}
	}
	return &own
}

// weighExamples sets how much the examples' costs count, and spares a plentiful letter the fitting of shape models.
func (l *Letter) weighExamples() {
	const stricter, slight, forgiven = 1.5, 2.5, 0.5
	least := l.cheapest(1)[0].Cost
	for _, e := range l.Examples {
		if len(l.Examples) < plentiful {
			// Among few, a poor example is often the only one written in a like place. A good one from elsewhere reads better.
			e.Cost *= stricter
			continue
		}
		// Among many, the most typical would be written every time, more evenly than the writer ever does.
		e.Cost -= forgiven * min(e.Cost-least, slight)
		e.shape = sync.OnceValue(e.genericShape)
	}
}

// dropSpecks takes from a plain capital or digit the dots that it was given in cutting, which were slips or a neighbour's.
func (l *Letter) dropSpecks() {
	const speck = 0.35 // x-heights
	if l.Combining != "" || copybook.Forms(l.Char) == nil {
		return
	}
	for _, e := range l.Examples {
		e.Marks = slices.DeleteFunc(slices.Clone(e.Marks), func(mark Mark) bool { return !e.chosen && mark.Path.Length() < speck && l.accents() == accents{} })
	}
}

// lendMarks gives an i without its dot, or a t without its bar, that of another example or of the copybook.
// The mark was forgotten, or went to a neighbour in cutting. A writer who nearly always leaves it off is left alone.
func (h *Hand) lendMarks(letter *Letter) {
	const fewest, seldom = 3, 6
	const lentCost = 0.7
	forms := copybook.Forms(letter.Char)
	if len(forms) == 0 || len(forms[0].Marks) != 1 || letter.Combining != "" {
		return
	}
	barred := isBar(forms[0].Marks[0])
	var donors, lacking []*Example
	for _, e := range letter.Examples {
		crossed := false
		if barred {
			_, crossed = e.barInBody()
		}
		switch {
		case crossed:
		case len(e.Marks) == 1 && (!barred || isBar(e.Marks[0].Path)):
			donors = append(donors, e)
		case len(e.Marks) > 1, e.chosen, len(e.Ends) > 1 && letter.Char != 't':
		default:
			lacking = append(lacking, e)
		}
	}
	if marked := len(letter.Examples) - len(lacking); len(lacking) == 0 || len(lacking) >= fewest && seldom*marked < len(lacking) {
		return
	}
	if donors == nil {
		donors = slices.DeleteFunc(h.borrow(letter.Char).Examples, func(e *Example) bool { return len(e.Marks) != 1 })
	}
	slices.SortStableFunc(donors, func(a, b *Example) int { return cmp.Compare(a.Cost, b.Cost) })
	if len(donors) == 0 {
		return
	}
	for i, e := range lacking {
		donor := donors[i%((len(donors)+1)/2)]
		path := slices.Clone(donor.Marks[0].Path)
		own, theirs := e.stem(), donor.stem()
		height := path.Bounds().Centre().Y / min(theirs[0].Y, -Step)
		path.Transform(samples.Translation(atHeight(own, height*own[0].Y).Sub(atHeight(theirs, height*theirs[0].Y))))
		e.Marks = nil
		e.addMark(path)
		e.Cost += lentCost
	}
}
