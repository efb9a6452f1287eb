package segment

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// markOwner is a letter as loose strokes see it: upright, in x-heights from the baseline.
type markOwner struct {
	*letter
	ink        samples.Path
	box        samples.Box
	top        samples.Point
	dots, bars int // the marks that it still lacks
}

// markOwners returns the letters with their upright ink.
func (l *line) markOwners() []markOwner {
	markOwners := make([]markOwner, len(l.letters))
	for k := range l.letters {
		c := &l.letters[k]
		markOwners[k] = markOwner{letter: c, box: samples.EmptyBox(), dots: c.character.dots, bars: c.character.bars}
		if c.form != nil {
			markOwners[k].ink = l.trace.path[c.start:c.end]
			markOwners[k].box = markOwners[k].ink.Bounds()
			markOwners[k].top = slices.MinFunc(l.trace.path[c.bodyStart:c.bodyEnd], func(a, b samples.Point) int { return cmp.Compare(a.Y, b.Y) })
		}
	}
	return markOwners
}

// farthestClaim is the cost beyond which a loose stroke belongs to no letter.
const farthestClaim = 4

// claim returns the cost of a loose stroke belonging to the letter, roughly in x-heights.
func (c *markOwner) claim(p *piece) float64 {
	centre := p.box.Centre()
	if c.form == nil || p.box.Min.X > c.box.Max.X+farthestClaim || p.box.Max.X < c.box.Min.X-farthestClaim {
		return math.Inf(1)
	}
	nearest := math.Inf(1)
	mean := 0.0
	for _, point := range p.path {
		squared := math.Inf(1)
		for _, own := range c.ink {
			squared = min(squared, point.Sub(own).Dot(point.Sub(own)))
		}
		nearest = min(nearest, math.Sqrt(squared))
		mean += math.Sqrt(squared) / float64(len(p.path))
	}
	cost := 1.3 + (nearest+mean)/2
	if c.bars > 0 {
		cost = min(cost, nearest+0.3*mean+unless(p.flat() || !p.slight(), 0.6))
	}
	if c.dots > 0 && p.size() < 1.6 && (centre.Y < c.top.Y+0.2 || c.character.below) {
		// Dots are mostly put down ahead of their stem.
		cost = min(cost, 0.55*math.Abs(centre.X-c.top.X-0.15)+unless(p.floats() || p.slight(), 0.6))
	}
	if p.stroke == c.body[0].stroke-1 || p.stroke == c.body[len(c.body)-1].stroke+1 {
		cost -= 0.25
	}
	if c.character.bars == 0 && c.form.aside > 0 && !p.slight() {
		cost -= 0.7
	}
	return cost
}

// unless returns the penalty if ok is false.
func unless(ok bool, penalty float64) float64 {
	if ok {
		return 0
	}
	return penalty
}

// giveMarks gives each stroke that level building set aside or passed over to its letter, surest first.
func (l *line) giveMarks() {
	loose := slices.Clone(l.trace.aside)
	for _, i := range l.stray {
		loose = append(loose, l.trace.kept[i])
	}
	markOwners := l.markOwners()
	l.detachMarks(markOwners)
	best := func(p *piece) (owner int, cost float64) {
		owner, cost = -1, farthestClaim
		for k := range markOwners {
			if c := markOwners[k].claim(p); c < cost {
				owner, cost = k, c
			}
		}
		return owner, cost
	}
	costs := make([]float64, len(l.strokes))
	for i := range loose {
		_, costs[loose[i].stroke] = best(&loose[i])
	}
	slices.SortStableFunc(loose, func(a, b piece) int { return cmp.Compare(costs[a.stroke], costs[b.stroke]) })
	var bars []sharedBar
	for i := range loose {
		p := &loose[i]
		if k, _ := best(p); k >= 0 && l.give(&markOwners[k], p, l.whole(p.stroke)) && p.flat() {
			bars = append(bars, sharedBar{p, k})
		}
	}
	for _, bar := range bars {
		l.share(bar, markOwners)
	}
	for k := range markOwners[1:] {
		if c, next := &markOwners[k], &markOwners[k+1]; c.form != nil && next.form != nil && !next.startsWord &&
			len(c.body) == 1 && len(c.marks) == 0 && l.trace.lifted(next.start) && !l.trace.lifted(next.start+1) {
			l.reclaim(c, next, max(l.barEnd(c, next), l.dotEnd(c, next)))
		}
	}
}

// detachMarks moves dots and bars that level building took as part of a letter's body into its marks.
func (l *line) detachMarks(markOwners []markOwner) {
	pieces := l.trace.byStroke()
	for k := range markOwners {
		c := &markOwners[k]
		for i := len(c.body) - 1; i >= 0 && len(c.body) > 1; i-- {
			r := c.body[i]
			p := pieces[r.stroke]
			bar := c.bars > 0 && (p.flat() || p.box.Height() < 1.2*p.box.Width() && p.box.Max.Y < -0.4)
			dot := c.dots > 0 && (p.floats() || p.slight() && p.box.Max.Y < -0.6)
			slip := p.size() < 0.7*dotSize && !c.character.unknown && !c.character.punctuation && !l.locked
			switch {
			case r != l.whole(r.stroke):
			case bar || dot:
				c.body = slices.Delete(c.body, i, i+1)
				l.give(c, p, r)
			case slip:
				c.body = slices.Delete(c.body, i, i+1)
				c.strays = append(c.strays, r)
			}
		}
	}
}

// rejects reports whether a loose stroke is a slip of the pen or an underline, and no part of the letter.
func (c *markOwner) rejects(p *piece) bool {
	switch {
	case !p.slight():
		return p.box.Width() > c.box.Width()+3
	case c.character.punctuation || c.character.unknown,
		p.size() >= dotSize && !c.form.short() && p.box.Max.Y > c.box.Min.Y-0.25: // such as the bowl of a P
		return p.box.Min.X > c.box.Max.X+0.7 || p.box.Max.X < c.box.Min.X-0.7
	}
	return true
}

// give adds a loose stroke to a letter, and reports whether it became the letter's bar.
func (l *line) give(c *markOwner, p *piece, r run) (bar bool) {
	// A hasty bar may be a mere tick, but then it lies on the stem, not above it or at its foot.
	barlike := !p.slight() || p.flat() || p.box.Max.Y > c.top.Y && p.box.Min.Y < -0.4
	switch {
	case c.bars > 0 && barlike && (c.dots == 0 || !p.slight()):
		c.bars--
		bar = true
	case c.dots > 0:
		c.dots--
	case c.form != nil && c.rejects(p):
		c.strays = append(c.strays, r)
		return false
	case c.character.bars > 0:
	case r.stroke < c.body[0].stroke && c.body[0].from == 0:
		c.body = slices.Insert(c.body, 0, r)
		return false
	default:
		// The last stroke must stay last if it runs on into the next letter, and the first first.
		at := len(c.body)
		if last := c.body[at-1]; last.to < l.whole(last.stroke).to {
			at--
		}
		for at > 1 && c.body[at-1].stroke > r.stroke {
			at--
		}
		if at > 0 {
			c.body = slices.Insert(c.body, at, r)
			return false
		}
	}
	c.marks = append(c.marks, r)
	return bar
}
