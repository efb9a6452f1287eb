package page

import (
	"cmp"
	"slices"

	"github.com/ductus/ductus/internal/chance"
	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/synth/internal/markup"
	"github.com/ductus/ductus/synth/page/internal/penmark"
)

// The sizes of what markup asks for, in x-heights.
const (
	headingScale   = 1.45
	listIndent     = 1.0
	underlineDepth = 0.45
	underlineGap   = 0.36
	ringSide       = 1.15 // beside the letters
	ringClearance  = 0.5  // above and below them
)

// makeRoomForMarks enlarges a word's bounds by the marks that will be drawn on it.
func (s *typesetter) makeRoomForMarks(w *inkedWord) {
	end := w.start.after(w.Ink.Text).runes
	for _, span := range s.marks.Over(w.start.runes, end) {
		switch span.Mark {
		case markup.Underline, markup.DoubleUnderline:
			w.bounds.Max.Y = max(w.bounds.Max.Y, underlineDepth+underlineGap+0.15)
		case markup.Ring:
			w.bounds = grown(w.bounds, ringSide, ringClearance)
			if span.Start >= w.start.runes {
				w.space += 0.7 * ringSide
			}
			if span.End <= end {
				w.Advance += ringSide
			}
		}
	}
}

func grown(box samples.Box, x, y float64) samples.Box {
	by := samples.Point{X: x, Y: y}
	return samples.Box{Min: box.Min.Sub(by), Max: box.Max.Add(by)}
}

// drawMarks adds the marks on a line, whose words are on the page.
func (s *typesetter) drawMarks(page *Page, line *Line) {
	for _, span := range s.marks.Over(line.Start, line.End) {
		letters := samples.EmptyBox()
		var baseline samples.Path
		var stream uint64
		for i, word := range line.Words {
			if word.End <= span.Start || word.Start >= span.End {
				continue
			}
			if baseline == nil {
				stream = chance.Derive(chance.Key(word.Text), uint64(word.key.Repeat), uint64(span.Mark))
			}
			letters = letters.Union(page.inkOf(word, span))
			baseline = append(baseline, word.Baseline[:]...)
			line.Words[i].CrossedOut = word.CrossedOut || span.Mark == markup.CrossOut
		}
		if letters.Empty() {
			continue
		}
		hand := penmark.Hand{XHeight: page.XHeight, Pressure: s.hand.Style.Pressure, Rand: chance.New(s.seed, stream)}
		for _, stroke := range markStrokes(hand, span.Mark, letters, baseline) {
			keepInside(stroke.Points, s.frame.inkLimits())
			page.Ink.Strokes = append(page.Ink.Strokes, stroke)
			line.Box = line.Box.Union(stroke.Points.Bounds())
		}
	}
}

// inkOf returns the box around those of a word's letters that lie in a span.
func (p *Page) inkOf(word Word, span markup.Span) samples.Box {
	box := samples.EmptyBox()
	for _, stroke := range p.Ink.Strokes[word.Strokes[0]:word.Strokes[1]] {
		for i, char := range stroke.Char {
			if char != samples.NoChar && char+p.Start >= span.Start && char+p.Start < span.End {
				box = box.With(stroke.Points[i])
			}
		}
	}
	return box
}

func markStrokes(hand penmark.Hand, mark markup.Mark, letters samples.Box, baseline samples.Path) []samples.Stroke {
	slices.SortFunc(baseline, func(a, b samples.Point) int { return cmp.Compare(a.X, b.X) }) // words may run leftwards
	level := func(depth, inset float64) samples.Stroke {
		from := samples.Point{X: letters.Min.X + inset*letters.Width(), Y: baseline[0].Y + depth*hand.XHeight}
		to := samples.Point{X: letters.Max.X - inset*letters.Width(), Y: baseline[len(baseline)-1].Y + depth*hand.XHeight}
		return hand.Line(from, to)
	}
	switch mark {
	case markup.Underline:
		return []samples.Stroke{level(underlineDepth, 0)}
	case markup.DoubleUnderline:
		return []samples.Stroke{level(underlineDepth, 0), level(underlineDepth+underlineGap, 0.04)}
	case markup.CrossOut:
		if hand.Rand.IntN(2) == 0 {
			return []samples.Stroke{level(-0.7, -0.01), level(-0.35, -0.01)}
		}
		return []samples.Stroke{level(-0.5, -0.02)}
	}
	return []samples.Stroke{hand.Ring(grown(letters, ringSide*hand.XHeight, ringClearance*hand.XHeight))}
}

// keepInside moves the points that lie outside a box to its edge.
func keepInside(points samples.Path, box samples.Box) {
	for i, p := range points {
		points[i] = samples.Point{X: number.Clamp(p.X, box.Min.X, box.Max.X), Y: number.Clamp(p.Y, box.Min.Y, box.Max.Y)}
	}
}
