package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/placeholder"
	"github.com/ductus/ductus/synth/page/internal/penmark"
)

type tickMark int

const (
	tick tickMark = iota
	cross
	ring
)

var tickMarkNames = []string{"tick", "cross", "ring"}

// The answers that a tick box understands, as spreadsheets in English, German and French give them.
const (
	yesWords = "yes y true 1 x ✓ ✔ ☑ ja wahr oui vrai"
	noWords  = "no n false 0 - ☐ nein falsch non faux"
)

// isTicked reads the answer to a tick box.
func isTicked(answer, when string) (bool, error) {
	answer = placeholder.Key(answer)
	switch {
	case when != "":
		return answer == placeholder.Key(when), nil
	case slices.Contains(strings.Fields(yesWords), answer):
		return true, nil
	case answer == "" || slices.Contains(strings.Fields(noWords), answer):
		return false, nil
	}
	return false, fmt.Errorf("%q is neither yes nor no; give one of those, or name the answer that ticks the box with when", excerpt(answer))
}

// checkAnswerIsOffered refuses an answer that would silently leave all the boxes of a choice empty.
// A lone box with When is no choice: it is empty for every other answer.
func (f *filler) checkAnswerIsOffered(e entry) error {
	var offered []string
	for _, other := range f.fields {
		if other.When == "" || placeholder.Key(other.template) != placeholder.Key(e.template) {
			continue
		}
		if other.index < e.index || placeholder.Key(other.When) == placeholder.Key(e.text) { // the first box speaks for all
			return nil
		}
		offered = append(offered, other.When)
	}
	if len(offered) < 2 || e.text == "" {
		return nil
	}
	return fmt.Errorf("%q ticks none of the boxes; give one of %s, or nothing", excerpt(e.text), strings.Join(offered, ", "))
}

func (f *filler) drawTick(e entry) error {
	ticked, err := isTicked(e.text, e.When)
	if err == nil && e.When != "" {
		err = f.checkAnswerIsOffered(e)
	}
	if err != nil {
		return err
	}
	page := &Page{}
	if ticked {
		room := grown(e.box, -e.pen.Width/2, -e.pen.Width/2)
		hand := penmark.Hand{
			XHeight:  min(room.Width(), room.Height()) / 2,
			Pressure: e.hand.Style.Pressure,
			Rand:     chance.New(e.options.Seed, keyOf(e.hand)),
		}
		if hand.XHeight <= 0 {
			return noRoom("the pen is wider than the box; choose a finer pen, or enlarge the box")
		}
		switch e.mark {
		case tick:
			page.Ink.Strokes = []samples.Stroke{hand.Tick(room)}
		case cross:
			page.Ink.Strokes = hand.Cross(room)
		case ring:
			page.Ink.Strokes = []samples.Stroke{hand.Ring(room)}
		}
		for _, stroke := range page.Ink.Strokes {
			keepInside(stroke.Points, room)
		}
	}
	f.add(e, page, FilledField{Ticked: ticked})
	return nil
}
