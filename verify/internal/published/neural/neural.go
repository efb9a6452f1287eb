// Package neural is a small multilayer perceptron for classifying, trained by incremental back-propagation.
package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Example is an input with its class, counted from 0.
type Example struct {
	Input []float64
	Class int
}

// Network has tanh hidden layers and a softmax over its outputs. Inputs should be near unit scale: see Scaler.
// Predict is safe for concurrent use while nothing is learning.
type Network struct {
	Rate  float64 // step size of Learn, and the first of Train
	Decay float64 // pull of the weights towards zero, relative to the step

	layers []layer
}

type layer struct {
	inputs        int
	weights       []float64 // one row for each output
	biases        []float64
	output, delta []float64 // scratch for Learn
}

// New returns an untrained network. The sizes are those of the input, each hidden layer if any, and the classes.
func New(rng *rand.Rand, sizes ...int) *Network {
	n := &Network{Rate: 0.02, Decay: 1e-3}
	for k, outputs := range sizes[1:] {
		l := layer{
			inputs: sizes[k], weights: make([]float64, sizes[k]*outputs), biases: make([]float64, outputs),
			output: make([]float64, outputs), delta: make([]float64, outputs),
		}
		for i := range l.weights {
			l.weights[i] = rng.NormFloat64() / math.Sqrt(float64(l.inputs))
		}
		n.layers = append(n.layers, l)
	}
	return n
}

// Predict returns the natural logarithm of each class's probability.
func (n *Network) Predict(input []float64) []float64 {
	for k := range n.layers {
		output := make([]float64, len(n.layers[k].biases))
		n.forward(k, input, output)
		input = output
	}
	return input
}

// Learn takes one gradient step of cross-entropy on one example. It may follow Train at any time.
func (n *Network) Learn(example Example) { n.step(example, n.Rate) }

// Train makes passes over the examples in random order, with a step that falls from Rate towards zero.
// It goes on from the present weights.
func (n *Network) Train(examples []Example, passes int, rng *rand.Rand) {
	for pass := range passes {
		for _, i := range rng.Perm(len(examples)) {
			n.step(examples[i], n.Rate*(1-float64(pass)/float64(passes)))
		}
	}
}

// Clone returns a copy that learns on its own.
func (n *Network) Clone() *Network {
	clone := &Network{Rate: n.Rate, Decay: n.Decay}
	for _, l := range n.layers {
		clone.layers = append(clone.layers,
			layer{l.inputs, slices.Clone(l.weights), slices.Clone(l.biases), slices.Clone(l.output), slices.Clone(l.delta)})
	}
	return clone
}

func (l *layer) row(unit int) []float64 { return l.weights[unit*l.inputs : (unit+1)*l.inputs] }

func (n *Network) forward(k int, input, output []float64) {
	l := &n.layers[k]
	for unit := range output {
		output[unit] = l.biases[unit] + floats.Dot(l.row(unit), input)
	}
	if k == len(n.layers)-1 {
		floats.AddConst(-floats.LogSumExp(output), output)
		return
	}
	for unit, sum := range output {
		output[unit] = math.Tanh(sum)
	}
}

func (n *Network) step(example Example, rate float64) {
	inputOf := func(k int) []float64 {
		if k == 0 {
			return example.Input
		}
		return n.layers[k-1].output
	}
	for k := range n.layers {
		n.forward(k, inputOf(k), n.layers[k].output)
	}
	last := &n.layers[len(n.layers)-1]
	for class, logProbability := range last.output {
		last.delta[class] = math.Exp(logProbability)
	}
	last.delta[example.Class]--

	for k := len(n.layers) - 1; k >= 0; k-- {
		l, input := &n.layers[k], inputOf(k)
		if k > 0 {
			below := n.layers[k-1].delta
			clear(below)
			for unit, delta := range l.delta {
				floats.AddScaled(below, delta, l.row(unit))
			}
			for i, activation := range input {
				below[i] *= 1 - activation*activation
			}
		}
		floats.Scale(1-rate*n.Decay, l.weights)
		for unit, delta := range l.delta {
			floats.AddScaled(l.row(unit), -rate*delta, input)
			l.biases[unit] -= rate * delta
		}
	}
}
