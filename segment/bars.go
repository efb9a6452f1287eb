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
func (l *line) share(bar sharedBar, markOwners []markOwner) {
	owner := &markOwners[bar.owner]
	for _, k := range []int{bar.owner + 1, bar.owner - 1, bar.owner + 2, bar.owner - 2, bar.owner + 3, bar.owner - 3} {
		if k < 0 || k >= len(markOwners) || markOwners[k].bars == 0 || markOwners[k].form == nil {
			continue
		}
		other := &markOwners[k]
		own := owner.stemAt(bar.box.Centre().Y)
		theirs := other.stemAt(bar.box.Centre().Y)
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
		given := *kept
		cut := bar.indices[middle]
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
func (c *markOwner) stemAt(y float64) float64 {
	away := func(p samples.Point) float64 { return math.Abs(p.Y-y) + 0.5*math.Abs(p.X-c.top.X) }
	return slices.MinFunc(c.ink, func(a, b samples.Point) int { return cmp.Compare(away(a), away(b)) }).X
}

// reclaim gives the start of the next letter, up to a place counted in frames, to a letter that lacks its mark.
// The two are then joined by that mark.
func (l *line) reclaim(c, next *markOwner, to float64) {
	runs := l.trace.runs(float64(next.start), to)
	if first := &next.body[0]; len(runs) == 1 && first.stroke == runs[0].stroke && runs[0].to < first.to {
		c.body = append(c.body, runs[0])
		first.from = runs[0].to
	}
}

// barEnd returns where c's bar ends if the next letter sets out across its stem, and otherwise 0.
func (l *line) barEnd(c, next *markOwner) float64 {
	t := &l.trace
	stem := c.stemAt(t.path[next.start].Y)
	if c.bars+c.form.aside == 0 || t.path[next.start].X > stem+0.1 || t.path[next.start].Y < c.top.Y-0.4 {
		return 0
	}
	// The bar lasts while the pen heads right, and turns into the ligature once it is past the stem.
	past, end := next.start+1, next.start+1
	for end < next.end-2 && !t.lifted(end+1) && (t.frames[end].features[directionCos] > 0.5 || end < next.start+2) {
		if end++; t.path[end].X < stem+0.2 {
			past = end + 1
		}
	}
	if past > end {
		return 0
	}
	return t.ligatureMiddle(past, max(past, min(end, next.bodyStart+2)))
}

// dotEnd returns where c's dot ends if the next letter is a short one that sets out from above c, and otherwise 0.
func (l *line) dotEnd(c, next *markOwner) float64 {
	path := l.trace.path
	if c.dots == 0 || !next.form.short() || path[next.start].Y > -1.45 || path[next.start].X > c.top.X+0.7 {
		return 0
	}
	end := next.start + 1
	for end < next.end && path[end].Y < -1.2 {
		end++
	}
	return float64(end)
}
