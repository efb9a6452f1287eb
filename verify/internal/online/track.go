package online

import (
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// The frames of a Track.
const (
	FramePeriod = 10.0 // ms
	LeastFrames = 24
	maxFrames   = 2000
	maxPause    = 1000.0 // ms; a longer wait between two points says nothing more

	// A flight of d ms gets the frames of flightScale·(d/flightScale)^flightPower ms. Nothing is recorded in the air,
	// and people hesitate there, so long flights would drown the ink.
	flightScale, flightPower = 40.0, 0.6
)

// Track is a whole signature on one clock, with the pen's flights between strokes as straight lines.
type Track struct {
	Path         samples.Path
	T            []float64 // ms from the first point
	Down         []float64 // 1 if the pen came here on the paper, 0 if through the air
	Pressure     []float64 // nil, like the lean, unless every stroke has it and it varies
	LeanX, LeanY []float64 // the pen's shadow, in pen lengths
}

// join strings the strokes together, evening out what differs between devices.
func join(ink samples.Ink) Track {
	var tr Track
	now, lastStamp := 0.0, math.NaN()
	for _, stroke := range ink.Strokes {
		points, stamps := steadied(stroke)
		for i := range points {
			step, stamp := nominalPeriod, math.NaN()
			if i == 0 {
				step = nominalLiftGap
			}
			if stamps != nil {
				stamp = stamps[i]
			}
			if stamp > lastStamp {
				step = min(max(stamp-lastStamp, leastPeriod), maxPause)
			}
			if len(tr.T) > 0 {
				now += step
			}
			tr.T = append(tr.T, now)
			tr.Down = append(tr.Down, float64(min(i, 1)))
			lastStamp = stamp
		}
		tr.Path = append(tr.Path, points...)
		tr.Pressure = append(tr.Pressure, stroke.P...)
		for i := range min(len(stroke.Azimuth), len(stroke.Altitude)) {
			sin, cos := math.Sincos(stroke.Azimuth[i] * math.Pi / 180)
			shadow := math.Cos(stroke.Altitude[i] * math.Pi / 180)
			tr.LeanX = append(tr.LeanX, shadow*cos)
			tr.LeanY = append(tr.LeanY, shadow*sin)
		}
	}
	varies := func(channel []float64) bool {
		return len(channel) == len(tr.Path) && slices.Max(channel)-slices.Min(channel) > 1e-9
	}
	if !varies(tr.Pressure) {
		tr.Pressure = nil
	}
	if !varies(tr.LeanX) && !varies(tr.LeanY) {
		tr.LeanX, tr.LeanY = nil, nil
	}
	return tr
}

// steadied returns a stroke's points without what is too fast for the frame rate, and its times without jitter:
// devices sample evenly, but stamp each point when it is delivered. A real pause is kept.
func steadied(stroke samples.Stroke) (samples.Path, []float64) {
	count := len(stroke.T)
	if count < 4 {
		return stroke.Points, stroke.T
	}
	period := (stroke.T[count-1] - stroke.T[0]) / float64(count-1)
	drift := make([]float64, count)
	for i, t := range stroke.T {
		drift[i] = t - stroke.T[0] - period*float64(i)
	}
	stamps := samples.Smooth(drift, 2)
	for i, t := range stroke.T {
		stamps[i] = t + number.Clamp(stamps[i]-drift[i], -period/2, period/2)
	}
	if period < 0.75*FramePeriod {
		return stroke.Points.Smoothed(0.3 * FramePeriod / max(period, 0.2)), stamps
	}
	return stroke.Points, stamps
}

// Duration returns the milliseconds from the first point to the last.
func (tr Track) Duration() float64 { return tr.T[len(tr.T)-1] }

// PenDownTime returns the milliseconds on the paper.
func (tr Track) PenDownTime() (total float64) {
	for i := 1; i < len(tr.T); i++ {
		total += tr.Down[i] * (tr.T[i] - tr.T[i-1])
	}
	return total
}

// framed returns the track at about 100 Hz, about its own centre and at unit size.
func (tr Track) framed() Track {
	clock := make([]float64, len(tr.T))
	for i := 1; i < len(clock); i++ {
		step := tr.T[i] - tr.T[i-1]
		if tr.Down[i] == 0 {
			step = flightScale * math.Pow(step/flightScale, flightPower)
		}
		clock[i] = clock[i-1] + step
	}
	count := int(number.Clamp(clock[len(clock)-1]/FramePeriod+1.5, LeastFrames, maxFrames))
	indices := samples.EvenIndices(clock, count)
	pick := func(channel []float64) []float64 {
		if channel == nil {
			return nil
		}
		return samples.Interpolate(channel, indices)
	}
	out := Track{make(samples.Path, count), pick(tr.T), make([]float64, count), pick(tr.Pressure), pick(tr.LeanX), pick(tr.LeanY)}
	for k, index := range indices {
		next := int(number.Clamp(math.Ceil(index), 1, float64(len(clock)-1)))
		out.Path[k] = tr.between(next-1, index-float64(next-1))
		out.Down[k] = tr.Down[next]
	}
	centre, size := moments(out.Path)
	out.Path.Transform(samples.Translation(centre.Scale(-1)).Then(samples.Scaling(1/size, 1/size)))
	return out
}

// between returns the position a share u of the way from point i to the next. On the paper it follows a cubic,
// since the corners of a polyline from a slow device would look like jerks of the hand.
func (tr Track) between(i int, u float64) samples.Point {
	straight := tr.Path[i].Lerp(tr.Path[i+1], u)
	if tr.Down[i+1] == 0 {
		return straight
	}
	chord := tr.Path[i+1].Sub(tr.Path[i])
	span := tr.T[i+1] - tr.T[i]
	bend := func(at int) samples.Point {
		if tr.Down[at] == 0 || at+1 == len(tr.Down) || tr.Down[at+1] == 0 {
			return samples.Point{}
		}
		return tr.Path[at+1].Sub(tr.Path[at-1]).Scale(span / (tr.T[at+1] - tr.T[at-1])).Sub(chord)
	}
	return straight.Add(bend(i).Scale(1 - u).Sub(bend(i + 1).Scale(u)).Scale(u * (1 - u)))
}

// moments returns the mean point, and the root mean square distance from it, which is never zero.
func moments(path samples.Path) (centre samples.Point, size float64) {
	for _, point := range path {
		centre = centre.Add(point.Scale(1 / float64(len(path))))
	}
	for _, point := range path {
		size += point.Sub(centre).Dot(point.Sub(centre))
	}
	return centre, max(math.Sqrt(size/float64(len(path))), signal.Tiny)
}

// Course returns the pen's position at count equal steps of time, smoothed over about one step.
func (s *Signature) Course(count int) samples.Path {
	const fineness = 8
	raw := join(s.ink)
	fine := raw.Path.Pick(samples.EvenIndices(raw.T, count*fineness)).Smoothed(fineness)
	course := make(samples.Path, count)
	for i := range course {
		course[i] = fine[i*fineness+fineness/2]
	}
	return course
}
