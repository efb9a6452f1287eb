package segment

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/parallel"
	"github.com/ductus/ductus/samples"
)

// maxLineLetters is far beyond any written line.
const maxLineLetters = 2000

// linesOf checks a sample and returns its lines.
func linesOf(ink samples.Ink, known *alphabet) ([]*line, error) {
	if err := checkScript(ink.Text); err != nil {
		return nil, err
	}
	if samples.RightToLeft(ink.Text) {
		ink = flipped(ink, -1, 1)
	}
	text := glyphsOf(ink.Text)
	places, err := inked(ink, text)
	if err != nil {
		return nil, err
	}
	for i, glyphs := range text {
		if len(glyphs) > maxLineLetters {
			return nil, fmt.Errorf("%s has %d characters, over the limit of %d; %s", describe(glyphs, i), len(glyphs), maxLineLetters, sameBreaks)
		}
	}
	if len(text) > 1 {
		return splitLines(ink, places, text, known)
	}
	return []*line{newLine(ink, places, text[0], known)}, nil
}

// inked returns the places of the strokes that have points, or an error if the sample cannot be cut.
func inked(ink samples.Ink, text [][]glyph) ([]int, error) {
	if len(text) == 0 {
		return nil, errors.New(`it has no transcript; give it a "text" that says what is written, or give a transcript with it`)
	}
	const largest = 1e100 // squares of coordinates must stay finite
	var places []int
	for i, stroke := range ink.Strokes {
		if slices.ContainsFunc(stroke.Points, func(p samples.Point) bool { return !(math.Abs(p.X)+math.Abs(p.Y) < largest) }) {
			return nil, fmt.Errorf("stroke %d has a point that is not a usable number; record the sample again or remove it", i+1)
		}
		if len(stroke.Points) > 0 {
			places = append(places, i)
		}
	}
	box := ink.Bounds()
	fullStop := len(text) == 1 && len(text[0]) == 1 && text[0][0].Char == '.'
	if box.Empty() || box.Width()+box.Height() < 1/largest && !fullStop {
		return nil, errors.New("its ink has no extent; record the sample again or remove it")
	}
	return places, nil
}

// prepare finds each line's size, slope and baseline, and returns the lines whose ink could spell their text.
func prepare(lines []*line, refuse func(*line, error)) []*line {
	sizes, sure := make([]float64, len(lines)), make([]bool, len(lines))
	parallel.For(len(lines), func(i int) { sizes[i], sure[i] = lines[i].guessXHeight() })
	usual := usualSizes(sizes, sure)
	errs := make([]error, len(lines))
	parallel.For(len(lines), func(i int) {
		l := lines[i]
		l.unit, l.xHeight, l.usual = usual[i], 1, 1
		if errs[i] = l.checkLength(); errs[i] == nil {
			l.smooth()
			l.level()
			l.guessBaseline()
		}
	})
	var usable []*line
	for i, l := range lines {
		if errs[i] != nil {
			refuse(l, errs[i])
		} else {
			usable = append(usable, l)
		}
	}
	return usable
}

// lengths returns the x-heights of ink that the line has, and that the copybook needs for its text.
func (l *line) lengths(xHeight float64) (written, drawn float64) {
	for _, stroke := range l.raw {
		written += stroke.Points.Length()/xHeight + frameStep
	}
	for _, c := range l.letters {
		drawn += c.character.length
	}
	return written, drawn
}

// checkLength refuses ink that is several times too short or too long for its text.
func (l *line) checkLength() error {
	box := samples.Ink{Strokes: l.raw}.Bounds()
	switch written, drawn := l.lengths(l.unit); {
	case !(box.Width()+box.Height() < 1e5*l.unit):
		return errors.New("some of its strokes lie very far from the rest; remove them, or the sample")
	case written < drawn/5:
		return errors.New("there is too little ink for its text; correct the text, or remove the sample")
	case written > 6*drawn+20:
		return errors.New("there is too much ink for its text; complete the text, or remove the sample")
	}
	return nil
}
