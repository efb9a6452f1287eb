package trace

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// skeleton is the centre line of a picture's ink, in its pixels.
type skeleton struct {
	branches    []branch
	vertexCount int
	outline     []rim
	rimSpacing  float64
	radius      float64 // the pen's
}

// branch runs between two vertices, which are junctions or free ends.
type branch struct {
	from, to int
	path     samples.Path
	girth    []float64 // its width in pens, at every few points
}

func (b *branch) reverse() {
	b.from, b.to = b.to, b.from
	slices.Reverse(b.path)
}

const (
	workingLetter = 58.0 // pixels of width for each character, at which a picture is thinned
	workingPen    = 4.0  // the fewest pixels across a stroke that thin well
	shortestSpur  = 0.7  // pen radii by which a branch must stand out of the stroke that it leaves
	girthStride   = 4
	rimStride     = 2 // pixels between the points of the outline, as it is thinned
)

// skeletonOf thins a line whose characters are about letterWidth pixels wide.
func skeletonOf(ink field, letterWidth float64) skeleton {
	pen := max(1, ink.above(0.5).StrokeWidth())
	zoom := number.Clamp(max(workingLetter/letterWidth, workingPen/pen), 0.1, 4)
	zoom = min(zoom, math.Sqrt(picture.WorkingPixels/float64(len(ink.depth))))
	ink = ink.sharpened(pen, zoom)
	mask := ink.above(inkLevel)
	s := skeleton{outline: ink.outline(mask, rimStride), radius: mask.StrokeWidth() / 2}
	s.follow(mask.Thinned())
	for range 2 {
		s.prune(ink)
		s.merge()
	}
	for i, b := range s.branches {
		s.branches[i].path = b.path.Smoothed(1.5)
	}
	s.measureRadius(ink)

	back := samples.Scaling(1/zoom, 1/zoom).Then(samples.Translation(samples.Point{X: -margin, Y: -margin}))
	for _, b := range s.branches {
		b.path.Transform(back)
	}
	for i, r := range s.outline {
		s.outline[i].at = back.Apply(r.at)
	}
	s.radius /= zoom
	s.rimSpacing = rimStride / zoom
	return s
}

// links returns a pixel's neighbours as bits, clockwise from east. A corner counts only if no side leads there.
func links(thin *picture.Bitmap, pixel int) uint8 {
	const sides = 0b01010101
	all := thin.Neighbours(pixel)
	return all &^ (bits.RotateLeft8(all&sides, 1) | bits.RotateLeft8(all&sides, -1))
}

// follow turns a thinned bitmap into branches.
func (s *skeleton) follow(thin *picture.Bitmap) {
	w := thin.Width
	steps := [8]int{1, w + 1, w, w - 1, -1, -w - 1, -w, -w + 1}
	point := func(pixel int) samples.Point { return samples.Point{X: float64(pixel % w), Y: float64(pixel / w)} }
	vertices := map[int]int{}
	vertex := func(pixel int) int {
		if _, known := vertices[pixel]; !known {
			vertices[pixel] = s.vertexCount
			s.vertexCount++
		}
		return vertices[pixel]
	}
	taken := make([]uint8, len(thin.Pix)) // the links that are in a branch
	leave := func(start int) {
		for free := links(thin, start) &^ taken[start]; free != 0; free &^= taken[start] {
			path, pixel := samples.Path{point(start)}, start
			for onward := free; ; onward = links(thin, pixel) &^ taken[pixel] {
				direction := bits.TrailingZeros8(onward)
				taken[pixel] |= 1 << direction
				pixel += steps[direction]
				taken[pixel] |= 1 << ((direction + 4) % 8)
				path = append(path, point(pixel))
				if pixel == start || bits.OnesCount8(links(thin, pixel)) != 2 {
					break
				}
			}
			s.branches = append(s.branches, branch{vertex(start), vertex(pixel), path, nil})
		}
	}
	for x, y := range thin.Pixels() {
		switch pixel := y*w + x; bits.OnesCount8(links(thin, pixel)) {
		case 0:
			s.branches = append(s.branches, branch{vertex(pixel), vertex(-pixel), samples.Path{point(pixel), point(pixel)}, nil})
		case 2:
		default:
			leave(pixel)
		}
	}
	for x, y := range thin.Pixels() { // rings have no vertex of their own
		leave(y*w + x)
	}
}

