package bitmap

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// Spread is the centroid and covariance of ink, in pixels.
type Spread struct {
	Centre     samples.Point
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
	c := samples.Point{X: sx / n, Y: sy / n}
	return Spread{c, xx/n - c.X*c.X, xy/n - c.X*c.Y, yy/n - c.Y*c.Y}
}

// Axes returns the standard deviations along the longest direction and across it.
func (s Spread) Axes() (long, short float64) {
	mean, swing := (s.XX+s.YY)/2, math.Hypot((s.XX-s.YY)/2, s.XY)
	return math.Sqrt(mean + swing), math.Sqrt(mean - swing)
}

// Mapped returns the ink moved by a map of about the given scale, cropped to a margin.
// A pixel becomes ink when more than the share cover of it is covered.
func (b *Bitmap) Mapped(move func(samples.Point) samples.Point, scale, cover float64, margin int) *Bitmap {
	// Enlarged pixels are split, so that their parts land less than a pixel apart.
	split := int(scale*1.1) + 1
	part := 1 / float64(split)
	box := samples.EmptyBox()
	var landed samples.Path
	for run := range b.Runs() {
		for row := range split {
			for column := run.From * split; column < run.To*split; column++ {
				p := move(samples.Point{X: (float64(column) + 0.5) * part, Y: float64(run.Y) + (float64(row)+0.5)*part})
				landed, box = append(landed, p), box.With(p)
			}
		}
	}
	out := New(int(box.Width())+2, int(box.Height())+2)
	coverage := make([]float32, len(out.Pix))
	for _, p := range landed {
		x, y := float32(p.X-box.Min.X), float32(p.Y-box.Min.Y)
		i, fx, fy := int(y)*out.Width+int(x), x-float32(int(x)), y-float32(int(y))
		if i+out.Width+1 < len(coverage) {
			coverage[i] += (1 - fx) * (1 - fy)
			coverage[i+1] += fx * (1 - fy)
			coverage[i+out.Width] += (1 - fx) * fy
			coverage[i+out.Width+1] += fx * fy
		}
	}
	enough := float32(cover / (scale * part * scale * part))
	for i, c := range coverage {
		if c > enough {
			out.Pix[i] = 1
		}
	}
	return out.Cropped(margin)
}
