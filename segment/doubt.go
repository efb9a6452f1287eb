package segment

import "math"

var (
	doubtfulFit = K(-3.5, "doubtfulFit")
	codeDoubt   = K(0.5, "codeDoubt")
	omitDoubt   = K(5, "omitDoubt")
	strayDoubt  = K(0.3, "strayDoubt")
)

// judge scores each letter and word against the writer's others, and marks the words that seem mistranscribed.
func judge(lines []*line) {
	var costs, words []float64
	for _, l := range lines {
		for k := range l.letters {
			if c := &l.letters[k]; c.form != nil {
				c.fit = c.cost/float64(c.end-c.start+lengthSlack) + codeDoubt*float64(c.character.unlikeness(c.code, l.fold))
				costs = append(costs, c.fit)
			}
		}
	}
	usual := normal{3.2, 0.6}.updated(costs, 5)
	for _, l := range lines {
		strays := l.strayFrames()
		for i := range l.words {
			w := &l.words[i]
			sum := -strayDoubt * float64(strays[i])
			for k := range w.letters {
				c := &w.letters[k]
				switch {
				case c.form != nil:
					c.fit = -usual.z(c.fit)
				case c.character.punctuation:
					c.fit = -omitDoubt / 2
				default:
					c.fit = -omitDoubt
				}
				sum += c.fit
			}
			w.fit = sum / math.Sqrt(float64(len(w.letters)))
			words = append(words, w.fit)
		}
	}
	usual = normal{0, 1.3}.updated(words, 5)
	for _, l := range lines {
		for i := range l.words {
			w := &l.words[i]
			w.fit = usual.z(w.fit)
			w.doubtful = w.fit < doubtfulFit && !l.locked
		}
	}
}

// strayFrames counts, for each word, the frames of sizeable strokes in or after it that no letter took.
func (l *line) strayFrames() []int {
	counts := make([]int, len(l.words))
	for _, stray := range l.stray {
		p := &l.trace.kept[stray]
		if p.slight() {
			continue
		}
		at := 0
		for i, w := range l.words {
			if c := &w.letters[0]; c.form != nil && l.trace.frames[c.start].piece < stray {
				at = i
			}
		}
		counts[at] += len(p.path) / 2
	}
	return counts
}
