package align

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment/internal/rows"
	"github.com/ductus/ductus/segment/internal/sheet"
)

const (
	framesToALetter  = 4
	strokesToALetter = 1.7 // upright strokes through the band of the small letters, in any Latin hand
	lettersToAWord   = 5
	longestGap       = 2 // frames; the rest of a wider gap is left out
)

// Ink is a page's lines as one run of frames.
type Ink struct {
	frames []frame
	places []place
	blots  []float32
	lines  int
	slant  float64 // tangent of the lean; right is positive
}

// place is where a frame lies, in its line's pixels. Between two lines stands a frame of no width, which is a break.
type place struct {
	line        int
	left, right float64
}

func (p place) isBreak() bool { return p.left == p.right }

// Letters returns about how many letters the ink holds.
func (ink *Ink) Letters() int { return len(ink.frames) / (framesToALetter + 1) }

// Measure describes the lines of one page.
func Measure(lines []*rows.Line) *Ink {
	dashes := make([][]dash, len(lines))
	parallel.For(len(lines), func(i int) { dashes[i] = dashesOf(lines[i]) })
	ink := &Ink{lines: len(lines), slant: slantOf(dashes)}
	extents := make([]extent, len(lines))
	var page extent
	for i, line := range dashes {
		for k, d := range line {
			line[k].at.X += ink.slant * d.at.Y
			line[k].step.X += ink.slant * d.step.Y
		}
		extents[i] = extentOf(line)
		page.strokes, page.inked = page.strokes+extents[i].strokes, page.inked+extents[i].inked
		page.gaps = append(page.gaps, extents[i].gaps...)
	}
	wordGap := page.wordGap()
	var scale scaler
	for i, line := range dashes {
		const pooled = 40 // strokes' worth of the page's measure, which steadies a short line's
		letterWidth := strokesToALetter * (extents[i].inked + pooled*page.inked/max(page.strokes, 1)) / (extents[i].strokes + pooled)
		ink.addLine(i, line, extents[i].gaps, wordGap, max(letterWidth, 0.4)/framesToALetter, lines[i].XHeight)
	}
	for i, p := range ink.places {
		if !p.isBreak() {
			scale.add(&ink.frames[i])
		}
	}
	if scale.count > 0 {
		scale.scale(ink.frames)
	}
	ink.blots = blotsOf(ink.frames)
	for i := range ink.frames {
		ink.frames[i].tame()
	}
	return ink
}

// dashesOf returns a dash for each pixel of a line's skeleton, along the axis of the pixels around it.
func dashesOf(line *rows.Line) (dashes []dash) {
	const reach = 2
	ink := picture.Above(line.Depth, sheet.EdgeDepth)
	for y := range ink.Height {
		if row := ink.Row(y); y < reach || y >= ink.Height-reach || len(row) < 2*reach {
			clear(row)
		} else {
			clear(row[:reach])
			clear(row[len(row)-reach:])
		}
	}
	thin := ink.Thinned()
	for x, y := range thin.Pixels() {
		var xx, xy, yy int
		for dy := -reach; dy <= reach; dy++ {
			for i, set := range thin.Row(y + dy)[x-reach : x+reach+1] {
				if dx := i - reach; set != 0 {
					xx, xy, yy = xx+dx*dx, xy+dx*dy, yy+dy*dy
				}
			}
		}
		sin, cos := math.Sincos(math.Atan2(float64(2*xy), float64(xx-yy)) / 2)
		step := samples.Point{X: cos, Y: sin}.Scale(1 / max(math.Abs(sin), math.Abs(cos)) / line.XHeight)
		dashes = append(dashes, dash{samples.Point{X: float64(x), Y: float64(y) - line.Middle}.Scale(1 / line.XHeight), step})
	}
	return dashes
}

// slantOf returns the shear under which the steep dashes pile up in the fewest columns.
func slantOf(lines [][]dash) (slant float64) {
	const bin, margin = 0.12, 40
	most := 0.0
	var columns []float64
	for try := -0.6; try < 1.3; try += 0.1 {
		pile := 0.0
		for _, line := range lines[:min(len(lines), 12)] {
			clear(columns)
			for _, d := range line {
				if math.Abs(d.at.Y) < 1.5 {
					column := int((d.at.X+try*d.at.Y)/bin) + margin
					if column >= len(columns) {
						columns = append(columns, make([]float64, column+1)...)
					}
					columns[column] += math.Abs(d.step.Y)
				}
			}
			for _, height := range columns {
				pile += height * height
			}
		}
		if pile > most {
			slant, most = try, pile
		}
	}
	return slant
}

// extent is how a line's ink lies along it, in x-heights.
type extent struct {
	strokes, inked float64
	gaps           []gap
}

type gap struct{ from, to float64 }

func extentOf(line []dash) (e extent) {
	const narrowestGap, widestInAWord = 0.15, 0.4
	var xs []float64
	for _, d := range line {
		if e.strokes += d.strokes(); math.Abs(d.at.Y) < 0.7 {
			xs = append(xs, d.at.X)
		}
	}
	slices.Sort(xs)
	for i := 1; i < len(xs); i++ {
		if e.inked += min(xs[i]-xs[i-1], widestInAWord); xs[i]-xs[i-1] > narrowestGap {
			e.gaps = append(e.gaps, gap{xs[i-1], xs[i]})
		}
	}
	return e
}

// wordGap returns the width above which there are about as many gaps as there should be words.
func (e extent) wordGap() float64 {
	widths := make([]float64, len(e.gaps))
	for i, g := range e.gaps {
		widths[i] = g.to - g.from
	}
	if len(widths) == 0 {
		return 1
	}
	words := 0.7 * e.strokes / strokesToALetter / lettersToAWord
	return max(0.4, number.Quantile(widths, max(0, 1-words/float64(len(widths)))))
}

func (ink *Ink) addLine(index int, line []dash, gaps []gap, wordGap, step, xHeight float64) {
	left, right := math.Inf(1), math.Inf(-1)
	for _, d := range line {
		left, right = min(left, d.at.X), max(right, d.at.X)
	}
	if len(line) == 0 {
		return
	}
	frames := make([]frame, int((right-left)/step)+1)
	for _, d := range line {
		d.addTo(frames, (d.at.X-left)/step, 1)
	}
	dropped := make([]bool, len(frames))
	for _, g := range gaps {
		first, last := int((g.from-left)/step+0.7), int((g.to-left)/step-0.7)
		if first > last {
			first = int(((g.from+g.to)/2 - left) / step)
			last = first
		}
		for k := first; k <= last; k++ {
			frames[k][gapFeature] = float32(number.Clamp(2*(g.to-g.from)/wordGap-0.9, 0, 1))
			dropped[k] = k >= first+longestGap/2 && k <= last-longestGap/2 && frames[k][gapFeature] > 0.5 && frames[k].dot(&frames[k]) < 1.01
		}
	}
	if len(ink.frames) == 0 {
		ink.frames, ink.places = append(ink.frames, frame{}), append(ink.places, place{line: index})
	}
	for k, f := range frames {
		if !dropped[k] {
			f.compress()
			from := (left + float64(k)*step) * xHeight
			ink.frames, ink.places = append(ink.frames, f), append(ink.places, place{index, from, from + step*xHeight})
		}
	}
	ink.frames, ink.places = append(ink.frames, frame{}), append(ink.places, place{line: index})
}
