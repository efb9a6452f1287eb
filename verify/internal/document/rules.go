package document

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
)

const (
	steepestRule = 0.09 // about 5 degrees
	leastSeed    = 14   // pixels of a row's ink from which a rule is followed
	thickestRule = 14
	cornerReach  = 45 // how far the side of a box with rounded corners may end from the next side
)

// rule is a nearly level, straight line of even thickness. An upright one is found in the transposed picture.
type rule struct {
	bare      []crossing // where no stroke crosses it, from left to right
	thickness int
	slope     float64
	wander    float64 // the root mean square distance of its middle from a straight line
}

// crossing is the ink of one column that a line passes through, from row top up to bottom.
type crossing struct{ x, top, bottom int }

func (c crossing) middle() float64 { return float64(c.top+c.bottom-1) / 2 }

func (r rule) length() int { return r.bare[len(r.bare)-1].x - r.bare[0].x }

func (r rule) ends() [2]image.Point {
	first, last := r.bare[0], r.bare[len(r.bare)-1]
	return [2]image.Point{{first.x, first.top}, {last.x, last.top}}
}

// exact counts the crossings that fill just the same rows as the commonest.
func (r rule) exact() (most int) {
	counts := map[[2]int]int{}
	for _, c := range r.bare {
		counts[[2]int{c.top, c.bottom}]++
		most = max(most, counts[[2]int{c.top, c.bottom}])
	}
	return most
}

// printed reports whether the rule is longer and straighter than a hand draws. The few rows of a fax straighten a
// hand's short lines too, such as those over Devanagari.
func (r rule) printed(faxed bool) bool {
	length := float64(r.length())
	switch {
	case length < 80 || faxed && length < 300 || len(r.bare) < r.length()/3:
		return false
	case r.wander < 0.1 || 10*r.exact() > 8*len(r.bare): // as only a form that was never on paper has it
		return length >= 20*float64(r.thickness)
	case r.wander < 0.22:
		return length >= max(150, 40*float64(r.thickness))
	default: // askew, so that it climbs in steps, or on paper that is not flat
		return length >= max(300, 45*float64(r.thickness)) && r.wander < 0.22+length/2500
	}
}

// closesBox reports whether a short rule runs squarely from one printed rule to another, which lie the other way.
func (r rule) closesBox(others []rule) bool {
	if r.wander > 0.36 || len(r.bare) < r.length()*2/3 {
		return false
	}
	meets := func(end image.Point) func(rule) bool {
		return func(other rule) bool {
			ends := other.ends()
			along := min(max(end.Y, ends[0].X), ends[1].X)
			across := ends[0].Y + int(other.slope*float64(along-ends[0].X))
			past, short := abs(end.Y-along), abs(end.X-across)
			corner := past > 0 && past < cornerReach && abs(past-short) < 10+past/2
			touches := past <= 2*other.thickness+3 && short <= 2*other.thickness+3
			return math.Abs(r.slope+other.slope) < 0.025 && (corner || touches)
		}
	}
	first, second := slices.IndexFunc(others, meets(r.ends()[0])), slices.IndexFunc(others, meets(r.ends()[1]))
	return first >= 0 && second >= 0 && first != second
}

func abs(n int) int { return max(n, -n) }

// eraseRules erases printed lines, boxes and grids, and keeps the strokes that cross them. It returns the rules' ends.
func eraseRules(ink *picture.Bitmap, faxed bool) (ends []image.Point) {
	found := [2][]rule{straightLines(ink), straightLines(ink.Transposed())}
	var printed [2][]rule
	for way := range found {
		printed[way] = slices.DeleteFunc(slices.Clone(found[way]), func(r rule) bool { return !r.printed(faxed) })
	}
	for way, rules := range found {
		place := func(x, y int) image.Point { return [2]image.Point{{x, y}, {y, x}}[way] }
		for _, r := range rules {
			if !r.printed(faxed) && !r.closesBox(printed[1-way]) {
				continue
			}
			for _, c := range r.bare {
				for y := c.top; y < c.bottom; y++ {
					p := place(c.x, y)
					ink.Pix[p.Y*ink.Width+p.X] = 0
				}
			}
			for _, end := range r.ends() {
				ends = append(ends, place(end.X, end.Y))
			}
		}
	}
	return ends
}

