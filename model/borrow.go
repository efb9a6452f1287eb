package model

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// The copybook's own spacing, in x-heights.
const (
	copybookGap  = 0.32 // between unjoined letters
	ligatureRoom = 0.16 // what a ligature needs beyond that
)

// borrow returns a character as the copybook has it, in the hand's habits and proportions, or nil.
func (h *Hand) borrow(char rune) *Letter {
	forms := h.repertoire(char)
	if len(forms) == 0 {
		return nil
	}
	if letter := h.twin(char, forms); letter != nil {
		return letter
	}
	return h.letterFrom(char, unambiguous(char, h.choose(forms)))
}

// borrowPrinted returns a capital as the hand prints it in a postcode, with no swash or descender, or nil.
func (h *Hand) borrowPrinted(char rune) *Letter {
	const deepest = 0.55 // the feet of Д and Ц
	forms := slices.DeleteFunc(slices.Clone(copybook.Forms(char)), func(f copybook.Form) bool {
		careless := f.Hasty && h.habits.named([]copybook.Form{f}) == nil // among digits, a gaping B is 13
		return f.Script&copybook.Print == 0 || f.Bounds().Max.Y > deepest || careless
	})
	if len(forms) == 0 {
		return h.composeOn(char, h.borrowPrinted)
	}
	if h.habits.School != "" && h.habits.named(forms) == nil {
		forms = forms[:1] // a calligrapher's are plain Roman capitals
	}
	letter := h.letterFrom(char, h.choose(forms))
	letter.Right.Join = letter.Left.Join
	letter.Right.Gap += 2 * h.figureRoom()
	return letter
}

// letterFrom returns the letter that is written in these forms, the first most often.
func (h *Hand) letterFrom(char rune, forms []*copybook.Form) *Letter {
	const secondFormCost = 0.5
	rng := chance.New(h.habits.Seed, uint64(char))
	letter := &Letter{Char: char, Borrowed: true}
	for rank, form := range forms {
		example := h.exampleOf(form, rng)
		example.Cost, example.Allograph = secondFormCost*float64(rank), rank
		for _, e := range h.habits.roughened(example, rng) {
			letter.Examples = append(letter.Examples, e)
			if hasEye(form) && e.Head.Joins && h.Natural.Joining > 0 {
				letter.Examples = append(letter.Examples, e.enteredHigh())
			}
		}
	}
	letter.Left, letter.Right = h.habits.sides(char, rng)
	left, right := h.bearings(char, letter.Examples[0])
	letter.Left.Gap += left
	letter.Right.Gap += right
	return letter
}

// exampleOf turns a form into one example that serves joined and unjoined: its lead and tail are there to be dropped.
func (h *Hand) exampleOf(form *copybook.Form, rng *rand.Rand) *Example {
	lead, tail := max(0, len(form.Lead)-1), max(0, len(form.Tail)-1)
	count := lead + tail
	for _, stroke := range form.Body {
		count += len(stroke)
	}
	e := &Example{Before: AnyNeighbour, After: AnyNeighbour, Points: append(make(samples.Path, 0, count), form.Lead[:lead]...)}
	for _, stroke := range form.Body {
		e.addStroke(stroke)
	}
	e.Points = append(e.Points, form.Tail[len(form.Tail)-tail:]...)
	e.Ends[len(e.Ends)-1] = count

	h.lengthenLead(e.Points[:lead+1])
	distortion := h.newDistortion(form, rng)
	for i := range e.Ends {
		from, to := e.Stroke(i)
		distortion.stroke(e.Points[from:to], i)
	}
	for _, mark := range form.Marks {
		path := slices.Clone(mark)
		distortion.mark(path)
		if isDot(mark) {
			raiseAbove(path, e.Points)
		}
		e.addMark(path)
	}

	body := OutlineOf(e.Points[lead : count-tail])
	margin := (copybookGap + ligatureRoom) * (1 + 0.5*h.habits.Stride) * h.Natural.Width / 2
	e.Head = formEnd(e.Arm(e.Points, false), lead, body.Left-margin)
	if lead > 0 {
		e.Head.Spare = max(e.Head.Spare, risingStart(form)-2)
		e.Head.Piece = min(max(e.Head.Piece, e.Head.Spare+2), e.Ends[0]-1)
	}
	e.Tail = formEnd(e.Arm(e.Points, true), tail, body.Right+margin)
	if tail > 0 && form.Tail[0].X > 0.8*form.Bounds().Max.X {
		if form.Tail[0].Y > -0.2 {
			e.Tail.Bare -= int(0.6 * h.habits.Flicks * float64(tail))
		} else {
			e.Tail.Cell -= margin / 2 // the arm of an r or the bar of a t is half a ligature already
		}
	}
	e.makeRoomForMarks(body)
	e.describeEnds()
	e.naturalPressure()
	e.shape = sync.OnceValue(func() *Shape { return newShape(e.Points, nil, h.habits.variability()) })
	return e
}

