package trace

import (
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// press gives strokes a pressure from the ink that lies across them, its width times its depth, with the
// line's usual at 0.5. Where the ink is another stroke's too, the pressure is carried over from either side.
func (l *line) press(strokes []samples.Stroke) {
	const (
		reach    = 1.8 // pen radii to each side
		readings = 4   // on each side
		blur     = 3   // points
	)
	masses, clears := make([][]float64, len(strokes)), make([][]float64, len(strokes))
	var all []float64
	for s, stroke := range strokes {
		masses[s], clears[s] = make([]float64, len(stroke.Points)), make([]float64, len(stroke.Points))
		for i, p := range stroke.Points {
			along := stroke.Points.Tangent(i)
			across := samples.Point{X: -along.Y, Y: along.X}.Scale(reach * l.radius / readings)
			rim := max(l.depthAt(p.Add(across.Scale(readings+1))), l.depthAt(p.Sub(across.Scale(readings+1))))
			if rim > inkLevel || along == (samples.Point{}) {
				continue
			}
			for k := -readings; k <= readings; k++ {
				masses[s][i] += l.depthAt(p.Add(across.Scale(float64(k))))
			}
			clears[s][i] = 1
			all = append(all, masses[s][i])
		}
	}
	usual := max(number.Median(all, 1), 1e-3)
	for s := range strokes {
		const prior = 0.02
		pressures, weights := samples.Smooth(masses[s], blur), samples.Smooth(clears[s], blur)
		for i, weight := range weights {
			pressures[i] = number.Clamp((pressures[i]/usual+prior)/(weight+prior)/2, 0.1, 1)
		}
		strokes[s].P = pressures
	}
}
