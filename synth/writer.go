// Package synth writes text in a hand, as online ink.
package synth

import (
	"math"
	"math/rand/v2"
	"slices"
	"unicode"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/model"
	"github.com/ductus/ductus/samples"
)

// Writer writes in one hand at a time. It reuses its working memory, so each goroutine needs its own.
// What it returns is in x-heights, with the baseline at y = 0, and owns its memory.
type Writer struct {
	hand   *model.Hand
	manner manner

	spelling  []model.Spelled
	runs      []run
	glyphs    []glyph
	arena     samples.Path // the glyphs' points
	marks     []mark
	markArena samples.Path // the marks' points
	obstacles samples.Path // the ink near a mark
	chooser   chooser
	solver    solver
	trace     trace
	baseline  samples.Path
	zones     model.Zones // the manner's, as they are in this word or line
	mostDrift float64     // how far skew may lift or drop a word's ends
	// opensLine and closesLine are set for the words at the ends of a Line, whose sweeps have no neighbour to run into.
	opensLine, closesLine bool
	overrun               float64 // how far a flourish has carried the word past its last letter
}

// manner is what the hand's style asks of the writer, relative to the letters as they are stored.
type manner struct {
	slant, width float64 // tangent; factor
	zones        model.Zones
	spacing      float64 // x-heights added between letters
	unevenness   float64 // factor on everything random
	neglect      float64 // 0 to 1
	flourish     float64 // -1 to 1
	daylight     float64 // x-heights between paths that must not touch
}

// Word is written text with the room that it takes up.
type Word struct {
	Ink samples.Ink
	// Advance is where the following space begins. The ink starts near x = 0, and overhangs too little to close a space.
	Advance float64
}

// NewWriter returns a writer for a hand.
func NewWriter(hand *model.Hand) *Writer {
	w := &Writer{}
	w.Reset(hand)
	return w
}

// Reset changes the hand and keeps the working memory.
func (w *Writer) Reset(hand *model.Hand) {
	style, natural := hand.Style, hand.Natural
	width := style.Width / natural.Width
	w.hand = hand
	w.manner = manner{
		slant: math.Tan(style.Slant * math.Pi / 180), width: width,
		zones:      model.ZonesBetween(natural, style),
		spacing:    style.LetterSpacing/width - natural.LetterSpacing,
		unevenness: min(2, (1.5-style.Neatness)/(1.5-natural.Neatness)),
		neglect:    max(0, natural.Neatness-style.Neatness),
		flourish:   style.Flourish - natural.Flourish,
	}
	w.manner.daylight = daylightOf(hand, w.manner)
}

// Hand returns the hand that the writer writes in.
func (w *Writer) Hand() *model.Hand { return w.hand }

// narrowestSpace is a share of the usual. Any less reads as a lift within a word.
const narrowestSpace = 0.78

// Space draws the width of one space.
func (w *Writer) Space(rng *rand.Rand) float64 {
	return w.hand.Style.WordSpacing * max(narrowestSpace, math.Exp(w.hand.Rhythm.WordGap*boundedNormal(rng, 2)))
}

// Word writes text along a guide line at y = 0. The error wraps a *model.UnwritableError.
func (w *Writer) Word(text string, rng *rand.Rand) (Word, error) {
	return w.WordAt(text, samples.BidiLevels(text), rng)
}

// WordAt is Word for part of a paragraph, which decides the direction of its punctuation.
// Levels are that part of the paragraph's samples.BidiLevels, one for each code point, or nil.
func (w *Writer) WordAt(text string, levels []uint8, rng *rand.Rand) (Word, error) {
	w.mostDrift = 0.1
	return w.write(text, levels, false, rng)
}

// Line writes text without wrapping or a guide line: words tilt, and the baseline wanders a little between them.
func (w *Writer) Line(text string, rng *rand.Rand) (samples.Ink, error) {
	w.mostDrift = 0.5
	word, err := w.write(text, samples.BidiLevels(text), true, rng)
	return word.Ink, err
}

// Baseline returns the left and right ends of each word's baseline in the last Word or Line, from the left.
func (w *Writer) Baseline() samples.Path { return slices.Clone(w.baseline) }

func (w *Writer) write(text string, levels []uint8, wholeLine bool, rng *rand.Rand) (Word, error) {
	const wander, wanderMemory = 0.07, 0.7
	w.spelling = w.hand.ForText(text).Spell(w.spelling[:0], text)
	if slices.ContainsFunc(w.spelling, func(c model.Spelled) bool { return c.Letter == nil && !unicode.IsSpace(c.Char) }) {
		return Word{}, w.hand.Check(text)
	}
	w.zones = w.drawZones(rng)
	w.trace.reset()
	w.baseline = w.baseline[:0]
	w.runs = w.runs[:0]
	var pen samples.Point
	for at := 0; at < len(w.spelling); {
		r := w.runAt(at, levels)
		r.x, r.firstStroke = pen.X, len(w.trace.ends)
		if r.space {
			r.width = w.Space(rng)
			if wholeLine {
				pen.Y = wanderMemory*pen.Y + wander*w.manner.unevenness*rng.NormFloat64()
			}
		} else {
			w.opensLine, w.closesLine = wholeLine && at == 0, wholeLine && r.end == len(w.spelling)
			r.width = w.writeRun(&r, pen, rng)
		}
		w.runs = append(w.runs, r)
		pen.X += r.width
		at = r.end
	}
	if levels != nil {
		w.reorder()
	}
	return Word{samples.Ink{Text: text, Writer: w.hand.Name, Strokes: w.trace.strokes(), Synthetic: true}, pen.X}, nil
}

// writeRun runs conditional sampling on one word, adds its ink to the trace, and returns its advance.
func (w *Writer) writeRun(r *run, origin samples.Point, rng *rand.Rand) float64 {
	w.glyphs = w.glyphs[:0]
	for _, c := range w.spelling[r.start:r.end] {
		w.glyphs = append(w.glyphs, glyph{letter: w.facing(c, r.level), index: c.Index})
	}
	w.drawJoins(rng)
	w.chooser.choose(w.glyphs, rng)
	w.settleLinks()
	w.drawShapes(rng)
	w.drawMarks(rng)
	room := w.place(rng)
	room.right += w.solver.concatenate(w.glyphs)
	w.settleMarks()
	w.overrun = 0
	w.traceGlyphs(rng)
	room.right += w.overrun
	w.makeRoom(&room, r)
	return w.finish(r, origin, room, rng)
}

// boundedNormal draws from a standard normal that is clipped at ±limit.
func boundedNormal(rng *rand.Rand, limit float64) float64 {
	return number.Clamp(rng.NormFloat64(), -limit, limit)
}
