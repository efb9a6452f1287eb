package lognormal

import (
	"math"

	"github.com/ductus/ductus/samples"
)

// seed places one pulse on each peak of speed, reaching to the dips on either side.
func (f *fitter) seed() {
	last := len(f.target) - 1
	if last < 0 {
		return
	}
	speed := func(i int) float64 { return f.target[i].Norm() }
	var peaks []int
	fastest := 0
	for i := range f.target {
		if speed(i) > speed(fastest) {
			fastest = i
		}
		if speed(i) >= leastPeak && (i == 0 || speed(i) > speed(i-1)) && (i == last || speed(i) >= speed(i+1)) {
			peaks = append(peaks, i)
		}
	}
	if len(peaks) == 0 && speed(fastest) > 0 {
		peaks = append(peaks, fastest)
	}
	for _, peak := range peaks {
		from, to := peak, peak
		for from > 0 && speed(from-1) < speed(from) {
			from--
		}
		for to < last && speed(to+1) <= speed(to) {
			to++
		}
		f.pulses = append(f.pulses, pulseOver(f.target, from, to))
	}
}

// pulseOver returns the pulse with the same length, moments in time and turn as the velocities from..to.
func pulseOver(velocity []samples.Point, from, to int) pulse {
	var total, mean, spread float64
	var chord, early, late samples.Point
	for i := from; i <= to; i++ {
		speed := velocity[i].Norm()
		total += speed
		mean += speed * float64(i)
		chord = chord.Add(velocity[i])
	}
	mean /= total
	for i := from; i <= to; i++ {
		lag := float64(i) - mean
		spread += velocity[i].Norm() * lag * lag
		if lag < 0 {
			early = early.Add(velocity[i])
		} else {
			late = late.Add(velocity[i])
		}
	}
	return pulse{
		middle: mean, logWidth: math.Log(1.1 * math.Sqrt(1+spread/total)), skew: usualSigma,
		logLength: math.Log(total), direction: math.Atan2(chord.Y, chord.X),
		turn: 1.5 * math.Atan2(early.Cross(late), early.Dot(late)),
	}.bounded()
}

// gap is a place where the fit is poor.
type gap struct {
	fitter *fitter
	at     int
	energy float64
}

// gaps returns the peaks of the smoothed squared error.
func (f *fitter) gaps() []gap {
	errs := make([]float64, len(f.residual))
	for i, r := range f.residual {
		errs[i] = r.Dot(r)
	}
	errs = samples.Smooth(errs, 3)
	var gaps []gap
	for i, e := range errs {
		if e > 0 && (i == 0 || e > errs[i-1]) && (i == len(errs)-1 || e >= errs[i+1]) {
			gaps = append(gaps, gap{f, i, e})
		}
	}
	return gaps
}

// fill adds a pulse at a gap, by splitting the pulse that is strongest there into an earlier and a later half.
func (f *fitter) fill(g gap) {
	strongest, most := -1, 0.0
	for k, p := range f.pulses {
		lag := (float64(g.at) - p[middle]) / math.Exp(p[logWidth])
		if strength := math.Exp(p[logLength] - lag*lag/2); strength > most {
			strongest, most = k, strength
		}
	}
	if strongest < 0 {
		f.pulses = append(f.pulses, pulse{middle: float64(g.at), logWidth: 1, skew: usualSigma, logLength: -3})
		return
	}
	half := func(side float64) pulse {
		p := f.pulses[strongest]
		p[middle] += side * 0.65 * math.Exp(p[logWidth])
		p[logWidth] += math.Log(0.75)
		p[logLength] -= math.Ln2
		p[direction] += side * p[turn] / 4
		p[turn] *= 0.6
		return p.bounded()
	}
	f.pulses = append(f.pulses, half(1))
	f.pulses[strongest] = half(-1)
}
