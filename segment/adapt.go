package segment

import (
	"math"

	"github.com/ductus/ductus/internal/number"
)

// folds is the number of shares into which lines are dealt. Each is cut with HMMs trained on the others,
// so that a wrong cut cannot confirm itself and a wrong transcript shows.
const folds = 8

// statistics sums what one form's examples showed.
type statistics struct {
	examples              float64
	length, lengthSquares float64
	states                []stateStatistics
}

type stateStatistics struct {
	frames, visits, lifts float32
	sum, squares          features
}

// add adds sign times other statistics of the same form.
func (t *statistics) add(other *statistics, sign float32) {
	t.examples += float64(sign) * other.examples
	t.length += float64(sign) * other.length
	t.lengthSquares += float64(sign) * other.lengthSquares
	for j := range other.states {
		s, o := &t.states[j], &other.states[j]
		s.frames += sign * o.frames
		s.visits += sign * o.visits
		s.lifts += sign * o.lifts
		for k := range s.sum {
			s.sum[k] += sign * o.sum[k]
			s.squares[k] += sign * o.squares[k]
		}
	}
}

// count adds one example, whose frames were in the given states.
func (t *statistics) count(frames []frame, states []uint8) {
	length := math.Log(float64(len(frames) + lengthSlack))
	t.examples++
	t.length += length
	t.lengthSquares += length * length
	for i := range frames {
		s := &t.states[states[i]]
		s.frames++
		if i == 0 || states[i] != states[i-1] {
			s.visits++
		}
		if i > 0 && frames[i].offset == 0 {
			s.lifts++
		}
		for k, value := range frames[i].features {
			s.sum[k] += value
			s.squares[k] += value * value
		}
	}
}

// eachTrusted visits every letter that has ink, outside doubtful words.
func eachTrusted(lines []*line, visit func(*line, *letter)) {
	for _, l := range lines {
		for _, w := range l.words {
			for i := range w.letters {
				if !w.doubtful && w.letters[i].form != nil {
					visit(l, &w.letters[i])
				}
			}
		}
	}
}

// leastSigma is the floor on each feature's spread.
var leastSigma = features{
	height:       0.2,
	directionCos: 0.25, directionSin: 0.25,
	turnCos: 0.3, turnSin: 0.3,
	overEarlier: 0.15, overLater: 0.15,
	marked: 0.3,
}

const (
	startSigma  = 1.5   // a copybook state's spread, over the floor
	flatSigma   = 2     // and a flat one's
	flatWeight  = 2     // frames that a flat state's starting mean counts for
	temper      = 0.5   // neighbouring frames are far from independent
	meanWeight  = 5     // frames that the starting mean counts for
	sigmaWeight = 8     // frames that the starting spread counts for
	formWeight  = 3     // examples that the copybook's choice of forms counts for
	lengthSigma = 0.3   // of the logarithm of a form's length, at the start
	liftChance  = 0.03  // of a lift where the copybook has none
	rareForm    = 0.015 // forms with a smaller share are no longer tried
)

// adapt re-estimates every HMM, and the chances of joining, from the lines' current cuts.
func (a *alphabet) adapt(lines []*line) {
	for _, f := range a.forms {
		for fold := range f.byFold {
			f.byFold[fold] = statistics{states: make([]stateStatistics, len(f.means))}
		}
	}
	type joinCount struct{ joined, all float64 }
	var overall joinCount
	joins := map[*character]joinCount{}
	eachTrusted(lines, func(l *line, c *letter) {
		c.form.byFold[l.fold].count(l.trace.frames[c.start:c.end], c.states)
		if c.end < len(l.trace.frames) {
			count := joins[c.character]
			if !l.trace.lifted(c.end) {
				count.joined++
				overall.joined++
			}
			count.all++
			overall.all++
			joins[c.character] = count
		}
	})
	for _, c := range a.characters {
		usual := (overall.joined + 1) / (overall.all + 2)
		if c.punctuation {
			usual = 0.02
		}
		const usualWeight = 5
		chance := number.Clamp((joins[c].joined+usualWeight*usual)/(joins[c].all+usualWeight), 0.01, 0.95)
		c.joinCost, c.liftCost = negLog(chance), negLog(1-chance)
		c.adapt(min(folds, len(lines)))
	}
}

// adapt makes the character's HMMs for each fold in use.
func (c *character) adapt(used int) {
	totals := make([]statistics, len(c.forms))
	examples := 0.0
	for i, f := range c.forms {
		totals[i].states = make([]stateStatistics, len(f.means))
		for fold := range used {
			totals[i].add(&f.byFold[fold], 1)
		}
		examples += totals[i].examples
	}
	c.examples = examples
	for fold := range used {
		others := examples
		for _, f := range c.forms {
			others -= f.byFold[fold].examples
		}
		c.hmms[fold] = c.hmms[fold][:0]
		for i, f := range c.forms {
			totals[i].add(&f.byFold[fold], -1)
			share := (totals[i].examples + formWeight*f.weight) / (others + formWeight)
			if f.fresh {
				share = f.weight
			}
			if share > rareForm {
				c.hmms[fold] = append(c.hmms[fold], f.hmm(&totals[i], share))
			}
			totals[i].add(&f.byFold[fold], 1)
		}
	}
	for _, f := range c.forms {
		f.fresh = false
	}
}

// hmm returns the form's starting model, moved towards what the statistics show.
func (f *form) hmm(t *statistics, share float64) hmm {
	const lengthPrior = 2 // examples
	start := math.Log(f.frames + lengthSlack)
	mean := (t.length + lengthPrior*start) / (t.examples + lengthPrior)
	scatter := max(0, t.lengthSquares-2*mean*t.length+t.examples*mean*mean)
	sigma := math.Sqrt((scatter + 3*lengthPrior*lengthSigma*lengthSigma) / (t.examples + 3*lengthPrior))
	c := hmm{f, make([]state, len(f.means)), negLog(share), normal{mean, max(sigma, lengthSigma/2)}}
	for j := range c.states {
		s, seen := &c.states[j], &t.states[j]
		var looseness, weight float32 = startSigma, meanWeight
		if f.flat && j > 0 && j < len(c.states)-1 {
			looseness, weight = flatSigma, flatWeight
		}
		volume := float32(1)
		for k, least := range leastSigma {
			mean := (seen.sum[k] + weight*f.means[j][k]) / (seen.frames + weight)
			scatter := seen.squares[k] - 2*mean*seen.sum[k] + seen.frames*mean*mean
			variance := max(least*least, (scatter+sigmaWeight*looseness*looseness*least*least)/(seen.frames+sigmaWeight))
			s.mean[k] = mean
			s.weight[k] = temper / (2 * variance)
			volume *= variance / (least * least)
		}
		s.floor = -temper / 2 * negLog(volume)
		const visitWeight = 4
		leaving := min(0.9, (seen.visits+visitWeight)/(seen.frames+visitWeight*framesPerState))
		s.stay, s.leave = negLog(1-leaving), negLog(leaving)
		lifting := float32(liftChance)
		if f.lifts[j] {
			lifting = 0.7
		}
		s.lift = negLog(min(1, (seen.lifts+visitWeight*lifting)/(seen.visits+visitWeight)))
	}
	return c
}

// negLog is the cost of an event with the given chance.
func negLog[T float32 | float64](chance T) float32 { return float32(-math.Log(float64(chance))) }

// unseen reports whether no ink has trained the form yet.
func (f *form) unseen() bool {
	for fold := range f.byFold {
		if f.byFold[fold].examples > 0 {
			return false
		}
	}
	return true
}
