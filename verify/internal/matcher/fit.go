package matcher

import (
	"errors"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Trial is the evidence on a probe whose truth is known.
type Trial struct {
	Evidence
	Genuine    bool
	Importance float64 // about 1
}

// Fit returns weights for the cues that pattern names, by ridge logistic regression with Newton's method.
// A weight that is zero in the pattern stays zero. The ridge, counted in trials, keeps weights small where cues repeat
// each other, or where a small corpus is separated by any weights.
func Fit(pattern Weights, trials []Trial, ridge float64) (Weights, error) {
	const (
		steps     = 30
		converged = 1e-5
	)
	names := slices.Sorted(maps.Keys(pattern))
	size := 2 * len(names)
	rows := make([][]float64, len(trials))
	for i, trial := range trials {
		rows[i] = designRow(pattern, names, trial.Evidence)
	}
	ridges := slices.Repeat([]float64{ridge}, size)
	for k, name := range names {
		if name == bias || name == Experience { // they only offset the other cues, however large those are
			ridges[2*k], ridges[2*k+1] = ridge/1000, ridge/1000
		}
	}
	solution := make([]float64, size)
	for range steps {
		hessian := mat.NewSymDense(size, nil)
		for i := range size {
			hessian.SetSym(i, i, ridges[i])
		}
		gradient := floats.MulTo(make([]float64, size), ridges, solution)
		floats.Scale(-1, gradient)
		for i, trial := range trials {
			probability := 1 / (1 + math.Exp(-floats.Dot(rows[i], solution)))
			hessian.SymRankOne(hessian, trial.Importance*probability*(1-probability), mat.NewVecDense(size, rows[i]))
			residual := -probability
			if trial.Genuine {
				residual++
			}
			floats.AddScaled(gradient, trial.Importance*residual, rows[i])
		}
		var step mat.VecDense
		if err := step.SolveVec(hessian, mat.NewVecDense(size, gradient)); err != nil {
			return nil, errors.New("the trials do not determine the weights; give a larger corpus")
		}
		floats.Add(solution, step.RawVector().Data)
		if step.Norm(2) < converged {
			break
		}
	}
	weights := make(Weights, len(names))
	for k, name := range names {
		weights[name] = Weight{Rounded(solution[2*k]), Rounded(solution[2*k+1])}
	}
	return weights, nil
}

// designRow returns what multiplies each cue's two weights, in the order of names.
func designRow(pattern Weights, names []string, e Evidence) []float64 {
	row := make([]float64, 2*len(names))
	share := 1 / float64(e.References)
	for _, cue := range e.Cues {
		k, _ := slices.BinarySearch(names, cue.Name)
		if pattern[cue.Name].Single != 0 {
			row[2*k] = cue.Value * share
		}
		if pattern[cue.Name].Many != 0 {
			row[2*k+1] = cue.Value * (1 - share)
		}
	}
	return row
}

// Rounded returns a constant as a calibration file holds it.
func Rounded(value float64) float64 { return math.Round(value*1000)/1000 + 0 }
