package elastic

import (
	"math"

	"github.com/ductus/ductus/verify/internal/offline/feature"
)

// line describes the stroke at one point.
type line struct {
	direction Vector  // at twice the stroke's angle, since it has no sense; short at a corner or crossing
	width     float32 // as a logarithm
}

func lineAt(form *feature.Form, p Vector) line {
	const reach = feature.Margin
	var ink, n, sx, sy, xx, xy, yy float32
	for dy := -reach; dy <= reach; dy++ {
		start := (int(p.Y)+dy)*form.Ink.Width + int(p.X) - reach
		for i, inked := range form.Ink.Pix[start:][:2*reach+1] {
			if inked == 0 {
				continue
			}
			x, y := float32(i-reach), float32(dy)
			w := max(1-(x*x+y*y)/(reach*(reach+1)), 0)
			ink += w
			if form.Skeleton.Pix[start+i] != 0 {
				n = n + w
				sx = sx + w*x
				sy = sy + w*y
				xx = xx + w*x*x
				xy = xy + w*x*y
				yy = yy + w*y*y
			}
		}
	}
	xx, xy, yy = xx-sx*sx/n, xy-sx*sy/n, yy-sy*sy/n
	direction := Vector{xx - yy, 2 * xy}.scale(1 / (xx + yy + 1e-3))
	// A slanting skeleton has fewer pixels for its length, by the cosine of its angle to the nearer axis.
	straightness := math.Sqrt(float64(direction.square())) + 1e-6
	cosine := math.Sqrt((1 + math.Abs(float64(direction.X))/straightness) / 2)
	return line{direction, float32(math.Log(float64(ink/n)) + straightness*math.Log(cosine))}
}
