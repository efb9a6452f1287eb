package model

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/number"
)

// shortLetters keep to the middle zone.
const shortLetters = "acemnorsuvwxагежзиклмнопстхчшыьэюяαεικνοπστυω"

// Bounds on Rhythm.Opening and Rhythm.Stems.
const mostOpening, mostStems = 0.27, 0.1

// measureSizes sets how the size of the writing changes from word to word, and at the start of each.
func (h *Hand) measureSizes(words []sampleWord) {
	// Lines differ in size for reasons that are not the hand's, such as the room left or a scan's scale, so neighbours say most.
	const fewest, share, least, most = 4, 0.6, 0.02, 0.04
	var sizes, steps []float64
	for i, w := range words {
		if len(w.letters) < 3 {
			continue
		}
		sizes = append(sizes, math.Log(w.size))
		if w.follows && len(words[i-1].letters) >= 3 {
			steps = append(steps, math.Log(w.size/words[i-1].size)/math.Sqrt2)
		}
	}
	if len(steps) >= fewest {
		sizes = steps
	}
	if len(sizes) >= 2 {
		h.Rhythm.Size = number.Clamp(share*spread(sizes), least, most)
	}
	h.Rhythm.Opening = openingOf(words)
}

// openingOf compares the heights of the short letters that open words with those of the same letters elsewhere.
func openingOf(words []sampleWord) float64 {
	const usual, usualWeight, outlying = 0.15, 4, 0.6
	logHeight := func(in *instance) float64 {
		return math.Log(max(Step, slices.Concat(in.trimmedStrokes(in.Head.Bare, in.Tail.Bare)...).Bounds().Height()))
	}
	var openers []*instance
	inner := map[rune][]float64{}
	eachInstance(words, func(in *instance) {
		switch {
		case !strings.ContainsRune(shortLetters, in.char):
		case in.Before == WordEdge:
			openers = append(openers, in)
		default:
			inner[in.char] = append(inner[in.char], logHeight(in))
		}
	})
	sum, count := usual*usualWeight, float64(usualWeight)
	for _, in := range openers {
		if others := inner[in.char]; others != nil {
			sum += number.Clamp(logHeight(in)-stat.Mean(others, nil), -outlying, outlying)
			count++
		}
	}
	return number.Clamp(sum/count, 0, mostOpening)
}
