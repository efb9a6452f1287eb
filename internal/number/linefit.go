package number

// LineFit gathers weighted points, for the least-squares line through them. The zero value has none.
type LineFit struct {
	Weight       float64 // of all the points
	x, y, xx, xy float64
}

// Add counts a point.
func (f *LineFit) Add(x, y, weight float64) {
	f.Weight += weight
	f.x += weight * x
	f.y += weight * y
	f.xx += weight * x * x
	f.xy += weight * x * y
}

// Slope returns the line's slope, which is 0 if the points share one x.
func (f *LineFit) Slope() float64 {
	if spread := f.Weight*f.xx - f.x*f.x; spread > 1e-9*f.Weight*f.xx {
		return (f.Weight*f.xy - f.x*f.y) / spread
	}
	return 0
}

// At returns the line's y at x. There must be a point.
func (f *LineFit) At(x float64) float64 { return f.y/f.Weight + f.Slope()*(x-f.x/f.Weight) }
