package corpus

import "github.com/ductus/ductus/samples"

// Hurried returns a forgery with its clock scaled to last a share of a reference's duration.
// It returns blank ink unless both have times.
func Hurried(forgery, reference samples.Ink, share float64) samples.Ink {
	from, to := duration(forgery), share*duration(reference)
	if from <= 0 || to <= 0 {
		return samples.Ink{}
	}
	forgery = forgery.Clone()
	for _, stroke := range forgery.Strokes {
		for k := range stroke.T {
			stroke.T[k] *= to / from
		}
	}
	return forgery
}

func duration(ink samples.Ink) float64 {
	if len(ink.Strokes) == 0 {
		return 0
	}
	first := ink.Strokes[0].T
	last := ink.Strokes[len(ink.Strokes)-1].T
	if first == nil || last == nil {
		return 0
	}
	return last[len(last)-1] - first[0]
}
