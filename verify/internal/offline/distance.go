package offline

import (
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/internal/matcher"
)

// Distances returns how far a probe lies from some references, as named logarithms.
type Distances func(probe *Signature, references []*Signature) []matcher.Cue

// Distance makes Distances of a single one.
func Distance(measure func(probe *Signature, references []*Signature) float64) Distances {
	return func(probe *Signature, references []*Signature) []matcher.Cue {
		return []matcher.Cue{{Name: "distance", Value: measure(probe, references)}}
	}
}

// Relative returns a matcher that sets a probe's distances against those of the references from each other.
func Relative(references []*Signature, distances Distances) matcher.Matcher[*Signature] {
	usual := usualOf(leftOut(references, distances))
	return matcher.Func[*Signature](func(probe *Signature, _ *matcher.Calibration) matcher.Evidence {
		return Evidence(distances(probe, references), usual, len(references))
	})
}

// leftOut returns the distances of each reference from the others, or nil if there is only one.
func leftOut(references []*Signature, distances Distances) [][]matcher.Cue {
	if len(references) == 1 {
		return nil
	}
	all := make([][]matcher.Cue, len(references))
	parallel.For(len(references), func(i int) { all[i] = distances(references[i], without(references, i)) })
	return all
}

func without[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

// usualOf returns the median of each distance, by name.
func usualOf(leftOut [][]matcher.Cue) map[string]float64 {
	if len(leftOut) == 0 {
		return nil
	}
	usual := map[string]float64{}
	for k, cue := range leftOut[0] {
		values := each(leftOut, func(own []matcher.Cue) float64 { return own[k].Value })
		slices.Sort(values)
		usual[cue.Name] = (values[len(values)/2] + values[(len(values)-1)/2]) / 2
	}
	return usual
}

// Evidence counts a probe's distances from the references' usual ones. Few references show little of how a signer
// varies, and even many leave some of it to what is usual for everyone, which the cues "bias" and "experience" supply.
func Evidence(distances []matcher.Cue, usual map[string]float64, references int) matcher.Evidence {
	const trust = 0.75 // in the references' own distances, were there very many
	e := matcher.NewEvidence(references)
	experience := float64(references-1) / float64(references+1)
	e.Add(matcher.Experience, experience)
	for _, distance := range distances {
		e.Add(distance.Name, distance.Value-trust*experience*usual[distance.Name])
	}
	return e
}
