package segment

import (
	"slices"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// Right-to-left lines are cut as their mirror images, so that everything else sees ink that runs left to right.

// flipped returns a copy of the ink scaled by x and y, which are each 1 or -1.
func flipped(ink samples.Ink, x, y float64) samples.Ink {
	ink = ink.Clone()
	ink.Transform(samples.Scaling(x, y))
	return ink
}

// mirroredForms returns forms as they look in a mirrored line, where they join nothing.
func mirroredForms(forms []copybook.Form) []copybook.Form {
	forms = slices.Clone(forms)
	for i := range forms {
		form := &forms[i]
		form.Lead, form.Tail = nil, nil
		for _, paths := range []*[]samples.Path{&form.Body, &form.Marks} {
			*paths = slices.Clone(*paths)
			for k, path := range *paths {
				(*paths)[k] = slices.Clone(path)
				(*paths)[k].Transform(samples.Scaling(-1, 1))
			}
		}
	}
	return forms
}

// fromTheRight returns a line's characters in the order in which they stand from its right end.
// Levels are those of the text's code points.
func fromTheRight(chars []samples.Character, levels []uint8) []samples.Character {
	own := make([]uint8, len(chars))
	for i, c := range chars {
		own[i] = levels[c.Index]
	}
	ordered := make([]samples.Character, 0, len(chars))
	for _, i := range slices.Backward(samples.VisualOrder(own)) {
		ordered = append(ordered, chars[i])
	}
	return ordered
}
