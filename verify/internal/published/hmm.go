package published

import (
	"math"
	"slices"

	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/online"
	"github.com/ductus/ductus/verify/internal/signal"

	"github.com/ductus/ductus/internal/dtw"
)

const (
	framesPerState = 4
	maxStates      = 150
	trainingPasses = 4
	priorVariance  = 0.35 // of a standardised time function within one state
	priorFrames    = 8    // frames that the prior variance counts as
)

// hmm is a left-to-right hidden Markov model of the position's time functions, with one diagonal Gaussian a state.
type hmm struct {
	states []state
	fit    float64 // the references' mean cost
}

// state holds costs, which are negative log probabilities.
type state struct {
	mean, precision [positionFunctions]float64
	normaliser      float64
	moves           [3]float64 // to stay, to step on, and to skip a state
}

type observation [positionFunctions]float64

// observe returns a signature's frames. One with fewer than least has some repeated, so that it can reach the last state.
func observe(series dtw.Series, least int) []observation {
	frames := make([]observation, max(series.Len(), least))
	for i := range frames {
		for c := range frames[i] {
			frames[i][c] = float64(series.At(i*series.Len()/len(frames), c))
		}
	}
	return frames
}

// trainHMM starts from equal cuts, and re-estimates from Viterbi alignments.
func trainHMM(references []*online.Signature) *hmm {
	frames := signal.Mean(signal.Tabulate(len(references), func(i int) float64 { return float64(len(references[i].Track().Path)) }))
	h := &hmm{states: make([]state, min(int(frames/framesPerState), maxStates))}
	sequences := make([][]observation, len(references))
	paths := make([][]int, len(references))
	for r, reference := range references {
		sequences[r] = observe(timeFunctions(reference), len(h.states))
		for i := range sequences[r] {
			paths[r] = append(paths[r], i*len(h.states)/len(sequences[r]))
		}
	}
	for range trainingPasses {
		h.estimate(sequences, paths)
		h.fit = signal.Mean(signal.Tabulate(len(sequences), func(r int) (cost float64) {
			paths[r], cost = h.viterbi(sequences[r])
			return cost
		}))
	}
	return h
}

func (h *hmm) estimate(sequences [][]observation, paths [][]int) {
	type tally struct {
		frames       float64
		sum, squares observation
		moves        [3]float64
	}
	tallies := make([]tally, len(h.states))
	for r, sequence := range sequences {
		for i, frame := range sequence {
			t := &tallies[paths[r][i]]
			t.frames++
			for k, value := range frame {
				t.sum[k] += value
				t.squares[k] += value * value
			}
			if i+1 < len(sequence) {
				t.moves[paths[r][i+1]-paths[r][i]]++
			}
		}
	}
	for i, t := range tallies {
		if t.frames == 0 {
			continue // skipped by every reference: the last estimate stands
		}
		s := &h.states[i]
		s.normaliser = 0
		for k := range s.mean {
			s.mean[k] = t.sum[k] / t.frames
			variance := (t.squares[k] - t.sum[k]*s.mean[k] + priorFrames*priorVariance) / (t.frames - 1 + priorFrames)
			s.precision[k] = 1 / variance
			s.normaliser += math.Log(variance) / 2
		}
		for move, prior := range [...]float64{3, 1, 0.2} {
			s.moves[move] = -math.Log((t.moves[move] + prior) / (t.moves[0] + t.moves[1] + t.moves[2] + 4.2))
		}
	}
}

// viterbi returns the likeliest state of each frame, from the first state to the last, and the cost for each frame.
func (h *hmm) viterbi(frames []observation) (paths []int, cost float64) {
	count := len(h.states)
	costs := slices.Repeat([]float64{math.Inf(1)}, count)
	costs[0] = 0
	came := make([]uint8, len(frames)*count)
	for i := range frames {
		for at := min(count-1, 2*i); at >= max(0, count-1-2*(len(frames)-1-i)); at-- {
			best := math.Inf(1)
			for move := range min(at+1, 3) {
				if through := costs[at-move] + h.states[at-move].moves[move]; through < best {
					best, came[i*count+at] = through, uint8(move)
				}
			}
			costs[at] = best + h.states[at].emit(&frames[i])
		}
	}
	paths = make([]int, len(frames))
	for i, at := len(frames)-1, count-1; i >= 0; i-- {
		paths[i] = at
		at -= int(came[i*count+at])
	}
	return paths, costs[count-1] / float64(len(frames))
}

// emit caps each function's share of the cost, since a stray lift is many deviations from any state.
func (s *state) emit(frame *observation) float64 {
	const most = 6
	sum := 0.0
	for k, value := range frame {
		term := (value - s.mean[k]) * (value - s.mean[k]) * s.precision[k]
		if term > most {
			term = most
		}
		sum += term
	}
	return s.normaliser + sum/2
}

// prepareHMM measures the probe's cost under the hidden Markov model, and the references' own.
func prepareHMM(style *online.Style) matcher.Matcher[*online.Signature] {
	model := trainHMM(style.References())
	return penFunc(func(probe *online.Signature, _ *matcher.Calibration) matcher.Evidence {
		_, cost := model.viterbi(observe(timeFunctions(probe), len(model.states)))
		e := matcher.NewEvidence(len(style.References()))
		e.Add("cost", cost/positionFunctions)
		e.Add("own_cost", model.fit/positionFunctions)
		return e
	})
}
