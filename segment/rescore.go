package segment

import "slices"

// example is the script code of a letter as the writer wrote it.
type example struct {
	code ScriptCode
	fold int
}

// markKeys finds the key points of the trace's frames.
func (t *trace) markKeys() {
	t.path, t.keys = resized(t.path, len(t.frames)), resized(t.keys, len(t.frames))
	clear(t.keys)
	start := 0
	for i := range t.frames {
		t.path[i] = t.frames[i].at
		if t.lifted(i + 1) {
			markKeyPoints(t.keys[start:i+1], t.path[start:i+1])
			start = i + 1
		}
	}
}

// appendSymbols adds the script code of the frames from start up to end.
func (t *trace) appendSymbols(sequence []uint8, start, end int) []uint8 {
	for i := start + 1; i <= end; i++ {
		if i == end || t.lifted(i) {
			sequence = appendSymbols(sequence, t.path[start:i], t.keys[start:i])
			start = i
		}
	}
	return sequence
}

// code returns the script code of the frames from start up to end.
func (t *trace) code(start, end int) ScriptCode {
	return newCode(t.appendSymbols(nil, start, end), new(markov))
}

// maxExamples bounds how many of the writer's script codes a character keeps.
const maxExamples = 16

// collectCodes keeps script codes from the current cuts, for the next cuts to be compared with.
func (a *alphabet) collectCodes(lines []*line) {
	for _, c := range a.characters {
		c.codes = c.codes[:0]
	}
	eachTrusted(lines, func(l *line, c *letter) {
		if len(c.character.codes) < maxExamples {
			c.character.codes = append(c.character.codes, example{c.code, l.fold})
		}
	})
}

const (
	codeWeight  = 4   // the cost of one unit of distance between codes
	codeFade    = 5   // examples at which that is halved
	farCode     = 1.5 // the distance at which codes have nothing in common
	rescoreBeam = 15  // only cuts this near to the best path are rescored
)

// unlikeness returns how far a script code is from the two nearest that the character has,
// in the copybook and in the writer's lines outside the fold.
func (c *character) unlikeness(code ScriptCode, fold int) float32 {
	var nearest, second float32 = farCode, farCode
	compare := func(other ScriptCode) {
		if d := code.distance(other); d < nearest {
			nearest, second = d, nearest
		} else if d < second {
			second = d
		}
	}
	for _, f := range c.forms {
		if !f.flat {
			compare(f.code)
		}
	}
	for _, e := range c.codes {
		if e.fold != fold {
			compare(e.code)
		}
	}
	return (nearest + second) / 2
}

// codeWeight is how much the script code counts. It fades as the character's HMMs learn from more examples.
func (c *character) codeWeight() float32 {
	n := float32(c.examples) / codeFade
	return codeWeight / (1 + n*n)
}

// rescorer is the middle level: it prices a candidate letter by its script code.
type rescorer struct {
	line     *line
	sequence []uint8
	chain    markov
	latest   []pricedCode // at each level; neighbouring candidates mostly share a code
}

type pricedCode struct {
	sequence []uint8
	cost     float32
}

func (r *rescorer) reset(l *line) {
	r.line = l
	r.latest = resized(r.latest, len(l.letters))
	for k := range r.latest {
		r.latest[k].sequence = r.latest[k].sequence[:0]
	}
}

// cost prices the frames from start up to end as letter k. A candidate with no promise is given the worst price unseen.
func (r *rescorer) cost(k, start, end int, promising bool) float32 {
	c := r.line.letters[k].character
	weight := c.codeWeight()
	if weight < codeWeight/8 {
		return 0
	}
	if !promising {
		return weight * farCode / 2
	}
	r.sequence = r.line.trace.appendSymbols(r.sequence[:0], start, end)
	latest := &r.latest[k]
	if !slices.Equal(latest.sequence, r.sequence) {
		latest.sequence = append(latest.sequence[:0], r.sequence...)
		// An ordinary match costs nothing, or paths that have finished fewer letters would seem the better.
		latest.cost = weight * (c.unlikeness(newCode(r.sequence, &r.chain), r.line.fold) - farCode/2)
	}
	return latest.cost
}
