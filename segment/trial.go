package segment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

// A set that is wrong throughout has no word that stands out from the rest. So a few of its samples are cut with the
// copybook alone, as given and as they may have been meant, and the fits are compared.

// ErrImplausible is in the error for samples that would give a hand that nobody writes. Options.Insist overrides it.
var ErrImplausible = errors.New("the samples do not match their transcripts")

const (
	trialLetters = 100 // enough to tell, and quick
	leastTried   = 12  // fewer letters tell nothing
)

// Mean costs of a frame. In 32 real hands, right readings cost 3.2 to 3.85, and wrong ones at least 0.5 more than that hand's right one.
// TestRealSetsAreJudgedRightly holds these against them.
const (
	plainlyRight  = 3.9  // no other reading is tried
	mayBeRight    = 4.2  // a dearer reading explains nothing
	clearlyBetter = 0.25 // by which one reading must beat another
)

// trialCost returns the mean cost of a frame when the first lines of the samples are cut with the copybook alone.
func trialCost(inks []samples.Ink) float64 {
	var known alphabet
	var lines []*line
	letters := 0
	for _, ink := range inks {
		found, _ := linesOf(ink, &known)
		for _, l := range found {
			if letters < 2*trialLetters {
				lines = append(lines, l)
				letters += len(l.letters)
			}
		}
	}
	if letters == 0 {
		return worstFrame
	}
	total := 0.0
	for i, cost := range copybookCosts(lines, &known) {
		total += cost * float64(len(lines[i].letters))
	}
	return total / float64(letters)
}

// copybookCosts returns the mean cost of a frame in each line, when it is cut with the copybook alone.
func copybookCosts(lines []*line, known *alphabet) []float64 {
	for _, l := range lines {
		l.locked = false
	}
	if usable := prepare(lines, func(*line, error) {}); len(usable) > 0 {
		cutAll(usable, known, slantOf(usable), false)
	}
	costs := make([]float64, len(lines))
	for i, l := range lines {
		costs[i] = worstFrame
		if frames := len(l.trace.frames); frames > 0 {
			costs[i] = min(costs[i], l.cost/float64(frames))
		}
	}
	return costs
}

// opening returns as many of the first samples as a trial needs.
func opening(inks []samples.Ink) []samples.Ink {
	letters := 0
	for i := range inks {
		if letters += countLetters(inks[i : i+1]); letters >= trialLetters {
			return inks[:i+1]
		}
	}
	return inks
}

// margin is by how much another reading of the samples must win. Few letters can win by chance.
func margin(inks []samples.Ink) float64 {
	const chance = 3
	return clearlyBetter + chance/float64(countLetters(inks))
}

// turnUpright returns the samples with y pointing down, and a note for each file in which it pointed up.
// Files too short to tell are judged together.
func turnUpright(inks []samples.Ink) (upright []samples.Ink, notes []string) {
	upright = slices.Clone(inks)
	for _, file := range byFile(inks) {
		given := make([]samples.Ink, len(file.places))
		for i, place := range file.places {
			given[i] = inks[place]
		}
		if !upsideDown(opening(given)) {
			continue
		}
		for _, place := range file.places {
			upright[place] = flipped(inks[place], 1, -1)
		}
		notes = append(notes, fmt.Sprintf("the y axis points up in %s, so that ink was turned over", cmp.Or(file.name, "the samples")))
	}
	return upright, notes
}

func upsideDown(inks []samples.Ink) bool {
	if countLetters(inks) < leastTried {
		return false
	}
	given := trialCost(inks)
	if given < plainlyRight {
		return false
	}
	turned := make([]samples.Ink, len(inks))
	for i, ink := range inks {
		turned[i] = flipped(ink, 1, -1)
	}
	return trialCost(turned) < min(mayBeRight, given-margin(inks))
}

// sampleFile is the samples that were read from one file, by their places in the input.
type sampleFile struct {
	name    string
	places  []int
	letters int
}

// byFile groups samples by the file that their Source names. The last group, which has no name, pools the short files.
func byFile(inks []samples.Ink) []sampleFile {
	var files []sampleFile
	for i, ink := range inks {
		name, _, _ := strings.Cut(ink.Source, ", ")
		if i == 0 || name != files[len(files)-1].name {
			files = append(files, sampleFile{name: name})
		}
		file := &files[len(files)-1]
		file.places = append(file.places, i)
		file.letters += countLetters(inks[i : i+1])
	}
	if len(files) == 1 {
		return files
	}
	var long []sampleFile
	var pool sampleFile
	for _, file := range files {
		if file.letters >= trialLetters {
			long = append(long, file)
		} else {
			pool.places = append(pool.places, file.places...)
		}
	}
	return append(long, pool)
}

// checkInStep refuses samples whose ink fits their neighbours' texts better than their own, or no worse. It looks at both
// ends of the set, since one missing line puts all that follow out of step.
func checkInStep(inks []samples.Ink) error {
	const leastSamples = 4
	count := min(len(inks), max(len(opening(inks)), leastSamples))
	if count < leastSamples || countLetters(inks[:count]) < leastTried {
		return nil
	}
	unrelated := true
	for _, start := range slices.Compact([]int{0, len(inks) - count}) {
		block := inks[start : start+count]
		given := trialCost(block)
		if given < plainlyRight {
			unrelated = false
			continue
		}
		for _, step := range [...]int{1, -1} {
			moved := trialCost(withTextsMoved(block, step))
			if moved < given-margin(block) && moved < mayBeRight {
				neighbour := map[int]string{1: "before", -1: "after"}[step]
				err := fmt.Errorf("%w: hereabouts, each has the text of the one %s it; put the texts in step", ErrImplausible, neighbour)
				return named(block[1], start+1, err)
			}
			unrelated = unrelated && given > mayBeRight && moved < given+clearlyBetter && telling(block)
		}
	}
	if unrelated {
		return fmt.Errorf("%w; check that each text says what its ink says, and that the ink is not mirrored or turned", ErrImplausible)
	}
	return nil
}

// telling reports whether the texts are many, varied and in the copybook, so that right ones would fit better than wrong.
func telling(inks []samples.Ink) bool {
	texts := map[string]bool{}
	drawn := 0
	for _, ink := range inks {
		texts[ink.Text] = true
		for _, char := range ink.Text {
			if copybook.Forms(char) != nil && char != ' ' {
				drawn++
			}
		}
	}
	return 2*len(texts) > len(inks) && drawn > max(trialLetters/3, 2*countLetters(inks)/3)
}

// withTextsMoved gives each sample the text of the one so many places on. Those that have no such neighbour are left out.
func withTextsMoved(inks []samples.Ink, places int) []samples.Ink {
	var moved []samples.Ink
	for i, ink := range inks {
		if other := i + places; other >= 0 && other < len(inks) {
			ink.Text = inks[other].Text
			moved = append(moved, ink)
		}
	}
	return moved
}
