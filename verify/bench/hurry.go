package bench

import (
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/verify"
)

// hurry returns the timed forgeries with their clocks scaled to last as long as the references do, in turn.
// A verifier that merely punishes slowness fails on these.
func hurry(forgeries, references []*verify.Signature) (hurried []*verify.Signature) {
	for i, forgery := range forgeries {
		ink, _ := forgery.Ink()
		reference, _ := references[i%len(references)].Ink()
		from, to := duration(ink), duration(reference)
		if from <= 0 || to <= 0 {
			continue
		}
		ink = ink.Clone()
		for _, stroke := range ink.Strokes {
			for k := range stroke.T {
				stroke.T[k] *= to / from
			}
		}
		if signature, err := verify.FromInk(ink); err == nil {
			hurried = append(hurried, signature)
		}
	}
	return hurried
}

func duration(ink samples.Ink) float64 {
	if len(ink.Strokes) == 0 {
		return 0
	}
	first, last := ink.Strokes[0].T, ink.Strokes[len(ink.Strokes)-1].T
	if first == nil || last == nil {
		return 0
	}
	return last[len(last)-1] - first[0]
}
