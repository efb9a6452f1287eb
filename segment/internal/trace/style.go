package trace

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
)

// style is how a writer's proportions differ from the copybook's.
type style struct {
	slant               float64 // tangent; right is positive
	width               float64 // of letters, over the copybook's
	ascender, descender float64 // x-heights above and below the small letters
	gap, space          float64 // between letters and between words, in the copybook's proportions
	joins               float64 // the share of neighbouring letters that are joined
}

// regular returns a point of a picture in the copybook's proportions.
func (s *style) regular(z *zone, p samples.Point) samples.Point {
	const lip = 0.1 // beyond the small letters, which keeps their scale
	q := z.upright(p, s.slant)
	switch {
	case q.Y < -1-lip:
		q.Y = -1 - lip + (q.Y+1+lip)*(1-lip)/max(0.5, s.ascender-lip)
	case q.Y > lip:
		q.Y = lip + (q.Y-lip)*(1-lip)/max(0.5, s.descender-lip)
	}
	q.X /= s.width
	return q
}

// inPixels returns a short displacement, given in the copybook's proportions, as it lies in a picture.
func (s *style) inPixels(z *zone, d samples.Point) samples.Point {
	return samples.Point{X: d.X*s.width - s.slant*d.Y, Y: d.Y}.Scale(z.xHeight)
}

// slantOf returns the commonest lean of the steep parts of the lines.
func slantOf(lines []*line) float64 {
	const (
		leftmost, rightmost = -30, 55 // degrees
		widest              = 70
		blur                = 8
		chord               = 10 // points
	)
	leans := make([]float64, 2*widest+1)
	for _, l := range lines {
		for _, b := range l.branches {
			for i := chord; i < len(b.path); i += 2 {
				if d := b.path[i].Sub(b.path[i-chord]).Unit(); math.Abs(d.Y) > 0.35 {
					leans[int(math.Atan(-d.X/d.Y)*180/math.Pi+widest+0.5)] += math.Abs(d.Y)
				}
			}
		}
	}
	leans = samples.Smooth(leans, blur)[widest+leftmost : widest+rightmost]
	if slices.Max(leans) == 0 {
		return 0
	}
	return math.Tan(float64(slices.Index(leans, slices.Max(leans))+leftmost) * math.Pi / 180)
}

// guessStyle sets the lines' zones and returns their proportions, before any letter is placed.
func guessStyle(lines []*line, a *alphabet) style {
	const (
		guessNoise     = 1.0
		column, spread = 0.1, 4 // x-heights, and columns: ink fills the gaps within a word, and not the spaces
	)
	s := style{slant: slantOf(lines), gap: 0.3, space: 1.3, joins: 0.5}
	parallel.For(len(lines), func(i int) { lines[i].guessZone(a) })
	poolXHeights(lines, guessNoise)
	var widths, ascenders, descenders []float64
	for _, l := range lines {
		l.guessed = l.zone.clone()
		var heights []float64
		inked := map[int]bool{}
		for _, d := range l.dabs() {
			q := l.zone.upright(d.at, s.slant)
			heights = append(heights, q.Y)
			for i := 0; i < spread && q.Y > -1 && q.Y < 0; i++ {
				inked[int(math.Floor(q.X/column))+i] = true
			}
		}
		expected, ascends, descends := 0.0, false, false
		for _, c := range l.letters {
			expected += a.of(c.char).width + 0.33
			ascends = ascends || isSmall(c.char) && a.of(c.char).profile[0] > 0.8
			descends = descends || isSmall(c.char) && a.of(c.char).profile[2] > 0.8
		}
		widths = append(widths, column*float64(len(inked))/expected)
		if ascends {
			ascenders = append(ascenders, -number.Quantile(heights, 0.01)-1)
		}
		if descends {
			descenders = append(descenders, number.Quantile(heights, 0.995))
		}
	}
	s.width = number.Clamp(number.Median(widths, 1), 0.5, 2.5)
	s.ascender = number.Clamp(number.Median(ascenders, 1), 0.4, 2.5)
	s.descender = number.Clamp(number.Median(descenders, 1), 0.4, 2.5)
	return s
}
