// Package trace recovers pen strokes from pictures of lines of writing, led by their texts.
//
// A line is thinned to a graph. The copybook's forms are laid along the graph by Viterbi search, and a beam search
// chooses one for each letter, with the ligatures between them. The forms adapt to the writer over several passes.
// Ink that is left over is spliced in, and a round pen is then fitted to the ink's outline.
package trace

import (
	"image"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
)

// Line is a picture of one nearly level line or word, and what it says.
type Line struct {
	Depth *image.Gray // of its own ink alone, with soft edges: 0 is paper. Its top left pixel counts as (0, 0)
	Text  string
}

// Traced is what was recovered from a Line. Lengths are in its pixels, whose centres have whole coordinates.
type Traced struct {
	// Ink has each point's letter and pressure. If the writer uses block capitals, so does its text.
	// In a script that the copybook lacks, it has no letters and is not locked.
	Ink samples.Ink
	// Trusted is Ink with no label on the letters and words that should not be learned.
	Trusted           samples.Ink
	XHeight, PenWidth float64
	Capitals          bool     // the text's small letters are written as capitals
	Cost              float64  // of the best reading, for each x-height of ink; about 2 for the right text
	Mismatched        bool     // the text seems to be of something else, so nothing is trusted
	Doubted           []string // words that were typed and seem not to be written, or not so
	Untyped           int      // runs of words that are written and were not typed
	Err               error    // why nothing could be traced, and the remedy
}

// Lines traces one writer's lines, each the better for being given with the others. Progress may be nil.
func Lines(sources []Line, progress func(done, total int)) []Traced {
	advance := parallel.Counter(passes+2, progress)
	defer advance()
	all := make([]*line, len(sources))
	parallel.For(len(all), func(i int) { all[i] = newLine(sources[i]) })
	sound := slices.DeleteFunc(slices.Clone(all), func(l *line) bool { return l.err != nil })
	poolLetterWidths(sound)
	parallel.For(len(sound), func(i int) { sound[i].thin() })
	advance()

	traced := make([]Traced, len(all))
	var known, foreign []*line
	for i, l := range all {
		switch l.traced = &traced[i]; {
		case l.err != nil:
			traced[i] = Traced{Ink: samples.Ink{Text: l.Text}, Trusted: samples.Ink{Text: l.Text}, Err: l.err}
		case l.foreign():
			foreign = append(foreign, l)
		default:
			known = append(known, l)
		}
	}
	if known != nil {
		traceByText(known, advance)
	}
	if foreign != nil {
		traceByInk(foreign)
	}
	return traced
}

func traceByText(lines []*line, advance func()) {
	w := begin(lines)
	w.read(advance)
	routes := make([]*route, len(lines))
	parallel.For(len(lines), func(i int) {
		r := routeOf(lines[i])
		r.mend()
		r.retrace()
		r.drawn, routes[i] = r.draw(&w.style), r
	})
	usual := normsOf(routes, w.alphabet)
	for _, r := range routes {
		r.findFaults(usual)
	}
	recut(routes)
	for _, r := range routes {
		*r.traced = r.finish(usual)
	}
}

// traceByInk follows the lines by good continuation alone, and leaves their letters for the segmenter to find.
func traceByInk(lines []*line) {
	w := newWriter(lines)
	parallel.For(len(lines), func(i int) {
		l := lines[i]
		ink := samples.Ink{Text: l.Text, Strokes: l.followInk(&w.style)}
		if samples.RightToLeft(l.Text) {
			slices.Reverse(ink.Strokes)
		}
		*l.traced = Traced{Ink: ink, Trusted: ink.Clone(), XHeight: l.zone.xHeight, PenWidth: l.penWidth()}
	})
}

func (r *route) finish(usual norms) Traced {
	t := Traced{XHeight: r.zone.xHeight, PenWidth: r.penWidth(), Capitals: r.capitals, Cost: r.cost, Mismatched: r.cost > dearestLine}

	text := []rune(r.Text)
	t.Untyped = r.untyped()
	trusted := make([]bool, len(r.letters))
	for from, to := range r.words {
		doubted := r.doubts(from, to)
		if doubted {
			t.Doubted = append(t.Doubted, string(text[r.letters[from].index:r.letters[to-1].end]))
		}
		for k := from; k < to; k++ {
			trusted[k] = !t.Mismatched && !doubted && r.faults[k] < usual.tolerance(r.letters[k].char)
		}
	}
	t.Ink = r.labelled(func(int) bool { return true })
	t.Trusted = r.labelled(func(k int) bool { return trusted[k] })
	return t
}

// labelled returns the strokes as ink whose labels are places in the text, for the letters that are kept.
func (r *route) labelled(keep func(letter int) bool) samples.Ink {
	ink := samples.Ink{Text: string(r.text()), Strokes: r.drawn, Locked: true}.Clone()
	for _, stroke := range ink.Strokes {
		for i, k := range stroke.Char {
			if stroke.Char[i] = samples.NoChar; k != none && keep(k) {
				stroke.Char[i] = r.letters[k].index
			}
		}
	}
	return ink
}
