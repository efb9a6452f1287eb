package page

import (
	"fmt"
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

const moreRoom = "choose a smaller size, a larger page or narrower margins"

// sheet is the rows that share a page, with each one's baseline in millimetres.
type sheet struct {
	rows       []row
	baselines  []float64
	floor      float64 // how far down the writing reaches
	characters int
	last       bool
	full       bool // the next row would not fit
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
				current.full = !r.newPage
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
				yield(sheet{}, noRoom("a line of letters %.3g mm high does not fit in a height of %.3g mm; %s", s.frame.xHeight, s.frame.area.Height(), moreRoom))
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
	if s.options.field.tight {
		fall = 0
	}
	for _, w := range r.words {
		left, right := s.wander(r, w)
		rise = max(rise, -(w.bounds.Min.Y+min(left, right))*f.xHeight)
		fall = max(fall, (w.bounds.Max.Y+max(left, right))*f.xHeight)
	}
	baseline := f.paper.Origin.Y
	switch {
	case len(to.rows) > 0:
		baseline = to.baselines[len(to.rows)-1] + s.leading(to.rows[len(to.rows)-1], r)
	case s.options.field.tight && !f.overhangs:
		baseline = f.area.Min.Y + rise
	}
	baseline += float64(r.blanks) * f.spacing
	switch over := f.area.Min.Y - (baseline - rise); {
	case f.overhangs:
		if over > 0 || baseline > f.area.Max.Y+f.spacing/2 {
			return false
		}
	case over > 0 && !f.paper.Lined():
		baseline += over
	case baseline-rise < f.pen.Width: // on rules, a tall letter may enter the margin, but not leave the sheet
		baseline += f.spacing * math.Ceil(over/f.spacing)
	}
	if baseline+fall > f.inkLimits().Max.Y {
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

// roomForAccents returns the leading, in x-heights, that keeps a row's accents under the feet and cedillas of the row above.
// A hand's own spacing allows only for its ascenders.
func roomForAccents(r row) float64 {
	const underLine = 1.1
	room := 0.0
	for _, w := range r.words {
		if strings.ContainsFunc(norm.NFD.String(w.Ink.Text), func(char rune) bool { return unicode.Is(unicode.Mn, char) }) {
			room = max(room, underLine-w.bounds.Min.Y)
		}
	}
	return room
}

// leading returns the distance between the baselines of two rows. A heading takes more; on rules, whole lines.
func (s *typesetter) leading(above, below row) float64 {
	f := s.frame
	extra := (above.scale()-1)*(f.descent+f.xHeight) + (below.scale()-1)*f.ascent
	switch {
	case !s.options.ruled() && s.options.LineSpacing == 0:
		return max(f.spacing+extra, roomForAccents(below)*f.xHeight)
	case !s.options.ruled():
		return f.spacing + extra
	case below.scale() > 1 && below.blanks == 0:
		return 2 * f.spacing
	}
	return f.spacing
}

// wander returns how far below the row's baseline the word's own lies at each end of its ink, in x-heights.
func (s *typesetter) wander(r row, w inkedWord) (left, right float64) {
	var lift float64
	if s.options.ruled() { // letters rest on the rule; they do not straddle it
		lift = 0.03 + 0.5*s.frame.pen.Width/s.frame.xHeight
	}
	if s.frame.overhangs { // and people keep clear of a form's heavier line
		lift += 0.12
	}
	return s.drift.baseline(r.number, w.x+w.bounds.Min.X) - lift, s.drift.baseline(r.number, w.x+w.bounds.Max.X) - lift
}

// drop returns how far the options move a sheet's writing down. On rules, that is whole lines.
func (s *typesetter) drop(of sheet) float64 {
	f := s.frame
	spare := f.area.Max.Y - of.floor
	switch {
	case f.overhangs || len(of.rows) == 0:
		return 0
	case s.options.field.tight:
		return s.tightDrop(of, spare)
	case s.options.Anchor == Top:
		return 0
	case s.options.Anchor == Middle:
		spare = max(0, spare-accentRoom*f.xHeight) / 2
	}
	if f.paper.Lined() {
		return f.spacing * math.Floor(spare/f.spacing)
	}
	return spare
}

// tightDrop is drop for writing that touches the top of its box. Given room, the baselines do not depend on
// which letters the text has, so that the cards of a batch match.
func (s *typesetter) tightDrop(of sheet, spare float64) float64 {
	f := s.frame
	ascent := (f.ascent - accentRoom*f.xHeight) * of.rows[0].scale()
	toTop := f.area.Min.Y + ascent - of.baselines[0]
	toBottom := f.area.Max.Y - f.descent - of.baselines[len(of.rows)-1]
	switch s.options.Anchor {
	case Middle: // the eye takes no account of descenders
		return number.Clamp((toTop+toBottom+f.descent)/2, 0, spare)
	case Bottom:
		return number.Clamp(toBottom, 0, spare)
	}
	return number.Clamp(toTop+accentRoom*f.xHeight/2, 0, spare)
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
		s.drawMarks(page, &line)
		page.Lines = append(page.Lines, line)
		page.Ink.Text = s.text[start.bytes:end.bytes]
	}
	return page
}
