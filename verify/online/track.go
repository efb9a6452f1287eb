package online

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

const (
	framePeriod = 10.0 // ms
	leastFrames = 24
	maxFrames   = 2000
	maxPause    = 1000.0 // ms; a longer wait between two points says nothing more

	// A flight of d ms gets the frames of flightScale·(d/flightScale)^flightPower ms. Nothing is recorded in the air,
	// and people hesitate there, so long flights would drown the ink.
	flightScale, flightPower = 40.0, 0.6
)

// track is a whole signature on one clock, with the pen's flights between strokes as straight lines.
type track struct {
	path         samples.Path
	t            []float64 // ms from the first point
	down         []float64 // 1 if the pen came here on the paper, 0 if through the air
	pressure     []float64 // nil, like the lean, unless every stroke has it and it varies
	leanX, leanY []float64 // the pen's shadow, in pen lengths
}

// join strings the strokes together, evening out what differs between devices.
func join(ink samples.Ink) track {
	var tr track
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
			if len(tr.t) > 0 {
				now += step
			}
			tr.t, tr.down, lastStamp = append(tr.t, now), append(tr.down, float64(min(i, 1))), stamp
		}
		tr.path, tr.pressure = append(tr.path, points...), append(tr.pressure, stroke.P...)
		for i := range min(len(stroke.Azimuth), len(stroke.Altitude)) {
			sin, cos := math.Sincos(stroke.Azimuth[i] * math.Pi / 180)
			shadow := math.Cos(stroke.Altitude[i] * math.Pi / 180)
			tr.leanX, tr.leanY = append(tr.leanX, shadow*cos), append(tr.leanY, shadow*sin)
		}
	}
	varies := func(channel []float64) bool {
		return len(channel) == len(tr.path) && slices.Max(channel)-slices.Min(channel) > 1e-9
	}
	if !varies(tr.pressure) {
		tr.pressure = nil
	}
	if !varies(tr.leanX) && !varies(tr.leanY) {
		tr.leanX, tr.leanY = nil, nil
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
	if period < 0.75*framePeriod {
		return stroke.Points.Smoothed(0.3 * framePeriod / max(period, 0.2)), stamps
	}
	return stroke.Points, stamps
}

func (tr track) duration() float64 { return tr.t[len(tr.t)-1] }

func (tr track) penDownTime() (total float64) {
	for i := 1; i < len(tr.t); i++ {
		total += tr.down[i] * (tr.t[i] - tr.t[i-1])
	}
	return total
}

// framed returns the track at about 100 Hz, about its own centre and at unit size.
func (tr track) framed() track {
	clock := make([]float64, len(tr.t))
	for i := 1; i < len(clock); i++ {
		step := tr.t[i] - tr.t[i-1]
		if tr.down[i] == 0 {
			step = flightScale * math.Pow(step/flightScale, flightPower)
		}
		clock[i] = clock[i-1] + step
	}
	count := int(number.Clamp(clock[len(clock)-1]/framePeriod+1.5, leastFrames, maxFrames))
	indices := samples.EvenIndices(clock, count)
	pick := func(channel []float64) []float64 {
		if channel == nil {
			return nil
		}
		return samples.Interpolate(channel, indices)
	}
	out := track{make(samples.Path, count), pick(tr.t), make([]float64, count), pick(tr.pressure), pick(tr.leanX), pick(tr.leanY)}
	for k, index := range indices {
		next := int(number.Clamp(math.Ceil(index), 1, float64(len(clock)-1)))
		out.path[k], out.down[k] = tr.between(next-1, index-float64(next-1)), tr.down[next]
	}
	centre, size := moments(out.path)
	out.path.Transform(samples.Translation(centre.Scale(-1)).Then(samples.Scaling(1/size, 1/size)))
	return out
}

// between returns the position a share u of the way from point i to the next. On the paper it follows a cubic,
// since the corners of a polyline from a slow device would look like jerks of the hand.
func (tr track) between(i int, u float64) samples.Point {
	straight := tr.path[i].Lerp(tr.path[i+1], u)
	if tr.down[i+1] == 0 {
		return straight
	}
	chord, span := tr.path[i+1].Sub(tr.path[i]), tr.t[i+1]-tr.t[i]
	bend := func(at int) samples.Point {
		if tr.down[at] == 0 || at+1 == len(tr.down) || tr.down[at+1] == 0 {
			return samples.Point{}
		}
		return tr.path[at+1].Sub(tr.path[at-1]).Scale(span / (tr.t[at+1] - tr.t[at-1])).Sub(chord)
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
	return centre, max(math.Sqrt(size/float64(len(path))), leastExtent)
}

// Course returns the pen's position at count equal steps of time, smoothed over about one step.
func (s *Signature) Course(count int) samples.Path {
	const fineness = 8
	raw := join(s.ink)
	fine := raw.path.Pick(samples.EvenIndices(raw.t, count*fineness)).Smoothed(fineness)
	course := make(samples.Path, count)
	for i := range course {
		course[i] = fine[i*fineness+fineness/2]
	}
	return course
}
