package samples

import "math"

// Point is a position or a displacement. x runs right and y runs down; the unit is its owner's.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns k·p.
func (p Point) Scale(k float64) Point { return Point{k * p.X, k * p.Y} }

// Dot returns the scalar product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive when q lies clockwise of p on the page.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Norm returns the length of p.
func (p Point) Norm() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Distance returns the length of p − q.
func (p Point) Distance(q Point) float64 { return p.Sub(q).Norm() }

// Unit returns p at length 1, or zero for zero.
func (p Point) Unit() Point {
	if norm := p.Norm(); norm > 0 {
		return p.Scale(1 / norm)
	}
	return Point{}
}

// Lerp returns the point a share t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point {
	return Point{p.X + t*(q.X-p.X), p.Y + t*(q.Y-p.Y)}
}

// Bezier returns the point at t, from 0 to 1, on the cubic curve with two ends and the control points between them.
func Bezier(from, first, second, to Point, t float64) Point {
	middle := first.Lerp(second, t)
	return from.Lerp(first, t).Lerp(middle, t).Lerp(middle.Lerp(second.Lerp(to, t), t), t)
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// EmptyBox returns the box that holds nothing, from which With and Union grow.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Point{inf, inf}, Point{-inf, -inf}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// Width returns the extent in x.
func (b Box) Width() float64 { return b.Max.X - b.Min.X }

// Height returns the extent in y.
func (b Box) Height() float64 { return b.Max.Y - b.Min.Y }

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.Min.Lerp(b.Max, 0.5) }

// With returns the box grown to hold p.
func (b Box) With(p Point) Box { return b.Union(Box{p, p}) }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	// Branches beat the min and max built-ins, which must propagate NaN.
	if c.Min.X < b.Min.X {
		b.Min.X = c.Min.X
	}
	if c.Min.Y < b.Min.Y {
		b.Min.Y = c.Min.Y
	}
	if c.Max.X > b.Max.X {
		b.Max.X = c.Max.X
	}
	if c.Max.Y > b.Max.Y {
		b.Max.Y = c.Max.Y
	}
	return b
}

// Affine maps (x, y) to (XX·x + XY·y + X0, YX·x + YY·y + Y0).
type Affine struct{ XX, XY, X0, YX, YY, Y0 float64 }

// Translation moves by d.
func Translation(d Point) Affine { return Affine{1, 0, d.X, 0, 1, d.Y} }

// Scaling stretches about the origin.
func Scaling(x, y float64) Affine { return Affine{XX: x, YY: y} }

// Rotation turns clockwise on the page about the origin.
func Rotation(radians float64) Affine {
	sin, cos := math.Sincos(radians)
	return Affine{cos, -sin, 0, sin, cos, 0}
}

// Shear leans ink to the right by tangent for each unit of height above y = 0.
func Shear(tangent float64) Affine { return Affine{XX: 1, XY: -tangent, YY: 1} }

// Apply maps one point.
func (a Affine) Apply(p Point) Point {
	return Point{a.XX*p.X + a.XY*p.Y + a.X0, a.YX*p.X + a.YY*p.Y + a.Y0}
}

// Then returns the map that applies a and then b.
func (a Affine) Then(b Affine) Affine {
	return Affine{
		b.XX*a.XX + b.XY*a.YX, b.XX*a.XY + b.XY*a.YY, b.XX*a.X0 + b.XY*a.Y0 + b.X0,
		b.YX*a.XX + b.YY*a.YX, b.YX*a.XY + b.YY*a.YY, b.YX*a.X0 + b.YY*a.Y0 + b.Y0,
	}
}
