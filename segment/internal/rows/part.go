package rows

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// A mark that joins several lines is thinned and cut into short pieces, and each piece is given a line. A piece pays
// for its length far from its line, and two pieces that meet pay for having different lines: much if one runs
// smoothly on into the other, and little if they only cross. So a descender stays whole as it passes through the next line.
const (
	partingStroke   = 1.9
	partingCrossing = 0.3
)

// piece is a stretch of the skeleton.
type piece struct {
	pixels samples.Path
	costs  []float64 // of each line
	line   int
}

// end is where a piece meets a joint.
type end struct {
	piece       int
	at, heading samples.Point // heading points into the piece
}

// link ties two ends at one joint.
type link struct {
	ends     [2]end
	cost     float64
	messages [2][]float64 // to each end's piece, of the cost of each line
}

// part returns the runs of a mark that belong to each of the given lines. Where strokes cross, both have them.
func (a *assignment) part(mark picture.Component, lines []int) [][]picture.Run {
	origin := mark.Box.Min.Sub(image.Pt(1, 1))
	ink := picture.NewBitmap(mark.Box.Dx()+2, mark.Box.Dy()+2)
	for _, run := range mark.Runs {
		ink.Paint(shifted(run, image.Point{}.Sub(origin)), 1)
	}
	pieces, links := cutUp(ink.Thinned(), a.Pen, max(8, int(0.6*a.XHeight)))
	for i := range pieces {
		pieces[i].costs = make([]float64, len(lines))
		for k, line := range lines {
			for _, p := range pieces[i].pixels {
				pieces[i].costs[k] += a.lengthCost(a.guides[line], p.X+float64(origin.X), p.Y+float64(origin.Y)) / a.XHeight
			}
		}
	}
	label(pieces, links)

	owners := spread(ink, pieces)
	parts := make([][]picture.Run, len(lines))
	for run := range ink.Runs() {
		for x := run.From; x < run.To; {
			from, owner := x, owners[run.Y*ink.Width+x]
			for x < run.To && owners[run.Y*ink.Width+x] == owner {
				x++
			}
			line := max(int(owner)-1, 0)
			parts[line] = append(parts[line], shifted(picture.Run{Y: run.Y, From: from, To: x}, origin))
		}
	}
	for _, l := range links {
		line := pieces[l.ends[0].piece].line
		if l.cost == partingCrossing || line != pieces[l.ends[1].piece].line {
			continue
		}
		for _, p := range (samples.Path{l.ends[0].at, l.ends[1].at}).Resampled(1) {
			for pixel := range disc(p, a.Pen/2+0.5) {
				if ink.Ink(pixel.X, pixel.Y) && int(owners[pixel.Y*ink.Width+pixel.X]) != line+1 {
					parts[line] = append(parts[line], shifted(picture.Run{Y: pixel.Y, From: pixel.X, To: pixel.X + 1}, origin))
				}
			}
		}
	}
	return parts
}

// lengthCost returns what a line pays for an x-height of stroke at a pixel. It rises steeply beyond the hand's own reach.
func (a *assignment) lengthCost(g *guide, x, y float64) float64 {
	out, reach := a.strangeness(g, x, y), a.reaches[0]
	if y > g.at(x) {
		reach = a.reaches[1]
	}
	reach = max(reach, 0.8)
	return 0.7*min(out/reach, 1) + min(2.5*max(out/reach-1.1, 0), 2.5) + 0.1*out
}

func shifted(run picture.Run, by image.Point) picture.Run {
	return picture.Run{Y: run.Y + by.Y, From: run.From + by.X, To: run.To + by.X}
}

func disc(middle samples.Point, radius float64) func(func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for y := math.Ceil(middle.Y - radius); y <= middle.Y+radius; y++ {
			half := math.Sqrt(max(0, radius*radius-(y-middle.Y)*(y-middle.Y)))
			for x := math.Ceil(middle.X - half); x <= middle.X+half; x++ {
				if !yield(image.Pt(int(x), int(y))) {
					return
				}
			}
		}
	}
}

