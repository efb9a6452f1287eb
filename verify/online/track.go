package online

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/samples"
)

const (
	framePeriod = 10.0 // ms
	leastFrames = 16
	maxFrames   = 2000
	maxPause    = 1000.0 // ms; a longer wait between two points says nothing more
)

// track is a whole signature on one clock, with the pen's flights between strokes as straight lines.
type track struct {
	path              samples.Path
	t                 []float64 // ms from the first point
	down              []float64 // 1 if the pen came here on the paper, 0 if through the air
	pressure          []float64 // nil, like the tilt, unless every stroke has it and it varies
	azimuth, altitude []float64
}

// join strings the strokes together.
func join(ink samples.Ink) track {
	var tr track
	var pressure, azimuth, altitude []float64
	now, lastStamp := 0.0, math.NaN()
	for _, stroke := range ink.Strokes {
		for i := range stroke.Points {
			step, stamp := nominalPeriod, math.NaN()
			if i == 0 {
				step = nominalLiftGap
			}
			if stroke.T != nil {
				stamp = stroke.T[i]
			}
			if stamp > lastStamp {
				step = min(stamp-lastStamp, maxPause)
			}
			if len(tr.t) > 0 {
				now += step
			}
			tr.t, tr.down, lastStamp = append(tr.t, now), append(tr.down, float64(min(i, 1))), stamp
		}
		tr.path = append(tr.path, stroke.Points...)
		pressure, azimuth, altitude = append(pressure, stroke.P...), append(azimuth, stroke.Azimuth...), append(altitude, stroke.Altitude...)
	}
	informative := func(channel []float64) []float64 {
		if len(channel) != len(tr.path) || slices.Min(channel) == slices.Max(channel) {
			return nil
		}
		return channel
	}
	tr.pressure, tr.azimuth, tr.altitude = informative(pressure), informative(azimuth), informative(altitude)
	return tr
}

func (tr track) duration() float64 { return tr.t[len(tr.t)-1] }

// penDownClock returns the time that the pen has spent on the paper, at each point.
func (tr track) penDownClock() []float64 {
	clock := make([]float64, len(tr.t))
	for i := 1; i < len(clock); i++ {
		clock[i] = clock[i-1] + tr.down[i]*(tr.t[i]-tr.t[i-1])
	}
	return clock
}

func (tr track) penDownTime() float64 { return floats.Max(tr.penDownClock()) }

// resampled returns the track at about 100 Hz.
func (tr track) resampled() track {
	count := min(max(int(tr.duration()/framePeriod+1.5), leastFrames), maxFrames)
	indices := samples.EvenIndices(tr.t, count)
	pick := func(channel []float64) []float64 {
		if channel == nil {
			return nil
		}
		return samples.Interpolate(channel, indices)
	}
	out := track{tr.path.Pick(indices), pick(tr.t), make([]float64, count), pick(tr.pressure), pick(tr.azimuth), pick(tr.altitude)}
	for k, index := range indices {
		out.down[k] = tr.down[max(1, int(math.Ceil(index)))]
	}
	return out
}

// Course returns the pen's position at count equal steps of time, smoothed over about one step.
func (s *Signature) Course(count int) samples.Path {
	path := s.track.path.Smoothed(max(2, float64(len(s.track.path))/float64(count)))
	return path.Pick(samples.EvenIndices(s.track.t, count))
}
