package lognormal

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/optimize"

	"github.com/ductus/ductus/samples"
)

// errNotRapid says that ink is too involved for one delta-lognormal stroke.
var errNotRapid = errors.New("a delta-lognormal fit needs one rapid stroke, of 0.06 to 1.5 s and at most three peaks of speed")

// FitDelta fits a delta-lognormal stroke to ink that is one rapid movement, and returns its velocity SNR in dB.
func FitDelta(ink samples.Ink) (Delta, float64, error) {
	traces, topSpeed, err := observe(ink)
	if err != nil {
		return Delta{}, 0, err
	}
	trace := traces[0]
	f := newFitter(trace, topSpeed)
	f.seed()
	if len(traces) > 1 || len(f.pulses) > 3 || len(f.target) < 6 || len(f.target) > 150 {
		return Delta{}, 0, errNotRapid
	}
	f.pulses = []pulse{pulseOver(f.target, 0, len(f.target)-1)}
	f.refine(20)
	guess := f.strokes()[0]
	width := guess.Sigma * math.Exp(guess.Mu)

	// The search moves in steps of like effect about the single lognormal.
	stroke := func(x []float64) Delta {
		sigma := guess.Sigma * math.Exp(x[0])
		delay := width * math.Exp(x[1]) / sigma
		t0, length := guess.Time(0)+x[2]*width-delay, guess.Length*math.Exp(x[3])
		return Delta{
			Arc:        Arc{Theta: guess.Theta + x[4], Curvature: guess.Curvature + x[5]/length, Length: length},
			Agonist:    Profile{t0, math.Log(delay), sigma},
			Antagonist: Profile{t0, math.Log(delay) + x[6]*sigma, sigma * math.Exp(x[7])},
			Braking:    length * math.Tanh(x[8]*x[8]),
		}
	}
	noise := func(x []float64) (sum float64) {
		d := stroke(x)
		for i, velocity := range trace.Velocity {
			miss := velocity.Sub(d.Velocity(trace.Midtime(i)))
			sum += miss.Dot(miss)
		}
		return sum / squares(trace.Velocity)
	}
	best := make([]float64, 9)
	for _, lag := range []float64{-1, 1, 2} { // the antagonist may lead or follow
		start := []float64{6: lag, 7: -0.4, 8: 0.4}
		result, err := optimize.Minimize(optimize.Problem{Func: noise}, start,
			&optimize.Settings{FuncEvaluations: 2500}, &optimize.NelderMead{SimplexSize: 0.2})
		if err == nil && result.F < noise(best) {
			best = result.X
		}
	}
	return stroke(best), decibels(1, noise(best)), nil
}
