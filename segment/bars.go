package segment

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// sharedBar is a bar and the letter that has it.
type sharedBar struct {
	*piece
	owner int
}

// share splits a bar that also crosses a letter nearby that lacks one, as in "tt", midway between the stems.
func (l *line) share(bar sharedBar, claimants []claimant) {
	owner := &claimants[bar.owner]
	for _, k := range []int{bar.owner + 1, bar.owner - 1, bar.owner + 2, bar.owner - 2, bar.owner + 3, bar.owner - 3} {
		if k < 0 || k >= len(claimants) || claimants[k].bars == 0 || claimants[k].form == nil {
			continue
		}
		other := &claimants[k]
		own, theirs := owner.stemAt(bar.box.Centre().Y), other.stemAt(bar.box.Centre().Y)
		const reach = 0.25
		if theirs < bar.box.Min.X-reach || theirs > bar.box.Max.X+reach {
			continue
		}
		middle := 1
		for i := 1; i < len(bar.path)-1; i++ {
			if math.Abs(bar.path[i].X-(own+theirs)/2) < math.Abs(bar.path[middle].X-(own+theirs)/2) {
				middle = i
			}
		}
		kept := &owner.marks[slices.IndexFunc(owner.marks, func(r run) bool { return r.stroke == bar.stroke })]
		given, cut := *kept, bar.indices[middle]
		if cut <= kept.from || cut >= kept.to {
			continue
		}
		if rightwards := bar.path[0].X < bar.path[len(bar.path)-1].X; rightwards == (own < theirs) {
			kept.to, given.from = cut, cut
		} else {
			kept.from, given.to = cut, cut
		}
		other.marks = append(other.marks, given)
		other.bars--
	}
}

// stemAt returns the x at which the letter's ink comes nearest to height y, near its top.
func (c *claimant) stemAt(y float64) float64 {
	away := func(p samples.Point) float64 { return math.Abs(p.Y-y) + 0.5*math.Abs(p.X-c.top.X) }
	return slices.MinFunc(c.ink, func(a, b samples.Point) int { return cmp.Compare(away(a), away(b)) }).X
}

// reclaimBar gives a letter that has no bar the start of the next letter, if that sets out across its stem.
// The two are then joined by the bar.
func (l *line) reclaimBar(c, next *claimant) {
	if c.form == nil || next.form == nil || c.bars+c.form.aside == 0 || len(c.body) > 1 || len(c.marks) > 0 ||
		next.startsWord || !l.trace.lifted(next.start) {
		return
	}
	t := &l.trace
	stem := c.stemAt(t.path[next.start].Y)
	if t.path[next.start].X > stem+0.1 || t.path[next.start].Y < c.top.Y-0.4 {
		return
	}
	// The bar lasts while the pen heads right, and turns into the ligature once it is past the stem.
	past, end := next.start+1, next.start+1
	for end < next.end-2 && !t.lifted(end+1) && (t.frames[end].features[directionCos] > 0.5 || end < next.start+2) {
		if end++; t.path[end].X < stem+0.2 {
			past = end + 1
		}
	}
	if past > end || t.lifted(end) || t.lifted(next.start+1) {
		return
	}
	bar := t.runs(float64(next.start), t.ligatureMiddle(past, max(past, min(end, next.bodyStart+2))))[0]
	if first := &next.body[0]; first.stroke == bar.stroke && bar.to < first.to {
		c.body, first.from = append(c.body, bar), bar.to
	}
}
