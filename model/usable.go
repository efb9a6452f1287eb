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
const plentiful = 24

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
	if len(own.Examples) >= plentiful {
		for _, e := range own.Examples {
			e.shape = sync.OnceValue(e.genericShape)
		}
	}
	if unicode.IsUpper(letter.Char) || unicode.IsDigit(letter.Char) {
		own.dropSpecks()
	}
	if !unicode.IsLetter(letter.Char) || unicode.IsUpper(letter.Char) {
		return &own
	}
	h.lendMarks(&own)
	width := h.usualWidth(letter.Char)
	for _, e := range own.Examples {
		e.findSweeps(width)
		for _, end := range [...]*End{&e.Head, &e.Tail} {
			end.Joins = end.Joins || end.Bare > 0 && end.Sweep == 0 // a short lead-in or tail serves as a ligature
		}
	}
	return &own
}

// dropSpecks takes from a plain capital or digit the dots that it was given in cutting, which were slips or a neighbour's.
func (l *Letter) dropSpecks() {
	const speck = 0.25 // x-heights
	if l.Combining != "" || copybook.Forms(l.Char) == nil {
		return
	}
	for _, e := range l.Examples {
		e.Marks = slices.DeleteFunc(slices.Clone(e.Marks), func(mark Mark) bool { return !e.chosen && mark.Path.Length() < speck && l.accents() == accents{} })
	}
}

// lendMarks gives an i without its dot, or a t without its bar, that of another example or of the copybook.
// The mark was forgotten, or went to a neighbour in cutting. A writer who mostly leaves it off is left alone.
func (h *Hand) lendMarks(letter *Letter) {
	const fewest, shortestBar = 3, 0.25
	forms := copybook.Forms(letter.Char)
	if len(forms) == 0 || len(forms[0].Marks) != 1 || letter.Combining != "" {
		return
	}
	barred := forms[0].Marks[0].Bounds().Width() > shortestBar
	var donors, lacking []*Example
	for _, e := range letter.Examples {
		switch {
		case len(e.Marks) == 1 && (!barred || e.Marks[0].Path.Length() > shortestBar):
			donors = append(donors, e)
		case len(e.Marks) <= 1 && len(e.Ends) == 1 && !e.chosen:
			lacking = append(lacking, e)
		}
	}
	if len(lacking) == 0 || len(lacking) >= fewest && 2*len(donors) < len(lacking) {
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
		height := path.Bounds().Centre().Y / donor.Points.Bounds().Min.Y
		path.Transform(samples.Translation(e.onStem(height).Sub(donor.onStem(height))))
		e.Marks = nil
		e.addMark(path)
	}
}

// onStem returns the point at which the pen, coming down from the example's top, passes a share of its height.
func (e *Example) onStem(share float64) samples.Point {
	top := 0
	for k, point := range e.Points {
		if point.Y < e.Points[top].Y {
			top = k
		}
	}
	k := top
	for k+1 < len(e.Points) && e.Points[k].Y < share*e.Points[top].Y {
		k++
	}
	return e.Points[k]
}
