package online

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/samples"
)

func mean(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

// tabulate returns f of each index below count.
func tabulate(count int, f func(i int) float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

// derivative returns central differences, with the ends repeated.
func derivative(values []float64) []float64 {
	last := len(values) - 1
	return tabulate(len(values), func(i int) float64 { return (values[min(i+1, last)] - values[max(i-1, 0)]) / 2 })
}

func deviation(values []float64) float64 {
	centre, sum := mean(values), 0.0
	for _, value := range values {
		sum += (value - centre) * (value - centre)
	}
	return math.Sqrt(sum / float64(len(values)))
}

// standardise stores values with zero mean and a deviation of weight. Values of order one that vary only by
// rounding, as across a straight line, stay near zero.
func standardise(to []float32, values []float64, weight float64) {
	centre, scale := mean(values), weight/(deviation(values)+1e-9)
	for i, value := range values {
		to[i] = float32((value - centre) * scale)
	}
}

// motion is a path and its derivatives at one scale of smoothing.
type motion struct {
	x, y     [5][]float64 // by order: position, velocity, acceleration, jerk and snap
	speed    []float64
	cos, sin []float64 // of the heading, fading to zero where the pen rests
}

func newMotion(path samples.Path, sigma float64) *motion {
	var m motion
	m.x[0] = samples.Smooth(tabulate(len(path), func(i int) float64 { return path[i].X }), sigma)
	m.y[0] = samples.Smooth(tabulate(len(path), func(i int) float64 { return path[i].Y }), sigma)
	for order := 1; order < len(m.x); order++ {
		m.x[order], m.y[order] = derivative(m.x[order-1]), derivative(m.y[order-1])
	}
	m.speed = tabulate(len(path), func(i int) float64 { return math.Sqrt(m.x[1][i]*m.x[1][i] + m.y[1][i]*m.y[1][i]) })
	rest := 0.05*mean(m.speed) + leastExtent
	m.cos = tabulate(len(path), func(i int) float64 { return m.x[1][i] / (m.speed[i] + rest) })
	m.sin = tabulate(len(path), func(i int) float64 { return m.y[1][i] / (m.speed[i] + rest) })
	return &m
}

// axis is a direction in which to measure a derivative.
type axis int

const (
	across   axis = iota // x
	upDown               // y
	fingers              // x + y, in which a right hand's fingers flex
	wrist                // x − y, in which its wrist swings
	tangent              // along the path
	sideways             // normal to the path
)

// component returns a new slice with the derivative of the given order along an axis.
func (m *motion) component(order int, along axis) []float64 {
	x, y := m.x[order], m.y[order]
	values := make([]float64, len(x))
	switch along {
	case across:
		copy(values, x)
	case upDown:
		copy(values, y)
	case fingers:
		floats.AddTo(values, x, y)
	case wrist:
		floats.SubTo(values, x, y)
	case tangent:
		for i := range values {
			values[i] = m.cos[i]*x[i] + m.sin[i]*y[i]
		}
	case sideways:
		for i := range values {
			values[i] = m.cos[i]*y[i] - m.sin[i]*x[i]
		}
	}
	return values
}
