package scan

import (
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/internal/noise"
	"github.com/ductus/ductus/samples"
)

// Restyle applies slant, ascenders, descenders, haste and wobble, in place, to a line in x-heights whose baseline is y = 0.
func (l *Look) Restyle(line samples.Ink, rng *rand.Rand) {
	shear := math.Tan(l.Slant * math.Pi / 180)
	stretched := l.Ascenders != 0 || l.Descenders != 0
	if l.Haste == 0 && l.Wobble == 0 && shear == 0 && !stretched {
		return
	}
	for _, stroke := range line.Strokes {
		if l.Haste > 0 {
			cutCorners(stroke.Points, l.Haste)
		}
		if l.Wobble > 0 {
			stray(stroke.Points, l.Wobble, rng.Uint64())
		}
		for i := range stroke.Points {
			point := &stroke.Points[i]
			if stretched {
				point.Y += l.Descenders*beyond(point.Y-0.1) - l.Ascenders*beyond(-point.Y-1.1)
			}
			point.X -= shear * point.Y
		}
	}
}

// beyond is max(0, distance) with its corner rounded, so that a stretched stem has no kink.
func beyond(distance float64) float64 {
	const ease = 0.25
	switch {
	case distance < -ease:
		return 0
	case distance > ease:
		return distance
	}
	return (distance + ease) * (distance + ease) / (4 * ease)
}

// cutCorners smooths a path over a length, as a hurried pen does by starting each movement before the last has ended.
// The pen lags on the way out and on the way back, so that the two delays cancel.
func cutCorners(path samples.Path, length float64) {
	follow := func(first, step int) {
		pen, target := path[first], path[first]
		for i := first + step; i >= 0 && i < len(path); i += step {
			moved := path[i].Distance(target)
			target = path[i]
			pen = pen.Lerp(target, moved/(moved+length/2))
			path[i] = pen
		}
	}
	if len(path) < 3 {
		return
	}
	start, end := path[0], path[len(path)-1]
	follow(0, 1)
	path[len(path)-1] = end
	follow(len(path)-1, -1)
	path[0] = start
}

// stray moves a path by noise that runs along it. A warp moves all the ink in one place alike; this parts the ink that
// the pen laid there at different times, and so changes which lines meet.
func stray(path samples.Path, amount float64, seed uint64) {
	const short, long = 0.8, 2 // x-heights of path between the noise's turns
	along, previous := 0.0, path[0]
	for i, point := range path {
		along += point.Distance(previous)
		previous = point
		x := 0.6*noise.Smooth(seed, along/short) + noise.Smooth(seed+1<<20, along/long)
		y := 0.6*noise.Smooth(seed+2<<20, along/short) + noise.Smooth(seed+3<<20, along/long)
		path[i] = point.Add(samples.Point{X: x, Y: 0.8 * y}.Scale(amount))
	}
}
