package online

import (
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"github.com/ductus/ductus/verify/internal/signal"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
)

// comparison holds the ways in which a probe differs from one reference, once their movements are aligned.
// All but level run from 0, the same, towards 1. Those of channels that either lacks are NaN.
type comparison struct {
	movement  float64 // Σ|a − b| / Σ(|a| + |b|) over the movement channels
	bestThird float64 // the same in the third of the signature that agrees best: even there a forger is off
	shape     float64 // what a similarity transform leaves unexplained of the pen's displacements
	pressure  float64
	level     float64 // mean difference in recorded pressure
	lean      float64
}

// localSigma is the reach, in frames, of a local mismatch.
const localSigma = 5

var aligners = sync.Pool{New: func() any { return &dtw.Aligner{Cost: dtw.L1} }}

// warp tells, for each frame of a reference, the run of a probe's frames that it is aligned with.
type warp []struct{ first, last int }

// align returns the warp between two series, and their distance for each step of it.
func align(reference, probe dtw.Series) (warp, float64) {
	aligner := aligners.Get().(*dtw.Aligner)
	defer aligners.Put(aligner)
	path, distance := aligner.Path(reference, probe)
	w := make(warp, reference.Len())
	for k, pair := range path {
		if k == 0 || path[k-1].A != pair.A {
			w[pair.A].first = pair.B
		}
		w[pair.A].last = pair.B
	}
	return w, float64(distance) / float64(len(path))
}

// WarpedDistance returns the distance between two series for each step of their alignment.
func WarpedDistance(reference, probe dtw.Series) float64 {
	_, distance := align(reference, probe)
	return distance
}

// residuals returns Σ|a − b| and Σ(|a| + |b|) over the channels, at each frame a of the reference.
// There b is the mean of the probe's frames that are aligned with it.
func (w warp) residuals(reference, probe dtw.Series) (difference, magnitude []float64) {
	difference = make([]float64, len(w))
	magnitude = make([]float64, len(w))
	sums := make([]float64, probe.Len()+1)
	shares := signal.Tabulate(len(w), func(i int) float64 { return 1 / float64(w[i].last-w[i].first+1) })
	for c := range reference.Channels() {
		sum := 0.0
		for j, value := range probe.Channel(c) {
			sum += float64(value)
			sums[j+1] = sum
		}
		for i, value := range reference.Channel(c) {
			a := float64(value)
			b := (sums[w[i].last+1] - sums[w[i].first]) * shares[i]
			difference[i] += math.Abs(a - b)
			magnitude[i] += math.Abs(a) + math.Abs(b)
		}
	}
	return difference, magnitude
}

// localMismatch returns the movement's mismatch around each frame.
func localMismatch(difference, magnitude []float64) []float64 {
	around := samples.Smooth(magnitude, localSigma)
	floats.AddConst(signal.Tiny, around)
	return floats.DivTo(around, samples.Smooth(difference, localSigma), around)
}

// similarity returns the correlation of two paths' displacements over 100 ms, as complex numbers. Its phase is
// the angle by which the probe is turned, and its modulus is 1 if they are the same shape.
func (w warp) similarity(reference, probe samples.Path) complex128 {
	const lag = 10
	at := func(i int) samples.Point { return probe[w[i].first].Lerp(probe[w[i].last], 0.5) }
	var cross complex128
	referenceEnergy, probeEnergy := signal.Tiny, signal.Tiny
	for i := lag; i < len(w); i++ {
		a := reference[i].Sub(reference[i-lag])
		b := at(i).Sub(at(i - lag))
		cross += complex(a.Dot(b), a.Cross(b))
		referenceEnergy += a.Dot(a)
		probeEnergy += b.Dot(b)
	}
	return cross / complex(math.Sqrt(referenceEnergy*probeEnergy), 0)
}

func compare(reference, probe *Signature) comparison {
	a, b := reference.kinematics(), probe.kinematics()
	w, _ := align(a.movement, b.movement)
	difference, magnitude := w.residuals(a.movement, b.movement)
	local := localMismatch(difference, magnitude)
	slices.Sort(local)
	likeness := cmplx.Abs(w.similarity(reference.track.Path, probe.track.Path))
	c := comparison{
		movement: floats.Sum(difference) / (floats.Sum(magnitude) + signal.Tiny), bestThird: signal.Mean(local[:len(local)/3]),
		shape: math.Sqrt(max(0, 1-likeness*likeness)), pressure: math.NaN(), level: math.NaN(), lean: math.NaN(),
	}
	down := reference.track.Down
	onPaper := func(a, b dtw.Series) float64 {
		difference, magnitude := w.residuals(a, b)
		return floats.Dot(difference, down) / (floats.Dot(magnitude, down) + signal.Tiny)
	}
	if a.pressure.Len() > 0 && b.pressure.Len() > 0 {
		c.pressure = onPaper(a.pressure, b.pressure)
		difference, _ := w.residuals(a.level, b.level)
		c.level = floats.Dot(difference, down) / (floats.Sum(down) + signal.Tiny)
	}
	if a.lean.Len() > 0 && b.lean.Len() > 0 {
		c.lean = onPaper(a.lean, b.lean)
	}
	return c
}

// turnedLike returns the probe rotated to lie as the reference does. It leaves most of a slight turn, which is part of
// a person's habit, and a probe too unlike the reference for any angle to mean much.
func (s *Signature) turnedLike(reference *Signature) *Signature {
	const slightTurn, leastLikeness = 0.09, 0.7 // radians
	w, _ := align(reference.kinematics().movement.Select(0, turnProof), s.kinematics().movement.Select(0, turnProof))
	likeness, angle := cmplx.Polar(w.similarity(reference.track.Path, s.track.Path))
	if likeness < leastLikeness {
		return s
	}
	return s.transformed(samples.Rotation(-angle * (1 - math.Exp(-angle*angle/(slightTurn*slightTurn)))))
}

// transformed returns the signature with its track, but not its ink, moved.
func (s *Signature) transformed(a samples.Affine) *Signature {
	track := s.track
	track.Path = slices.Clone(track.Path)
	track.Path.Transform(a)
	return newSignature(s.ink, track)
}
