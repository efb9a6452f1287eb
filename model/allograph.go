package model

import "slices"

// clusterAllographs groups one letter's instances by script code, and numbers the groups from the largest.
// Each round takes the instance that resembles most of those left, together with them.
func clusterAllographs(group []*instance) {
	const alike = 0.3
	resembles := make([][]int, len(group))
	for i, a := range group {
		resembles[i] = append(resembles[i], i)
		for j, b := range group[:i] {
			if len(a.Ends) == len(b.Ends) && a.code.Similarity(b.code) >= alike {
				resembles[i], resembles[j] = append(resembles[i], j), append(resembles[j], i)
			}
		}
	}
	placed := make([]bool, len(group))
	for allograph := 0; ; allograph++ {
		var largest []int
		for i := range group {
			if placed[i] {
				continue
			}
			resembles[i] = slices.DeleteFunc(resembles[i], func(j int) bool { return placed[j] })
			if len(resembles[i]) > len(largest) {
				largest = resembles[i]
			}
		}
		if largest == nil {
			return
		}
		for _, i := range largest {
			group[i].Allograph, placed[i] = allograph, true
		}
	}
}

// Allographs returns the letter's most typical example of each allograph, from the commonest. A learned one has its fitted shape model.
func (l *Letter) Allographs() []*Example {
	if l.stored != nil && l.stored.Char == l.Char {
		l = l.stored
	}
	var typical []*Example
	for _, example := range l.Examples {
		if example.fault != "" {
			continue
		}
		for len(typical) <= example.Allograph {
			typical = append(typical, nil)
		}
		if best := &typical[example.Allograph]; *best == nil || example.Cost < (*best).Cost {
			*best = example
		}
	}
	return slices.DeleteFunc(typical, func(e *Example) bool { return e == nil })
}
