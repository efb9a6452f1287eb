package model

import (
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// mostAccents is as many as any orthography puts on one letter.
const mostAccents = 3

// compose returns an accented letter as the hand's own base letter with the copybook's accents, or nil.
func (h *Hand) compose(char rune) *Letter { return h.composeOn(char, h.Letter) }

// composeOn is compose with another source of base letters.
func (h *Hand) composeOn(char rune, letterOf func(rune) *Letter) *Letter {
	baseChar, accents, ok := copybook.Decompose(char)
	if !ok {
		return nil
	}
	if h.habits.writesAsCapital(baseChar) { // đ is then barred as Đ is
		if _, ofCapital, ok := copybook.Decompose(unicode.ToUpper(char)); ok {
			accents = ofCapital
		}
	}
	return h.accented(samples.Character{Char: char}, letterOf(baseChar), accents)
}

// composeCluster is compose for a letter with accents that Unicode has no single code point for, such as Yoruba ẹ́.
func (h *Hand) composeCluster(c samples.Character) *Letter {
	if letter, ok := h.derived.other.Load(c.String()); ok {
		return letter.(*Letter)
	}
	baseChar, accents, ok := copybook.DecomposeCluster(c.String())
	if !ok || len(accents) > mostAccents || !unicode.IsLetter(baseChar) {
		return nil
	}
	letter := h.accented(c, h.Letter(baseChar), accents)
	if letter != nil {
		h.derived.other.Store(c.String(), letter)
	}
	return letter
}

// accented returns base with accents, as the character c. It is nil if base is.
func (h *Hand) accented(c samples.Character, base *Letter, accents []copybook.Accent) *Letter {
	const markRoom = 0.2 // x-heights; without it a mark on the right is lost in the next letter
	if base == nil {
		return nil
	}
	size := number.Clamp(math.Sqrt(h.Natural.Width/1.2), 1, 1.4) // accents grow with a wide hand's letters
	letter := *base
	letter.Char, letter.Combining = c.Char, c.Combining
	letter.Examples = make([]*Example, len(base.Examples))
	besideStem := slices.Contains(accents, copybook.Apostrophe)
	dropsDot := copybook.DropsDot(base.Char, accents)
	standsOut := besideStem || slices.Contains(accents, copybook.Horn)
	for i, plain := range base.Examples {
		e := *plain
		if e.Marks = slices.Clip(e.Marks); dropsDot {
			e.Marks = nil
		}
		body := e.Points[e.Head.Bare:max(e.Head.Bare+1, len(e.Points)-e.Tail.Bare)]
		box := body.Bounds()
		if unicode.IsLower(base.Char) {
			core := withoutLigatures(body).Bounds()
			box.Min.X, box.Max.X = core.Min.X, core.Max.X
		}
		if besideStem {
			box.Max.X = rightEdgeOfTop(body)
		}
		if slices.Contains(accents, copybook.StemStroke) || slices.Contains(accents, copybook.StemBar) {
			box.Min.X = stemOf(body)
		}
		drawn := accents
		if looped := body[0].Y > -1; looped && slices.Equal(accents, []copybook.Accent{copybook.Stroke}) {
			drawn = []copybook.Accent{copybook.TopStroke}
		}
		for _, stroke := range copybook.PlaceAccents(drawn, samples.Box{Min: box.Min.Scale(1 / size), Max: box.Max.Scale(1 / size)}) {
			stroke.Transform(samples.Scaling(size, size))
			e.addMark(stroke)
		}
		e.makeRoomForMarks(OutlineOf(body))
		if standsOut {
			e.Tail.Cell += markRoom
		}
		letter.Examples[i] = &e
	}
	if standsOut {
		letter.Right.Gap += markRoom
	}
	return &letter
}

// stemOf returns the x at which the pen first comes down into a letter's lower half, whatever swash went before.
func stemOf(body samples.Path) float64 {
	box := body.Bounds()
	level := box.Max.Y - 0.45*box.Height()
	for k := 1; k < len(body); k++ {
		if body[k-1].Y < level && body[k].Y >= level {
			return body[k].X
		}
	}
	return box.Min.X
}

// rightEdgeOfTop returns how far right the upper third of a letter reaches.
func rightEdgeOfTop(body samples.Path) float64 {
	box := body.Bounds()
	right := box.Min.X
	for _, p := range body {
		if p.Y <= box.Min.Y+box.Height()/3 {
			right = max(right, p.X)
		}
	}
	return right
}

// withoutLigatures drops the upstrokes that a learned small letter keeps at its two ends.
func withoutLigatures(body samples.Path) samples.Path {
	rising := func(k int) bool {
		step := body[k+1].Sub(body[k])
		return step.X > 0 && -step.Y > step.X/4 && body[k].Y > -1
	}
	from, to := 0, len(body)-1
	for from < to && rising(from) {
		from++
	}
	for to > from && rising(to-1) && body[to].Y > -0.7 {
		to--
	}
	return body[from : to+1]
}
