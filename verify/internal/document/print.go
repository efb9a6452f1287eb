package document

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// glyph is a piece with its box turned so that its row, if it has one, is level.
type glyph struct {
	*piece
	box image.Rectangle
}

func transposed(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

// markRows flags printed text and dotted lines, level or upright. It returns the bands that they fill.
func markRows(pieces []*piece) (bands []image.Rectangle) {
	for _, turn := range []func(image.Rectangle) image.Rectangle{image.Rectangle.Canon, transposed} {
		glyphs := make([]glyph, len(pieces))
		for i, p := range pieces {
			glyphs[i] = glyph{p, turn(p.Box)}
		}
		slices.SortStableFunc(glyphs, func(a, b glyph) int { return cmp.Compare(a.box.Min.X, b.box.Min.X) })
		for _, band := range slices.Concat(dottedBands(glyphs), textBands(glyphs)) {
			bands = append(bands, turn(band))
		}
	}
	for _, band := range bands {
		for _, p := range pieces {
			p.printed = p.printed || p.Box.In(band)
		}
	}
	return bands
}

// chains links each glyph to the first on its right, within reach, that follows it. No glyph is in two chains.
func chains(glyphs []glyph, reach func(glyph) int, follows func(a, b glyph) bool) (all [][]glyph) {
	taken := make([]bool, len(glyphs))
	for first := range glyphs {
		if taken[first] {
			continue
		}
		chain := []glyph{glyphs[first]}
		last := glyphs[first]
		for i := first + 1; i < len(glyphs) && glyphs[i].box.Min.X <= last.box.Max.X+reach(last); i++ {
			if !taken[i] && follows(last, glyphs[i]) {
				taken[i] = true
				last = glyphs[i]
				chain = append(chain, last)
			}
		}
		if len(chain) > 1 {
			all = append(all, chain)
		}
	}
	return all
}

func boxOf(chain []glyph) (box image.Rectangle) {
	for _, g := range chain {
		box = box.Union(g.box)
	}
	return box
}

// alignment counts the edges, of top and bottom, that two neighbours share more exactly than a hand keeps them.
func alignment(a, b glyph) (edges int) {
	tolerance := 1 + min(a.box.Dy(), b.box.Dy())/60
	for _, difference := range [2]int{a.box.Min.Y - b.box.Min.Y, a.box.Max.Y - b.box.Max.Y} {
		if abs(difference) <= tolerance {
			edges++
		}
	}
	return edges
}

// textBands finds rows of letters, which stand on one baseline and reach one of a few heights.
func textBands(glyphs []glyph) (bands []image.Rectangle) {
	const (
		leastHeight      = 7
		doubtful, surely = 2, 8 // evidence: a pair gives 1 for one shared edge, and 3 for two
		smallPrint       = 34   // pixels; neat handwriting is taller, so taller letters need more evidence
		tallest          = 1.75 // over the height of its neighbour
	)
	letters := slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool {
		return g.box.Dy() < leastHeight || g.box.Dx() > 5*g.box.Dy() || 7*g.Area < area(g.box)
	})
	follows := func(a, b glyph) bool {
		low, high := min(a.box.Dy(), b.box.Dy()), max(a.box.Dy(), b.box.Dy())
		return float64(high) <= tallest*float64(low) && b.box.Min.X >= a.box.Max.X-low/3 && alignment(a, b) > 0
	}
	for _, chain := range chains(letters, func(g glyph) int { return g.box.Dy() * 5 / 4 }, follows) {
		evidence, height := 0, 0
		for i, g := range chain[1:] {
			evidence += 2*alignment(chain[i], g) - 1
			height = max(height, g.box.Dy())
		}
		for _, g := range chain {
			g.doubtful = g.doubtful || evidence >= doubtful
		}
		needed := surely + max(height-smallPrint, 0)/2
		if evidence >= needed && isHairline(chain) {
			needed *= 2
		}
		if evidence >= needed && straightRow(chain) {
			box := boxOf(chain)
			bands = append(bands, image.Rect(box.Min.X-height, box.Min.Y-height/3, box.Max.X+height, box.Max.Y+height/3))
		}
	}
	return bands
}

// isHairline reports whether a row's line is thinner for its height than most type has it.
func isHairline(chain []glyph) bool {
	pens, heights := 0.0, 0
	for _, g := range chain {
		pens += g.pen()
		heights += g.box.Dy()
	}
	return pens < 0.105*float64(heights)
}

// straightRow reports whether most of a chain's tops, or of its bottoms, lie on one straight line.
func straightRow(chain []glyph) bool {
	onLine := func(edge func(glyph) int, from, to glyph) (count int) {
		slope := float64(edge(to)-edge(from)) / float64(to.box.Min.X-from.box.Min.X+1)
		for _, g := range chain {
			if math.Abs(float64(edge(g)-edge(from))-slope*float64(g.box.Min.X-from.box.Min.X)) <= 1+float64(g.box.Dy())/40 {
				count++
			}
		}
		return count
	}
	for _, edge := range []func(glyph) int{func(g glyph) int { return g.box.Min.Y }, func(g glyph) int { return g.box.Max.Y }} {
		for k := range 9 {
			if count := onLine(edge, chain[k/3], chain[len(chain)-1-k%3]); count >= 4 && 10*count >= 7*len(chain) {
				return true
			}
		}
	}
	return false
}

// dottedBands finds rows of equal dots or dashes at equal steps. Writing may hide some of them.
func dottedBands(glyphs []glyph) (bands []image.Rectangle) {
	const leastDots, largestDot = 8, 10
	dots := slices.DeleteFunc(slices.Clone(glyphs), func(g glyph) bool {
		return g.box.Dy() > largestDot || g.box.Dx() > 4*largestDot || 2*g.Area < area(g.box)
	})
	follows := func(a, b glyph) bool {
		return alignment(a, b) == 2 && abs(a.box.Dx()-b.box.Dx()) <= 1+a.box.Dx()/8 && b.box.Min.X >= a.box.Max.X
	}
	for _, chain := range chains(dots, func(g glyph) int { return 40 * g.box.Dy() }, follows) {
		if len(chain) < leastDots {
			continue
		}
		steps := make([]int, len(chain)-1)
		for i := range steps {
			steps[i] = chain[i+1].box.Min.X - chain[i].box.Min.X
		}
		slices.Sort(steps)
		if steps[len(steps)*2/3]-steps[0] > 2 {
			continue
		}
		for i, dot := range chain[1:] {
			between := dot.box.Union(chain[i].box)
			bands = append(bands, image.Rect(between.Min.X-steps[0], between.Min.Y-1, between.Max.X+steps[0], between.Max.Y+1))
		}
	}
	return bands
}

// markRemains flags what erasing rules left of them: corners, and the ends of lines.
func markRemains(pieces []*piece, ruleEnds []image.Point) {
	for _, p := range pieces {
		if p.printed || p.extent() > 2*cornerReach {
			continue
		}
		touched := 0
		for _, end := range ruleEnds {
			if end.In(p.Box.Inset(-6)) {
				touched++
			}
		}
		p.printed = touched > 1 || touched == 1 && min(p.Box.Dx(), p.Box.Dy()) <= thickestRule/2
	}
}
