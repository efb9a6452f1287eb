package inkfile

import (
	"errors"
	"fmt"

	"github.com/ductus/ductus/samples"
)

// decodeXournal gives a sample in millimetres for each page with ink. Highlighting counts only in a file without pen.
func (o Options) decodeXournal(root *element) ([]samples.Ink, error) {
	var written, highlighted []samples.Ink
	var tally samples.Tally
	number := 0
	for page := range root.all("page") {
		number++
		pen, highlights, err := xournalStrokes(page, &tally)
		if err != nil {
			return nil, fmt.Errorf("page %d: %w", number, err)
		}
		if pen != nil {
			written = append(written, samples.Ink{Strokes: pen})
		} else if highlights != nil {
			highlighted = append(highlighted, samples.Ink{Strokes: highlights})
		}
	}
	if written == nil {
		written = highlighted
	}
	// A setting multiplies pressure by up to 4, and the file does not record it.
	pressures := pressuresOf(written)
	o.toUnitPressure([]float64{1, 2, 4, peak(pressures...)}, pressures...)
	return written, nil
}

func xournalStrokes(page *element, tally *samples.Tally) (pen, highlights []samples.Stroke, err error) {
	var paper canvas
	for stroke := range page.all("stroke") {
		s, width, err := xournalStroke(stroke)
		if err = errors.Join(err, tally.Add(len(s.Points), 1, 0)); err != nil {
			return nil, nil, err
		}
		switch stroke.attribute("tool") {
		case "highlighter":
			highlights = append(highlights, s)
		case "eraser": // whiteout
			if err := paper.rub(s.Points, width); err != nil {
				return nil, nil, err
			}
		default:
			paper.draw(s)
		}
	}
	return paper.visible(), highlights, nil
}

// xournalStroke also returns the pen's nominal width.
func xournalStroke(stroke *element) (s samples.Stroke, width float64, err error) {
	numbers, err := appendNumbers(nil, stroke.text)
	if err != nil {
		return s, 0, err
	}
	if len(numbers)%2 != 0 {
		return s, 0, errors.New("a stroke ends in the middle of a point; save the file again")
	}
	scale(millimetresIn("pt"), numbers)
	s.Points = make(samples.Path, len(numbers)/2)
	for i := range s.Points {
		s.Points[i] = samples.Point{X: numbers[2*i], Y: numbers[2*i+1]}
	}
	// MrWriter lists pressures. In Xournal the nominal width is followed by each segment's: the nominal times the pressure.
	pressures, _ := appendNumbers(nil, []byte(stroke.attribute("pressures")))
	if widths, _ := appendNumbers(nil, []byte(stroke.attribute("width"))); len(widths) > 0 && widths[0] > 0 {
		if width = widths[0]; pressures == nil {
			pressures = widths[1:]
			scale(1/width, pressures)
		}
	}
	for i := 0; i < len(s.Points) && len(pressures) > 0; i++ {
		s.P = append(s.P, max(0, pressures[min(i, len(pressures)-1)]))
	}
	return s, width * millimetresIn("pt"), nil
}
