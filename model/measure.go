package model

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model/lognormal"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
	"github.com/ductus/ductus/segment"
)

// measure sets the features of Natural, and of Rhythm, that the samples show. The rest keep their values.
func (h *Hand) measure(words []sampleWord) {
	var ascenders, descenders, leadIns, tails, widths, capitals, skews []float64
	var leadLengths, tailLengths []float64
	eachInstance(words, func(in *instance) {
		box := in.Points.Bounds()
		switch {
		case strings.ContainsRune("bdhklбвβδζθλ", in.char):
			ascenders = append(ascenders, -box.Min.Y)
		case strings.ContainsRune("gjpqyруфγμρφχψ", in.char):
			descenders = append(descenders, box.Max.Y)
		case unicode.IsUpper(in.char):
			capitals = append(capitals, -box.Min.Y)
		}
		if !unicode.IsLower(in.char) {
			return
		}
		if in.Before == WordEdge && strings.ContainsRune("bfhijklmnprtuvwy", in.char) {
			leadLengths = append(leadLengths, Step*float64(in.Arm(in.Points, false).Onward()))
			leadIns = append(leadIns, share(rises(in.Arm(in.Points, false))))
		}
		if in.After == WordEdge && strings.ContainsRune("adehiklmntu", in.char) {
			tail := in.Arm(in.Points, true)
			tails = append(tails, share(rises(tail) || levelRun(tail) > longestPiece))
		}
		if in.After == WordEdge && strings.ContainsRune("acdehiklmnruxy", in.char) {
			tailLengths = append(tailLengths, Step*float64(in.Arm(in.Points, true).Onward()))
		}
		if expected := copybookWidth(in); expected > 0.5 {
			widths = append(widths, (in.outline.Right-in.outline.Left)/expected)
		}
	})
	for _, w := range words {
		if len(w.letters) >= 3 {
			skews = append(skews, w.skew)
		}
	}

	median := func(values []float64) float64 { return quantile(values, 0.5) }
	mean := func(values []float64) float64 { return stat.Mean(values, nil) }
	from := func(values []float64, feature *float64, statistic func([]float64) float64) {
		if len(values) >= 2 {
			*feature = statistic(values)
		}
	}
	from(ascenders, &h.Natural.Ascender, median)
	if len(descenders) < 3 && h.Natural.Descender == copybookStyle.Descender {
		// With few to go by, long stems above mean long stems below.
		const depthPerRise = 1.15
		guess := depthPerRise * (h.Natural.Ascender - 1)
		h.Natural.Descender = mean(append(descenders, guess, guess))
	} else {
		from(descenders, &h.Natural.Descender, median)
	}
	from(ascenders, &h.Rhythm.Stems, func(v []float64) float64 { return number.Clamp(0.3*spread(v)/max(1, median(v)-1), 0, mostStems) })
	from(widths, &h.Natural.Width, median)
	from(leadLengths, &h.Rhythm.Lead, mean)
	from(tailLengths, &h.Rhythm.Tail, mean)
	from(leadIns, &h.Natural.LeadIns, mean)
	from(tails, &h.Natural.Tails, mean)
	from(capitals, &h.Natural.Flourish, func(v []float64) float64 { return (median(v)/h.Natural.Ascender - 0.925) / 0.4 })
	from(skews, &h.Rhythm.Skew, func(v []float64) float64 { return number.Clamp(1.2*spread(v), 0.005, 0.08) })
	from(skews, &h.Rhythm.Tilt, func(v []float64) float64 { return number.Clamp(median(v), -0.08, 0.08) })
	h.measureSizes(words)
	h.measureTempo(words)
	h.measurePressure(words)
}

// measureSamples sets the size of the first cut's samples, and the pen of those that name one.
func (h *Hand) measureSamples(cuts []*segment.Result) {
	var xHeights, widths []float64
	var colours []color.NRGBA
	for i, cut := range cuts {
		for _, sample := range cut.Samples {
			if sample.Err != nil {
				continue
			}
			if i == 0 {
				xHeights = append(xHeights, sample.XHeight)
			}
			if width := sample.Ink.Pen.Width; width > 0 {
				widths = append(widths, width)
			}
			if colour, known := sample.Ink.Pen.NRGBA(); known {
				colours = append(colours, colour)
			}
		}
	}
	if xHeights != nil {
		h.XHeight = quantile(xHeights, 0.5)
	}
	if widths != nil {
		h.Pen.Width = quantile(widths, 0.5)
	}
	if colours != nil {
		// One that was really used, since the mean of blue and red is neither.
		blueness := func(c color.NRGBA) int { return int(c.B) - int(c.R) }
		slices.SortStableFunc(colours, func(a, b color.NRGBA) int { return blueness(a) - blueness(b) })
		middle := colours[len(colours)/2]
		h.Pen.Colour = fmt.Sprintf("#%02x%02x%02x", middle.R, middle.G, middle.B)
	}
}

func isAlphanumeric(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

func share(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// copybookWidth returns the width that the copybook gives an instance's letter when it is joined in the same way, or 0.
func copybookWidth(in *instance) float64 {
	forms := copybook.Forms(in.char)
	if len(forms) == 0 {
		return 0
	}
	body := OutlineOf(slices.Concat(forms[0].Body...))
	return body.Right - body.Left + (share(in.Head.Joins)+share(in.Tail.Joins))*(copybookGap+ligatureRoom)/2
}

// measureTempo compares the time that the writer took with the time that an ordinary writer would.
func (h *Hand) measureTempo(words []sampleWord) {
	const fastest = 1.5 // more is a wrong clock, and ink recorded at such a pace would lose its small loops
	var ratios, times []float64
	for _, w := range words {
		var stroke samples.Path
		ordinary, taken := 0.0, 0.0
		for _, in := range w.letters {
			if in == nil {
				continue
			}
			taken += in.duration
			for i, part := range in.Strokes(in.Points) {
				stroke = append(stroke, part[min(len(stroke), 1):]...) // joined letters share a point
				if i < len(in.Ends)-1 || !in.Tail.Joins {
					times = lognormal.Pace(times[:0], stroke, 1, 1)
					ordinary += times[len(times)-1]
					stroke = stroke[:0]
				}
			}
		}
		if taken > 0 && ordinary > 0 {
			ratios = append(ratios, ordinary/taken)
		}
	}
	if len(ratios) > 0 {
		h.Natural.Tempo = min(quantile(ratios, 0.5), fastest)
	}
}

// measurePressure makes sensed pressure relative to its mean. A mouse or a finger reports a constant, which is none.
func (h *Hand) measurePressure(words []sampleWord) {
	const leastSwing = 0.01
	var sensed []float64
	eachInstance(words, func(in *instance) {
		if in.sensed = in.sensed && slices.Max(in.Pressure)-slices.Min(in.Pressure) > leastSwing; in.sensed {
			sensed = append(sensed, stat.Mean(in.Pressure, nil))
		}
	})
	mean := stat.Mean(sensed, nil)
	eachInstance(words, func(in *instance) {
		if !in.sensed {
			in.naturalPressure()
			return
		}
		for k := range in.Pressure {
			in.Pressure[k] = number.Clamp(in.Pressure[k]/mean, 0, mostPressure)
		}
	})
	if len(sensed) > 0 {
		h.Natural.Pressure = number.Clamp(mean, 0.3, 0.8) // devices differ more than people do
	}
}
