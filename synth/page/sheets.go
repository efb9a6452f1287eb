package page

import (
	"fmt"
	"iter"
	"math"
	"unicode/utf8"

	"github.com/ductus/ductus/samples"
)

// sheet is the rows that share a page, with each one's baseline in millimetres.
type sheet struct {
	rows       []row
	baselines  []float64
	floor      float64 // how far down the writing reaches
	characters int
	last       bool
}

// paginate divides rows among pages.
func (s *typesetter) paginate(rows iter.Seq2[row, error]) iter.Seq2[sheet, error] {
	return func(yield func(sheet, error) bool) {
		var current sheet
		first := true
		for r, err := range rows {
			if err != nil {
				yield(sheet{}, err)
				return
			}
			if current.characters > samples.MaxTextLength { // a sheet is held whole, and is one sample of ink
				yield(sheet{}, fmt.Errorf("a sheet would hold over %d characters; choose a smaller sheet or larger letters", samples.MaxTextLength))
				return
			}
			s.align(r)
			if len(current.rows) > 0 && (r.newPage || !s.addRow(&current, r)) {
				if !yield(current, nil) {
					return
				}
				current = sheet{}
				first = false
			}
			if len(current.rows) > 0 {
				continue
			}
			if !first && !r.newPage { // the turn of the page stands for the gap between paragraphs
				r.blanks = 0
			}
			if s.addRow(&current, r) {
				continue
			}
			r.blanks = 0
			if !s.addRow(&current, r) {
				yield(sheet{}, fmt.Errorf("a line of letters %.3g mm high does not fit in a height of %.3g mm; %w", s.frame.xHeight, s.frame.area.Height(), errNoRoom))
				return
			}
		}
		current.last = true
		yield(current, nil)
	}
}

// addRow adds r to the sheet, unless it would cross the bottom margin.
func (s *typesetter) addRow(to *sheet, r row) bool {
	f := s.frame
	rise, fall := 0.0, f.descent
	for _, w := range r.words {
		left, right := s.wander(r, w)
		rise = max(rise, -(w.bounds.Min.Y+min(left, right))*f.xHeight)
		fall = max(fall, (w.bounds.Max.Y+max(left, right))*f.xHeight)
	}
	baseline := f.paper.Origin.Y
	if len(to.rows) > 0 {
		baseline = to.baselines[len(to.rows)-1] + f.spacing
	}
	baseline += float64(r.blanks) * f.spacing
	switch over := f.area.Min.Y - (baseline - rise); {
	case over > 0 && !f.paper.Lined():
		baseline += over
	case baseline-rise < f.pen.Width: // on rules, a tall letter may enter the margin, but not leave the sheet
		baseline += f.spacing * math.Ceil(over/f.spacing)
	}
	if baseline+fall > f.area.Max.Y {
		return false
	}
	to.rows = append(to.rows, r)
	to.baselines = append(to.baselines, baseline)
	to.floor = max(to.floor, baseline+fall)
	for _, w := range r.words {
		to.characters += utf8.RuneCountInString(w.Ink.Text)
	}
	return true
}

// wander returns how far below the row's baseline the word's own lies at each end of its ink, in x-heights.
func (s *typesetter) wander(r row, w inkedWord) (left, right float64) {
	var lift float64
	if s.frame.paper.Lined() { // letters rest on the rule; they do not straddle it
		lift = 0.03 + 0.5*s.frame.pen.Width/s.frame.xHeight
	}
	return s.drift.baseline(r.number, w.x+w.bounds.Min.X) - lift, s.drift.baseline(r.number, w.x+w.bounds.Max.X) - lift
}

// drop returns how far the options move a sheet's writing down. On rules, that is whole lines.
func (s *typesetter) drop(of sheet) float64 {
	spare := s.frame.area.Max.Y - of.floor
	switch s.options.Anchor {
	case Top:
		return 0
	case Middle:
		spare = max(0, spare-accentRoom*s.frame.xHeight) / 2
	}
	if s.frame.paper.Lined() {
		return s.frame.spacing * math.Floor(spare/s.frame.spacing)
	}
	return spare
}

// finish moves the sheet's ink to its place, in millimetres.
func (s *typesetter) finish(of sheet) *Page {
	page, drop := s.blankPage(), s.drop(of)
	if len(of.rows) == 0 {
		return page
	}
	start := of.rows[0].words[0].start
	page.Start = start.runes
	for i, r := range of.rows {
		line := Line{Baseline: of.baselines[i] + drop, Span: Span{Box: samples.EmptyBox()}}
		for _, w := range r.words {
			left, right := s.wander(r, w)
			slope := (right - left) / max(w.bounds.Width(), 1e-9)
			place := samples.Affine{XX: 1, X0: w.x, YX: slope, YY: 1, Y0: left - slope*w.bounds.Min.X}.
				Then(samples.Scaling(s.frame.xHeight, s.frame.xHeight)).
				Then(samples.Translation(samples.Point{X: s.frame.area.Min.X, Y: line.Baseline}))
			word := page.addWord(w, place)
			line.Words = append(line.Words, word)
			line.Box = line.Box.Union(word.Box)
		}
		first, last := r.words[0], r.words[len(r.words)-1]
		end := last.start.after(last.Ink.Text)
		line.Text = s.text[first.start.bytes:end.bytes]
		line.Start, line.End = first.start.runes, end.runes
		page.Lines = append(page.Lines, line)
		page.Ink.Text = s.text[start.bytes:end.bytes]
	}
	return page
}
