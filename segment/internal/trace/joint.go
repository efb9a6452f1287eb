package trace

import (
	"math"
	"slices"
	"strings"
)

// joint is how the pen goes from one letter to the next.
type joint struct {
	ligature   int32 // the twig at which it arrives, if joined
	joined     bool
	path       []int32 // the ligature's nodes, once the reading has survived
	lead, tail bool    // this letter's lead-in is used; the previous letter's tail is
	skips      bool    // ink that belongs to no word lies between
}

// What a reading has used a node for.
const (
	inPassing = iota
	inBody
)

const (
	sharedCost   = 4.0 // for each x-height of ink in the bodies of two letters
	retracedCost = 0.5 // the share of a ligature's cost that is left where it retraces
	gapWeight    = 2.0
	gapSigma     = 0.3
	midLiftCost  = 1.2 // of lifting the pen, or putting it down, where the ink runs on
	oddJoinCost  = 1.0 // of joining at a side where the form does not
	skippedWords = 14.0
	unreadWidth  = 1.5 // of ink that a letter which was left out may have had after all
	mostSkipped  = 3   // words at once
)

// skipCost is the cost of giving up ink as no part of the text.
func (e effort) skipCost(ink float64) float64 { return skippedWords - (inkReward-e.strayCost)*ink }

// paint notes the nodes that a reading's last few letters have used.
func (t *tracer) paint(r *reading) {
	const memory = 3
	t.used.clear()
	use := func(nodes []int32, how int32) {
		for _, n := range nodes {
			t.used.set(n, max(how, t.used.get(n)))
		}
	}
	for letters := 0; r != nil && letters < memory; r = r.previous {
		if r.fit == nil {
			continue
		}
		letters++
		if r.joint.joined && r.joint.path == nil {
			r.joint.path = pathTo(t.ligatures(r.previous.fit.last(), forwards), r.joint.ligature)
		}
		use(r.fit.nodes[:r.fit.bodyCount], inBody)
		use(r.fit.nodes[r.fit.bodyCount:], inPassing)
		use(r.joint.path, inPassing)
		if r.joint.lead {
			use(r.fit.lead.nodes, inPassing)
		}
		if r.joint.tail {
			use(r.previous.latest.tail.nodes, inPassing)
		}
	}
}

// lookOnward notes where ligatures can go from a reading's last letter.
func (t *tracer) lookOnward(r *reading, c letter) {
	t.onward.clear()
	if r.fit != nil && c.mayJoin {
		for i, twig := range t.ligatures(r.fit.last(), forwards) {
			t.onward.set(twig.node, int32(i))
		}
	}
}

// span is a range of x.
type span struct{ from, to float64 }

func (s span) holds(x float64) bool { return x >= s.from && x <= s.to }

// placesAfter returns where the origin of the letter after a painted reading may lie. Any place but the first skips ink.
func (t *tracer) placesAfter(r *reading, c letter, e effort) []span {
	nodes := t.graph.nodes
	right, tail := nodes[0].at.X-1, []int32(nil)
	if r.latest != nil {
		right, tail = r.latest.right, r.latest.tail.nodes
	}
	fresh, n := right, t.graph.firstFrom(right+0.3) // where the next free ink starts
	for ; int(n) < len(nodes); n++ {
		if t.used.get(n) == none && (c.isSign() || nodes[n].inCore() && nodes[n].blob == none) && !slices.Contains(tail, n) {
			fresh = nodes[n].at.X
			break
		}
	}
	unread := 0.0
	if r.previous != nil && r.fit == nil && !r.dropping {
		unread = unreadWidth
	}
	overhang := 0.0
	if !isSmall(c.char) || strings.ContainsRune("fgjy", c.char) {
		overhang = 0.6
	}
	if !c.startsWord {
		return []span{{right - 0.8 - overhang, fresh + 1.2 + unread}}
	}
	atWord := func(x float64) span { return span{x - 1.2 - overhang, x + 1.8} }
	places := []span{atWord(fresh)}
	places[0].to += unread
	if r.latest != nil {
		places[0].from = max(places[0].from, right-0.4-overhang)
	} else {
		places[0].from = min(places[0].from, nodes[0].at.X-0.5)
	}
	for x := fresh; e.lenient && int(n) < len(nodes) && len(places) <= mostSkipped; n++ {
		if next := &nodes[n]; next.inCore() && next.blob == none {
			if next.at.X-x > 0.45*t.style.space {
				places = append(places, atWord(next.at.X))
			}
			x = next.at.X
		}
	}
	return places
}

