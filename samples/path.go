package samples

// Path is a polyline in the order drawn.
type Path []Point

// Length returns the distance along the path.
func (p Path) Length() float64 {
	length := 0.0
	for i := 1; i < len(p); i++ {
		length += p[i].Distance(p[i-1])
	}
	return length
}

// Distances returns the distance along the path to each of its points.
func (p Path) Distances() []float64 {
	distances := make([]float64, len(p))
	for i := 1; i < len(p); i++ {
		distances[i] = distances[i-1] + p[i].Distance(p[i-1])
	}
	return distances
}

// Bounds returns the smallest box around the path.
func (p Path) Bounds() Box {
	box := EmptyBox()
	for _, point := range p {
		box = box.With(point)
	}
	return box
}

// Tangent returns the unit direction at point i, from its neighbours. It is zero for a dot.
func (p Path) Tangent(i int) Point {
	return p[min(i+1, len(p)-1)].Sub(p[max(i-1, 0)]).Unit()
}

// At returns the point at a fractional index, which must lie within the path.
func (p Path) At(index float64) Point {
	i := int(index)
	if i >= len(p)-1 {
		return p[len(p)-1]
	}
	return p[i].Lerp(p[i+1], index-float64(i))
}

// Transform maps the path in place.
func (p Path) Transform(a Affine) {
	for i, point := range p {
		p[i] = a.Apply(point)
	}
}
