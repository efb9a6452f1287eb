package synth

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/ductus/ductus/samples"
)

// Bodies are kept apart as they are placed. Marks come later, and must make way: a bar by stopping short, a dot or an accent by moving.

// crossing returns the index of the point at which a bar comes nearest to its own letter.
func crossing(bar, body samples.Path, offset samples.Point) int {
	nearest, least := 0, math.Inf(1)
	for k := 0; k < len(bar); k += 2 {
		if d := squaredDistance(bar[k].Sub(offset), body); d < least {
			nearest, least = k, d
		}
	}
	return nearest
}

// squaredDistance is that from a point to the nearest of others.
func squaredDistance(point samples.Point, others samples.Path) float64 {
	least := math.Inf(1)
	for _, other := range others {
		if d := other.Sub(point); d.Dot(d) < least {
			least = d.Dot(d)
		}
	}
	return least
}

// around returns the stretch of a bar about its crossing whose points all pass. A stub on each side always stays.
func around(bar samples.Path, crossing int, passes func(samples.Point) bool) samples.Path {
	const stub = 3 // points
	from, to := max(0, crossing-stub), min(len(bar), crossing+stub+1)
	for from > 0 && passes(bar[from-1]) {
		from--
	}
	for to < len(bar) && passes(bar[to]) {
		to++
	}
	return bar[from:to]
}

// withinReach shortens a bar that was drawn for a whole word, and now has only its letter.
func withinReach(bar, body samples.Path) samples.Path {
	const reach = 1.5 // x-heights from the stem
	if bar.Bounds().Width() < reach {
		return bar
	}
	stem := crossing(bar, body, samples.Point{})
	return around(bar, stem, func(p samples.Point) bool { return math.Abs(p.X-bar[stem].X) < reach })
}

// gather puts into w.obstacles the ink within margin of a box, from the glyphs near glyph i that count.
func (w *Writer) gather(i int, box samples.Box, margin float64, counts func(*glyph) bool) {
	const neighbours = 3
	w.obstacles = w.obstacles[:0]
	corner := samples.Point{X: margin, Y: margin}
	add := func(path samples.Path, offset samples.Point) {
		low, high := box.Min.Sub(corner).Sub(offset), box.Max.Add(corner).Sub(offset)
		for _, p := range path {
			if p.Y < high.Y && p.Y > low.Y && p.X > low.X && p.X < high.X {
				w.obstacles = append(w.obstacles, p.Add(offset))
			}
		}
	}
	for k := max(0, i-neighbours+1); k < min(len(w.glyphs), i+neighbours); k++ {
		g := &w.glyphs[k]
		if !counts(g) {
			continue
		}
		add(g.drawn(), g.offset)
		for _, m := range g.marks {
			if !m.floats || k < i { // later dots will make way in their turn
				add(m.path, samples.Point{})
			}
		}
	}
}

// stopShort ends a bar of glyph i where it reaches a neighbour's body, which it may meet but not strike through.
func (w *Writer) stopShort(i int, bar *mark) {
	const meeting, xLine = 0.1, -1.05 // x-heights
	own := &w.glyphs[i]
	w.gather(i, bar.box, meeting, func(g *glyph) bool { return g != own && !doubleT(g, own) })
	// Through an ascender, as in "th", a bar harms nothing.
	w.obstacles = slices.DeleteFunc(w.obstacles, func(p samples.Point) bool { return p.Y < xLine })
	if len(w.obstacles) == 0 {
		return
	}
	stem := crossing(bar.path, own.drawn(), own.offset)
	// The bar of tt must reach the second stem, whatever lies between.
	shared := math.Inf(-1)
	if i+1 < len(w.glyphs) && doubleT(own, &w.glyphs[i+1]) && w.glyphs[i+1].marks == nil {
		next := &w.glyphs[i+1]
		shared = bar.path[crossing(bar.path, next.drawn(), next.offset)].X + 2*meeting
	}
	bar.path = around(bar.path, stem, func(p samples.Point) bool {
		return p.X > bar.path[stem].X && p.X < shared || squaredDistance(p, w.obstacles) > meeting*meeting
	})
	bar.box = bar.path.Bounds()
}

// The sides of a letter on which marks float, as the way in y that leads away from it.
const (
	above = -1.0
	below = 1.0
)

// furthestEscape is how far a mark may move to be clear, in x-heights.
const furthestEscape = 0.8

// escapes are the moves that a mark below its letter may make, from the least noticeable.
var escapes = sync.OnceValue(func() samples.Path {
	const step, steps, sideways = 0.1, 8, 5
	var moves samples.Path
	for out := -1; out <= steps; out++ {
		for across := sideways; across >= -sideways; across-- {
			moves = append(moves, samples.Point{X: step * float64(across), Y: step * float64(out)})
		}
	}
	cost := func(move samples.Point) float64 { return 2*move.X*move.X + move.Y*move.Y + max(0, -move.Y) }
	slices.SortStableFunc(moves, func(a, b samples.Point) int { return cmp.Compare(cost(a), cost(b)) })
	return moves
})

// floatClear moves the dots and accents on one side of glyph i, together, to the nearest place with daylight around it.
func (w *Writer) floatClear(i int, side float64) {
	const middle = -0.4 // of the small letters
	marks := w.glyphs[i].marks
	moves := func(m *mark) bool { return m.floats && (m.box.Centre().Y-middle)*side > 0 }
	box := samples.EmptyBox()
	for k := range marks {
		if moves(&marks[k]) {
			box = box.Union(marks[k].box)
		}
	}
	if box.Empty() {
		return
	}
	wanted := w.manner.daylight
	w.gather(i, box, wanted+furthestEscape, func(*glyph) bool { return true })
	var best samples.Point
	widest := -1.0
	for _, move := range escapes() {
		move.Y *= side
		room := wanted * wanted
		for k := range marks {
			for at := 0; moves(&marks[k]) && at < len(marks[k].path) && room > widest; at++ {
				room = min(room, squaredDistance(marks[k].path[at].Add(move), w.obstacles))
			}
		}
		if room > widest {
			best, widest = move, room
		}
		if room == wanted*wanted {
			break
		}
	}
	for k := range marks {
		if moves(&marks[k]) {
			marks[k].move(best)
		}
	}
}
