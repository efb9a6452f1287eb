package lognormal

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

const (
	// maxDuration is the longest time with the pen down, in milliseconds, that Analyse accepts.
	maxDuration = 60_000

	period         = 10.0 // ms between the velocities that are fitted
	lowPass        = 8.8  // σ in ms of the Gaussian filter, which passes half the power at 15 Hz, as is usual
	leastPeak      = 0.05 // a speed peak counts when it reaches this share of the greatest speed
	strokesPerPeak = 1.5
	enoughSNR      = 32.0 // dB, past which more strokes would fit only noise
	growthRounds   = 4
)

// Trace is the analysis of the ink between one pen-down and the next pen-up.
type Trace struct {
	Path     samples.Path    // the ink, low-pass filtered and at equal steps of time
	Times    []float64       // of Path
	Velocity []samples.Point // from each point of Path to the next, per millisecond
	Strokes  []Stroke        // in order of time; none for a dot
}

// Midtime returns the time of Velocity[i].
func (t Trace) Midtime(i int) float64 { return (t.Times[i] + t.Times[i+1]) / 2 }

// Rebuilt returns the path that the strokes alone draw from the trace's first point.
func (t Trace) Rebuilt() samples.Path {
	path := slices.Repeat(t.Path[:1], len(t.Path))
	AddDisplacements(path, t.Times, t.Strokes, 1)
	return path
}

// Analysis is a sigma-lognormal fit to a sample of ink.
type Analysis struct {
	Traces  []Trace // one for each of the ink's strokes
	Strokes int     // lognormal strokes in all traces
	Peaks   int     // peaks of speed in all traces
	SNR     float64 // dB: the energy of the filtered velocity over that of its difference from the model's
}

// Analyse fits sigma-lognormal strokes to timed ink. It starts with one stroke for each peak of speed, refines them
// together, and adds strokes where the error is greatest, up to 1.5 for each peak.
func Analyse(ink samples.Ink) (*Analysis, error) {
	traces, topSpeed, err := observe(ink)
	if err != nil {
		return nil, err
	}
	analysis := &Analysis{Traces: traces}
	fitters := make([]*fitter, len(traces))
	var energy float64
	for i, trace := range traces {
		fitters[i] = newFitter(trace, topSpeed)
		fitters[i].seed()
		fitters[i].refine(5)
		analysis.Peaks += len(fitters[i].pulses)
		energy += squares(fitters[i].target)
	}
	snr := func() float64 {
		var noise float64
		for _, f := range fitters {
			noise += squares(f.residual)
		}
		return decibels(energy, noise)
	}
	spare := int((strokesPerPeak - 1) * float64(analysis.Peaks))
	for round := growthRounds; round > 0 && snr() < enoughSNR; round-- {
		spare -= grow(fitters, (spare+round-1)/round)
	}
	for i, f := range fitters {
		f.refine(10)
		traces[i].Strokes = f.strokes()
		analysis.Strokes += len(f.pulses)
	}
	analysis.SNR = snr()
	return analysis, nil
}

// observe filters and differentiates each stroke, and finds the greatest speed.
func observe(ink samples.Ink) (traces []Trace, topSpeed float64, err error) {
	var duration float64
	for _, stroke := range ink.Strokes {
		if len(stroke.T) == 0 {
			return nil, 0, errors.New("the ink has no times, so it has no speed to fit; record it with times")
		}
		if duration += stroke.T[len(stroke.T)-1] - stroke.T[0]; !(duration <= maxDuration) {
			return nil, 0, fmt.Errorf("the pen is down for over %d s; give one signature or line, with times in milliseconds", maxDuration/1000)
		}
		even := samples.Stroke{Points: stroke.Points, T: stroke.T}.ResampledInTime(period)
		trace := Trace{Path: even.Points.Smoothed(lowPass / period), Times: even.T}
		for i := 1; i < len(even.T); i++ {
			velocity := trace.Path[i].Sub(trace.Path[i-1]).Scale(1 / (even.T[i] - even.T[i-1]))
			trace.Velocity = append(trace.Velocity, velocity)
			topSpeed = max(topSpeed, velocity.Norm())
		}
		traces = append(traces, trace)
	}
	if !(topSpeed > 0) || math.IsInf(topSpeed, 0) {
		return nil, 0, errors.New("the pen never moves; give ink that is more than dots")
	}
	if duration < 2*period {
		return nil, 0, fmt.Errorf("the pen is down for only %.3g ms; give times in milliseconds, or none", duration)
	}
	return traces, topSpeed, nil
}

// grow adds up to count pulses at the worst-fitted places of all traces, and returns how many it added.
func grow(fitters []*fitter, count int) int {
	var gaps []gap
	for _, f := range fitters {
		gaps = append(gaps, f.gaps()...)
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Compare(b.energy, a.energy) })
	gaps = gaps[:min(count, len(gaps))]
	for _, f := range fitters {
		before := len(f.pulses)
		for _, g := range gaps {
			if g.fitter == f {
				f.fill(g)
			}
		}
		if len(f.pulses) > before {
			f.refine(6)
		}
	}
	return len(gaps)
}

func squares(vectors []samples.Point) (sum float64) {
	for _, v := range vectors {
		sum += v.Dot(v)
	}
	return sum
}

// decibels stops at 100, so that a perfect fit stays a number.
func decibels(signal, noise float64) float64 { return min(100, 10*math.Log10(signal/noise)) }
