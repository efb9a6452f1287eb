package segment

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// placed is where a stroke lies on a page, in x-heights.
type placed struct {
	place  int // in the sample
	box    samples.Box
	middle samples.Point // of its ink
	length float64
}

// inkRow is strokes that lie on one line of writing.
type inkRow struct {
	strokes []placed // in order of x
	box     samples.Box
	length  float64
}

func newRow(strokes []placed) *inkRow {
	r := &inkRow{strokes: strokes, box: samples.EmptyBox()}
	slices.SortStableFunc(strokes, func(a, b placed) int { return cmp.Compare(a.middle.X, b.middle.X) })
	for _, s := range strokes {
		r.box = r.box.Union(s.box)
		r.length += s.length
	}
	return r
}

// middleAt returns the height of the row's ink near x.
func (r *inkRow) middleAt(x float64) float64 {
	i, _ := slices.BinarySearchFunc(r.strokes, x, func(s placed, x float64) int { return cmp.Compare(s.middle.X, x) })
	return meanHeight(r.strokes[max(0, i-3):min(len(r.strokes), i+3)])
}

func meanHeight(strokes []placed) float64 {
	sum := 0.0
	for _, s := range strokes {
		sum += s.middle.Y
	}
	return sum / float64(len(strokes))
}

// beyond returns how far x lies outside the row's ends.
func (r *inkRow) beyond(x float64) float64 { return max(0, r.box.Min.X-x, x-r.box.Max.X) }

// offset returns how far another row lies above or below this one, where the two come nearest.
func (r *inkRow) offset(other *inkRow) float64 {
	if other.box.Min.Y > r.box.Max.Y+1 || other.box.Max.Y < r.box.Min.Y-1 {
		return math.Inf(1)
	}
	nearest := min(r.beyond(other.box.Min.X), r.beyond(other.box.Max.X))
	var offsets []float64
	for _, s := range other.strokes {
		if r.beyond(s.middle.X) < nearest+6 {
			offsets = append(offsets, s.middle.Y-r.middleAt(s.middle.X))
		}
	}
	return math.Abs(number.Median(offsets, other.strokes[0].middle.Y-r.middleAt(other.strokes[0].middle.X)))
}

// sweeps breaks strokes, in the order written, wherever the pen goes back or moves to another height.
func sweeps(strokes []placed) []*inkRow {
	var found []*inkRow
	start := 0
	for i := 1; i <= len(strokes); i++ {
		if i < len(strokes) {
			s, previous := strokes[i], strokes[i-1]
			drop := math.Abs(s.middle.Y - meanHeight(strokes[max(start, i-3):i]))
			onward := s.box.Min.X > previous.box.Min.X+0.5
			if s.box.Max.X > previous.box.Max.X-3 && (drop < 1.8 || onward && drop < 2.5) {
				continue
			}
		}
		found = append(found, newRow(slices.Clone(strokes[start:i])))
		start = i
	}
	return found
}

// findRows groups strokes into lines of writing, from the top down, and returns each one's strokes in the order
// written. Letters make the lines; dots and bars join the nearest, whenever they were added. Scraps that lie
// apart count as lines only while there are no more than wanted.
func findRows(strokes []placed, wanted int) [][]int {
	const (
		sameRow = 1.6 // x-heights of offset
		scrap   = 6   // x-heights of ink
	)
	var letters, loose []placed
	for _, s := range strokes {
		if s.box.Height() > 0.6 && (s.length > 1.3*s.box.Width() || s.box.Width() < s.box.Height()) && s.length > 1 {
			letters = append(letters, s)
		} else {
			loose = append(loose, s)
		}
	}
	longestFirst := func(a, b *inkRow) int { return cmp.Compare(b.length, a.length) }
	var rows []*inkRow
	for _, sweep := range slices.SortedStableFunc(slices.Values(sweeps(letters)), longestFirst) {
		if i, offset := nearestRow(rows, func(r *inkRow) float64 { return r.offset(sweep) }); offset < sameRow {
			rows[i] = newRow(append(rows[i].strokes, sweep.strokes...))
		} else if rows = append(rows, sweep); len(rows) > 2*maxPageLines {
			break
		}
	}
	slices.SortStableFunc(rows, longestFirst)
	for len(rows) > wanted && rows[len(rows)-1].length < scrap {
		loose = append(loose, rows[len(rows)-1].strokes...)
		rows = rows[:len(rows)-1]
	}
	// Lines slope and differ in length, so they are ordered where all have ink: at their starts.
	slices.SortStableFunc(rows, func(a, b *inkRow) int {
		x := max(a.box.Min.X, b.box.Min.X)
		return cmp.Compare(a.middleAt(x), b.middleAt(x))
	})
	places := make([][]int, len(rows))
	for _, s := range loose {
		const rise = 0.45 // x-heights that marks lie above the middle of their line, on the whole
		if i, _ := nearestRow(rows, func(r *inkRow) float64 {
			if far := max(r.box.Min.Y-s.middle.Y, s.middle.Y-r.box.Max.Y); far > 3 {
				return far + 3
			}
			return math.Abs(s.middle.Y+rise-r.middleAt(s.middle.X)) + 0.3*r.beyond(s.middle.X)
		}); i >= 0 {
			places[i] = append(places[i], s.place)
		}
	}
	for i, r := range rows {
		for _, s := range r.strokes {
			places[i] = append(places[i], s.place)
		}
		slices.Sort(places[i])
	}
	return places
}

// nearestRow returns the row with the least distance, or -1.
func nearestRow(rows []*inkRow, distance func(*inkRow) float64) (int, float64) {
	nearest := -1
	least := math.Inf(1)
	for i, r := range rows {
		if d := distance(r); d < least {
			nearest, least = i, d
		}
	}
	return nearest, least
}
