package synth

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// run is what is written in one go: a word, the part of one that has one direction, or a space.
// Runs are written in the order of the text, and then moved to where they stand.
type run struct {
	start, end  int   // in the spelling
	level       uint8 // odd if it runs right to left
	space       bool
	mirrored    bool // its letters are right-to-left ones, which a hand stores and joins as their mirror images
	x, width    float64
	firstStroke int
}

// runAt returns the run that begins at a place in the spelling.
func (w *Writer) runAt(start int, levels []uint8) run {
	describe := func(c *model.Spelled) (r run) {
		if c.Index < len(levels) {
			r.level = levels[c.Index]
		}
		r.space = c.Letter == nil
		r.mirrored = !r.space && samples.RunsLeftward(c.Letter.Char)
		return r
	}
	r := describe(&w.spelling[start])
	end := start + 1
	// Punctuation among right-to-left words goes leftward but is not mirrored, so each sign is a run.
	if alone := r.space || r.level%2 == 1 && !r.mirrored; !alone {
		for end < len(w.spelling) && describe(&w.spelling[end]) == r {
			end++
		}
	}
	r.start, r.end = start, end
	return r
}

// facing returns a character's letter. Right to left, an opening bracket is drawn as a closing one.
func (w *Writer) facing(c model.Spelled, level uint8) *model.Letter {
	const opening, closing = "([{<«‹≤", ")]}>»›≥"
	if level%2 == 0 {
		return c.Letter
	}
	at := strings.IndexRune(opening+closing, c.Char)
	if at < 0 {
		return c.Letter
	}
	opposite, _ := utf8.DecodeRuneInString((closing + opening)[at:])
	return cmp.Or(w.hand.Letter(opposite), c.Letter)
}

// reorder moves each run to where the bidirectional algorithm puts it.
func (w *Writer) reorder() {
	levels := make([]uint8, len(w.runs))
	baselines := make([]samples.Path, len(w.runs))
	written := slices.Clone(w.baseline)
	for i, r := range w.runs {
		levels[i] = r.level
		if !r.space {
			baselines[i], written = written[:2], written[2:]
		}
	}
	w.baseline = w.baseline[:0]
	t, x := &w.trace, 0.0
	for _, i := range samples.VisualOrder(levels) {
		r := w.runs[i]
		end := len(t.ends)
		if i+1 < len(w.runs) {
			end = w.runs[i+1].firstStroke
		}
		move := samples.Translation(samples.Point{X: x - r.x})
		t.points[t.start(r.firstStroke):t.start(end)].Transform(move)
		baselines[i].Transform(move)
		w.baseline = append(w.baseline, baselines[i]...)
		x += r.width
	}
}
