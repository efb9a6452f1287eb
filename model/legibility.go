package model

import (
	"math"
	"unicode"

	"github.com/ductus/ductus/internal/parallel"
)

// rateLegibility adds to the oddness of instances that look more like another of the copybook's letters than their own,
// or that float above the line.
// The writer's examples cannot show this for a rare letter, or when a fault is common among them.
func (h *Hand) rateLegibility(groups [][]*instance) {
	const weight, margin, commonForm, hastyDistance = 6, 0.3, 6, 1.2
	const unmarkedRival = 1.6                // a dot or a bar tells a letter from most others
	const hoverWeight, usualHover = 12, 0.35 // for each x-height that its foot stays above the line, beyond so much
	rivalsOf := map[rune][]reference{}       // by the first letter of their alphabet
	for _, group := range groups {
		first, last := alphabetOf(unicode.ToLower(group[0].char))
		if rivalsOf[first] != nil || !unicode.IsLetter(group[0].char) {
			continue
		}
		for char := first; char <= last; char++ {
			for _, r := range h.referencesOf(char) {
				if r.form.Weight >= commonForm && !r.form.Hasty {
					rivalsOf[first] = append(rivalsOf[first], r)
				}
			}
		}
	}
	parallel.With(len(groups), func(m *matcher, i int) {
		char := groups[i][0].char
		own := h.referencesOf(char)
		if len(own) == 0 || !unicode.IsLetter(char) {
			return
		}
		first, _ := alphabetOf(unicode.ToLower(char))
		rivals := rivalsOf[first]
		for _, in := range groups[i] {
			nearest, rival := math.Inf(1), math.Inf(1)
			for k := range own {
				d := m.distance(in.series, own[k].facing(in))
				if own[k].form.Hasty {
					d *= hastyDistance
				}
				nearest = min(nearest, d)
			}
			for k := range rivals {
				if rivals[k].form.Char != char {
					rival = min(rival, m.distance(in.series, rivals[k].facing(in)))
				}
			}
			if len(in.Marks) > 0 && len(own[0].form.Marks) > 0 { // the bodies alone were compared
				rival *= unmarkedRival
			}
			in.oddness += hoverWeight * max(0, min(0, own[0].form.Bounds().Max.Y)-in.Points.Bounds().Max.Y-usualHover)
			in.oddness += weight * max(0, math.Log(max(nearest, 0.01)/max(rival, 0.01))+margin)
		}
	})
}
