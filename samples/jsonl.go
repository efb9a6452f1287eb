package samples

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxLineBytes bounds one sample's JSON; a dense A4 page takes about 10 MB.
const maxLineBytes = 64 << 20

type strokeJSON struct {
	X        []float64 `json:"x"`
	Y        []float64 `json:"y"`
	T        []float64 `json:"t,omitempty"`
	P        []float64 `json:"p,omitempty"`
	Azimuth  []float64 `json:"azimuth,omitempty"`
	Altitude []float64 `json:"altitude,omitempty"`
	Char     []int     `json:"char,omitempty"`
}

type inkJSON struct {
	Text      string       `json:"text"`
	Writer    string       `json:"writer,omitempty"`
	Synthetic bool         `json:"synthetic,omitempty"`
	Locked    bool         `json:"locked,omitempty"`
	Strokes   []strokeJSON `json:"strokes"`
}

// MarshalJSON writes the ink as one ink JSON Lines object.
func (ink Ink) MarshalJSON() ([]byte, error) {
	out := inkJSON{ink.Text, ink.Writer, ink.Synthetic, ink.Locked, make([]strokeJSON, len(ink.Strokes))}
	for i, s := range ink.Strokes {
		x, y := make([]float64, len(s.Points)), make([]float64, len(s.Points))
		for k, point := range s.Points {
			x[k], y[k] = point.X, point.Y
		}
		out.Strokes[i] = strokeJSON{x, y, s.T, s.P, s.Azimuth, s.Altitude, s.Char}
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads one ink JSON Lines object, checks its arrays and repairs its times.
func (ink *Ink) UnmarshalJSON(data []byte) error {
	var in inkJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return fmt.Errorf(`not an ink sample (%w); write one object a line, like {"text":"hi","strokes":[{"x":[3,4],"y":[9,7]}]}`, err)
	}
	*ink = Ink{Text: in.Text, Writer: in.Writer, Synthetic: in.Synthetic, Locked: in.Locked}
	for i, s := range in.Strokes {
		stroke, err := s.stroke()
		if err != nil {
			return fmt.Errorf("stroke %d: %w", i+1, err)
		}
		if len(stroke.Points) > 0 {
			ink.Strokes = append(ink.Strokes, stroke)
		}
	}
	ink.RepairTimes()
	return nil
}

func (s strokeJSON) stroke() (Stroke, error) {
	lengths := [...]int{len(s.Y), len(s.T), len(s.P), len(s.Azimuth), len(s.Altitude), len(s.Char)}
	for k, name := range [...]string{"y", "t", "p", "azimuth", "altitude", "char"} {
		if lengths[k] != len(s.X) && (lengths[k] > 0 || name == "y") {
			return Stroke{}, fmt.Errorf("x has %d values but %s has %d; give every array one value a point", len(s.X), name, lengths[k])
		}
	}
	stroke := Stroke{make(Path, len(s.X)), s.T, s.P, s.Azimuth, s.Altitude, s.Char}
	for k := range s.X {
		stroke.Points[k] = Point{s.X[k], s.Y[k]}
	}
	for _, channel := range stroke.channels() {
		if len(*channel) == 0 {
			*channel = nil
		}
	}
	if len(stroke.Char) == 0 {
		stroke.Char = nil
	}
	return stroke, nil
}

// ReadJSONL reads UTF-8 ink JSON Lines. The name appears in errors and in each sample's Source.
func ReadJSONL(r io.Reader, name string) ([]Ink, error) {
	var inks []Ink
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var ink Ink
		source := fmt.Sprintf("%s, line %d", name, number)
		if err := ink.UnmarshalJSON(lines.Bytes()); err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		ink.Source = source
		inks = append(inks, ink)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s, line %d: longer than %d MB; put each sample on its own line", name, number, maxLineBytes>>20)
	}
	return inks, lines.Err()
}

// WriteJSONL writes one line for each ink.
func WriteJSONL(w io.Writer, inks ...Ink) error {
	for _, ink := range inks {
		line, err := ink.MarshalJSON()
		if err != nil {
			return err
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}