// straightLines follows a line from every long run of ink that no earlier line has passed through.
func straightLines(ink *picture.Bitmap) (rules []rule) {
	passed := picture.NewBitmap(ink.Width, ink.Height)
	for run := range ink.Runs() {
		if run.To-run.From < leastSeed || passed.Ink((run.From+run.To)/2, run.Y) {
			continue
		}
		r, ok := follow(ink, thinCrossing(ink, run))
		if ok && r.length() > 2*(run.To-run.From) {
			// The run may have been a stroke that lies on the rule, so start again from a typical place.
			sorted := slices.SortedStableFunc(slices.Values(r.bare), compareThickness)
			r, ok = follow(ink, sorted[len(sorted)/2])
		}
		if !ok {
			continue
		}
		for k, c := range r.bare {
			if c.bottom-c.top < r.thickness-1 {
				continue // a finer line may run on from here
			}
			for y := c.top; y < c.bottom; y++ {
				passed.Paint(picture.Run{Y: y, From: c.x, To: r.bare[min(k+1, len(r.bare)-1)].x + 1}, 1)
			}
		}
		rules = append(rules, r)
	}
	return rules
}

// crossingAt returns the column of ink at or beside row y, cut off where it is clearly too thick for a rule.
func crossingAt(ink *picture.Bitmap, x, y int) (crossing, bool) {
	for _, row := range [3]int{y, y - 1, y + 1} {
		if !ink.Ink(x, row) {
			continue
		}
		c := crossing{x, row, row + 1}
		for row-c.top < 2*thickestRule && ink.Ink(x, c.top-1) {
			c.top--
		}
		for c.bottom-row < 2*thickestRule && ink.Ink(x, c.bottom) {
			c.bottom++
		}
		return c, true
	}
	return crossing{}, false
}

func compareThickness(a, b crossing) int { return (a.bottom - a.top) - (b.bottom - b.top) }

// thinCrossing returns a column of a run that no stroke is likely to cross.
func thinCrossing(ink *picture.Bitmap, run picture.Run) crossing {
	var across [9]crossing
	for k := range across {
		across[k], _ = crossingAt(ink, run.From+(run.To-run.From)*(2*k+1)/(2*len(across)), run.Y)
	}
	slices.SortFunc(across[:], compareThickness)
	return across[len(across)/3]
}

// follow extends a crossing both ways for as long as ink lies on the line that fits what it has passed.
func follow(ink *picture.Bitmap, start crossing) (r rule, ok bool) {
	const longestGap = 3
	if r.thickness = start.bottom - start.top; r.thickness > thickestRule {
		return r, false
	}
	var fit lineFit
	for _, step := range [2]int{-1, 1} {
		slices.Reverse(r.bare)
		for x, gap := start.x+max(step, 0), 0; gap <= longestGap; x += step {
			expected := start.middle() + fit.at(float64(x-start.x))
			c, inked := crossingAt(ink, x, int(math.Round(expected)))
			if gap++; !inked {
				continue
			}
			gap = 0
			if c.bottom-c.top <= r.thickness+1+r.thickness/4 && math.Abs(c.middle()-expected) <= 1.25 {
				fit.add(float64(x-start.x), c.middle()-start.middle())
				r.bare = append(r.bare, c)
			}
		}
	}
	r.slope, r.wander = fit.slope(), fit.wander()
	return r, len(r.bare) >= max(leastSeed, 3*r.thickness) && math.Abs(r.slope) < steepestRule
}

// lineFit is a least-squares line, which stays level until its points span some pixels.
type lineFit struct{ n, x, y, xx, xy, yy float64 }

func (f *lineFit) add(x, y float64) {
	f.n++
	f.x += x
	f.y += y
	f.xx += x * x
	f.xy += x * y
	f.yy += y * y
}

func (f *lineFit) slope() float64 {
	const stiffness = 300
	return (f.n*f.xy - f.x*f.y) / (f.n*(f.xx+stiffness) - f.x*f.x + 1)
}

func (f *lineFit) at(x float64) float64 {
	if f.n == 0 {
		return 0
	}
	return f.y/f.n + f.slope()*(x-f.x/f.n)
}

func (f *lineFit) wander() float64 {
	return math.Sqrt(max(f.yy-f.y*f.y/f.n-f.slope()*(f.xy-f.x*f.y/f.n), 0) / f.n)
}
