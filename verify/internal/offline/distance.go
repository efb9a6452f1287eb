package offline

import (
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/verify/internal/matcher"
)

// Distances returns how far a probe lies from some references, as named logarithms.
type Distances func(probe *Signature, references []*Signature) []matcher.Cue

const onlyDistance = "distance"

// Distance makes Distances of a single one.
func Distance(measure func(probe *Signature, references []*Signature) float64) Distances {
	return func(probe *Signature, references []*Signature) []matcher.Cue {
		return []matcher.Cue{{Name: onlyDistance, Value: measure(probe, references)}}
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
	e := matcher.NewEvidence(references)
	experience := float64(references-1) / float64(references+1)
	e.Add(matcher.Experience, experience)
	for _, distance := range distances {
		own := usual[distance.Name]
		if least, ok := steadiest[distance.Name]; ok {
			own = max(own, least)
		}
		e.Add(distance.Name, distance.Value-trustIn(distance.Name)*experience*own)
	}
	return e
}

// steadiest holds the usual distances of the steadiest real signers. References that lie closer are near copies, and
// must not ask the same of a fresh signature.
var steadiest = map[string]float64{"patch": 3.05, "course": -2.5, "bend": -2.15, "curves": -1.9}

// trustIn returns the share of a usual distance that would count, were there very many references. Aligned shapes lie
// further apart the more intricate a signature is, but pressures agree about as well for everyone.
func trustIn(distance string) float64 {
	switch distance {
	case swell, shade, grip, blunt:
		return 0.3
	case onlyDistance:
		return 0.75
	}
	return 0.95
}
