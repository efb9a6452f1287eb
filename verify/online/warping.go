package online

import (
	"sync"

	"github.com/ductus/ductus/internal/dtw"
)

// The time functions are those of the pen's position, then pressure if there is any, then the lean if there are both.
const (
	positionFunctions = 9
	allFunctions      = positionFunctions + 3
)

// timeFunctions returns velocity, speed, heading, acceleration along and across the path, turning rate and contact.
func (tr track) timeFunctions() dtw.Series {
	m := newMotion(tr.path, 1)
	cosRate, sinRate := derivative(m.cos), derivative(m.sin)
	turning := tabulate(len(tr.path), func(i int) float64 { return m.cos[i]*sinRate[i] - m.sin[i]*cosRate[i] })
	functions := [][]float64{m.x[1], m.y[1], m.speed, m.cos, m.sin, m.component(2, tangent), m.component(2, sideways), turning, tr.down}
	if tr.pressure != nil {
		functions = append(functions, tr.contact())
		if tr.leanX != nil {
			functions = append(functions, tr.leanX, tr.leanY)
		}
	}
	return standardised(functions...)
}

func warpingDistance(reference, probe *Signature, channels int) float64 {
	_, distance := align(reference.timeFunctions().Select(0, channels), probe.timeFunctions().Select(0, channels))
	return distance / float64(channels)
}

const usualWarping = 0.24

// warpingSpreads returns the references' spread cue as a function of the number of time functions in use.
func warpingSpreads(references []*Signature) func(channels int) float64 {
	spreads := map[int]func() float64{}
	for channels := positionFunctions; channels <= allFunctions; channels++ {
		spreads[channels] = sync.OnceValue(func() float64 {
			var distances []float64
			for i, reference := range references {
				for _, earlier := range references[:i] {
					distances = append(distances, warpingDistance(earlier, reference, channels))
				}
			}
			return spreadCue(distances, usualWarping)
		})
	}
	return func(channels int) float64 { return spreads[channels]() }
}

// warpingWitness is the classic matcher: dynamic time warping on the time functions that all the signatures have.
func warpingWitness(s *style, probe *Signature, e *evidence) {
	channels := probe.timeFunctions().Channels()
	for _, reference := range s.references {
		channels = min(channels, reference.timeFunctions().Channels())
	}
	distances := tabulate(len(s.references), func(i int) float64 { return warpingDistance(s.references[i], probe, channels) })
	e[warpingCue], e[warpingSpread] = logRatio(nearAndMean(distances), usualWarping), s.warpingSpread(channels)
}
