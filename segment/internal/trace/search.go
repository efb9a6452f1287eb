package trace

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
)

// tracer holds one worker's memory for searching lines.
type tracer struct {
	viterbi
	style    *style
	endings  []ending
	trees    [2][][]twig
	twigs    []twig
	frontier []twig
	settled  nodeMap
	used     nodeMap // by the reading being extended
	onward   nodeMap // each node's twig in the tree of ligatures from that reading's last letter
}

// reading is a way to place the text up to one letter.
type reading struct {
	previous *reading
	fit      *fit // nil if the letter is left out
	latest   *fit // of the last letter that has one
	cost     float64
	rank     float64 // the cost, with a guess at what is to come
	joint    joint   // to the letter before
	// mishaps counts the words that were only written, or only typed.
	mishaps  int
	dropping bool // this word was only typed
}

// hint is what an earlier pass settled about a letter.
type hint struct {
	settled bool
	origin  float64
	forms   []*form // that are worth trying; nil for all
}

// effort says how widely a line is searched.
type effort struct {
	readings  int
	beam      float64
	patience  float64 // with letters that fit badly; 1 is usual
	lenient   bool    // words may be missing from the ink or from the text
	strayCost float64 // if so, for each x-height of ink that is given up
}

var (
	usualEffort = effort{readings: 24, beam: 20, patience: 1}
	greatEffort = effort{readings: 40, beam: 32, patience: 1.7}
)

// lenientEffort gives up ink only where it reads clearly worse than a writer's usual cost.
func lenientEffort(usual float64) effort {
	return effort{readings: 24, beam: 28, patience: 1, lenient: true, strayCost: number.Clamp(usual+1.5, 3.3, 5)}
}

const (
	inkReward    = 6.5  // for each x-height of ink that a letter explains
	behindCost   = 3.7  // about what the rest of a line will earn for each x-height, net
	paceWeight   = 2.0  // of the mismatch between the ink and the text that remain
	omittedCost  = 18.0 // of a letter with no ink
	omittedSign  = 5.0
	droppedWord  = 14.0 // of a word with no ink
	droppedEach  = 1.5  // more for each of its letters
	mishapBeam   = 60.0 // how far readings with more mishaps may fall behind
	windowBeam   = 12.0 // how far a reading may fall behind and still have letters fitted after it
	mostMishaps  = 3
	mostPerPlace = 6 // readings that end in one lane
)

// search places each letter of a line on its graph.
func (t *tracer) search(l *line, a *alphabet, s *style, e effort) {
	g := graphOf(l, s)
	t.prepare(g, s)
	t.patience = e.patience
	remaining := make([]float64, len(l.letters)+1) // the ink expected from each letter on
	for k, c := range slices.Backward(l.letters) {
		remaining[k] = remaining[k+1] + a.of(c.char).length + 0.4
	}
	templates := map[rune][]*template{}
	beam := []*reading{{}}
	for k, c := range l.letters {
		if templates[c.char] == nil {
			templates[c.char] = a.templates(c.char, l)
		}
		var h hint
		if l.hints != nil {
			h = l.hints[k]
		}
		beam = t.extend(beam, c, templates[c.char], h, e)
		for _, r := range beam {
			behind := t.inkBehind(r)
			ahead, expected := g.totalInk()-behind, remaining[k+1]*g.totalInk()/remaining[0]
			r.rank = r.cost + behindCost*behind + paceWeight*square(ahead-expected)/(ahead+expected+6)
			if k == len(l.letters)-1 {
				r.rank = r.cost + t.closingCost(r, e)
			}
		}
		beam = prune(beam, e)
	}
	t.paint(beam[0])
	l.graph, l.cost = g, beam[0].rank/g.totalInk()+inkReward
	l.readings = make([]*reading, len(l.letters))
	for r, k := beam[0], len(l.letters)-1; k >= 0; r, k = r.previous, k-1 {
		l.readings[k] = r
	}
}

func (t *tracer) prepare(g *graph, s *style) {
	t.reset(g)
	t.style, t.twigs = s, t.twigs[:0]
	for i := range t.trees {
		t.trees[i] = append(t.trees[i][:0], make([][]twig, len(g.nodes))...)
	}
	for _, m := range []*nodeMap{&t.settled, &t.used, &t.onward} {
		m.reset(len(g.nodes))
	}
}

func (t *tracer) inkBehind(r *reading) float64 {
	if r.latest == nil {
		return 0
	}
	return t.graph.inkBefore[t.graph.firstFrom(r.latest.right+0.1)]
}

