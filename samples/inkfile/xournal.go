package inkfile

import (
	"errors"
	"fmt"

	"github.com/ductus/ductus/samples"
)

// decodeXournal gives a sample in millimetres for each page with ink. Highlighting counts only on a page without pen.
func decodeXournal(root *element) ([]samples.Ink, error) {
	var inks []samples.Ink
	var tally samples.Tally
	number := 0
	for page := range root.all("page") {
		number++
		byTool := map[string][]samples.Stroke{}
		for stroke := range page.all("stroke") {
			s, err := xournalStroke(stroke)
			if err = errors.Join(err, tally.Add(len(s.Points), 1, 0)); err != nil {
				return nil, fmt.Errorf("page %d: %w", number, err)
			}
			tool := stroke.attribute("tool")
			if tool != "highlighter" && tool != "eraser" {
				tool = "pen"
			}
			byTool[tool] = append(byTool[tool], s)
		}
		for _, tool := range []string{"pen", "highlighter"} {
			if strokes := byTool[tool]; strokes != nil {
				inks = append(inks, samples.Ink{Strokes: strokes})
				break
			}
		}
	}
	return inks, nil
}

func xournalStroke(stroke *element) (s samples.Stroke, err error) {
	numbers, err := appendNumbers(nil, stroke.text)
	if err != nil {
		return s, err
	}
	if len(numbers)%2 != 0 {
		return s, errors.New("a stroke ends in the middle of a point; save the file again")
	}
	scale(numbers, millimetresIn("pt"))
	s.Points = make(samples.Path, len(numbers)/2)
	for i := range s.Points {
		s.Points[i] = samples.Point{X: numbers[2*i], Y: numbers[2*i+1]}
	}
	// The pen's nominal width is followed by each segment's, which is the nominal times the pressure.
	if widths, _ := appendNumbers(nil, []byte(stroke.attribute("width"))); len(widths) > 1 && widths[0] > 0 {
		s.P = make([]float64, len(s.Points))
		for i := range s.P {
			s.P[i] = max(0, min(1, widths[min(i+1, len(widths)-1)]/widths[0]))
		}
	}
	return s, nil
}
