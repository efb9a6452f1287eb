package published

import (
	"math"
	"math/cmplx"

	"github.com/ductus/ductus/samples"
)

// Zernike holds the 16 moments up to order 6: A00, A11, A20, A22, A31, A33 and so on.
type zernike [16]complex128

// newZernike returns the mean of each conjugate Zernike polynomial over points, times (n+1)/π.
// The unit disc is laid on the given circle, and points outside it count as on its rim.
func newZernike(points samples.Path, centre samples.Point, radius float64) (z zernike) {
	for _, p := range points {
		d := p.Sub(centre).Scale(1 / radius)
		if d.Dot(d) > 1 {
			d = d.Unit()
		}
		// With w = ρ·exp(−iθ) and s = ρ², each polynomial is a power of w times a polynomial in s.
		w, s := complex(d.X, -d.Y), d.Dot(d)
		powers := [7]complex128{1}
		for m := range 6 {
			powers[m+1] = powers[m] * w
		}
		radial := [len(z)]float64{
			1, 1, 2*s - 1, 1, 3*s - 2, 1, (6*s-6)*s + 1, 4*s - 3, 1,
			(10*s-12)*s + 3, 5*s - 4, 1, ((20*s-30)*s+12)*s - 1, (15*s-20)*s + 6, 6*s - 5, 1,
		}
		for n, i := 0, 0; n <= 6; n++ {
			for m := n % 2; m <= n; m, i = m+2, i+1 {
				k := radial[i] * float64(n+1) / (math.Pi * float64(len(points)))
				z[i] += complex(k*real(powers[m]), k*imag(powers[m]))
			}
		}
	}
	return z
}

// Distance is Euclidean, over the 32 real and imaginary parts.
func (z *zernike) Distance(other *zernike) float64 {
	sum := 0.0
	for i, moment := range z {
		d := moment - other[i]
		sum += real(d * cmplx.Conj(d))
	}
	return math.Sqrt(sum)
}
