package samples

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/buger/jsonparser"

	"github.com/ductus/ductus/internal/decimal"
)

// maxLineBytes bounds one sample's JSON; a dense A4 page takes about 10 MB.
const maxLineBytes = 64 << 20

var errNotSample = errors.New(`not an ink sample, or cut short; write one object a line, like {"text":"hi","strokes":[{"x":[3,4],"y":[9,7]}]}`)

// ReadJSONL reads UTF-8 ink JSON Lines. The name appears in errors and in each sample's Source.
func ReadJSONL(r io.Reader, name string) ([]Ink, error) {
	var inks []Ink
	var reader jsonReader
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 32<<10), maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		source := fmt.Sprintf("%s, line %d", name, number)
		ink, err := reader.ink(lines.Bytes())
		if err != nil {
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

// UnmarshalJSON reads one ink JSON Lines object and admits it.
func (ink *Ink) UnmarshalJSON(data []byte) (err error) {
	*ink, err = new(jsonReader).ink(data)
	return err
}

// jsonReader keeps the arrays that only pass through on their way into a Stroke.
type jsonReader struct {
	tally      Tally
	x, y, char []float64
}

func (r *jsonReader) ink(data []byte) (Ink, error) {
	object, kind, end, err := jsonparser.Get(data)
	if err != nil || kind != jsonparser.Object || len(bytes.TrimSpace(data[end:])) > 0 {
		return Ink{}, errNotSample
	}
	var ink Ink
	hasStrokes := false
	err = eachField(object, func(key string, value []byte, kind jsonparser.ValueType) (err error) {
		switch key {
		case "text":
			ink.Text, err = jsonText(value, kind)
		case "writer":
			ink.Writer, err = jsonText(value, kind)
		case "pen":
			ink.Pen = jsonPen(value, kind)
		case "synthetic":
			ink.Synthetic, err = jsonFlag(value)
		case "locked":
			ink.Locked, err = jsonFlag(value)
		case "strokes":
			hasStrokes = true
			ink.Strokes, err = r.strokes(value, kind)
			return err
		}
		if err != nil {
			return fmt.Errorf("%s is %.40s; %w", key, value, err)
		}
		return nil
	})
	switch {
	case err != nil:
		return Ink{}, err
	case !hasStrokes:
		return Ink{}, fmt.Errorf(`there is no "strokes": %w`, errNotSample)
	}
	err = errors.Join(r.tally.Add(0, 0, 1), ink.Admit())
	return ink, err
}

// eachField visits the fields of an object that are not null, with their keys in lower case.
func eachField(object []byte, visit func(key string, value []byte, kind jsonparser.ValueType) error) error {
	var failure error
	err := jsonparser.ObjectEach(object, func(key, value []byte, kind jsonparser.ValueType, _ int) error {
		if kind != jsonparser.Null {
			failure = visit(strings.ToLower(string(key)), value, kind)
		}
		return failure
	})
	if err != nil && failure == nil {
		return errNotSample
	}
	return failure
}

func jsonText(value []byte, kind jsonparser.ValueType) (string, error) {
	text, err := jsonparser.ParseString(value)
	if err != nil || kind != jsonparser.String && kind != jsonparser.Number {
		return "", errors.New("give it as a JSON string")
	}
	return text, nil
}

// jsonPen passes over a "pen" of another shape or in other units, which is some other program's field.
func jsonPen(value []byte, kind jsonparser.ValueType) Pen {
	var pen Pen
	if kind != jsonparser.Object || json.Unmarshal(value, &pen) != nil || pen.Check() != nil {
		return Pen{}
	}
	return pen
}

func jsonFlag(value []byte) (bool, error) {
	flag, err := jsonparser.ParseBoolean(value)
	if err != nil {
		return false, errors.New("give true or false")
	}
	return flag, nil
}

func (r *jsonReader) strokes(array []byte, kind jsonparser.ValueType) ([]Stroke, error) {
	if kind != jsonparser.Array {
		return nil, errNotSample
	}
	var strokes []Stroke
	for rest := skipSpace(array[1:]); len(rest) > 1; {
		object, kind, end, err := jsonparser.Get(rest)
		if err != nil || kind != jsonparser.Object {
			return nil, errNotSample
		}
		stroke, err := r.stroke(object)
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", len(strokes)+1, err)
		}
		strokes = append(strokes, stroke)
		rest = skipSpace(bytes.TrimPrefix(skipSpace(rest[end:]), []byte(",")))
	}
	return strokes, nil
}

func (r *jsonReader) stroke(object []byte) (Stroke, error) {
	var s Stroke
	r.x, r.y, r.char = r.x[:0], r.y[:0], r.char[:0]
	hasX := false
	err := eachField(object, func(key string, value []byte, kind jsonparser.ValueType) error {
		switch key {
		case "x":
			hasX = true
			return readNumbers(&r.x, key, value, kind)
		case "y":
			return readNumbers(&r.y, key, value, kind)
		case "char":
			return readNumbers(&r.char, key, value, kind)
		}
		if k := slices.Index(channelNames[:], key); k >= 0 {
			return readNumbers(s.channels()[k], key, value, kind)
		}
		return nil
	})
	switch {
	case err != nil:
		return s, err
	case !hasX:
		return s, errors.New(`there is no "x"; write a stroke like {"x":[3,4],"y":[9,7]}`)
	case len(r.y) != len(r.x):
		return s, unevenError(len(r.x), "y", len(r.y))
	}
	if err := r.tally.Add(len(r.x), 1, 0); err != nil {
		return s, err
	}
	s.Points, s.Char = make(Path, len(r.x)), make([]int, len(r.char))
	for i := range s.Points {
		s.Points[i] = Point{r.x[i], r.y[i]}
	}
	for i, char := range r.char {
		if char != math.Trunc(char) || !within(char, math.MaxInt32) {
			return s, fmt.Errorf("value %d of char is %g; give the index of a character", i+1, char)
		}
		s.Char[i] = int(char)
	}
	return s, nil
}

// readNumbers replaces dst by an array's numbers. Anything else in the array, null included, is an error.
func readNumbers(dst *[]float64, key string, array []byte, kind jsonparser.ValueType) error {
	if kind != jsonparser.Array {
		return fmt.Errorf("%s is %.20s; give an array with one number a point", key, array)
	}
	count := bytes.Count(array, []byte(",")) + 1
	if err := new(Tally).Add(count, 0, 0); err != nil {
		return err
	}
	numbers := slices.Grow((*dst)[:0], count)
	for rest := skipSpace(array[1:]); len(rest) > 1; {
		value, length := decimal.Scan(rest)
		after := skipSpace(rest[length:])
		if length == 0 || after[0] != ',' && len(after) > 1 {
			item, _, _ := bytes.Cut(rest[:len(rest)-1], []byte(","))
			return fmt.Errorf("value %d of %s is %.20s; give a number, or leave the point out", len(numbers)+1, key, item)
		}
		numbers = append(numbers, value)
		rest = skipSpace(after[1:])
	}
	*dst = numbers
	return nil
}

func skipSpace(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}
