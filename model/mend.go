package model

import (
	"math"
	"unicode"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples/copybook"
)

// mend moves the doubtful examples of a scarce small letter part of the way to the copybook's nearest form. They will be
// written for want of better. The move is smooth, so it corrects their proportions and keeps the writer's line.
func (h *Hand) mend(groups [][]*instance) {
	const most = 4                          // examples
	const soundCost, sharePerCost = 2, 0.16 // a fault comes before the share passes a half
	parallel.With(len(groups), func(m *matcher, i int) {
		group := groups[i]
		if len(group) >= plentiful {
			towardsKin(group)
		}
		if len(group) > most || !unicode.IsLower(group[0].char) || group[0].text != string(group[0].char) {
			return
		}
		references := h.referencesOf(group[0].char)
		for _, in := range group {
			share := sharePerCost * (in.Cost - soundCost)
			if share <= 0 || in.restored || in.chosen || in.fault != "" {
				continue
			}
			if form := m.nearestForm(in, references); form != nil {
				moves := m.correspond(in.Example, h.formWithEndsOf(in.Example, form))
				for k, point := range in.Points {
					moves[k] = moves[k].Sub(point).Scale(share)
				}
				kin := in.kin
				in.Example = in.moved(moves)
				in.kin = kin
			}
		}
	})
}

// towardsKin moves each example of a plentiful letter part of the way to the mean of its kin, which takes out its slips.
// Writing does that for other letters, but has no time to fit a shape model to so many.
func towardsKin(group []*instance) {
	const share = 0.35
	moved := make([]*Example, len(group))
	for i, in := range group {
		moved[i] = in.Example
		if in.restored || in.chosen {
			continue
		}
		kin := make([]*Example, len(in.kin))
		for k, index := range in.kin {
			kin[k] = group[index].Example
		}
		moves := fitShape(in.Example, kin).Mean
		for k, point := range in.Points {
			moves[k] = moves[k].Sub(point).Scale(share)
		}
		moved[i] = in.moved(moves)
		moved[i].kin = in.kin
	}
	for i, in := range group {
		in.Example = moved[i]
	}
}

// nearestForm returns the careful form, of as many strokes, that an instance is most like, or nil.
func (m *matcher) nearestForm(in *instance, references []reference) *copybook.Form {
	var nearest *copybook.Form
	least := math.Inf(1)
	for _, r := range references {
		if r.form.Hasty || len(r.form.Body) != len(in.Ends) {
			continue
		}
		if d := m.distance(in.series, r.facing(in)); d < least {
			nearest, least = r.form, d
		}
	}
	return nearest
}

// formWithEndsOf returns a form's body in the hand's proportions, with a lead-in and a tail where an example has them.
func (h *Hand) formWithEndsOf(e *Example, form *copybook.Form) *Example {
	drawn := (&Hand{Natural: h.Natural}).exampleOf(form, chance.New(0))
	head, tail := drawn.Head.Bare, drawn.Tail.Bare
	if e.Head.Bare > 0 {
		head /= 3
	}
	if e.Tail.Bare > 0 {
		tail = 0
	}
	body := &Example{}
	for _, stroke := range drawn.trimmedStrokes(head, tail) {
		body.addStroke(stroke)
	}
	return body
}
