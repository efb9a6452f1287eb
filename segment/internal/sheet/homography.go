package sheet

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// Homography is a projective map of the plane, as a matrix that multiplies the column (x, y, 1).
type Homography [3][3]float64

func affine(a samples.Affine) Homography {
	return Homography{{a.XX, a.XY, a.X0}, {a.YX, a.YY, a.Y0}, {0, 0, 1}}
}

// enlargement maps the pixels of a picture to those of one that is larger by a factor. Their centres have whole coordinates.
func enlargement(factor float64) Homography {
	return affine(samples.Affine{XX: factor, X0: (factor - 1) / 2, YY: factor, Y0: (factor - 1) / 2})
}

// Apply maps one point.
func (h Homography) Apply(p samples.Point) samples.Point {
	w := 1 / (h[2][0]*p.X + h[2][1]*p.Y + h[2][2])
	return samples.Point{X: w * (h[0][0]*p.X + h[0][1]*p.Y + h[0][2]), Y: w * (h[1][0]*p.X + h[1][1]*p.Y + h[1][2])}
}

// Map returns a mapped copy of a path.
func (h Homography) Map(path samples.Path) samples.Path {
	mapped := make(samples.Path, len(path))
	for i, p := range path {
		mapped[i] = h.Apply(p)
	}
	return mapped
}

// then returns the map that applies h and then next.
func (h Homography) then(next Homography) (both Homography) {
	for i := range 3 {
		for j := range 3 {
			both[i][j] = next[i][0]*h[0][j] + next[i][1]*h[1][j] + next[i][2]*h[2][j]
		}
	}
	return both
}

// Inverse returns the map that undoes h. The adjugate serves, since a homography's scale is free.
func (h Homography) Inverse() (inverse Homography) {
	for i := range 3 {
		for j := range 3 {
			inverse[j][i] = h[(i+1)%3][(j+1)%3]*h[(i+2)%3][(j+2)%3] - h[(i+1)%3][(j+2)%3]*h[(i+2)%3][(j+1)%3]
		}
	}
	return inverse
}

// fromSquare maps the unit square's corners, clockwise from (0, 0), to those of a quadrilateral.
func fromSquare(q [4]samples.Point) Homography {
	a, b := q[1].Sub(q[2]), q[3].Sub(q[2])
	skew := q[0].Sub(q[1]).Add(q[2]).Sub(q[3])
	g, h := skew.Cross(b)/a.Cross(b), a.Cross(skew)/a.Cross(b)
	across, down := q[1].Scale(1+g).Sub(q[0]), q[3].Scale(1+h).Sub(q[0])
	return Homography{{across.X, down.X, q[0].X}, {across.Y, down.Y, q[0].Y}, {g, h, 1}}
}

// rectifying returns the map from a photograph of the given size to the rectangle that it shows as a quadrilateral.
// The rectangle keeps the quadrilateral's area. Its proportions follow from a phone's usual focal length.
func rectifying(q [4]samples.Point, size samples.Point) Homography {
	focal := 0.8 * max(size.X, size.Y)
	toPicture := fromSquare(q)
	centred := toPicture.then(affine(samples.Translation(size.Scale(-0.5))))
	side := func(column int) float64 {
		return math.Hypot(math.Hypot(centred[0][column], centred[1][column]), focal*centred[2][column])
	}
	area := q[2].Sub(q[0]).Cross(q[3].Sub(q[1])) / 2
	width := math.Sqrt(area * side(0) / side(1))
	return toPicture.Inverse().then(affine(samples.Scaling(width, area/width)))
}