// closingCost returns what a whole reading earns from its last tail, and from giving up on any words after it.
func (t *tracer) closingCost(r *reading, e effort) (cost float64) {
	if r.latest != nil {
		cost = min(0, r.latest.tail.cost-inkReward*t.graph.inkOf(r.latest.tail.nodes))
	}
	if e.lenient {
		cost += min(0, e.skipCost(t.graph.totalInk()-t.inkBehind(r)))
	}
	return cost
}

// extend returns the readings that add a letter to those of the beam.
func (t *tracer) extend(beam []*reading, c letter, templates []*template, h hint, e effort) []*reading {
	places := make([][]span, len(beam))
	w := window{left: math.Inf(1)}
	for i, r := range beam {
		t.paint(r)
		places[i] = t.placesAfter(r, c, e)
		w.left = min(w.left, places[i][0].from)
	}
	for i, r := range beam {
		for _, place := range places[i] {
			if r.rank < beam[0].rank+windowBeam*e.patience || e.lenient {
				w.admit(place.from, place.to)
			}
		}
	}
	if h.settled {
		w = window{left: h.origin - 1.5*laneWidth, open: 0b111}
	}
	tried := templates
	if h.forms != nil {
		tried = slices.DeleteFunc(slices.Clone(templates), func(t *template) bool { return !slices.Contains(h.forms, t.form) })
	}
	fits := t.fits(tried, w)
	best := make([][mostMishaps + 1]*reading, len(fits))
	var next []*reading
	for i, r := range beam {
		if next = append(next, omissions(r, c, templates == nil, e)...); r.dropping && !c.startsWord {
			continue
		}
		t.paint(r)
		t.lookOnward(r, c)
		for k, f := range fits {
			at := slices.IndexFunc(places[i], func(s span) bool { return s.holds(f.origin) })
			if at < 0 || r.latest != nil && f.left+f.right < r.latest.left+r.latest.right-0.2 {
				continue
			}
			longer := reading{previous: r, fit: f, latest: f, mishaps: min(r.mishaps+min(at, 1), mostMishaps)}
			longer.cost, longer.joint = t.costOfAdding(r, f, c)
			if at > 0 {
				longer.joint.skips = true
				longer.cost += e.skipCost(t.graph.inkBefore[t.graph.firstFrom(f.left-0.3)] - t.inkBehind(r))
			}
			if rival := &best[k][longer.mishaps]; *rival == nil {
				*rival = new(longer)
				next = append(next, *rival)
			} else if longer.cost < (*rival).cost {
				**rival = longer
			}
		}
	}
	return next
}

// omissions returns the readings in which a letter has no ink.
func omissions(r *reading, c letter, unknown bool, e effort) []*reading {
	without := func(cost float64) *reading {
		return &reading{previous: r, latest: r.latest, cost: r.cost + cost, mishaps: r.mishaps}
	}
	if r.dropping && !c.startsWord {
		dropped := without(droppedEach)
		dropped.dropping = true
		return []*reading{dropped}
	}
	omitted := without(omittedCost)
	if c.isSign() || unknown {
		omitted.cost = r.cost + omittedSign
	}
	if !e.lenient || !c.startsWord {
		return []*reading{omitted}
	}
	dropped := without(droppedWord)
	dropped.dropping, dropped.mishaps = true, min(r.mishaps+1, mostMishaps)
	return []*reading{omitted, dropped}
}

// prune keeps the best readings, the best first. A mishap costs much at once and pays slowly,
// so readings compete only with those that have as many.
func prune(readings []*reading, e effort) []*reading {
	slices.SortStableFunc(readings, func(a, b *reading) int { return cmp.Compare(a.rank, b.rank) })
	type class struct {
		count int
		best  float64
		lanes [laneCount]uint8
	}
	var classes [mostMishaps + 1][2]class
	limit := readings[0].rank + max(e.beam, mishapBeam)
	return slices.DeleteFunc(readings, func(r *reading) bool {
		c := &classes[r.mishaps][0]
		if r.dropping {
			c = &classes[r.mishaps][1]
		}
		if c.count == 0 {
			c.best = r.rank
		}
		crowd := new(uint8)
		if r.latest != nil {
			crowd = &c.lanes[int(math.Floor(r.latest.right/laneWidth))&(laneCount-1)]
		}
		if r.rank > min(limit, c.best+e.beam) || c.count >= e.readings/(1+r.mishaps) || *crowd >= mostPerPlace {
			return true
		}
		c.count++
		*crowd++
		return false
	})
}
