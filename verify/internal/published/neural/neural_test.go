package neural

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// quadrants is exclusive-or with noise, far from unit scale, which no network without a hidden layer can learn.
func quadrants(rng *rand.Rand, count int) []Example {
	examples := make([]Example, count)
	for i := range examples {
		x, y := rng.IntN(2), rng.IntN(2)
		examples[i] = Example{[]float64{500 + 100*float64(x) + 10*rng.NormFloat64(), float64(y) + 0.1*rng.NormFloat64(), 7}, x ^ y}
	}
	return examples
}

func TestLearnsExclusiveOr(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	examples := quadrants(rng, 200)
	scaler := Standardise(examples)
	network := New(rng, 3, 8, 6, 2)
	network.Train(examples, 40, rng)
	for _, example := range quadrants(rng, 100) {
		got := network.Predict(scaler.Apply(example.Input))
		if floats.MaxIdx(got) != example.Class || math.Abs(floats.LogSumExp(got)) > 1e-9 {
			t.Fatalf("%v gave %v", example, got)
		}
	}
}

func TestLearnMovesOnlyTheClone(t *testing.T) {
	network := New(rand.New(rand.NewPCG(2, 2)), 2, 4, 3)
	example := Example{[]float64{1, -1}, 2}
	before, clone := network.Predict(example.Input)[2], network.Clone()
	clone.Learn(example)
	if after := clone.Predict(example.Input)[2]; after <= before {
		t.Errorf("the log probability went from %g to %g", before, after)
	}
	if network.Predict(example.Input)[2] != before {
		t.Error("the original changed")
	}
}