func isDot(mark samples.Path) bool {
	box := mark.Bounds()
	return box.Max.Y < -1.2 && box.Width() < 0.3
}

// raiseAbove keeps a dot off its letter, however low the hand's upper zone is.
func raiseAbove(dot, body samples.Path) {
	const room = 0.38
	lift := max(0, dot.Bounds().Max.Y+room-body.Bounds().Min.Y)
	dot.Transform(samples.Translation(samples.Point{Y: -lift}))
}

func hasEye(form *copybook.Form) bool { return form.Char == 'e' || form.Twin == 'e' }

// risingStart counts the points over which a form's lead, and then its body, climb towards a loop or a peak.
// A join from a high exit may enter anywhere along them.
func risingStart(form *copybook.Form) int {
	const steep, highest = 0.6, -0.95
	body, k := form.Body[0], 0
	if hasEye(form) {
		return 0 // the climb is its eye
	}
	for k+3 < len(body) && body[k+1].Y > highest && body[k].Y-body[k+1].Y > steep*Step {
		k++
	}
	return len(form.Lead) - 1 + k
}

// enteredHigh returns the e that follows o, r, v and w: its head sags from the x-line into a smaller eye.
func (e *Example) enteredHigh() *Example {
	const entry, sag, cost = -0.82, 0.28, 1.2 // any deeper, and the join reads as one more stroke
	turn := e.Head.Bare
	for turn+1 < e.Ends[0] && e.Points[turn+1].X > e.Points[turn].X {
		turn++
	}
	moves := make(samples.Path, len(e.Points))
	for k := range turn {
		u := float64(k) / float64(turn)
		moves[k].Y = entry + u*(e.Points[turn].Y-entry) + 4*sag*u*(1-u) - e.Points[k].Y
	}
	high := e.moved(moves)
	high.Cost, high.Head.Lifts = e.Cost+cost, false
	return high
}

// makeRoomForMarks widens the lifts beside a body whose bars or accents overhang it.
func (e *Example) makeRoomForMarks(body Outline) {
	const tolerated = 0.12 // x-heights
	for _, mark := range e.Marks {
		if box := mark.Path.Bounds(); box.Width() > 0.3 || box.Height() > 0.3 {
			e.Head.Gap = max(e.Head.Gap, body.Left-box.Min.X-tolerated)
			e.Tail.Gap = max(e.Tail.Gap, box.Max.X-body.Right-tolerated)
		}
	}
}

// formEnd describes an arm whose first length points are a lead or a tail.
func formEnd(arm Arm, length int, cellEdge float64) End {
	return End{
		Joins: length > 0, Lifts: true,
		Piece: min(max(length, shortestPiece), arm.Len-1), Spare: max(0, length-2), Bare: length,
		Cell: cellEdge - arm.At(0).X,
	}
}
