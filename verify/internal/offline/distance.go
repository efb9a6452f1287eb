package offline

import (
	"slices"

	"gonum.org/v1/gonum/stat"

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

// Relative is a matcher that sets a probe's distances against those of each reference from the others.
type Relative struct {
	references []*Signature
	distances  Distances
	leftOut    [][]matcher.Cue // for each reference; nil if there is only one
}

// NewRelative measures the references against each other.
func NewRelative(references []*Signature, distances Distances) *Relative {
	r := &Relative{references: references, distances: distances}
	if len(references) > 1 {
		r.leftOut = make([][]matcher.Cue, len(references))
		parallel.For(len(references), func(i int) { r.leftOut[i] = distances(references[i], without(references, i)) })
	}
	return r
}

func without[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

// Measure implements matcher.Matcher.
func (r *Relative) Measure(probe *Signature, _ *matcher.Calibration) matcher.Evidence {
	return Evidence(r.distances(probe, r.references), r.leftOut, len(r.references))
}

// Evidence joins a probe's distances with the means of the references' own. Few references show little of how
// a signer varies, so those means count by the cue "experience", which grows from 0 towards 1.
func Evidence(distances []matcher.Cue, leftOut [][]matcher.Cue, references int) matcher.Evidence {
	e := matcher.NewEvidence(min(references, mostCompared))
	e.Cues = append(e.Cues, distances...)
	if len(leftOut) == 0 {
		return e
	}
	experience := float64(e.References-1) / float64(e.References+2)
	e.Add("experience", experience)
	for k, distance := range distances {
		usual := stat.Mean(each(leftOut, func(own []matcher.Cue) float64 { return own[k].Value }), nil)
		e.Add(distance.Name+"_usual", experience*usual)
	}
	return e
}
