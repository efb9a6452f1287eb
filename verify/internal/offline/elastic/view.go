package elastic

import (
	"math"
	"slices"
)

// view describes the recovered strokes around a point: the root of the share of each direction in 4 by 4 cells.
type view [16 * directions]uint8

const viewScale = 500 // what a root of 1 would be stored as; they hardly pass a half

func (v *view) squaredDistance(w *view) float64 {
	var sum int32
	for k, x := range v {
		d := int32(x) - int32(w[k])
		sum += d * d
	}
	return float64(sum) / (viewScale * viewScale)
}

// departure returns the squared distance from a blend of other views, in which the nearest count most. So a signer may
// make one letter as in one reference, and the next as in another.
func (v *view) departure(others []*view) float64 {
	const (
		preference = 3
		slack      = 0.05 // keeps a very close view from being the only one to count
		negligible = 0.02 // of the nearest one's weight
	)
	distances := make([]float64, 0, 16)
	for _, other := range others {
		distances = append(distances, v.squaredDistance(other))
	}
	least := slices.Min(distances)
	var blend [len(view{})]float32
	var total, sum float32
	for r, other := range others {
		if weight := float32(math.Exp(preference * (least - distances[r]) / (least + slack))); weight > negligible {
			total += weight
			for k, x := range other {
				blend[k] += weight * float32(x)
			}
		}
	}
	for k, x := range v {
		d := float32(x)*total - blend[k]
		sum += d * d
	}
	return float64(sum/(total*total)) / (viewScale * viewScale)
}
