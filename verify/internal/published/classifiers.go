package published

import (
	"math"

	"github.com/ductus/ductus/verify/internal/offline"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/verify/internal/offline/feature"
	"github.com/ductus/ductus/verify/internal/published/neural"
)

// The classes that a verifying classifier tells apart.
const (
	forged = iota
	genuine
)

// trainingForms calls add with the references and slight distortions of them as genuine, and with strong
// distortions as forgeries, so that no one else's signatures are needed.
func trainingForms(references []*offline.Signature, add func(form *feature.Form, class int)) {
	for i := range max(32, len(references)) {
		form := references[i%len(references)].Level()
		rng := chance.New(chance.DefaultSeed, uint64(i))
		add(form.Distorted(1.2+rng.Float64(), rng), forged)
		if i >= len(references) {
			form = form.Distorted(0.3, rng)
		}
		add(form, genuine)
	}
}

// trainNetwork fits a perceptron with one hidden layer to the moment invariants and geometry.
func trainNetwork(references []*offline.Signature) func(*offline.Signature) float64 {
	var examples []neural.Example
	var genuines [][]float64
	trainingForms(references, func(form *feature.Form, class int) {
		examples = append(examples, neural.Example{Input: moments(form), Class: class})
		if class == genuine {
			genuines = append(genuines, examples[len(examples)-1].Input)
		}
	})
	// Forgeries lie on every side of the genuine signatures, so the network sees how far each measurement
	// is from their mean and not on which side.
	means := make([]float64, len(genuines[0]))
	spreads := make([]float64, len(genuines[0]))
	for k := range means {
		means[k], spreads[k] = stat.MeanStdDev(each(genuines, func(input []float64) float64 { return input[k] }), nil)
	}
	deviations := func(input []float64) []float64 {
		out := make([]float64, len(input))
		for k, x := range input {
			out[k] = math.Log1p(math.Abs(x-means[k]) / (spreads[k] + 1e-3))
		}
		return out
	}
	// Strangers depart in any measurement, and not only in those that a distortion moves.
	rng := chance.New(chance.DefaultSeed)
	for range 4 * len(genuines) {
		for class, reach := range [...]float64{forged: 2 + 3*rng.Float64(), genuine: 1.2} {
			input := make([]float64, len(means))
			for k := range input {
				input[k] = means[k] + reach*spreads[k]*rng.NormFloat64()
			}
			examples = append(examples, neural.Example{Input: input, Class: class})
		}
	}
	for i := range examples {
		examples[i].Input = deviations(examples[i].Input)
	}
	predict := trained(examples, 32, 2, 5)
	return func(probe *offline.Signature) float64 {
		odds := predict(deviations(moments(probe.Level())))
		return odds[forged] - odds[genuine]
	}
}

// trained returns the log-probabilities of each class, by a network with one hidden layer of the given size.
func trained(examples []neural.Example, hidden, classes, passes int) func([]float64) []float64 {
	rng := chance.New(chance.DefaultSeed)
	scaler := neural.Standardise(examples)
	network := neural.New(rng, len(examples[0].Input), hidden, classes)
	network.Train(examples, passes, rng)
	return func(input []float64) []float64 { return network.Predict(scaler.Apply(input)) }
}

// trainSVM fits a support vector machine with a Gaussian kernel to the gradient features, by coordinate
// descent on its dual. Adding 1 to the kernel stands in for the bias.
func trainSVM(references []*offline.Signature) func(*offline.Signature) float64 {
	const softness, sharpness, passes = 1, 2, 40
	var vectors []feature.Vector
	var signs []float64
	trainingForms(references, func(form *feature.Form, class int) {
		vectors = append(vectors, feature.Gradients(form))
		signs = append(signs, float64(2*class-1))
	})
	kernels := func(v feature.Vector) []float64 {
		return each(vectors, func(w feature.Vector) float64 { return 1 + math.Exp(-sharpness*v.SquaredDistance(w)) })
	}
	gram := each(vectors, kernels)
	alphas := make([]float64, len(vectors))
	decision := func(row []float64) (sum float64) {
		for j, k := range row {
			sum += alphas[j] * signs[j] * k
		}
		return sum
	}
	for range passes {
		for i, row := range gram {
			alphas[i] = min(max(alphas[i]+(1-signs[i]*decision(row))/row[i], 0), softness)
		}
	}
	return func(probe *offline.Signature) float64 { return -decision(kernels(feature.Gradients(probe.Level()))) }
}

// Identifier names signers by a perceptron on moment invariants and geometry.
type Identifier struct {
	predict func([]float64) []float64
}

// NewIdentifier trains on the references of one or more signers, and on slight distortions of them.
func NewIdentifier(signers [][]*offline.Signature) *Identifier {
	var examples []neural.Example
	for class, references := range signers {
		for i := range 24 {
			reference := references[i%len(references)]
			input := moments(reference.Level())
			if i >= len(references) {
				input = moments(reference.Level().Distorted(0.4, chance.New(chance.DefaultSeed, uint64(i))))
			}
			examples = append(examples, neural.Example{Input: input, Class: class})
		}
	}
	return &Identifier{trained(examples, 64, len(signers), 30)}
}

// Scores returns, for each signer, the logarithm of the probability that they made the probe.
func (id *Identifier) Scores(probe *offline.Signature) []float64 {
	return id.predict(moments(probe.Level()))
}
