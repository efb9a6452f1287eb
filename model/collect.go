package model

import (
	"math"
	"slices"
	"strings"
	"unicode"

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
	duration float64     // milliseconds with the pen down, or 0
	sensed   bool        // Pressure came from the pen
	restored bool        // it comes from a hand, not from a cut
	joined   []*instance // the neighbours with which it shares a cut
	oddness  float64     // its cost before its neighbours count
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

// mirror takes right-to-left letters to and from the way that they are stored, which runs left to right like the rest.
var mirror = samples.Scaling(-1, 1)

// collect turns the words that can be trusted into upright instances, and returns them with their slant, a tangent.
// A short cut says little of its own slant, so it leans on that of the other cuts and of h.
func (h *Hand) collect(cuts []*segment.Result) (words []sampleWord, slant float64) {
	const priorWeight = 30 // letters
	counts := make([]float64, len(cuts))
	total := 0.0
	for i, cut := range cuts {
		for _, sample := range cut.Samples {
			for _, word := range sample.Words {
				counts[i] += float64(len(word.Letters))
			}
		}
		total += counts[i]
	}
	for i, cut := range cuts {
		slant += cut.Slant * (counts[i] / max(total, 1))
	}
	prior := slant
	if len(h.learned) > 0 {
		prior = math.Tan(h.Natural.Slant * math.Pi / 180)
	}
	for i, cut := range cuts {
		own := cut.Slant + (prior-cut.Slant)*priorWeight/(counts[i]+priorWeight)
		size := h.sizeCorrection(cut)
		for _, sample := range cut.Samples {
			words = appendWords(words, sample, own, size)
		}
	}
	return words, slant
}

// appendWords adds a sample's words, stood upright and scaled by size.
func appendWords(words []sampleWord, sample segment.Sample, slant, size float64) []sampleWord {
	// The tracer locks its labels too, but no person has vouched for those letters. Only traced ink knows its pen.
	vouched := sample.Ink.Locked && sample.Ink.Pen == samples.Pen{}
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
		source.Letters = scaled(source.Letters, size)
		var guests []sampleWord
		wordSlant := slant
		if source.RightToLeft {
			source.Letters, guests = mirrored(source.Letters, slant)
			wordSlant = -slant
		}
		w, ok := collectWord(source, wordSlant)
		if ok {
			w.follows = follows
			w.skew -= lineSkew
			for _, in := range w.letters {
				if in != nil {
					in.chosen = vouched
				}
			}
			words = append(words, w)
		}
		words = append(words, guests...)
		follows = ok && !source.EndsLine && guests == nil
	}
	return words
}

// transformed returns a copy of a letter with its ink mapped.
func transformed(letter segment.Letter, by samples.Affine) segment.Letter {
	for _, strokes := range [...]*[]samples.Stroke{&letter.Body, &letter.Marks} {
		ink := samples.Ink{Strokes: *strokes}.Clone()
		ink.Transform(by)
		*strokes = ink.Strokes
	}
	return letter
}

func scaled(letters []segment.Letter, size float64) []segment.Letter {
	if size == 1 {
		return letters
	}
	out := make([]segment.Letter, len(letters))
	for i, letter := range letters {
		out[i] = transformed(letter, samples.Scaling(size, size))
		for k, stroke := range out[i].Body {
			out[i].Body[k] = stroke.Resampled(Step)
		}
	}
	return out
}

// mirrored returns a right-to-left word's own letters as they are stored. Its digits and punctuation are never
// mirrored, so they come back apart, each as a word. Brackets and Latin letters there are not learned.
func mirrored(letters []segment.Letter, slant float64) (own []segment.Letter, guests []sampleWord) {
	own = make([]segment.Letter, len(letters))
	for i, letter := range letters {
		if samples.RunsLeftward(letter.Char) {
			own[i] = transformed(letter, mirror)
			continue
		}
		own[i].Char = ' '
		if unicode.IsDigit(letter.Char) || strings.ContainsRune(`.,:;!?-'"`, letter.Char) {
			if guest, ok := collectWord(segment.Word{Letters: []segment.Letter{letter}, Size: 1}, slant); ok {
				guests = append(guests, guest)
			}
		}
	}
	return own, guests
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
		if in.Head.Joins && w.letters[i-1] != nil {
			in.joined = append(in.joined, w.letters[i-1])
			w.letters[i-1].joined = append(w.letters[i-1].joined, in)
		}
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
