package sheet

import (
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
)

// Rules are followed across the sheet in blocks of columns, so they may slope and bend with the paper.
const (
	blockWidth   = 8  // pixels
	seedBlocks   = 8  // a rule shows alone and straight for at least this long, somewhere
	steepestSeed = 7  // pixels of rise over a seed, which is about 7 degrees
	longestGap   = 40 // blocks for which writing or wear may hide a rule
	fitBlocks    = 24 // the sightings from which a rule's course is foretold
)

// sighting is where a rule shows alone in a block.
type sighting struct {
	block    int
	y, depth float64
}

// rule is a printed line that runs nearly level.
type rule struct {
	first     int       // block
	ys        []float64 // its middle, in each block from the first
	sightings []sighting
	halfWidth float64 // known once it is lifted
}

// at returns the row of the rule's middle in a column.
func (r rule) at(x int) float64 {
	place := number.Clamp((float64(x)+0.5)/blockWidth-0.5-float64(r.first), 0, float64(len(r.ys)-1))
	i := min(int(place), len(r.ys)-2)
	return r.ys[i] + (place-float64(i))*(r.ys[i+1]-r.ys[i])
}

// ruleFinder looks for thin ridges in the mean depths of blocks.
type ruleFinder struct {
	means      *image.Gray // a row for each block, and a column for each row of the sheet
	ridges     *image.Gray // how much deeper each of those is than both that lie a reach away
	faintest   uint8
	shortest   int // blocks
	seedLength int // blocks
}

// rulesOf returns the level rules that are less than twice the reach thick and at least so many pixels long.
func rulesOf(depth *image.Gray, reach, shortest int, grain float64) (rules []rule) {
	f := ruleFinder{means: picture.Transposed(picture.Shrunk(depth, image.Pt(blockWidth, 1))), shortest: shortest / blockWidth}
	f.seedLength = seedBlocks
	if 2*shortest > depth.Rect.Dx() { // so long a rule is proof enough, and small writing may leave little of it alone
		f.seedLength = 3
	}
	f.faintest = uint8(number.Clamp(2*grain, 5, 40))
	blocks, height := f.means.Rect.Dy(), f.means.Rect.Dx()
	f.ridges = picture.NewGrey(height, blocks)
	for block := range blocks {
		means, ridges := picture.Row(f.means, block), picture.Row(f.ridges, block)
		for y := reach; y < height-reach; y++ {
			if beside := max(means[y-reach], means[y+reach]); means[y] > beside && means[y]-beside > means[y]/2 {
				ridges[y] = means[y] - beside
			}
		}
	}
	for block := 0; block+f.seedLength <= blocks; block += f.seedLength / 2 {
		ridges := picture.Row(f.ridges, block)
		for y := 1; y < height-1; y++ {
			if ridges[y] < f.faintest || ridges[y] < ridges[y-1] || ridges[y] <= ridges[y+1] {
				continue
			}
			if r, ok := f.follow(f.seed(block, y)); ok {
				rules = append(rules, r)
				f.forget(r, reach)
			}
		}
	}
	for i := 0; i < len(rules); i++ { // the list grows
		for _, step := range [2]int{1, -1} {
			if r, ok := f.beside(rules[i], step); ok {
				rules = append(rules, r)
				f.forget(r, reach)
			}
		}
	}
	return rules
}

// beside looks above or below a rule for one like it, which writing hides too well for it to be followed alone.
func (f ruleFinder) beside(known rule, step int) (rule, bool) {
	_, depth := courseOf(known.sightings)
	for shift := 4 * step; step*shift < f.means.Rect.Dx()/8; shift += step {
		showing := 0
		for i := 0; i < len(known.ys); i += 2 {
			if y := int(known.ys[i]+0.5) + shift; y >= 0 && y < f.ridges.Rect.Dx() && float64(f.ridges.Pix[(known.first+i)*f.ridges.Stride+y]) > depth/3 {
				showing += 2
			}
		}
		if showing < len(known.ys)/5 {
			continue
		}
		var sightings []sighting
		var offsets []float64
		for i, y := range known.ys {
			if s, seen := f.sight(known.first+i, y+float64(shift), 1.5); seen && alike(s.depth, depth) {
				sightings, offsets = append(sightings, s), append(offsets, s.y-y)
			}
		}
		r, offset := rule{first: known.first, ys: slices.Clone(known.ys)}, number.Median(offsets, 0)
		for i := range r.ys {
			r.ys[i] += offset
		}
		r.sightings = slices.DeleteFunc(sightings, func(s sighting) bool { return math.Abs(s.y-r.ys[s.block-r.first]) > 1 })
		if len(r.sightings) > len(r.ys)/5 && f.isUnbroken(r) {
			return f.lengthened(r), true
		}
	}
	return rule{}, false
}

// sight returns the crest of a ridge that lies within the slack of a row.
func (f ruleFinder) sight(block int, y, slack float64) (sighting, bool) {
	means, ridges := picture.Row(f.means, block), picture.Row(f.ridges, block)
	for row := max(2, int(y-slack)); row <= min(len(means)-3, int(y+slack)+1); row++ {
		if ridges[row] < f.faintest || means[row] < means[row-1] || means[row] <= means[row+1] {
			continue
		}
		// The centroid of the upper half is steadier than a parabola on a flat crest.
		var mass, moment float64
		for offset := -2; offset <= 2; offset++ {
			weight := max(0, float64(means[row+offset])-float64(means[row])/2)
			mass, moment = mass+weight, moment+weight*float64(offset)
		}
		if crest := float64(row) + moment/mass; math.Abs(crest-y) <= slack {
			return sighting{block, crest, float64(means[row])}, true
		}
	}
	return sighting{}, false
}

