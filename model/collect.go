package model

import (
	"slices"

	"github.com/ductus/ductus/internal/dtw"
	"github.com/ductus/ductus/samples"
	"github.com/ductus/ductus/segment"
)

// longestExample, in points, is several times any real letter; more is a scribble or a bad cut.
const longestExample = 600

// instance is an example while it is being learned, still in its place in a word.
type instance struct {
	*Example
	char     rune
	text     string  // the whole character, which begins with char
	fit      float64 // the segmenter's robust z
	outline  Outline
	code     segment.ScriptCode
	series   dtw.Series
	duration float64 // milliseconds with the pen down, or 0
	sensed   bool    // Pressure came from the pen
	oddness  float64 // its cost before its neighbours count
}

// sampleWord is a run of instances; one that the segmenter found no ink for is nil.
type sampleWord struct {
	letters    []*instance
	size, skew float64
	follows    bool    // it comes straight after the previous word, on the same line
	gap        float64 // to the next word, between the boxes of the slanted ink
	// The margins lie between that box and the optical edges of the upright ink.
	leftMargin, rightMargin float64
}

// collect turns the words that can be trusted into upright instances.
func collect(cut *segment.Result) []sampleWord {
	var words []sampleWord
	for _, sample := range cut.Samples {
		follows, lineSkew := false, 0.0
		if len(sample.Words) > 2 { // the slope of a whole line is not the hand's
			for _, source := range sample.Words {
				lineSkew += source.Skew / float64(len(sample.Words))
			}
		}
		for _, source := range sample.Words {
			if source.Doubtful {
				follows = false
				continue
			}
			w, ok := collectWord(source, cut.Slant)
			if ok {
				w.follows = follows
				w.skew = w.skew - lineSkew
				words = append(words, w)
			}
			follows = ok && !source.EndsLine
		}
	}
	return words
}

func collectWord(source segment.Word, slant float64) (sampleWord, bool) {
	w := sampleWord{size: source.Size, skew: source.Skew, gap: source.Gap, letters: make([]*instance, len(source.Letters))}
	slanted := samples.EmptyBox()
	var upright samples.Path
	for i, letter := range source.Letters {
		in := newInstance(letter, samples.Shear(-slant))
		if in == nil {
			continue
		}
		if i > 0 {
			in.Before = Neighbour(source.Letters[i-1].Char)
			in.Head.Joins = source.Letters[i-1].JoinsNext
		}
		if i+1 < len(source.Letters) {
			in.After = Neighbour(source.Letters[i+1].Char)
			in.Tail.Joins = letter.JoinsNext
		}
		in.Head.Lifts, in.Tail.Lifts = !in.Head.Joins, !in.Tail.Joins
		in.findPieces()
		in.series = seriesOf(in.withoutSweeps())
		w.letters[i] = in
		slanted = slanted.Union(samples.Ink{Strokes: letter.Body}.Bounds())
		upright = append(upright, in.Points...)
	}
	if len(upright) == 0 {
		return w, false
	}
	outline := OutlineOf(upright)
	w.leftMargin = outline.Left - slanted.Min.X
	w.rightMargin = slanted.Max.X - outline.Right
	return w, true
}

func newInstance(letter segment.Letter, upright samples.Affine) *instance {
	in := &instance{Example: &Example{}, char: letter.Char, text: string(letter.Char) + letter.Combining, fit: letter.Fit, sensed: true}
	for _, stroke := range letter.Body {
		if len(stroke.Points) == 0 {
			continue
		}
		stroke = stroke.Clone()
		stroke.Points.Transform(upright)
		in.addStroke(stroke.Points)
		in.Pressure = append(in.Pressure, stroke.P...)
		in.sensed = in.sensed && stroke.P != nil
		if stroke.T != nil {
			in.duration += stroke.T[len(stroke.T)-1] - stroke.T[0]
		}
	}
	if len(in.Points) == 0 || len(in.Points) > longestExample {
		return nil
	}
	for _, mark := range letter.Marks {
		if len(mark.Points) > 0 && len(mark.Points) <= longestExample {
			path := slices.Clone(mark.Points)
			path.Transform(upright)
			in.addMark(path)
		}
	}
	in.outline = OutlineOf(in.Points)
	in.code = segment.CodeOf(letter.Body)
	return in
}

// withoutSweeps returns the body with a long lead-in or tail at the word's edge cut to a usual length.
// A sweep is the writer's style and no sign of a bad letter, so it must not make an example seem odd.
func (in *instance) withoutSweeps() []samples.Path {
	const usual = 10 // points
	excess := func(neighbour rune, arm Arm) int {
		run := 0
		for neighbour == WordEdge && run < arm.Len*2/3-1 && arm.Chord(run).X > 0.3*Step {
			run++
		}
		return max(0, run-usual)
	}
	strokes := in.Strokes(in.Points)
	last := len(strokes) - 1
	strokes[last] = strokes[last][:len(strokes[last])-excess(in.After, in.Arm(in.Points, true))]
	strokes[0] = strokes[0][min(excess(in.Before, in.Arm(in.Points, false)), len(strokes[0])/2):]
	return strokes
}

// eachPair visits the adjacent instances of every word.
func eachPair(words []sampleWord, visit func(left, right *instance)) {
	for _, w := range words {
		for i := 1; i < len(w.letters); i++ {
			if w.letters[i-1] != nil && w.letters[i] != nil {
				visit(w.letters[i-1], w.letters[i])
			}
		}
	}
}

// eachInstance visits every instance in the order written.
func eachInstance(words []sampleWord, visit func(*instance)) {
	for _, w := range words {
		for _, in := range w.letters {
			if in != nil {
				visit(in)
			}
		}
	}
}
