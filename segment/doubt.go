package segment

import "math"

const (
	doubtfulFit  = -3.3 // the z-score below which a word is doubted
	codeDoubt    = 0.5  // the script code's weight beside the HMM's cost for a frame
	omitDoubt    = 5    // sigmas against a letter that is left out
	strayDoubt   = 0.2  // and against each frame that no letter takes
	letterDoubt  = 4    // the most that one letter can count against a word of several
	capitalDoubt = 0.7  // how much a capital or sign counts
	ownWeight    = 4    // examples at which a character's own mean cost counts for half
	usualCost    = 2    // of a frame, before any are seen
)

// scoreWords scores each letter and word against the writer's others, and marks the words that seem mistranscribed.
func scoreWords(lines []*line) {
	scoreLetters(lines)
	var fits []float64
	for _, l := range lines {
		strays := l.strayFrames()
		for i := range l.words {
			w := &l.words[i]
			sum := -strayDoubt * float64(strays[i])
			for _, c := range w.letters {
				fit := max(c.fit, -letterDoubt)
				if len(w.letters) == 1 { // people write a lone character larger and more fancifully
					fit = c.fit / 2
				}
				if c.character.varied {
					fit *= capitalDoubt
				}
				sum += fit
			}
			w.fit = sum / math.Sqrt(float64(len(w.letters)))
			fits = append(fits, w.fit)
		}
	}
	usual := normal{mean: -0.3, sigma: 1.1}.updated(fits, 5)
	usual.sigma = max(usual.sigma, 1) // very even writing is no reason to doubt more
	for _, l := range lines {
		mean := 0.0
		for i := range l.words {
			l.words[i].fit = usual.z(l.words[i].fit)
			mean += max(l.words[i].fit, doubtfulFit) / float64(len(l.words))
		}
		// Under another line's text, a few words will pass by chance.
		wrongLine := len(l.words) > 3 && mean < 0.65*doubtfulFit
		for i := range l.words {
			l.words[i].doubtful = (l.words[i].fit < doubtfulFit || wrongLine) && !l.locked
		}
	}
}

// scoreLetters scores each letter by its HMM and its script code, against the writer's others of its kind.
func scoreLetters(lines []*line) {
	var all []float64
	costs := map[*character][]float64{}
	for _, l := range lines {
		for k := range l.letters {
			if c := &l.letters[k]; c.form != nil {
				c.fit = frameCost(l, c) + codeDoubt*codeUnlikeness(l, c)
				all, costs[c.character] = append(all, c.fit), append(costs[c.character], c.fit)
			}
		}
	}
	usual := normal{mean: usualCost, sigma: 0.6}.updated(all, 5)
	own := map[*character]normal{}
	for c, values := range costs {
		expected := usual
		if c.varied { // its HMMs have had little to learn from
			expected.mean += 2 * usual.sigma
		}
		own[c] = normal{expected.updated(values, ownWeight).mean, max(usual.sigma, 0.45)}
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