// meetings returns the branches at each vertex.
func (s *skeleton) meetings() [][]int {
	at := make([][]int, s.vertexCount)
	for i, b := range s.branches {
		at[b.from] = append(at[b.from], i)
		at[b.to] = append(at[b.to], i)
	}
	return at
}

// prune removes what thinning invents: spurs to the corners of a stroke, rings round pinholes, and faint specks.
func (s *skeleton) prune(ink field) {
	const pinhole, faint = 6, inkLevel + 0.15
	degree := make([]int, s.vertexCount)
	for vertex, branches := range s.meetings() {
		degree[vertex] = len(branches)
	}
	kept := s.branches[:0]
	for _, b := range s.branches {
		if degree[b.from] == 1 {
			b.reverse()
		}
		length, limit := b.path.Length(), 4*s.radius
		root, tip := b.path[0], b.path[len(b.path)-1]
		switch {
		case b.from == b.to && length < pinhole && degree[b.from] > 2:
			degree[b.from] -= 2
		case degree[b.to] == 1 && degree[b.from] > 2 && length < limit &&
			length+ink.clearance(tip, limit)-ink.clearance(root, limit) < shortestSpur*s.radius:
			degree[b.from]--
		case degree[b.to] == 1 && degree[b.from] == 1 && length < 2*s.radius && ink.at(b.path[len(b.path)/2]) < faint:
		default:
			kept = append(kept, b)
		}
	}
	s.branches = kept
}

// merge joins the branches that only each other meet.
func (s *skeleton) merge() {
	at := s.meetings()
	for vertex, pair := range at {
		if len(pair) != 2 || pair[0] == pair[1] {
			continue
		}
		first, second := &s.branches[pair[0]], &s.branches[pair[1]]
		if first.to != vertex {
			first.reverse()
		}
		if second.from != vertex {
			second.reverse()
		}
		first.path, first.to = append(first.path, second.path[1:]...), second.to
		far := at[second.to]
		far[slices.Index(far, pair[1])] = pair[0]
		second.path = nil
	}
	s.branches = slices.DeleteFunc(s.branches, func(b branch) bool { return b.path == nil })
}

// measureRadius finds how wide each branch is along its length, and the pen's radius from where no other stroke adds to it.
func (s *skeleton) measureRadius(ink field) {
	var alone []float64
	for k := range s.branches {
		b := &s.branches[k]
		for i := 0; i < len(b.path); i += girthStride {
			along := b.path[min(i+2, len(b.path)-1)].Sub(b.path[max(i-2, 0)]).Unit()
			across := samples.Point{X: -along.Y, Y: along.X}
			radius := (ink.reach(b.path[i], across, 3*s.radius) + ink.reach(b.path[i], across.Scale(-1), 3*s.radius)) / 2
			if b.girth = append(b.girth, radius); i > 0 && i+girthStride < len(b.path) {
				alone = append(alone, radius)
			}
		}
	}
	s.radius = max(0.5, number.Median(alone, s.radius))
	for _, b := range s.branches {
		floats.Scale(1/s.radius, b.girth)
	}
}

// penWidth returns the width of the line on the paper, without what a lens adds to it.
func (s *skeleton) penWidth() float64 {
	const blurWidth, leastShare = 2.0, 0.6 // pixels, as is usual for scanners and cameras
	seen := 2 * s.radius
	return math.Sqrt(max(square(seen)-square(blurWidth), square(leastShare*seen)))
}
