// Package penmark draws the marks that a pen makes besides letters. No two are alike.
// Lengths are in any one unit, with y down.
package penmark

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/samples"
)

// Hand draws marks.
type Hand struct {
	XHeight  float64 // the scale of its unsteadiness
	Pressure float64
	Rand     *rand.Rand
}

func (h Hand) between(low, high float64) float64 { return low + (high-low)*h.Rand.Float64() }

// stroke follows a curve from t = 0 to 1 with a slight waver, pressing hardest early on.
func (h Hand) stroke(length float64, curve func(t float64) samples.Point) samples.Stroke {
	const step, waver, wavelength, mostPoints = 0.15, 0.035, 2.2, 4000 // x-heights
	count := min(max(int(length/h.XHeight/step), 12), mostPoints)
	seed := h.Rand.Uint64()
	var stroke samples.Stroke
	for i := range count {
		t := float64(i) / float64(count-1)
		along := t * length / h.XHeight / wavelength
		offset := samples.Point{X: noise.Smooth(seed, along), Y: noise.Smooth(seed+1<<32, along)}
		stroke.Points = append(stroke.Points, curve(t).Add(offset.Scale(waver*h.XHeight)))
		stroke.P = append(stroke.P, min(1, h.Pressure*(0.8+0.35*math.Sin(math.Pi*math.Sqrt(t)))))
		stroke.Char = append(stroke.Char, samples.NoChar)
	}
	return stroke
}

// arc is the curve from one point to another that bows to its left by a height.
func arc(from, to samples.Point, height float64) func(float64) samples.Point {
	along := to.Sub(from).Unit()
	left := samples.Point{X: along.Y, Y: -along.X}
	return func(t float64) samples.Point { return from.Lerp(to, t).Add(left.Scale(4 * t * (1 - t) * height)) }
}

// Line runs from near one point to near another, bowed as the wrist turns.
func (h Hand) Line(from, to samples.Point) samples.Stroke {
	from = from.Add(samples.Point{X: h.between(-0.25, 0.15), Y: h.between(-0.03, 0.08)}.Scale(h.XHeight))
	to = to.Add(samples.Point{X: h.between(-0.1, 0.35), Y: h.between(-0.08, 0.04)}.Scale(h.XHeight))
	length := from.Distance(to)
	return h.stroke(length, arc(from, to, h.between(0.2, 1)*min(0.012*length, 0.1*h.XHeight)))
}

// Ring goes anticlockwise round the inside of a box, and overshoots its start.
func (h Hand) Ring(box samples.Box) samples.Stroke {
	start := h.between(0.25, 0.6) * math.Pi
	sweep := h.between(2.12, 2.28) * math.Pi
	lean := h.between(0, 0.12)
	// Round a long phrase, an ellipse would cut through the first and last letters.
	squareness := 2 / min(2+0.18*box.Width()/box.Height(), 3.2)
	signedPower := func(v float64) float64 { return math.Copysign(math.Pow(math.Abs(v), squareness), v) }
	ring := h.stroke(2*(box.Width()+box.Height()), func(t float64) samples.Point {
		sin, cos := math.Sincos(start + t*sweep)
		spiral := 0.86 + 0.14*t
		x := signedPower(cos) * (box.Width()/2 - (1-spiral)*box.Height()/2)
		y := -(signedPower(sin) + lean*cos) / (1 + lean/2) * spiral * box.Height() / 2
		return box.Centre().Add(samples.Point{X: x, Y: y})
	})
	ring.Points = ring.Points.Smoothed(1)
	return ring
}

// within returns a point near a place in a box, which is given as shares of its width and height.
func (h Hand) within(box samples.Box, x, y float64) samples.Point {
	const scatter = 0.08
	return samples.Point{
		X: box.Min.X + box.Width()*(x+h.between(-scatter, scatter)),
		Y: box.Min.Y + box.Height()*(y+h.between(-scatter, scatter)),
	}
}

// Tick is a short fall and a long rise that fill a box.
func (h Hand) Tick(box samples.Box) samples.Stroke {
	start, foot, end := h.within(box, 0.13, 0.52), h.within(box, 0.37, 0.85), h.within(box, 0.9, 0.1)
	fall, rise := start.Distance(foot), foot.Distance(end)
	down := arc(start, foot, h.between(0, 0.1)*fall)
	up := arc(foot, end, h.between(0.02, 0.09)*rise)
	turn := fall / (fall + rise)
	return h.stroke(2*(fall+rise), func(t float64) samples.Point {
		if t < turn {
			return down(t / turn)
		}
		return up((t - turn) / (1 - turn))
	})
}

// Cross is two diagonals of a box.
func (h Hand) Cross(box samples.Box) []samples.Stroke {
	diagonal := func(fromX, toX float64) samples.Stroke {
		from, to := h.within(box, fromX, 0.16), h.within(box, toX, 0.84)
		length := from.Distance(to)
		return h.stroke(length, arc(from, to, h.between(-0.06, 0.04)*length))
	}
	return []samples.Stroke{diagonal(0.17, 0.83), diagonal(0.83, 0.17)}
}
