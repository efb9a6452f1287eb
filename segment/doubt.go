package segment

import (
	"math"
	"unicode"
)

var (
	doubtfulFit  = K(-3.5, "doubtfulFit")
	codeDoubt    = K(0.5, "codeDoubt")
	omitDoubt    = K(5, "omitDoubt")
	strayDoubt   = K(0.2, "strayDoubt")
	letterDoubt  = K(4, "letterDoubt") // the most that one letter can count against a word of several
	capitalDoubt = K(0.5, "capitalDoubt")
	ownWeight    = K(4, "ownWeight")
	usualCost    = K(3.2, "usualCost")
)

// judge scores each letter and word against the writer's others, and marks the words that seem mistranscribed.
func judge(lines []*line) {
	judgeLetters(lines)
	var fits []float64
	for _, l := range lines {
		strays := l.strayFrames()
		for i := range l.words {
			w := &l.words[i]
			sum := -strayDoubt * float64(strays[i])
			for _, c := range w.letters {
				switch {
				case len(w.letters) == 1:
					sum += c.fit
				case c.character.punctuation || unicode.IsUpper(c.char): // these take too many forms to be sure of
					sum += max(c.fit, -letterDoubt) * capitalDoubt
				default:
					sum += max(c.fit, -letterDoubt)
				}
			}
			w.fit = sum / math.Sqrt(float64(len(w.letters)))
			fits = append(fits, w.fit)
		}
	}
	usual := normal{0, 1.3}.updated(fits, 5)
	for _, l := range lines {
		for i := range l.words {
			w := &l.words[i]
			w.fit = usual.z(w.fit)
			w.doubtful = w.fit < doubtfulFit && !l.locked
		}
	}
}

// judgeLetters scores each letter by its chain and its script code, against the writer's others of its kind.
func judgeLetters(lines []*line) {
	var all []float64
	costs := map[*character][]float64{}
	for _, l := range lines {
		for k := range l.letters {
			if c := &l.letters[k]; c.form != nil {
				c.fit = c.cost/float64(c.end-c.start+lengthSlack) + codeDoubt*float64(c.character.unlikeness(c.code, l.fold))
				all, costs[c.character] = append(all, c.fit), append(costs[c.character], c.fit)
			}
		}
	}
	usual := normal{usualCost, 0.6}.updated(all, 5)
	own := map[*character]normal{}
	for c, values := range costs {
		own[c] = normal{usual.updated(values, ownWeight).mean, usual.sigma}
	}
	for _, l := range lines {
		for k := range l.letters {
			if c := &l.letters[k]; c.form != nil {
				c.fit = -own[c.character].z(c.fit)
			} else {
				c.fit = -omitDoubt
			}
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
