package elastic

import (
	"math"

	"github.com/ductus/ductus/internal/picture"
	"github.com/ductus/ductus/samples"
)

// armSteps are the places along a stroke, in pixels from a point, that describe its course there.
var armSteps = [...]int{-24, -10, 10, 24}

// line describes the recovered stroke at one point.
type line struct {
	arms  [len(armSteps)]Vector // the chords to armSteps, over their steps; shorter where the stroke bends or ends
	width float32               // of the ink, as a logarithm
}

func lineAt(stroke samples.Path, widths []float64, i int) line {
	l := line{width: float32(widths[i])}
	for k, step := range armSteps {
		end := stroke[min(max(i+step, 0), len(stroke)-1)]
		l.arms[k] = vectorOf(end.Sub(stroke[i]).Scale(1 / math.Abs(float64(step))))
	}
	return l
}

// distance compares two courses in whichever sense fits, since a picture does not show which way the pen went.
func (l *line) distance(other *line) float64 {
	var along, against float64
	for k, arm := range l.arms {
		along += arm.sub(other.arms[k]).length()
		against += arm.sub(other.arms[len(l.arms)-1-k]).length()
	}
	return min(along, against)
}

// widthsAlong returns the logarithm of the ink's width across each point of a stroke, over the pen's usual width.
func widthsAlong(stroke samples.Path, ink *picture.Bitmap, pen float64) []float64 {
	const step, smoothing = 0.5, 2.5 // pixels
	widths := make([]float64, len(stroke))
	reach := int(min(1.5*pen, 16) / step)
	for i, point := range stroke {
		tangent := stroke.Tangent(i)
		inked := 1
		for k := -reach; k <= reach; k++ {
			offset := step * float64(k)
			if ink.Ink(int(point.X-tangent.Y*offset+0.5), int(point.Y+tangent.X*offset+0.5)) {
				inked++
			}
		}
		widths[i] = math.Log(step * float64(inked) / pen)
	}
	return samples.Smooth(widths, smoothing)
}
