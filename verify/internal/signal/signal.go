// Package signal smooths, differentiates and standardises the time functions of pen signatures.
package signal

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// Tiny keeps a divisor from being zero.
const Tiny = 1e-12

// Mean returns the arithmetic mean.
func Mean(values []float64) float64 { return floats.Sum(values) / float64(len(values)) }

// Tabulate returns f of each index below count.
func Tabulate(count int, f func(i int) float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

// Derivative returns central differences, with the ends repeated.
func Derivative(values []float64) []float64 {
	last := len(values) - 1
	return Tabulate(len(values), func(i int) float64 { return (values[min(i+1, last)] - values[max(i-1, 0)]) / 2 })
}

// Deviation returns the standard deviation.
func Deviation(values []float64) float64 {
	centre, sum := Mean(values), 0.0
	for _, value := range values {
		sum += (value - centre) * (value - centre)
	}
	return math.Sqrt(sum / float64(len(values)))
}

// Standardise stores values with zero mean and a deviation of weight. Values of order one that vary only by
// rounding, as across a straight line, stay near zero.
func Standardise(to []float32, values []float64, weight float64) {
	centre := Mean(values)
	scale := weight / (Deviation(values) + 1e-9)
	for i, value := range values {
		to[i] = float32((value - centre) * scale)
	}
}

// Motion is a path and its derivatives at one scale of smoothing.
type Motion struct {
	X, Y     [5][]float64 // by order: position, velocity, acceleration, jerk and snap
	Speed    []float64
	Cos, Sin []float64 // of the heading, fading to zero where the pen rests
}

// NewMotion smooths a path by sigma frames.
func NewMotion(path samples.Path, sigma float64) *Motion {
	var m Motion
	m.X[0] = samples.Smooth(Tabulate(len(path), func(i int) float64 { return path[i].X }), sigma)
	m.Y[0] = samples.Smooth(Tabulate(len(path), func(i int) float64 { return path[i].Y }), sigma)
	for order := 1; order < len(m.X); order++ {
		m.X[order] = Derivative(m.X[order-1])
		m.Y[order] = Derivative(m.Y[order-1])
	}
	m.Speed = Tabulate(len(path), func(i int) float64 { return math.Sqrt(m.X[1][i]*m.X[1][i] + m.Y[1][i]*m.Y[1][i]) })
	rest := 0.05*Mean(m.Speed) + Tiny
	m.Cos = Tabulate(len(path), func(i int) float64 { return m.X[1][i] / (m.Speed[i] + rest) })
	m.Sin = Tabulate(len(path), func(i int) float64 { return m.Y[1][i] / (m.Speed[i] + rest) })
	return &m
}

// Axis is a direction in which to measure a derivative.
type Axis int

// The axes.
const (
	Across   Axis = iota // x
	UpDown               // y
	Fingers              // x + y, in which a right hand's fingers flex
	Wrist                // x − y, in which its wrist swings
	Tangent              // along the path
	Sideways             // normal to the path
)

// Component returns a new slice with the derivative of the given order along an axis.
func (m *Motion) Component(order int, along Axis) []float64 {
	x, y := m.X[order], m.Y[order]
	values := make([]float64, len(x))
	switch along {
	case Across:
		copy(values, x)
	case UpDown:
		copy(values, y)
	case Fingers:
		floats.AddTo(values, x, y)
	case Wrist:
		floats.SubTo(values, x, y)
	case Tangent:
		for i := range values {
			values[i] = m.Cos[i]*x[i] + m.Sin[i]*y[i]
		}
	case Sideways:
		for i := range values {
			values[i] = m.Cos[i]*y[i] - m.Sin[i]*x[i]
		}
	}
	return values
}

// Standardised returns a series of channels that each have zero mean and unit deviation.
func Standardised(channels ...[]float64) dtw.Series {
	series := dtw.NewSeries(len(channels[0]), len(channels))
	for c, values := range channels {
		Standardise(series.Channel(c), values, 1)
	}
	return series
}
