package model

import (
	"slices"
	"unicode"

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
		box := body.Bounds()
		if unicode.IsLower(baseChar) {
			core := withoutLigatures(body).Bounds()
			box.Min.X, box.Max.X = core.Min.X, core.Max.X
		}
		for _, stroke := range copybook.PlaceAccents(accents, box) {
			e.addMark(stroke)
		}
		e.makeRoomForMarks(OutlineOf(body))
		letter.Examples[i] = &e
	}
	if slices.Contains(accents, copybook.Apostrophe) {
		letter.Right.Gap += 0.2 // or it would be lost in the next letter's stem
	}
	return &letter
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
