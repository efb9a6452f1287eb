package stress

import (
	"math/rand/v2"
	"slices"
)

// Condition is a way in which a signature may be captured or saved. A sound verifier accepts a genuine one under each,
// or says that it cannot judge it.
type Condition string

// The conditions that the report treats apart. The rest are in penConditions and scanConditions.
const (
	Plain       Condition = "plain"        // the same probes, unaltered
	FormGenuine Condition = "form-genuine" // these three have their references on the form too
	FormForged  Condition = "form-forged"
	Unsigned    Condition = "unsigned"

	formReference Condition = "form-reference"
)

// alteration is a condition, and how to bring it about.
type alteration struct {
	name        Condition
	title, help string
	apply       func(probe *original, rng *rand.Rand) Specimen // nil for those with references on the form
}

var plain = alteration{Plain, "Unaltered", "The same signatures as the corpus has them.",
	func(probe *original, _ *rand.Rand) Specimen { return probe.Specimen }}

var formConditions = []alteration{
	{FormGenuine, "Signed form", "References and probes are on the same printed cheque.", nil},
	{FormForged, "Forged form", "The same cheque with a forgery, or another person's signature. It should be rejected.", nil},
	{Unsigned, "Unsigned form", "The same cheque, filled in and not signed. It should never be accepted.", nil},
}

func conditionsFor(images bool) []alteration {
	if images {
		return slices.Concat([]alteration{plain}, scanConditions, formConditions)
	}
	return slices.Concat([]alteration{plain}, penConditions)
}

// Genuine reports whether the condition's probes are the signer's own.
func (c Condition) Genuine() bool { return c != FormForged && c != Unsigned }

// original is a real signature that is about to be altered.
type original struct {
	Specimen
	*cutting // nil for ink
}

// originals prepares up to count specimens, spread over them all. It passes over pictures that show nothing.
func originals(specimens []Specimen, count int) (chosen []*original) {
	count = min(count, len(specimens))
	for i := range count {
		o := &original{Specimen: specimens[i*len(specimens)/count]}
		if o.Image != nil {
			o.cutting = newCutting(o.Image)
		}
		if o.cutting != nil || o.Image == nil && len(o.Ink.Strokes) > 0 {
			chosen = append(chosen, o)
		}
	}
	return chosen
}