// seed returns the sightings of a straight, even ridge that starts at a pixel, or nil.
func (f ruleFinder) seed(block, y int) []sighting {
	first, ok := f.sight(block, float64(y), 1.5)
	var seed [seedBlocks]sighting
	for try := 0; ok && try <= 2*steepestSeed; try++ {
		rise := float64((try+1)/2*(1-try%2*2)) / (seedBlocks - 1)
		count := 0
		for ; count < f.seedLength; count++ {
			s, seen := f.sight(block+count, first.y+rise*float64(count), 0.8)
			if !seen || !alike(s.depth, first.depth) {
				break
			}
			seed[count] = s
		}
		if count == f.seedLength {
			return slices.Clone(seed[:count])
		}
	}
	return nil
}

func alike(a, b float64) bool { return a < 1.7*b && b < 1.7*a }

// follow extends a seed both ways, and reports whether the whole is a rule.
func (f ruleFinder) follow(sightings []sighting) (rule, bool) {
	if sightings == nil {
		return rule{}, false
	}
	for _, step := range [2]int{1, -1} {
		sightings = f.extend(sightings, step)
		slices.Reverse(sightings)
	}
	first, length := sightings[0].block, sightings[len(sightings)-1].block-sightings[0].block+1
	if length < f.shortest {
		return rule{}, false
	}
	r := rule{first: first, ys: make([]float64, length), sightings: sightings}
	next := 0
	for i := range r.ys {
		for sightings[next].block < first+i {
			next++
		}
		from := max(0, min(next-fitBlocks/2, len(sightings)-fitBlocks))
		course, _ := courseOf(sightings[from:min(from+fitBlocks, len(sightings))])
		r.ys[i] = course.At(float64(first + i))
	}
	if !f.isPrinted(r) {
		return r, false
	}
	return f.lengthened(r), true
}

// lengthened carries a rule on while there is ink in its way, since writing may hide its ends.
func (f ruleFinder) lengthened(r rule) rule {
	_, depth := courseOf(r.sightings)
	for range longestGap {
		if y := 2*r.ys[0] - r.ys[1]; r.first > 0 && f.meanAt(r.first-1, y) > depth/2 {
			r.first, r.ys = r.first-1, slices.Insert(r.ys, 0, y)
		}
		last := len(r.ys) - 1
		if y := 2*r.ys[last] - r.ys[last-1]; r.first+last+1 < f.means.Rect.Dy() && f.meanAt(r.first+last+1, y) > depth/2 {
			r.ys = append(r.ys, y)
		}
	}
	return r
}

// courseOf returns the line through sightings, and their mean depth.
func courseOf(sightings []sighting) (course number.LineFit, depth float64) {
	for _, s := range sightings {
		course.Add(float64(s.block), s.y, 1)
		depth += s.depth / float64(len(sightings))
	}
	return course, depth
}

// extend adds the sightings that continue the last ones. A rule ends with three in a row.
func (f ruleFinder) extend(sightings []sighting, step int) []sighting {
	sure := len(sightings)
	course, depth := courseOf(sightings[max(0, sure-fitBlocks):])
	bare := 0 // blocks in a row without even ink
	for block := sightings[sure-1].block + step; block >= 0 && block < f.means.Rect.Dy(); block += step {
		gap := step * (block - sightings[len(sightings)-1].block)
		y := course.At(float64(block))
		if f.meanAt(block, y) > depth/3 {
			bare = 0
		} else {
			bare++
		}
		if bare > seedBlocks || step*(block-sightings[sure-1].block) > 2*longestGap || gap > longestGap {
			break
		}
		if s, seen := f.sight(block, y, 0.8+0.04*float64(gap)); seen && alike(s.depth, depth) {
			sightings = append(sightings, s)
			if sightings[len(sightings)-3].block == block-2*step {
				sure = len(sightings)
			}
			course, depth = courseOf(sightings[max(0, len(sightings)-fitBlocks):])
		}
	}
	return sightings[:sure]
}

func (f ruleFinder) meanAt(block int, y float64) float64 {
	means := picture.Row(f.means, block)
	row := int(number.Clamp(y, 0, float64(len(means)-2)))
	return float64(max(means[row], means[row+1]))
}

// isPrinted tells a rule from the feet of neat writing: it is unbroken, and straighter than a hand.
func (f ruleFinder) isPrinted(r rule) bool {
	wander := 0.0
	for _, s := range r.sightings {
		wander += math.Abs(s.y-r.ys[s.block-r.first]) / float64(len(r.sightings))
	}
	return len(r.sightings) > len(r.ys)/5 && wander < 0.36 && f.isUnbroken(r)
}

func (f ruleFinder) isUnbroken(r rule) bool {
	_, depth := courseOf(r.sightings)
	inked := 0
	for i, y := range r.ys {
		if f.meanAt(r.first+i, y) > depth/2 {
			inked++
		}
	}
	return float64(inked) > 0.85*float64(len(r.ys))
}

// forget keeps a rule from being found again.
func (f ruleFinder) forget(r rule, reach int) {
	for i, y := range r.ys {
		ridges := picture.Row(f.ridges, r.first+i)
		clear(ridges[min(len(ridges), max(0, int(y)-reach+2)):max(0, min(len(ridges), int(y)+reach))])
	}
}
