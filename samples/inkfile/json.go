package inkfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/buger/jsonparser"

	"github.com/ductus/ductus/samples"
)

// maxJSONValues bounds JSON other than JSON Lines, which is held whole.
const maxJSONValues = 4_000_000

// isJSONLines reports whether text starts with an object that is not indented over several lines.
func isJSONLines(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	return len(bytes.TrimSpace(first)) > 1 && first[0] == '{'
}

// decodeJSON reads signature_pad data, or ink samples that are indented or in an array.
func (o Options) decodeJSON(text []byte) ([]samples.Ink, error) {
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return nil, fmt.Errorf("more than %d JSON values, which is the limit; write ink JSON Lines instead", maxJSONValues)
	}
	if text[0] == '{' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	} else if _, _, _, err := jsonparser.Get(text, "[0]", "strokes"); err != nil {
		return o.decodeSignaturePad(text)
	}
	var inks []samples.Ink
	if err := json.Unmarshal(text, &inks); err != nil {
		return nil, fmt.Errorf("not ink JSON: %w", err)
	}
	o.retime(inks)
	return inks, nil
}

type padPoint struct{ X, Y, Time, Pressure *float64 }

// padGroup is one stroke: an object since signature_pad 3, and a bare array of points before.
type padGroup struct {
	Points             []padPoint
	CompositeOperation string
}

func (g *padGroup) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &g.Points)
	}
	type fields padGroup
	return json.Unmarshal(data, (*fields)(g))
}

func (o Options) decodeSignaturePad(text []byte) ([]samples.Ink, error) {
	var groups []padGroup
	if err := json.Unmarshal(text, &groups); err != nil {
		return nil, fmt.Errorf("not signature_pad data (%w); save the JSON of toData()", err)
	}
	var ink samples.Ink
	var tally samples.Tally
	for i, group := range groups {
		s, err := group.stroke()
		if err = errors.Join(err, tally.Add(len(s.Points), 1, 0)); err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		if group.CompositeOperation != "destination-out" { // the eraser
			ink.Strokes = append(ink.Strokes, s)
		}
	}
	// A mouse or finger reports only 0, 0.5 or 1, which measures nothing.
	measured := func(p float64) bool { return p != 0 && p != 0.5 && p != 1 }
	if !slices.ContainsFunc(ink.Strokes, func(s samples.Stroke) bool { return slices.ContainsFunc(s.P, measured) }) {
		for i := range ink.Strokes {
			ink.Strokes[i].P = nil
		}
	}
	inks := []samples.Ink{ink}
	o.toUnitPressure(tabletRanges, pressuresOf(inks)...)
	o.mendSeconds(timesOf(inks)...)
	return inks, nil
}

func (g *padGroup) stroke() (s samples.Stroke, err error) {
	if g.Points == nil {
		return s, errors.New(`there is no "points"; save the JSON of signature_pad's toData()`)
	}
	for i, point := range g.Points {
		if point.X == nil || point.Y == nil {
			return s, fmt.Errorf("point %d has no x or y; give numbers, or leave the point out", i+1)
		}
		s.Points = append(s.Points, samples.Point{X: *point.X, Y: *point.Y})
		if point.Time != nil {
			s.T = append(s.T, *point.Time)
		}
		if point.Pressure != nil {
			s.P = append(s.P, *point.Pressure)
		}
	}
	return s, nil
}