// cutUp cuts a skeleton around its junctions, and along every so many rows.
func cutUp(thin *picture.Bitmap, pen float64, rows int) (pieces []piece, links []link) {
	joints := picture.NewBitmap(thin.Width, thin.Height)
	for x, y := range thin.Pixels() {
		if y%rows == rows/2 {
			joints.Row(y)[x] = 1
		}
		if thin.Branches(y*thin.Width+x) > 2 {
			for p := range disc(samples.Point{X: float64(x), Y: float64(y)}, max(2, pen)) {
				if thin.Ink(p.X, p.Y) {
					joints.Row(p.Y)[p.X] = 1
				}
			}
		}
	}
	for x, y := range joints.Pixels() {
		thin.Row(y)[x] = 0
	}
	pieceAt := map[image.Point]int{}
	for i, stretch := range thin.Components() {
		pieces = append(pieces, piece{})
		for _, run := range stretch.Runs {
			for x := run.From; x < run.To; x++ {
				pieceAt[image.Pt(x, run.Y)] = i
				pieces[i].pixels = append(pieces[i].pixels, samples.Point{X: float64(x), Y: float64(run.Y)})
			}
		}
	}
	for _, joint := range joints.Components() {
		var ends []end
		for _, run := range joint.Runs {
			for y := run.Y - 1; y <= run.Y+1; y++ {
				for x := run.From - 1; x <= run.To; x++ {
					e := end{piece: pieceAt[image.Pt(x, y)], at: samples.Point{X: float64(x), Y: float64(y)}}
					if thin.Ink(x, y) && !slices.ContainsFunc(ends, func(f end) bool { return f.piece == e.piece && f.at.Distance(e.at) < 3 }) {
						ends = append(ends, e)
					}
				}
			}
		}
		links = append(links, linksOf(ends, pieces, pen)...)
		for _, run := range joint.Runs { // a joint's length counts for the nearest piece
			for x := run.From; x < run.To && len(ends) > 0; x++ {
				p := samples.Point{X: float64(x), Y: float64(run.Y)}
				nearest := slices.MinFunc(ends, func(e, f end) int { return cmp.Compare(e.at.Distance(p), f.at.Distance(p)) })
				pieces[nearest.piece].pixels = append(pieces[nearest.piece].pixels, p)
			}
		}
	}
	return pieces, links
}

// linksOf ties every two ends of a joint. Those that continue each other best are tied firmly.
func linksOf(ends []end, pieces []piece, pen float64) (links []link) {
	var middle samples.Point
	for _, e := range ends {
		middle = middle.Add(e.at.Scale(1 / float64(len(ends))))
	}
	for i, e := range ends {
		heading := e.at.Sub(middle)
		for _, p := range pieces[e.piece].pixels {
			if p.Distance(e.at) < 3*pen {
				heading = heading.Add(p.Sub(e.at))
			}
		}
		ends[i].heading = heading.Unit()
	}
	for i := range ends {
		for _, other := range ends[:i] {
			links = append(links, link{ends: [2]end{other, ends[i]}, cost: partingCrossing})
		}
	}
	bend := func(l link) float64 { // 0 for a straight way through
		chord := l.ends[1].at.Sub(l.ends[0].at).Unit()
		return 3 + l.ends[0].heading.Dot(l.ends[1].heading) + l.ends[0].heading.Dot(chord) - l.ends[1].heading.Dot(chord)
	}
	slices.SortStableFunc(links, func(l, m link) int { return cmp.Compare(bend(l), bend(m)) })
	var tied []end
	for i, l := range links {
		if len(ends) == 2 || bend(l) < 1 && !slices.Contains(tied, l.ends[0]) && !slices.Contains(tied, l.ends[1]) {
			links[i].cost = partingStroke
			tied = append(tied, l.ends[:]...)
		}
	}
	return slices.DeleteFunc(links, func(l link) bool { return l.ends[0].piece == l.ends[1].piece })
}

// label gives each piece its line, by min-sum belief propagation. The pieces' costs become their beliefs.
func label(pieces []piece, links []link) {
	const sweeps = 12
	for i := range links {
		for side := range 2 {
			links[i].messages[side] = make([]float64, len(pieces[0].costs))
		}
	}
	var without []float64
	for range sweeps {
		for _, l := range links {
			for side, message := range l.messages {
				from, to := pieces[l.ends[1-side].piece].costs, pieces[l.ends[side].piece].costs
				without = append(without[:0], from...)
				for k, heard := range l.messages[1-side] {
					without[k] -= heard
				}
				least := slices.Min(without)
				for k := range message {
					change := min(without[k]-least, l.cost) - message[k]
					message[k] += change
					to[k] += change
				}
			}
		}
		slices.Reverse(links)
	}
	for i, p := range pieces {
		pieces[i].line = slices.Index(p.costs, slices.Min(p.costs))
	}
}

// spread returns, for each pixel of the ink, the line of the nearest piece, counted from 1.
func spread(ink *picture.Bitmap, pieces []piece) []uint16 {
	owners := make([]uint16, len(ink.Pix))
	var queue []int
	for _, piece := range pieces {
		for _, p := range piece.pixels {
			pixel := int(p.Y)*ink.Width + int(p.X)
			owners[pixel], queue = uint16(piece.line+1), append(queue, pixel)
		}
	}
	w := ink.Width
	for i := 0; i < len(queue); i++ {
		for _, step := range [...]int{1, -1, w, -w, w + 1, w - 1, 1 - w, -1 - w} {
			if next := queue[i] + step; ink.Pix[next] != 0 && owners[next] == 0 {
				owners[next], queue = owners[queue[i]], append(queue, next)
			}
		}
	}
	return owners
}
