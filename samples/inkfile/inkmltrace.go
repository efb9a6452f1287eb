package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ductus/ductus/internal/decimal"
	"github.com/ductus/ductus/samples"
)

const maxChannels = 32

// channel maps a trace's values to millimetres, milliseconds, degrees or a pressure from 0 to 1, as far as the file says how.
type channel struct {
	name           string
	origin, factor float64
	ranged         bool // a pressure whose greatest value is stated
}

// traceContext is what an InkML context says about its traces. The zero value is X and Y alone.
type traceContext struct {
	channels []channel
	period   float64 // ms between points, or 0
	clock    float64 // ms since 1970, or 0
}

func (d *inkML) context(e *element, c traceContext, depth int) traceContext {
	if known, ok := d.contexts[e]; ok {
		return known
	}
	if parent := d.target(e, "contextRef"); parent != nil && depth < maxNesting {
		c = d.context(parent, c, depth+1)
	}
	source := cmp.Or(e.find("inkSource"), d.target(e, "inkSourceRef"))
	if format := cmp.Or(e.find("traceFormat"), d.target(e, "traceFormatRef"), source.find("traceFormat")); format != nil {
		c.channels = nil
		for declared := range format.all("channel") {
			if c.channels = append(c.channels, newChannel(declared, source)); len(c.channels) == maxChannels {
				break
			}
		}
	}
	if rate, _ := source.find("sampleRate").number("value"); rate > 0 {
		c.period = 1000 / rate
	}
	stamp := cmp.Or(e.find("timestamp"), d.target(e, "timestampRef"))
	if ms, ok := stamp.number("time"); ok {
		c.clock = ms
	} else if at, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(stamp.attribute("timeString"), "Z")); err == nil {
		c.clock = float64(at.UnixMilli())
	}
	d.contexts[e] = c
	return c
}

func newChannel(declared, source *element) channel {
	c := channel{name: strings.ToUpper(declared.attribute("name")), factor: 1}
	if c.name == "F" {
		low, _ := declared.number("min")
		if high, _ := declared.number("max"); high > low {
			c.origin, c.factor, c.ranged = low, 1/(high-low), true
		}
		return c
	}
	units := declared.attribute("units")
	for property := range source.all("channelProperty") {
		if property.attribute("name") != "resolution" || !strings.EqualFold(property.attribute("channel"), c.name) {
			continue
		}
		if resolution, _ := property.number("value"); resolution > 0 {
			c.factor, units = 1/resolution, cmp.Or(strings.TrimPrefix(property.attribute("units"), "1/"), units)
		}
	}
	switch units {
	case "s":
		c.factor *= 1000
	case "rad":
		c.factor *= 180 / math.Pi
	default:
		c.factor *= cmp.Or(millimetresIn(units), 1)
	}
	if declared.attribute("orientation") == "-ve" {
		c.factor = -c.factor
	}
	return c
}

func (c traceContext) read(e *element, tally *samples.Tally) (trace, error) {
	channels := c.channels
	if channels == nil {
		channels = []channel{{name: "X", factor: 1}, {name: "Y", factor: 1}}
	}
	count := bytes.Count(e.text, []byte(",")) + 1
	// Unusual numbers of channels count as more points, since they take as much memory.
	if err := tally.Add(count*(1+len(channels)/8), 1, 0); err != nil {
		return trace{}, err
	}
	columns, err := traceValues(e.text, len(channels), count)
	if err != nil {
		return trace{}, err
	}
	column := func(name string) []float64 {
		k := slices.IndexFunc(channels, func(c channel) bool { return c.name == name })
		if k < 0 || len(columns[k]) == 0 {
			return nil
		}
		for i, value := range columns[k] {
			columns[k][i] = (value - channels[k].origin) * channels[k].factor
		}
		if name == "F" && !channels[k].ranged {
			toUnitPressure(columns[k])
		}
		return columns[k]
	}
	x, y := column("X"), column("Y")
	if len(x) != len(y) || len(x) != len(columns[0]) {
		return trace{}, errors.New("a point lacks X or Y; save the file again")
	}
	s := samples.Stroke{Points: make(samples.Path, len(x)), T: column("T"), P: column("F"), Azimuth: column("OA"), Altitude: column("OE")}
	for i := range x {
		s.Points[i] = samples.Point{X: x[i], Y: y[i]}
	}
	for _, char := range column("CHAR") {
		s.Char = append(s.Char, int(char))
	}
	if !slices.ContainsFunc(s.Altitude, func(a float64) bool { return a != 0 }) && c.clock != 0 {
		s.Azimuth, s.Altitude = nil, nil // Office writes zeros for a pen that senses no tilt
	}
	offset, _ := e.number("timeOffset")
	period := c.period
	if duration, _ := e.number("duration"); duration > 0 && len(x) > 1 {
		period = duration / float64(len(x)-1)
	}
	if s.T == nil && period > 0 {
		for i := range x {
			s.T = append(s.T, period*float64(i))
		}
	}
	if len(s.T) > 0 && s.T[0] < offset { // counted from the trace's own start
		for i := range s.T {
			s.T[i] += offset
		}
	}
	return trace{s, c.clock + offset}, nil
}

// channelState follows one channel through explicit values (!), first differences (') and second differences (").
type channelState struct {
	order       byte
	value, step float64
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
}

// traceValues returns a column for each channel that the first point has. Later points may leave out
// intermittent channels, which then keep their value.
func traceValues(text []byte, channels, count int) ([][]float64, error) {
	columns, states := make([][]float64, channels), make([]channelState, channels)
	width := 0
	for point := range bytes.SplitSeq(text, []byte(",")) {
		k := 0
		for point = skipSeparators(point); len(point) > 0 && k < channels; k++ {
			length, err := states[k].scan(point)
			if err != nil {
				return nil, err
			}
			point = skipSeparators(point[length:])
		}
		if k == 0 {
			continue
		} else if k == 1 {
			return nil, fmt.Errorf("point %d has one value; save the file again", len(columns[0])+1)
		}
		width = cmp.Or(width, k)
		for k := range width {
			if columns[k] == nil {
				columns[k] = make([]float64, 0, count)
			}
			columns[k] = append(columns[k], states[k].value)
		}
	}
	return columns, nil
}

// scan takes in the value that text starts with, and returns its length.
func (c *channelState) scan(text []byte) (int, error) {
	rest := text
	if rest[0] == '!' || rest[0] == '\'' || rest[0] == '"' {
		c.order, rest = rest[0], skipSeparators(rest[1:])
	}
	number, length := decimal.Scan(rest)
	switch {
	case length > 0:
		c.next(number)
	case len(rest) > 0 && rest[0] == '*': // as before: the same value, or the same velocity
		if length = 1; c.order == '\'' || c.order == '"' {
			c.value += c.step
		}
	case len(rest) > 0 && strings.IndexByte("?TF", rest[0]) >= 0: // unknown, or a button
		length = 1
	default:
		digits, isHex := bytes.CutPrefix(rest, []byte("#"))
		length = len(rest) - len(bytes.TrimLeft(digits, "0123456789ABCDEFabcdef"))
		whole, err := strconv.ParseInt(string(bytes.TrimPrefix(rest[:length], []byte("#"))), 16, 64)
		if !isHex || err != nil {
			return 0, fmt.Errorf("%.20q is not a number; mend or remove it", text)
		}
		c.next(float64(whole))
	}
	return len(text) - len(rest) + length, nil
}
