package stress

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/signature"
)

const (
	freshStarts    = 0.15 // the share of the budget that goes on trying other tempos and grips
	climbVariation = 1.0
	mutationShare  = 0.25
	mutationSize   = 0.8
	geneLimit      = 3.0 // standard deviations, which keeps the forgery something that a hand could write
)

// genes are the random numbers behind a variant, kept so that it can be made again with a few of them changed.
// Each starts at zero, and so the first variant is the imitation itself.
type genes struct {
	values []float64
	used   int
}

func (g *genes) NormFloat64() float64 {
	if g.used == len(g.values) {
		g.values = append(g.values, 0)
	}
	g.used++
	return g.values[g.used-1]
}

func (g *genes) mutated(rng *rand.Rand) *genes {
	child := &genes{values: make([]float64, len(g.values))}
	for i, value := range g.values {
		if rng.Float64() < mutationShare {
			value += mutationSize * rng.NormFloat64()
		}
		child.values[i] = math.Copysign(min(math.Abs(value), geneLimit), value)
	}
	return child
}

// climb is a (1+1) evolution strategy over fluent imitations of a shape. It stops at the first that passes, or that
// breaks the verifier, since a climb cut short must not count as a rejection.
func (f *Forger) climb(seen samples.Ink, try func(samples.Ink) (Attempt, error), rng *rand.Rand) (Attempt, error) {
	budget := cmp.Or(f.Budget, DefaultBudget)
	var best Attempt
	var bestModel *signature.Signer
	var bestGenes *genes
	for query := range budget {
		model, candidate := bestModel, &genes{}
		if query == 0 || !f.redraws() && float64(query) < freshStarts*float64(budget) {
			var err error
			if model, err = f.start(seen, rng); err != nil {
				return Attempt{}, err
			}
		} else {
			candidate = bestGenes.mutated(rng)
		}
		attempt, err := try(model.Variant(climbVariation, candidate))
		if err != nil {
			return Attempt{}, err
		}
		broke := attempt.Failure != nil && attempt.Failure.Fault != Refused
		if query == 0 || broke || attempt.beats(best) {
			best, bestModel, bestGenes = attempt, model, candidate
		}
		best.Queries = query + 1
		if broke || best.passes(f.Threshold) {
			break
		}
	}
	return best, nil
}

// start returns a signature to climb from. A scan shows the swell of its line, so nothing needs to be inferred.
func (f *Forger) start(seen samples.Ink, rng *rand.Rand) (*signature.Signer, error) {
	if f.redraws() {
		return signature.Learn([]samples.Ink{seen})
	}
	return signature.Imitate(seen, rng)
}

// redraws reports whether the forger's ink was recovered from scans.
func (f *Forger) redraws() bool {
	return f.moulds != nil || f.Paper != nil && f.Paper.WidthFromPressure
}