// costOfAdding returns the cost of a painted reading with one more letter, and the best joint between them.
func (t *tracer) costOfAdding(r *reading, f *fit, c letter) (float64, joint) {
	cost := r.cost + f.cost
	for i, n := range f.nodes {
		if use := t.used.get(n); use == none {
			cost -= inkReward * t.graph.nodes[n].ink
		} else if use == inBody && i < f.bodyCount {
			cost += sharedCost * t.graph.nodes[n].ink
		}
	}
	if r.latest != nil {
		cost += t.style.gapCost(f.left-r.latest.right, c)
	}
	lifted, j := t.lift(r, f)
	if r.fit == nil || !c.mayJoin {
		return cost + lifted, j
	}
	lifted -= math.Log(1 - t.style.joins)
	if !j.tail && !t.graph.nodes[r.fit.last()].free {
		lifted += midLiftCost
	}
	if !j.lead && !t.graph.nodes[f.first()].free {
		lifted += midLiftCost
	}
	if twig := t.onward.get(f.first()); twig != none {
		if joined := t.joinCost(r.fit, f, twig); joined < lifted {
			return cost + joined, joint{ligature: twig, joined: true}
		}
	}
	return cost + lifted, j
}

// lift returns what the tail and the lead-in earn if the pen lifts before a letter.
func (t *tracer) lift(r *reading, f *fit) (cost float64, j joint) {
	try := func(fl flourish) bool {
		gain := -fl.cost
		for _, n := range fl.nodes {
			if t.used.get(n) == none && !f.set.has(n) {
				gain += inkReward * t.graph.nodes[n].ink
			}
		}
		cost -= max(0, gain)
		return gain > 0
	}
	var tail []int32
	if r.latest != nil && r.latest.tail.nodes != nil {
		tail = r.latest.tail.nodes
		j.tail = !f.set.has(tail[len(tail)-1]) && try(r.latest.tail)
	}
	if lead := f.lead.nodes; lead != nil {
		tip := lead[len(lead)-1]
		j.lead = t.used.get(tip) == none && (!j.tail || !slices.Contains(tail, tip)) && try(f.lead)
	}
	return cost, j
}

func (t *tracer) joinCost(before, f *fit, twig int32) float64 {
	tree := t.ligatures(before.last(), forwards)
	cost := tree[twig].cost - math.Log(t.style.joins)
	for ; twig > 0; twig = tree[twig].parent {
		n := tree[twig].node
		if t.used.get(n) == none && !f.set.has(n) {
			cost -= inkReward * t.graph.nodes[n].ink
		} else {
			cost -= (1 - retracedCost) * ligatureCost * t.graph.nodes[n].ink
			cost += t.graph.nodes[n].secondPassCost()
		}
	}
	if !before.template.form.ends {
		cost += oddJoinCost
	}
	if !f.template.form.leads {
		cost += oddJoinCost
	}
	return cost
}

// gapCost has heavy tails, so that words need not be split before they are read.
func (s *style) gapCost(gap float64, c letter) float64 {
	heavy := func(z float64) float64 { return gapWeight * math.Log1p(z*z/3) }
	switch {
	case c.startsWord:
		return 2 * heavy(min(0, gap-s.space)/(0.35*s.space))
	case !c.mayJoin:
		return heavy((gap - s.gap - 0.2) / (2 * gapSigma))
	}
	return heavy((gap - s.gap) / gapSigma)
}
