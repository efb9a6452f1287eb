package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// crossingsOf returns the middle of each row's crossing of a stroke. They crowd between a line's baseline and its
// x-line whatever the pen, and bars and underlines add few.
func crossingsOf(marks []picture.Component) (crossings samples.Path) {
	for _, mark := range marks {
		for _, run := range mark.Runs {
			crossings = append(crossings, samples.Point{X: float64(run.From+run.To-1) / 2, Y: float64(run.Y)})
		}
	}
	return crossings
}

// markHeight returns the height of a usual letter or word. Heavy marks count for more, so that specks do not decide it.
func markHeight(marks []picture.Component) float64 {
	marks = slices.SortedFunc(slices.Values(marks), func(a, b picture.Component) int { return cmp.Compare(a.Box.Dy(), b.Box.Dy()) })
	weight := func(mark picture.Component) float64 { return math.Sqrt(float64(mark.Area)) }
	left := 0.0
	for _, mark := range marks {
		left += weight(mark) / 2
	}
	for _, mark := range marks {
		if left -= weight(mark); left <= 0 {
			return float64(max(mark.Box.Dy(), 6))
		}
	}
	return 6
}

// spacingOf returns the distance between lines, or less if they are far apart for their size.
// It is the first clear peak in the autocorrelation of upright strips.
func spacingOf(crossings samples.Path, size samples.Point, height float64) float64 {
	const cellsToAMark, widest = 12, 3.6
	cell := samples.Point{X: 5 * height, Y: height / cellsToAMark}
	var correlation [4*cellsToAMark + 2]float64
	for _, strip := range histogramOf(crossings, size, cell).bandPassed(1.5, cellsToAMark) {
		for lag := range correlation {
			for y := lag; y < len(strip); y++ {
				correlation[lag] += strip[y] * strip[y-lag]
			}
		}
	}
	for lag := cellsToAMark * 2 / 3; lag < len(correlation)-1; lag++ {
		if here := correlation[lag]; here > 0.06*correlation[0] && here >= correlation[lag-1] && here > correlation[lag+1] {
			return min(float64(lag)*cell.Y, widest*height)
		}
	}
	return widest * height
}
