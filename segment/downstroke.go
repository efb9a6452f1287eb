package segment

import (
	"cmp"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// downstroke is a stretch in which the pen moves down the page.
type downstroke struct{ top, foot samples.Point }

func (d downstroke) height() float64 { return d.foot.Y - d.top.Y }

// appendDownstrokes adds the path's downstrokes, ignoring reversals smaller than tolerance.
func appendDownstrokes(found []downstroke, path samples.Path, tolerance float64) []downstroke {
	top := 0
	extrema(len(path), func(i int) float64 { return path[i].Y }, tolerance, func(i int, greatest bool) {
		if greatest && i > top && path[i].Y-path[top].Y > tolerance {
			found = append(found, downstroke{path[top], path[i]})
		}
		top = i
	})
	return found
}

// downstrokes returns the line's downstrokes that are long enough to belong to letters, in level coordinates.
func (l *line) downstrokes() []downstroke {
	var found []downstroke
	for _, stroke := range l.strokes {
		found = appendDownstrokes(found, stroke.Points, 0.35*l.xHeight)
	}
	return found
}

// heights sums downstroke heights and their squares. The ratio is a mean height that small wobbles hardly move.
type heights struct{ sum, squares float64 }

func (h *heights) add(strokes []downstroke, weight float64) {
	for _, d := range strokes {
		h.sum += weight * d.height()
		h.squares += weight * d.height() * d.height()
	}
}

// guessXHeight compares the ink's downstrokes with those that the copybook needs for the same text, and returns
// device units. Text such as "-" or "." has none, so its guess is not sure.
func (l *line) guessXHeight() (xHeight float64, sure bool) {
	var drawn, written heights
	var drawnLength, length, tall float64
	for _, c := range l.letters {
		drawn.sum += c.character.downstrokes.sum
		drawn.squares += c.character.downstrokes.squares
		drawnLength += c.character.length
	}
	for _, stroke := range l.raw {
		along := stroke.Points.Length()
		length += along
		tall += along * stroke.Points.Bounds().Height()
	}
	if length == 0 {
		box := samples.Ink{Strokes: l.raw}.Bounds()
		return cmp.Or(box.Width()+box.Height(), 1), false
	}
	for _, stroke := range l.raw {
		written.add(appendDownstrokes(nil, stroke.Points, 0.1*tall/length), 1)
	}
	byLength := length / max(drawnLength, frameStep)
	if drawn.squares < 0.4 || written.sum < 0.02*length {
		return byLength, false
	}
	return written.squares / written.sum * drawn.sum / drawn.squares, true
}

// usualSizes returns for each size the median of those near it in the input. Sizes of another order come from
// another device and are left out, unless the size is not sure, when the nearest sure one stands in for it.
func usualSizes(sizes []float64, sure []bool) []float64 {
	const reach, sameDevice = 25, 2.0
	usual := make([]float64, len(sizes))
	var near []float64
	for i, size := range sizes {
		for d := 1; d <= reach && !sure[i]; d++ {
			if j := i - d; j >= 0 && sure[j] {
				size = sizes[j]
				break
			}
			if j := i + d; j < len(sizes) && sure[j] {
				size = sizes[j]
				break
			}
		}
		near = near[:0]
		for j := max(0, i-reach); j < min(len(sizes), i+reach+1); j++ {
			if sure[j] && sizes[j] < size*sameDevice && sizes[j] > size/sameDevice {
				near = append(near, sizes[j])
			}
		}
		usual[i] = number.Median(near, size)
	}
	return usual
}
