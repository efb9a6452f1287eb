package online

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
)

// A cue is one number that bears on a probe. One that cannot be had, such as pressure from a finger, is zero.
type cue int

const (
	always cue = iota // 1
	movementCue
	movementSpread
	bestThirdCue
	bestThirdSpread
	shapeCue
	slower
	faster
	travel
	length
	hasPressure
	pressureCue
	pressureSpread
	levelCue
	leanCue
	warpingCue
	warpingSpread
	parameterCue
	chainCue
	chainSpread
	networkCue
	segmentCue
	cueCount
)

type evidence [cueCount]float64

// A witness fills in some cues.
type witness func(s *style, probe *Signature, e *evidence)

// term weighs a cue. With n references its weight is single/n + many·(1 − 1/n), since one reference tells nothing
// of how the signer varies, and each further one tells more.
type term struct {
	cue          cue
	single, many float64
}

// matcher turns its witnesses' cues into log-odds by logistic regression, which also normalises them between signers.
type matcher struct {
	name      string
	witnesses []witness
	terms     []term
}

func (m matcher) gather(s *style, probe *Signature) *evidence {
	e := evidence{always: 1}
	for _, testify := range m.witnesses {
		testify(s, probe, &e)
	}
	return &e
}

func (m matcher) score(s *style, probe *Signature) float64 {
	return weigh(m.terms, m.gather(s, probe), len(s.references))
}

func weigh(terms []term, e *evidence, references int) (sum float64) {
	share := 1 / float64(references)
	for _, t := range terms {
		sum += e[t.cue] * (t.single*share + t.many*(1-share))
	}
	return sum
}

// logRatio compares a distance with its usual size. The floor keeps a copy's score finite.
func logRatio(distance, usual float64) float64 { return math.Log(max(distance/usual, 0.05)) }

// nearAndMean sums up the distances to all references: the nearest one allows for variety, and the mean for luck.
func nearAndMean(distances []float64) float64 { return (slices.Min(distances) + mean(distances)) / 2 }

// spreadCue is logRatio for the distance between references. It is bounded, so that neither erratic references
// nor near copies move the threshold further than any real signer's do.
func spreadCue(distances []float64, usual float64) float64 {
	if len(distances) == 0 {
		return 0
	}
	return number.Clamp(logRatio(mean(distances), usual), -0.7, 0.6)
}

// cautious steepens the spread cue of a signer who is steadier than any that the weights were fitted on. The weights
// make the threshold follow about the square root of the spread; past that point it follows the spread itself.
func cautious(spread float64) float64 {
	const steadiest, steepening = -0.35, 1.4
	return spread + steepening*min(spread-steadiest, 0)
}

// kinematicWitness reports how the probe's movement differs from the references', and how theirs differ.
func kinematicWitness(s *style, probe *Signature, e *evidence) {
	comparisons := make([]comparison, len(s.references))
	for i, reference := range s.references {
		comparisons[i] = compare(reference, probe)
	}
	measure := func(usual float64, pick func(comparison) float64) (distance, spread float64, known bool) {
		recorded := func(from []comparison) []float64 {
			return slices.DeleteFunc(tabulate(len(from), func(i int) float64 { return pick(from[i]) }), math.IsNaN)
		}
		distances := recorded(comparisons)
		if len(distances) == 0 {
			return 0, 0, false
		}
		return logRatio(nearAndMean(distances), usual), spreadCue(recorded(s.pairs), usual), true
	}
	e[movementCue], e[movementSpread], _ = measure(0.27, func(c comparison) float64 { return c.movement })
	e[bestThirdCue], e[bestThirdSpread], _ = measure(0.2, func(c comparison) float64 { return c.bestThird })
	e[movementSpread], e[bestThirdSpread] = cautious(e[movementSpread]), cautious(e[bestThirdSpread])
	e[shapeCue], _, _ = measure(0.23, func(c comparison) float64 { return c.shape })

	// Pens differ more in these than in position, so they are bounded, and cannot outvote the movement.
	if distance, spread, known := measure(0.24, func(c comparison) float64 { return c.pressure }); known {
		level, _, _ := measure(0.07, func(c comparison) float64 { return c.level })
		e[hasPressure], e[pressureCue], e[pressureSpread], e[levelCue] = 1, number.Clamp(distance, -0.6, 1), spread, number.Clamp(level, -0.7, 1.5)
	}
	lean, _, _ := measure(0.55, func(c comparison) float64 { return c.lean })
	e[leanCue] = number.Clamp(lean, -0.4, 0.4)
}

// habitWitness reports the probe's pace, and how hard the signature is to repeat: an intricate one
// differs more between honest signings too.
func habitWitness(s *style, probe *Signature, e *evidence) {
	average := func(of func(*Signature) float64) float64 {
		return mean(tabulate(len(s.references), func(i int) float64 { return of(s.references[i]) }))
	}
	duration := average(func(r *Signature) float64 { return math.Log(r.track.duration()) })
	pace := math.Log(probe.track.duration()) - duration
	// Forgers seldom outpace the signer, but the credit for that is small, so that speeding up gains little.
	e[slower], e[faster] = max(pace, 0), number.Clamp(-pace, 0, 0.1)
	e[length] = number.Clamp(duration-math.Log(2500), -1, 1)
	e[travel] = number.Clamp(average(func(r *Signature) float64 { return math.Log(r.track.path.Length() / 15) }), -0.8, 0.8)
}
