package inkfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/ductus/ductus/internal/decimal"
)

// channelState follows one channel through explicit values (!), first differences (') and second differences (").
type channelState struct {
	order       byte
	value, step float64
	given       float64 // the last number, which * repeats
	reported    bool
}

func (c *channelState) next(number float64) {
	switch c.order {
	case '\'':
		c.value, c.step = c.value+number, number
	case '"':
		c.step += number
		c.value += c.step
	default:
		c.value, c.step = number, number-c.value
	}
	c.given, c.reported = number, true
}

// repeat keeps the value, the velocity or the acceleration, whichever the channel is giving. If it has only now
// changed to that order, the value to keep is the one that its points imply.
func (c *channelState) repeat(orderBefore byte) {
	switch {
	case c.order == '\'':
		c.next(c.step)
	case c.order == '"' && orderBefore == '"':
		c.next(c.given)
	case c.order == '"':
		c.next(0)
	default:
		c.step = 0
	}
}

// traceValues returns a column for each channel, or nil for one that no point reports. A point may leave out
// intermittent channels, which then keep their value.
func traceValues(text []byte, states []channelState, count int) ([][]float64, error) {
	columns, initial := make([][]float64, len(states)), slices.Clone(states)
	points := 0
	for point := range bytes.SplitSeq(text, []byte(",")) {
		k := 0
		for point = skipSeparators(point); len(point) > 0 && k < len(states); k++ {
			length, err := states[k].scan(point)
			if err != nil {
				return nil, err
			}
			point = skipSeparators(point[length:])
		}
		if k == 0 {
			continue
		} else if k == 1 {
			return nil, fmt.Errorf("point %d has one value; save the file again", points+1)
		}
		for k, state := range states {
			if !state.reported {
				continue
			}
			if columns[k] == nil {
				columns[k] = append(make([]float64, 0, count), slices.Repeat([]float64{initial[k].value}, points)...)
			}
			columns[k] = append(columns[k], state.value)
		}
		points++
	}
	return columns, nil
}

// scan takes in the value that text starts with, and returns its length.
func (c *channelState) scan(text []byte) (int, error) {
	rest, orderBefore := text, c.order
	if rest[0] == '!' || rest[0] == '\'' || rest[0] == '"' {
		c.order, rest = rest[0], skipSeparators(rest[1:])
	}
	number, length := decimal.Scan(rest)
	if length == 0 {
		number, length = scanHexadecimal(rest)
	}
	if length > 0 {
		c.next(number)
		return len(text) - len(rest) + length, nil
	}
	switch string(rest[:min(1, len(rest))]) {
	case "*":
		c.repeat(orderBefore)
	case "T":
		c.value, c.reported = 1, true
	case "F":
		c.value, c.reported = 0, true
	case "?": // unknown
	default:
		return 0, fmt.Errorf("%.20q is not a number; mend or remove it", text)
	}
	return len(text) - len(rest) + 1, nil
}

// scanHexadecimal reads #1F or -#1F. The length is 0 for anything else.
func scanHexadecimal(text []byte) (value float64, length int) {
	unsigned, negative := bytes.CutPrefix(text, []byte("-"))
	digits, marked := bytes.CutPrefix(unsigned, []byte("#"))
	rest := bytes.TrimLeft(digits, "0123456789ABCDEFabcdef")
	whole, err := strconv.ParseInt(string(digits[:len(digits)-len(rest)]), 16, 64)
	if !marked || err != nil {
		return 0, 0
	}
	if negative {
		whole = -whole
	}
	return float64(whole), len(text) - len(rest)
}
