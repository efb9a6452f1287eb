package picture

import (
	"math"
)

// Spread is the centroid and covariance of ink, in pixels.
type Spread struct {
	X, Y       float64
	XX, XY, YY float64
}

// Spread returns the first and second moments of the ink, of which there must be some.
func (b *Bitmap) Spread() Spread {
	var n, sx, sy, xx, xy, yy float64
	for run := range b.Runs() {
		length, x, y := float64(run.To-run.From), float64(run.From+run.To-1)/2, float64(run.Y)
		n, sx, sy = n+length, sx+length*x, sy+length*y
		xx, xy, yy = xx+length*(x*x+length*length/12), xy+length*x*y, yy+length*(y*y+1.0/12)
	}
	x, y := sx/n, sy/n
	return Spread{X: x, Y: y, XX: xx/n - x*x, XY: xy/n - x*y, YY: yy/n - y*y}
}

// Axes returns the standard deviations along the longest direction and across it.
func (s Spread) Axes() (long, short float64) {
	mean, swing := (s.XX+s.YY)/2, math.Hypot((s.XX-s.YY)/2, s.XY)
	return math.Sqrt(mean + swing), math.Sqrt(mean - swing)
}
