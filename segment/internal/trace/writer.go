package trace

import (
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
)

// writer is one person's lines, and what they have shown of the hand.
type writer struct {
	lines    []*line
	alphabet *alphabet
	style    style
}

const (
	passes        = 3
	dearLine      = 1.25 // times the usual cost, from which a line is tried again in other ways
	lenientCost   = 3.2  // or the cost itself
	settledMisfit = 2.0  // times the usual
	shortlistFrom = 2
	loneWord      = 15 // the most letters of a line whose baseline may be far out
)

func newWriter(lines []*line) *writer {
	w := &writer{lines: lines, alphabet: newAlphabet()}
	for _, l := range lines {
		for _, c := range l.letters {
			w.alphabet.add(c.char)
		}
	}
	w.style = guessStyle(lines, w.alphabet)
	return w
}

// begin makes the first pass, with the texts as they are typed, or as block capitals if they fit better so.
func begin(lines []*line) *writer {
	const sureCost, sampled = 3.5, 60 // letters
	w := newWriter(lines)
	w.searchAll()
	if w.usualCost() < sureCost {
		return w
	}
	var typed, block []*line
	for i, letters := 0, 0; i < len(lines) && letters < sampled; i++ {
		l := lines[(len(lines)/3+i)%len(lines)] // a page's first lines are often its least usual
		typed, block = append(typed, l), append(block, l.inCapitals())
		letters += len(l.letters)
	}
	trial := newWriter(block)
	if trial.searchAll(); trial.usualCost() > 0.95*(&writer{lines: typed}).usualCost() {
		return w
	}
	for _, l := range lines {
		*l = *l.inCapitals()
	}
	w = newWriter(lines)
	w.searchAll()
	return w
}

func (w *writer) searchAll() {
	parallel.With(len(w.lines), func(t *tracer, i int) { t.search(w.lines[i], w.alphabet, &w.style, usualEffort) })
}

func (w *writer) usualCost() float64 {
	costs := make([]float64, len(w.lines))
	for i, l := range w.lines {
		costs[i] = l.cost
	}
	return number.Median(costs, 0)
}

// read places the letters of all the lines, adapting to the hand between passes.
func (w *writer) read(progress func()) {
	for pass := range passes {
		if pass > 0 {
			w.style.refit(w.lines)
			w.alphabet.learn(w.lines, &w.style)
			w.settle(pass)
			w.searchAll()
		}
		usual := w.usualCost()
		parallel.With(len(w.lines), func(t *tracer, i int) { w.retry(t, w.lines[i], pass, usual) })
		progress()
	}
}

// settle narrows the next search for each letter that fitted well, among neighbours that did.
func (w *writer) settle(pass int) {
	limit := settledMisfit * usualMisfit(w.lines)
	for _, l := range w.lines {
		l.hints = make([]hint, len(l.letters))
		for k, f := range l.placed {
			unsettled := func(r *reading) bool { return r.fit == nil || r.fit.misfit() > limit }
			if slices.ContainsFunc(l.readings[max(0, k-1):min(k+2, len(l.letters))], unsettled) {
				continue
			}
			h := &l.hints[k]
			h.settled = true
			for i, n := range f.reached {
				h.origin += (w.style.regular(&l.zone, l.graph.nodes[n].pixel).X - f.template.body[i].at.X) / float64(len(f.reached))
			}
			if pass >= shortlistFrom {
				h.forms = f.rivals
			}
		}
	}
}

// retry searches a dear line again: from other guesses at its zone, and then with room for wrong words.
func (w *writer) retry(t *tracer, l *line, pass int, usual float64) {
	try := func(z zone, shift, scale float64, e effort) {
		other := *l
		other.hints, other.zone = nil, z.clone()
		other.zone.lower((shift + (scale-1)/2) * z.xHeight)
		other.zone.xHeight *= scale
		if t.search(&other, w.alphabet, &w.style, e); other.cost < l.cost {
			*l = other
		}
	}
	dear := func() bool { return l.cost > dearLine*usual }
	if pass == 1 && dear() {
		try(l.guessed, 0, 1, usualEffort)
	}
	if z := l.zone; pass == 0 && len(l.letters) <= loneWord {
		for _, shift := range []float64{-0.6, 0.6, -1.3, 1.3} {
			if dear() {
				try(z, shift, 1, usualEffort)
			}
		}
	}
	if z := l.zone; pass == passes-1 && len(l.letters) <= loneWord && dear() {
		for _, scale := range []float64{1, 0.8, 1.25} {
			try(z, 0, scale, greatEffort)
		}
	}
	severalWords := slices.ContainsFunc(l.letters[1:], func(c letter) bool { return c.startsWord })
	if pass > 0 && severalWords && (dear() || l.cost > lenientCost) {
		try(l.zone, 0, 1, lenientEffort(usual))
		if pass == 1 && dear() { // a wrong reading bends the zone
			try(l.guessed, 0, 1, lenientEffort(usual))
		}
	}
}
