package online

import (
	"math"
	"slices"
	"strings"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/verify/internal/matcher"
	"github.com/ductus/ductus/verify/internal/signal"
)

// The usual distances between one signer's signatures. Cues are logarithms of ratios to them.
const (
	usualMovement  = 0.27
	usualBestThird = 0.2
	usualShape     = 0.23
	usualPressure  = 0.24
	usualLevel     = 0.07
	usualLean      = 0.55
	usualDuration  = 2500 // ms
	usualTravel    = 15   // path length, in root mean square radii
)

// Methods returns the default matcher, and the part of it that looks at movement alone.
func Methods() []matcher.Method[*Style, *Signature] {
	return []matcher.Method[*Style, *Signature]{
		{Name: matcher.Default, Title: "Movement, shape, pressure and pace together", Prepare: prepareFusion},
		{Name: "kinematic", Title: "How the pen speeds up and turns", Prepare: prepareFusion},
	}
}

// prepareFusion serves both Methods, which differ in the cues that their weights name.
func prepareFusion(s *Style) matcher.Matcher[*Signature] {
	return matcher.Func[*Signature](func(probe *Signature, _ *matcher.Calibration) matcher.Evidence {
		e := matcher.NewEvidence(len(s.references))
		s.addKinematicCues(probe, &e)
		s.addHabitCues(probe, &e)
		return e
	})
}

// LogRatio compares a distance with its usual size. The floor keeps a copy's score finite.
func LogRatio(distance, usual float64) float64 { return math.Log(max(distance/usual, 0.05)) }

// NearAndMean sums up the distances to all references: the nearest one allows for variety, and the mean for luck.
func NearAndMean(distances []float64) float64 {
	return (slices.Min(distances) + signal.Mean(distances)) / 2
}

// SpreadCue is LogRatio for the distance between references. It is bounded, so that neither erratic references
// nor near copies move the threshold further than any real signer's do.
func SpreadCue(distances []float64, usual float64) float64 {
	if len(distances) == 0 {
		return 0
	}
	return number.Clamp(LogRatio(signal.Mean(distances), usual), -0.7, 0.6)
}

// cautious steepens the spread cue of a signer who is steadier than any that the weights were fitted on. The weights
// make the threshold follow about the square root of the spread; past that point it follows the spread itself.
func cautious(spread float64) float64 {
	const steadiest, steepening = -0.35, 1.4
	return spread + steepening*min(spread-steadiest, 0)
}

// addKinematicCues reports how the probe's movement differs from the references', and how theirs differ.
func (s *Style) addKinematicCues(probe *Signature, e *matcher.Evidence) {
	comparisons := make([]comparison, len(s.references))
	for i, reference := range s.references {
		comparisons[i] = compare(reference, probe)
	}
	measure := func(usual float64, pick func(comparison) float64) (distance, spread float64, known bool) {
		recorded := func(from []comparison) []float64 {
			return slices.DeleteFunc(signal.Tabulate(len(from), func(i int) float64 { return pick(from[i]) }), math.IsNaN)
		}
		distances := recorded(comparisons)
		if len(distances) == 0 {
			return 0, 0, false
		}
		return LogRatio(NearAndMean(distances), usual), SpreadCue(recorded(s.pairs), usual), true
	}
	distance, spread, _ := measure(usualMovement, func(c comparison) float64 { return c.movement })
	e.Add("movement", distance)
	e.Add("movement_spread", cautious(spread))
	distance, spread, _ = measure(usualBestThird, func(c comparison) float64 { return c.bestThird })
	e.Add("best_third", distance)
	e.Add("best_third_spread", cautious(spread))
	distance, _, _ = measure(usualShape, func(c comparison) float64 { return c.shape })
	e.Add("shape", distance)

	// Pens differ more in these than in position, so they are bounded, and cannot outvote the movement.
	if distance, spread, known := measure(usualPressure, func(c comparison) float64 { return c.pressure }); known {
		level, _, _ := measure(usualLevel, func(c comparison) float64 { return c.level })
		e.Add("has_pressure", 1)
		e.Add("pressure", number.Clamp(distance, -0.6, 1))
		e.Add("pressure_spread", spread)
		e.Add("pressure_level", number.Clamp(level, -0.7, 1.5))
	}
	if distance, _, known := measure(usualLean, func(c comparison) float64 { return c.lean }); known {
		e.Add("lean", number.Clamp(distance, -0.4, 0.4))
	}
}

// addHabitCues reports the probe's pace, and how hard the signature is to repeat: an intricate one
// differs more between honest signings too.
func (s *Style) addHabitCues(probe *Signature, e *matcher.Evidence) {
	average := func(of func(*Signature) float64) float64 {
		return signal.Mean(signal.Tabulate(len(s.references), func(i int) float64 { return of(s.references[i]) }))
	}
	duration := average(func(r *Signature) float64 { return math.Log(r.track.Duration()) })
	travel := average(func(r *Signature) float64 { return math.Log(r.track.Path.Length() / usualTravel) })
	pace := math.Log(probe.track.Duration()) - duration
	e.Add("slower", max(pace, 0))
	// Forgers seldom outpace the signer, but the credit for that is small, so that speeding up gains little.
	e.Add("faster", number.Clamp(-pace, 0, 0.1))
	e.Add("duration", number.Clamp(duration-math.Log(usualDuration), -1, 1))
	e.Add("travel", number.Clamp(travel, -0.8, 0.8))
}

// PlainerDevices returns the evidence that a pen without lean would have given, and one without pressure either.
func PlainerDevices(e matcher.Evidence) []matcher.Evidence {
	without := func(words ...string) matcher.Evidence {
		cues := slices.DeleteFunc(slices.Clone(e.Cues), func(cue matcher.Cue) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(cue.Name, word) })
		})
		return matcher.Evidence{References: e.References, Cues: cues}
	}
	if upright := without("lean"); len(upright.Cues) < len(e.Cues) {
		return []matcher.Evidence{upright, without("lean", "pressure")}
	}
	return nil
}
