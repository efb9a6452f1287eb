package segment

import "slices"

const (
	maxAllographs  = 2   // new forms for one character
	leastGain      = 0.5 // of script-code distance, summed over the examples that a new form serves
	allographShare = 0.4 // a new form's weight beside the copybook's, which sum to 1
)

// addAllographs clusters each character's examples by script code, and starts a form from the centre of each cluster
// that the copybook serves badly. Adapting alone could not give an HMM the states for a loop or stroke that it lacks.
func (a *alphabet) addAllographs(lines []*line) {
	type written struct {
		*letter
		trace *trace
	}
	const mostCompared = 32
	examples := map[*character][]written{}
	var order []*character
	eachTrusted(lines, func(l *line, c *letter) {
		if len(examples[c.character]) == 0 {
			order = append(order, c.character)
		}
		if len(examples[c.character]) < mostCompared && c.bodyEnd-c.bodyStart < maxStates {
			examples[c.character] = append(examples[c.character], written{c, &l.trace})
		}
	})
	for _, c := range order {
		list := examples[c]
		codes := make([]ScriptCode, len(list))
		served := slices.Repeat([]float32{farCode}, len(list)) // each example's distance from its nearest form
		serve := func(f *form) {
			for i := range list {
				if !f.flat {
					served[i] = min(served[i], f.code.distance(codes[i]))
				}
			}
		}
		for i, e := range list {
			codes[i] = e.trace.code(e.bodyStart, e.bodyEnd)
		}
		for _, f := range c.forms {
			serve(f)
		}
		for range maxAllographs {
			centre := -1
			most := float32(leastGain)
			for i := range list {
				var gain float32
				for j := range list {
					if j != i {
						gain += max(0, served[j]-codes[i].distance(codes[j]))
					}
				}
				if gain > most {
					centre, most = i, gain
				}
			}
			if centre < 0 {
				break
			}
			e := list[centre]
			f := formOf(e.trace, e.bodyStart, e.bodyEnd)
			f.weight = allographShare
			f.aside = e.form.aside
			f.drawnEnds = e.form.drawnEnds
			f.ends = e.form.ends
			f.means[0] = e.form.means[0]
			f.means[len(f.means)-1] = e.form.means[len(e.form.means)-1]
			f.fresh = true
			c.forms, a.forms = append(c.forms, f), append(a.forms, f)
			serve(f)
		}
	}
}
