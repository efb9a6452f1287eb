// Package noise gives random values that depend only on where they are read, for grain and for slow drift.
package noise

// At returns a fixed value from -1 to 1 for each n.
func At(n uint64) float64 {
	n *= 0x9e3779b97f4a7c15
	n = (n ^ n>>29) * 0xbf58476d1ce4e5b9
	return float64(int32(n>>32)) / (1 << 31)
}

// Smooth varies from -1 to 1, about once for each unit of x, which must not be negative. Each seed gives another curve.
func Smooth(seed uint64, x float64) float64 {
	n := uint64(x)
	u := x - float64(n)
	a, b := At(seed+n), At(seed+n+1)
	return a + u*u*(3-2*u)*(b-a)
}
