package model

import (
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// compose returns an accented letter as the hand's own base letter with the copybook's accents, or nil.
func (h *Hand) compose(char rune) *Letter {
	baseChar, accents, ok := copybook.Decompose(char)
	if !ok {
		return nil
	}
	base := h.Letter(baseChar)
	if base == nil {
		return nil
	}
	letter := *base
	letter.Char, letter.Examples = char, make([]*Example, len(base.Examples))
	dropsDot := copybook.DropsDot(baseChar, accents)
	for i, plain := range base.Examples {
		e := *plain
		if e.Marks = slices.Clip(e.Marks); dropsDot {
			e.Marks = nil
		}
		body := e.Points[e.Head.Bare:max(e.Head.Bare+1, len(e.Points)-e.Tail.Bare)]
		for _, stroke := range copybook.PlaceAccents(accents, accentBox(body)) {
			e.addMark(stroke)
		}
		e.makeRoomForMarks(OutlineOf(body))
		letter.Examples[i] = &e
	}
	return &letter
}

// accentBox returns the box around a letter's body without the ligatures that a learned letter keeps at its ends:
// from where the pen first turns down to where it last does.
func accentBox(body samples.Path) samples.Box {
	rising := func(k int) bool { return body[k+1].Y < body[k].Y && body[k+1].X > body[k].X && body[k].Y > -1 }
	from, to := 0, len(body)-1
	for from < to && rising(from) {
		from++
	}
	for to > from && rising(to-1) && body[to].Y > -0.7 {
		to--
	}
	whole, core := body.Bounds(), body[from:to+1].Bounds()
	if whole.Height() > 1.4 && from > 0 && body[from].Y < -1 {
		core.Min.X = whole.Min.X // that stroke was the leg of a capital
	}
	whole.Min.X, whole.Max.X = core.Min.X, core.Max.X
	return whole
}
