package segment

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
)

// MaxLetters bounds what is cut at once, some 25 pages of writing, since a letter takes about 20 KB of memory.
const MaxLetters = 30_000

const (
	copybookPasses = 4  // more do not improve the cuts
	flatPasses     = 12 // HMMs that start flat have everything to learn
)

// Cut divides one writer's samples into words and letters. It starts from the copybook and adapts to the writer,
// so each sample is cut better for being given with the others. A sample whose text has several lines is a page.
// A sample that cannot be cut has its own Err; Cut fails only if all do.
func Cut(inks []samples.Ink, options Options) (*Result, error) {
	if len(inks) == 0 {
		return nil, errors.New("there are no samples to cut; give at least one, with its text")
	}
	if letters := countLetters(inks); letters > MaxLetters {
		return nil, fmt.Errorf("the samples have %d characters, over the limit of %d for one writer; give fewer, or one writer's at a time", letters, MaxLetters)
	}
	result := &Result{Samples: make([]Sample, len(inks))}
	var known alphabet
	var lines []*line
	upright := inks
	if !options.Insist {
		upright, result.Notes = turnUpright(inks)
		if err := checkInStep(upright); err != nil {
			return nil, err
		}
	}
	for i, ink := range inks {
		found, err := linesOf(upright[i], &known)
		for _, l := range found {
			l.sample = i
		}
		lines = append(lines, found...)
		result.Samples[i] = Sample{Ink: unlabelled(ink), Err: named(ink, i, err)}
	}
	lines = prepare(lines, func(l *line, err error) { result.Samples[l.sample].Err = named(inks[l.sample], l.sample, err) })
	lines = slices.DeleteFunc(lines, func(l *line) bool { return result.Samples[l.sample].Err != nil })
	if len(lines) == 0 {
		if len(inks) > 1 {
			return nil, fmt.Errorf("none of the %d samples can be cut: %w", len(inks), result.Samples[0].Err)
		}
		return nil, result.Samples[0].Err
	}
	slant := slantOf(lines)
	passes := copybookPasses
	if mostlyUnknown(lines) {
		passes = flatPasses
	}
	var copybookCost float64
	for pass := range passes {
		cutAll(lines, &known, slant, pass > 0)
		if pass == 0 {
			copybookCost = number.Median(measureLetters(lines, frameCost), 0)
		}
		scoreWords(lines)
		fitZones(lines, &known)
		if pass+1 == passes/2 {
			known.addAllographs(lines)
		}
		if options.Progress != nil {
			options.Progress(pass+1, passes)
		}
	}
	if options.Insist {
		doubtNone(lines)
	} else if allWrong(lines, copybookCost) {
		doubtAll(lines)
	}
	result.gather(lines, slant)
	return result, nil
}

func countLetters(inks []samples.Ink) (letters int) {
	for _, ink := range inks {
		for _, line := range glyphsOf(ink.Text) {
			letters += len(line)
		}
	}
	return letters
}

// mostlyUnknown reports whether the text is in a script that the copybook lacks.
func mostlyUnknown(lines []*line) bool {
	var all, unknown int
	for _, l := range lines {
		for _, c := range l.letters {
			if all++; c.character.unknown {
				unknown++
			}
		}
	}
	return unknown > all/3
}

// cutAll adapts the alphabet to the lines' current cuts, if they have any, and cuts them again.
func cutAll(lines []*line, known *alphabet, slant float64, rescoring bool) {
	for i, l := range lines {
		l.fold = i % folds
	}
	known.adapt(lines)
	known.collectCodes(lines)
	gaps := learnGaps(lines)
	parallel.With(len(lines), func(b *builder, i int) {
		b.gaps, b.rescoring = gaps, rescoring
		lines[i].retrace(slant)
		if lines[i].locked {
			b.pin(lines[i])
		} else {
			b.build(lines[i])
		}
		lines[i].divide()
	})
}

// gather puts the lines' letters and labels into their samples.
func (r *Result) gather(lines []*line, slant float64) {
	words := make([][]Word, len(lines))
	parallel.For(len(lines), func(i int) {
		if l := lines[i]; l.locked {
			l.keepLabels()
		} else {
			l.giveMarks()
			l.label(r.Samples[l.sample].Ink.Strokes)
		}
		words[i] = lines[i].export()
	})
	var slopes []float64
	for i, l := range lines {
		s := &r.Samples[l.sample]
		if s.Words == nil {
			s.XHeight = l.xHeight * l.unit
			s.Fit = math.Inf(1)
		}
		s.Words = append(s.Words, words[i]...)
		for _, w := range l.words {
			s.Fit = min(s.Fit, w.fit)
			s.Doubtful = s.Doubtful || w.doubtful
			slopes = append(slopes, l.sense()*w.zone.slope)
		}
	}
	// Turning a word level turns its downstrokes too.
	r.Slant = math.Tan(math.Atan(slant) - math.Atan(number.Median(slopes, 0)))
}

// unlabelled returns the ink with labels of its own, all NoChar unless they are locked.
func unlabelled(ink samples.Ink) samples.Ink {
	ink.Strokes = slices.Clone(ink.Strokes)
	for i := range ink.Strokes {
		if s := &ink.Strokes[i]; ink.Locked && len(s.Char) == len(s.Points) {
			s.Char = slices.Clone(s.Char)
		} else {
			s.Char = slices.Repeat([]int{samples.NoChar}, len(s.Points))
		}
	}
	return ink
}

// named returns err, if any, with the sample's source or else its number.
func named(ink samples.Ink, index int, err error) error {
	switch {
	case err == nil:
		return nil
	case ink.Source == "":
		return fmt.Errorf("sample %d: %w", index+1, err)
	}
	return fmt.Errorf("%s: %w", ink.Source, err)
}
