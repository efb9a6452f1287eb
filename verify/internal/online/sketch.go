package online

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/verify/internal/signal"
)

const sketchParts, sketchHeadings = 16, 8

// sketchOf describes a track roughly, turned by an angle: how far the pen goes in each direction, in each part of its way.
func sketchOf(tr Track, turn float64) []float64 {
	sketch := make([]float64, sketchParts*sketchHeadings)
	distances := tr.Path.Distances()
	total := distances[len(distances)-1] + signal.Tiny
	for i := 1; i < len(tr.Path); i++ {
		step := tr.Path[i].Sub(tr.Path[i-1])
		part := number.Clamp(sketchParts*distances[i]/total-0.5, 0, sketchParts-1)
		heading := ((math.Atan2(step.Y, step.X)+turn)/(2*math.Pi) + 2) * sketchHeadings
		for k := range 4 {
			p, h := int(part)+k/2, int(heading)+k%2
			share := (1 - math.Abs(part-float64(p))) * (1 - math.Abs(heading-float64(h)))
			sketch[min(p, sketchParts-1)*sketchHeadings+h%sketchHeadings] += share * (distances[i] - distances[i-1]) / total
		}
	}
	return sketch
}

// sketchBytes takes square roots, so that the distance between two sketches is Hellinger's.
func sketchBytes(sketch []float64) []byte {
	const scale = 900 // no share passes that of a whole part
	out := make([]byte, len(sketch))
	for i, share := range sketch {
		out[i] = uint8(min(scale*math.Sqrt(share), 255))
	}
	return out
}

// Sketches returns a rough description of the signature at each of many turns, to compare with Model.Sketches.
func (s *Signature) Sketches() (sketches [][]byte) {
	const turns = 24
	for k := range turns {
		sketches = append(sketches, sketchBytes(sketchOf(s.track, 2*math.Pi*float64(k)/turns)))
	}
	return sketches
}

// Sketches returns a rough description of each style.
func (m *Model) Sketches() (sketches [][]byte) {
	for _, style := range m.styles {
		mean := make([]float64, sketchParts*sketchHeadings)
		for _, reference := range style.references {
			floats.AddScaled(mean, 1/float64(len(style.references)), sketchOf(reference.track, 0))
		}
		sketches = append(sketches, sketchBytes(mean))
	}
	return sketches
}
