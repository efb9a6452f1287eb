package online

import (
	"slices"

	"github.com/ductus/ductus/verify/internal/signal"
)

// loneMismatch stands in for the references' own local mismatch when there is only one.
const loneMismatch = 0.3

// Explanation says where a probe's movement departs from the nearest reference's.
type Explanation struct {
	References     []Track
	Nearest, Probe Track
	Departure      []float64 // the local mismatch at each frame of Nearest
	Usual          []float64 // the upper end of the other references' own, at the same frames
	Partner        []int     // for each frame of Probe, the frame of Nearest that it is aligned with
}

// Explain compares the probe with the reference most like it.
func (m *Model) Explain(probe *Signature) Explanation {
	style, nearest, probe, _ := m.nearest(probe)
	w, departure := mismatchAlong(nearest, probe)
	e := Explanation{Nearest: nearest.track, Probe: probe.track, Departure: departure, Usual: style.usualMismatch(nearest)}
	for _, reference := range style.references {
		e.References = append(e.References, reference.track)
	}
	e.Partner = make([]int, len(probe.track.Path))
	for i, run := range w {
		for j := run.first; j <= run.last; j++ {
			e.Partner[j] = i
		}
	}
	return e
}

// mismatchAlong returns the warp between two signatures, and the local mismatch at each frame of the reference.
func mismatchAlong(reference, probe *Signature) (warp, []float64) {
	a := reference.kinematics().movement
	b := probe.kinematics().movement
	w, _ := align(a, b)
	return w, localMismatch(w.residuals(a, b))
}

// usualMismatch returns the upper end of the other references' local mismatch, at each frame of one of them.
func (s *Style) usualMismatch(reference *Signature) []float64 {
	const allowance = 0.03
	usual := slices.Repeat([]float64{loneMismatch}, len(reference.track.Path))
	for _, other := range s.references {
		if other != reference {
			_, local := mismatchAlong(reference, other)
			for i := range usual {
				usual[i] += local[i]
			}
		}
	}
	return signal.Tabulate(len(usual), func(i int) float64 { return usual[i]/float64(len(s.references)) + allowance })
}
