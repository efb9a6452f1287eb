package trace

import (
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
)

// The parts of a letter's fault, and the fault from which it is not learned.
const (
	misfitFault   = 0.7 // for the writer's usual misfit
	besideFault   = 0.4 // for a neighbour's
	mendedFault   = 0.6 // for each x-height of ink that its fit did not explain
	sharedFault   = 5.0 // for sharing all its ink with a neighbour
	lengthFault   = 2.0 // for being e times its usual length
	omittedFault  = 2.6 // for a neighbour that has no ink
	greatestFault = 3.6
	commonFault   = 2.1 // the same for a character with many examples
	rareMisfit    = 0.6 // more, for a character that had no others to learn from
)

const (
	dearestLine   = 4.1 // the cost from which a line's text is taken to be of something else
	doubtfulWord  = 3.0 // the mean fault from which a word's is
	omittedWeight = 6.0 // the fault of a letter with no ink, within that mean
)

// norms are what is usual for a writer.
type norms struct {
	misfit  float64
	lengths map[rune]float64 // of each character's ink
	counts  map[rune]int
}

func normsOf(routes []*route, a *alphabet) norms {
	lines, lengths := make([]*line, len(routes)), map[rune][]float64{}
	for i, r := range routes {
		lines[i] = r.line
		for k, length := range r.lengths() {
			if r.readings[k].fit != nil {
				lengths[r.letters[k].char] = append(lengths[r.letters[k].char], length)
			}
		}
	}
	n := norms{usualMisfit(lines), map[rune]float64{}, map[rune]int{}}
	for char, seen := range lengths {
		n.counts[char] = len(seen)
		drawn := a.of(char).length + 0.9
		n.lengths[char] = number.Median(append(seen, drawn, drawn), 0)
	}
	return n
}

// lengths returns how far the pen goes in each letter, and a little more, so that dots compare.
func (r *route) lengths() []float64 {
	lengths := slices.Repeat([]float64{0.5}, len(r.letters))
	for _, stroke := range r.strokes {
		for i := 1; i < len(stroke); i++ {
			if k := stroke[i].letter; k != none {
				lengths[k] += r.graph.nodes[stroke[i].node].at.Distance(r.graph.nodes[stroke[i-1].node].at)
			}
		}
	}
	return lengths
}

// marklessFault is for a letter whose accent was not found, or whose bar was not, though the writer makes them.
// The hand does better to add an accent to the plain letter than to learn one without.
func (r *route) marklessFault(k int) (fault float64) {
	const accentless, barless = 3.0, 1.0
	f := r.readings[k].fit
	if slices.Contains(f.dots[len(f.dots)-f.template.accents:], none) {
		fault += accentless
	}
	if len(f.bars) < len(f.template.form.bars) && r.mended[k] < leastInk {
		fault += barless * f.template.barless / barlessCost
	}
	return fault
}

// oddness returns a placed letter's misfit over what is usual for a character that is as rare.
func (r *route) oddness(k int, n norms) float64 {
	return r.readings[k].fit.misfit() / (n.misfit * (1 + rareMisfit/float64(n.counts[r.letters[k].char])))
}

// tolerance returns the fault from which a character's example is not learned. A common one can spare more.
func (n norms) tolerance(char rune) float64 {
	const few = 6
	return commonFault + (greatestFault-commonFault)*few/float64(few-1+max(1, n.counts[char]))
}

// untyped counts the runs of ink, as long as a word, that belong to no letter.
func (r *route) untyped() (runs int) {
	const shortestWord = 4.0 // x-heights of ink
	ink := 0.0
	for _, stroke := range r.strokes {
		if stroke[0].letter != none {
			ink = 0
			continue
		}
		wasShort := ink < shortestWord
		if ink += nodeSpacing * float64(len(stroke)); wasShort && ink >= shortestWord {
			runs++
		}
	}
	return runs
}

// findFaults says how likely each letter is to have been traced wrongly. A usual one has about 1.5.
func (r *route) findFaults(n norms) {
	faults, lengths := slices.Repeat([]float64{omittedWeight}, len(r.letters)), r.lengths()
	for k, f := range r.placed {
		fault := misfitFault*r.oddness(k, n) + mendedFault*min(r.mended[k], 3) + r.marklessFault(k)
		fault += lengthFault * math.Abs(math.Log(lengths[k]/n.lengths[r.letters[k].char]))
		beside := 0.0
		for _, j := range [2]int{k - 1, k + 1} {
			if j < 0 || j == len(r.letters) || r.letters[max(j, k)].startsWord {
				continue
			}
			other := r.readings[j].fit
			if other == nil {
				if !r.letters[j].isSign() {
					fault += omittedFault
				}
				continue
			}
			beside = max(beside, r.oddness(j, n))
			for _, node := range f.nodes[:f.bodyCount] {
				if slices.Contains(other.nodes[:other.bodyCount], node) {
					fault += sharedFault / float64(f.bodyCount)
				}
			}
		}
		faults[k] = fault + besideFault*beside
	}
	r.faults = faults
}

// doubts reports whether the word of letters from up to to seems not to be what its ink says.
func (r *route) doubts(from, to int) bool {
	sum, count := 0.0, 0.0
	for k := from; k < to; k++ {
		if !r.letters[k].isSign() {
			sum += min(r.faults[k], omittedWeight)
			if r.readings[k].fit != nil {
				sum -= r.marklessFault(k) // people leave marks out, and the word is still the right one
			}
			count++
		}
	}
	return count > 0 && (r.readings[from].dropping || sum/count > doubtfulWord+1.5/count)
}
