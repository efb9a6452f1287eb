package trace

import (
	"math"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/samples/copybook"
)

const (
	baselineSigma = 1.5 // x-heights along the line, over which the baseline is smoothed
	swellSigma    = 4.0 // and the x-height
	swellPrior    = 4.0 // letters' worth of trust in the x-height as it was
	placedNoise   = 0.04
)

// placed yields the letters that have ink.
func (l *line) placed(yield func(k int, f *fit) bool) {
	for k, r := range l.readings {
		if r.fit != nil && !yield(k, r.fit) {
			return
		}
	}
}

// uprightBox returns the box of a fit's body in x-heights, and the x of its foot in pixels.
func (l *line) uprightBox(f *fit, slant float64) (box samples.Box, foot float64) {
	box = samples.EmptyBox()
	for _, n := range f.nodes[:f.bodyCount] {
		pixel := l.graph.nodes[n].pixel
		q := l.zone.upright(pixel, slant)
		if q.Y > box.Max.Y {
			foot = pixel.X
		}
		box = box.With(q)
	}
	return box, foot
}

// spans reports whether a form reaches from one height to another, and so shows where they lie.
func spans(drawn samples.Box, top, bottom float64) bool {
	const tolerance = 0.11
	return math.Abs(drawn.Min.Y-top) < tolerance && math.Abs(drawn.Max.Y-bottom) < tolerance
}

// refitZone moves a line's zone to its letters.
func (l *line) refitZone(slant, usualMisfit float64) {
	z := &l.zone
	drift, growth := z.newTrend(), z.newTrend()
	var feet, logSizes []float64
	for k, f := range l.placed {
		char, drawn := l.letters[k].char, f.template.form.box
		box, foot := l.uprightBox(f, slant)
		if (unicode.IsLetter(char) || unicode.IsDigit(char)) && math.Abs(drawn.Max.Y) < 0.1 {
			drift.add(foot, number.Clamp(box.Max.Y, -0.5, 0.5)*z.xHeight, f.trust(usualMisfit))
		}
		if isSmall(char) && spans(drawn, -1, 0) || l.capitals && unicode.IsLetter(char) {
			feet = append(feet, foot)
			logSizes = append(logSizes, math.Log(number.Clamp(box.Height()/drawn.Height(), 0.5, 2)))
		}
	}
	usual := number.Median(slices.Clone(logSizes), 0) * float64(len(feet)) / float64(len(feet)+1)
	for i, foot := range feet {
		growth.add(foot, number.Clamp(logSizes[i]-usual, -0.4, 0.4), 1)
	}
	for i, offset := range drift.smoothed(baselineSigma, 0.4) {
		z.baseline[i] += offset
	}
	for i, log := range growth.smoothed(swellSigma, swellPrior) {
		z.swell[i] *= math.Exp(log)
	}
	z.xHeight *= math.Exp(usual)
}

// refit moves the zones, and then the style, to the letters as they are placed.
func (s *style) refit(lines []*line) {
	usual := usualMisfit(lines)
	for _, l := range lines {
		l.refitZone(s.slant, usual)
	}
	poolXHeights(lines, placedNoise)
	var widths, ascenders, descenders, gaps, spaces []float64
	joins := 1.0
	for _, l := range lines {
		for k, f := range l.placed {
			c, drawn := l.letters[k], f.template.form.box
			box, _ := l.uprightBox(f, s.slant)
			if (unicode.IsLower(c.char) || l.capitals) && drawn.Width() > 0.5 {
				widths = append(widths, box.Width()/drawn.Width())
			}
			if isSmall(c.char) && spans(drawn, -copybook.Ascender, 0) {
				ascenders = append(ascenders, box.Height()-1)
			}
			if isSmall(c.char) && spans(drawn, -1, copybook.Descender) {
				descenders = append(descenders, box.Height()-1)
			}
			r := l.readings[k]
			switch before := r.previous.fit; {
			case before == nil || r.joint.skips:
			case c.startsWord:
				spaces = append(spaces, f.left-before.right)
			case c.mayJoin:
				gaps = append(gaps, f.left-before.right)
				if r.joint.joined {
					joins++
				}
			}
		}
	}
	s.width = number.Clamp(number.Median(widths, s.width), 0.35, 3)
	s.ascender = number.Clamp(number.Median(ascenders, s.ascender), 0.3, 3)
	s.descender = number.Clamp(number.Median(descenders, s.descender), 0.3, 3)
	s.gap = number.Median(gaps, s.gap)
	s.space = max(0.6, number.Median(spaces, s.space))
	s.joins = number.Clamp(joins/float64(len(gaps)+2), 0.15, 0.85)
}

// learn replaces what the alphabet has seen with the lines' letters.
func (a *alphabet) learn(lines []*line, s *style) {
	for _, forms := range a.plain {
		for _, f := range forms {
			f.seen = evidence{}
		}
	}
	usual := usualMisfit(lines)
	for _, l := range lines {
		l.taught = map[*form]evidence{}
		for _, f := range l.placed {
			form := f.template.form
			example := l.evidenceOf(f, s, f.trust(usual))
			form.seen.add(example, 1)
			taught := l.taught[form]
			taught.add(example, 1)
			l.taught[form] = taught
		}
	}
}

func (l *line) evidenceOf(f *fit, s *style, weight float64) evidence {
	form := f.template.form
	e := evidence{weight: weight, offsets: make(samples.Path, len(f.reached))}
	if len(f.bars) < len(form.bars) {
		e.barless = weight
	}
	origin := 0.0
	for i, n := range f.reached {
		e.offsets[i] = s.regular(&l.zone, l.graph.nodes[n].pixel).Sub(form.body[i].at)
		origin += e.offsets[i].X / float64(len(f.reached))
	}
	e.offsets.Transform(samples.Translation(samples.Point{X: -origin}).Then(samples.Scaling(weight, weight)))
	return e
}

// trust returns the weight of a fit as an example.
func (f *fit) trust(usualMisfit float64) float64 {
	return number.Clamp(2-0.9*f.misfit()/usualMisfit, 0.05, 1)
}

func usualMisfit(lines []*line) float64 {
	var misfits []float64
	for _, l := range lines {
		for _, f := range l.placed {
			misfits = append(misfits, f.misfit())
		}
	}
	return max(0.05, number.Median(misfits, 1))
}
