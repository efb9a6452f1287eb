package model

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/ductus/ductus/internal/number"
	"github.com/ductus/ductus/samples"
)

// Stored numbers are whole multiples of these.
const (
	pointUnit    = 1.0 / 1024 // x-heights
	pressureUnit = 1.0 / 64
	mostPressure = 255 * pressureUnit
)

type letterJSON struct {
	Char     string        `json:"char"`
	Left     Side          `json:"left"`
	Right    Side          `json:"right"`
	Examples []exampleJSON `json:"examples"`
}

type exampleJSON struct {
	Body      [][]byte   `json:"body"`
	Marks     [][]byte   `json:"marks,omitempty"`
	Pressure  []byte     `json:"pressure"`
	Context   [2]rune    `json:"context"`
	Joins     [2]bool    `json:"joins"`
	Gaps      [2]float32 `json:"gaps"`
	Cost      float32    `json:"cost"`
	Doubt     float32    `json:"doubt,omitempty"`
	Fault     string     `json:"fault,omitempty"`
	Chosen    bool       `json:"chosen,omitempty"`
	Allograph int        `json:"allograph"`
	Kin       []int      `json:"kin,omitempty"`
}

func (l *Letter) toJSON() letterJSON {
	out := letterJSON{Char: l.String(), Left: l.Left, Right: l.Right}
	for _, e := range l.Examples {
		stored := exampleJSON{
			Context: [2]rune{e.Before, e.After}, Joins: [2]bool{e.Head.Joins, e.Tail.Joins},
			Gaps: [2]float32{float32(e.Head.Gap), float32(e.Tail.Gap)}, Cost: float32(e.Cost), Allograph: e.Allograph, Kin: e.kin,
			Doubt: float32(e.doubt), Fault: e.fault, Chosen: e.chosen,
		}
		for _, stroke := range e.Strokes(e.Points) {
			stored.Body = append(stored.Body, packPath(stroke))
		}
		for _, mark := range e.Marks {
			stored.Marks = append(stored.Marks, packPath(mark.Path))
		}
		for _, pressure := range e.Pressure {
			stored.Pressure = append(stored.Pressure, byte(math.Round(pressure/pressureUnit)))
		}
		out.Examples = append(out.Examples, stored)
	}
	return out
}

func (in letterJSON) toLetter() (*Letter, error) {
	chars := []rune(in.Char)
	if len(chars) == 0 || len(in.Examples) == 0 {
		return nil, errors.New("it needs one character and at least one example")
	}
	side := func(s Side) Side { return Side{number.Clamp(s.Join, -20, 20), number.Clamp(s.Gap, -5, 5)} }
	letter := &Letter{Char: chars[0], Combining: string(chars[1:]), Left: side(in.Left), Right: side(in.Right)}
	for _, stored := range in.Examples {
		foreign := func(k int) bool {
			return k < 0 || k >= len(in.Examples) || len(in.Examples[k].Body) != len(stored.Body)
		}
		if len(stored.Kin) > 4*mostKin || slices.ContainsFunc(stored.Kin, foreign) || stored.Allograph < 0 || stored.Allograph >= len(in.Examples) {
			return nil, errors.New("an example refers to one that is not there")
		}
		example, err := stored.toExample()
		if err != nil {
			return nil, err
		}
		letter.Examples = append(letter.Examples, example)
	}
	letter.prepareShapes()
	return letter, nil
}

func (in exampleJSON) toExample() (*Example, error) {
	errPoints := errors.New("an example's points are unreadable")
	e := &Example{Before: in.Context[0], After: in.Context[1], Cost: number.Clamp(float64(in.Cost), -100, 100), Allograph: in.Allograph, kin: in.Kin}
	e.doubt = number.Clamp(float64(in.Doubt), 0, 100)
	e.fault, e.chosen = in.Fault, in.Chosen
	for _, packed := range in.Body {
		path := unpackPath(packed)
		if path == nil {
			return nil, errPoints
		}
		if e.Points == nil { // most have one stroke, which need not be copied
			e.Points, e.Ends = path, []int{len(path)}
			continue
		}
		e.addStroke(path)
	}
	if len(e.Points) == 0 || len(e.Points) > longestExample || len(in.Pressure) != len(e.Points) {
		return nil, errPoints
	}
	for _, packed := range in.Marks {
		path := unpackPath(packed)
		if path == nil {
			return nil, errPoints
		}
		e.addMark(path)
	}
	e.Pressure = make([]float64, len(in.Pressure))
	for k, pressure := range in.Pressure {
		e.Pressure[k] = float64(pressure) * pressureUnit
	}
	for i, end := range [...]*End{&e.Head, &e.Tail} {
		*end = End{Joins: in.Joins[i], Lifts: !in.Joins[i], Gap: number.Clamp(float64(in.Gaps[i]), -5, 5)}
	}
	e.findPieces()
	return e, nil
}

// packPath writes each coordinate as a zig-zag varint of its change.
func packPath(path samples.Path) []byte {
	var packed []byte
	var x, y int64
	for _, point := range path {
		nextX := int64(math.Round(point.X / pointUnit))
		nextY := int64(math.Round(point.Y / pointUnit))
		packed = binary.AppendVarint(binary.AppendVarint(packed, nextX-x), nextY-y)
		x, y = nextX, nextY
	}
	return packed
}

// unpackPath returns nil for bytes that are no path of a letter's size.
func unpackPath(packed []byte) samples.Path {
	const furthest = 1000 / pointUnit
	path := make(samples.Path, 0, min(len(packed)/2, longestExample))
	var at [2]float64
	for len(packed) > 0 {
		for axis := range at {
			change, size := binary.Varint(packed)
			at[axis] += float64(change)
			if size <= 0 || math.Abs(at[axis]) > furthest || len(path) == longestExample {
				return nil
			}
			packed = packed[size:]
		}
		path = append(path, samples.Point{X: at[0] * pointUnit, Y: at[1] * pointUnit})
	}
	if len(path) == 0 {
		return nil
	}
	return path
}
