package samples

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/ductus/ductus/internal/decimal"
)

// channelNames are the JSON names of Stroke.channels.
var channelNames = [...]string{"t", "p", "azimuth", "altitude"}

// AppendJSONL appends the ink to b as one line. Numbers keep every digit, so ink that is rounded first,
// to four decimals or fewer, is both shorter and quicker to write.
func AppendJSONL(b []byte, ink Ink) ([]byte, error) {
	before := len(b)
	b = appendString(append(b, `{"text":`...), ink.Text)
	if ink.Writer != "" {
		b = appendString(append(b, `,"writer":`...), ink.Writer)
	}
	if ink.Pen != (Pen{}) {
		pen, err := json.Marshal(ink.Pen)
		if err != nil {
			return b[:before], fmt.Errorf("the pen of %.40q: %w", ink.Text, err)
		}
		b = append(append(b, `,"pen":`...), pen...)
	}
	if ink.Synthetic {
		b = append(b, `,"synthetic":true`...)
	}
	if ink.Locked {
		b = append(b, `,"locked":true`...)
	}
	b = append(b, `,"strokes":[`...)
	for i := range ink.Strokes {
		if !ink.Strokes[i].finite() {
			return b[:before], fmt.Errorf("stroke %d of %.40q holds a value that is not a number", i+1, ink.Text)
		}
		b = append(appendStroke(b, &ink.Strokes[i]), ',')
	}
	return append(closeArray(b), "}\n"...), nil
}

func (s *Stroke) finite() bool {
	sum := 0.0
	for _, point := range s.Points {
		sum += point.X + point.Y
	}
	for _, channel := range s.channels() {
		for _, value := range *channel {
			sum += value
		}
	}
	return within(sum, math.MaxFloat64)
}

func appendString(b []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(b, quoted...)
}

// closeArray ends an array whose items were each followed by a comma.
func closeArray(b []byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, ']')
}

func appendStroke(b []byte, s *Stroke) []byte {
	b = append(b, `{"x":[`...)
	for _, point := range s.Points {
		b = append(decimal.Append(b, point.X), ',')
	}
	b = append(closeArray(b), `,"y":[`...)
	for _, point := range s.Points {
		b = append(decimal.Append(b, point.Y), ',')
	}
	for k, channel := range s.channels() {
		if len(*channel) > 0 {
			b = append(append(append(closeArray(b), `,"`...), channelNames[k]...), `":[`...)
			for _, value := range *channel {
				b = append(decimal.Append(b, value), ',')
			}
		}
	}
	if len(s.Char) > 0 {
		b = append(closeArray(b), `,"char":[`...)
		for _, char := range s.Char {
			b = append(strconv.AppendInt(b, int64(char), 10), ',')
		}
	}
	return append(closeArray(b), '}')
}

// MarshalJSON writes the ink as one ink JSON Lines object.
func (ink Ink) MarshalJSON() ([]byte, error) {
	line, err := AppendJSONL(make([]byte, 0, 64+24*ink.PointCount()), ink)
	if err != nil {
		return nil, err
	}
	return line[:len(line)-1], nil
}

// WriteJSONL writes one line for each ink.
func WriteJSONL(w io.Writer, inks ...Ink) (err error) {
	var line []byte
	for _, ink := range inks {
		if line, err = AppendJSONL(line[:0], ink); err != nil {
			return err
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
