package published

import (
	"math"
	"math/cmplx"

	"github.com/ductus/ductus/verify/internal/offline/feature"

	"github.com/ductus/ductus/samples"
)

// moments are Hu's 7 invariants, the magnitudes of the Zernike moments, and the signature's length, height,
// aspect ratio, line length and number of breaks. They are taken from the skeleton, so the pen does not matter.
func moments(f *feature.Form) []float64 {
	var points samples.Path
	for x, y := range f.Skeleton.Pixels() {
		points = append(points, samples.Point{X: float64(x) - f.Spread.X, Y: float64(y) - f.Spread.Y})
	}
	radius := math.Sqrt(f.Spread.XX + f.Spread.YY + 1)
	values := huInvariants(points, radius)
	// A wide signature leaves most of a disc empty, so it is also measured stretched to fill one.
	stretched := make(samples.Path, len(points))
	for i, p := range points {
		stretched[i] = samples.Point{X: p.X / math.Sqrt(f.Spread.XX+1), Y: p.Y / math.Sqrt(f.Spread.YY+1)}
	}
	for _, z := range []zernike{newZernike(points, samples.Point{}, 2*radius), newZernike(stretched, samples.Point{}, 2.4)} {
		// A00 is constant, and A11 vanishes about the centroid.
		for _, moment := range z[2:] {
			values = append(values, cmplx.Abs(moment))
		}
	}
	length, height := float64(f.Ink.Width), float64(f.Ink.Height)
	breaks := float64(len(f.Ink.Components()) - 1)
	return append(values, math.Log(length), math.Log(height), math.Log(length/height), math.Log(float64(len(points))), math.Log(breaks+3))
}

// huInvariants returns the seven moment invariants of points centred on the origin, with lengths counted in units.
// Each is reduced by a root to the dimension of one moment, keeping its sign.
func huInvariants(points samples.Path, unit float64) []float64 {
	// In the complex moments c(p, q) = mean of zᵖ·z̄^q, each invariant is one product.
	var c11, c20, c30, c21 complex128
	share := complex(1/float64(len(points)), 0)
	for _, p := range points {
		z := complex(p.X/unit, p.Y/unit)
		c11, c20 = c11+share*z*cmplx.Conj(z), c20+share*z*z
		c30, c21 = c30+share*z*z*z, c21+share*z*z*cmplx.Conj(z)
	}
	c12 := cmplx.Conj(c21)
	third := c30 * c12 * c12 * c12
	root := func(x, degree float64) float64 { return math.Copysign(math.Pow(math.Abs(x), 1/degree), x) }
	return []float64{
		real(c11) * unit * unit / (feature.Size * feature.Size), cmplx.Abs(c20), cmplx.Abs(c30), cmplx.Abs(c21),
		root(real(third), 4), root(real(c20*c12*c12), 3), root(imag(third), 4),
	}
}
