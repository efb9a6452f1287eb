package inkfile

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/ductus/ductus/samples"
)

// trace is an InkML trace, of which only some points may be on the paper.
type trace struct {
	samples.Stroke
	inAir          []bool
	start          float64 // when it began, in ms, or 0 if unknown
	element, prior *element
	context        traceContext
	states         []channelState // at its end, for the trace that continues it
	highlights     bool
}

func (c traceContext) channel(name string) (channel, int) {
	k := slices.IndexFunc(c.channels, func(c channel) bool { return c.name == name })
	if k < 0 {
		return channel{}, k
	}
	return c.channels[k], k
}

func (d *inkML) readTrace(e *element, c traceContext) (*trace, error) {
	if c.channels == nil {
		c.channels = []channel{{name: "X", factor: 1}, {name: "Y", factor: 1}}
	}
	count := bytes.Count(e.text, []byte(",")) + 1
	// Unusual numbers of channels count as more points, since they take as much memory.
	if err := d.tally.Add(count*(1+len(c.channels)/8), 1, 0); err != nil {
		return nil, err
	}
	offset, _ := e.number("timeOffset")
	t := &trace{element: e, context: c, start: c.clock + offset, highlights: d.highlights(c.brush), states: make([]channelState, len(c.channels))}
	for k, channel := range c.channels {
		t.states[k].value = channel.initial
	}
	if prior := d.prior(e); prior != nil {
		t.prior, t.start = prior.element, max(t.start, prior.start)
		copy(t.states, prior.states)
		for k := range t.states {
			t.states[k].order = '!' // it may go on by differences, but only if it says so
		}
	}
	if time, _ := c.channel("T"); time.respectTo != nil {
		t.context.clock = d.clock(time.respectTo)
	}
	columns, err := traceValues(e.text, t.states, count)
	if err != nil {
		return nil, err
	}
	return t, t.fill(columns)
}

// prior returns the trace that e continues, if any.
func (d *inkML) prior(e *element) *trace {
	if part := e.attribute("continuation"); part != "middle" && part != "end" || len(d.read) == 0 {
		return nil
	}
	return cmp.Or(d.traces[d.target(e, "priorRef")], d.read[len(d.read)-1])
}

// fill takes the trace's points from its columns.
func (t *trace) fill(columns [][]float64) error {
	for k, channel := range t.context.channels {
		for i, value := range columns[k] {
			columns[k][i] = (value - channel.origin) * channel.factor
		}
	}
	column := func(name string) []float64 {
		if _, k := t.context.channel(name); k >= 0 {
			return columns[k]
		}
		return nil
	}
	if x, y := column("X"), column("Y"); len(x) != len(y) || len(x) != len(columns[0]) {
		return errors.New("a point lacks X or Y; save the file again")
	}
	t.Stroke = samples.Stroke{Points: pathOf(column("X"), column("Y")), T: column("T"), P: column("F"), Azimuth: column("OA"), Altitude: column("OE")}
	for _, char := range column("CHAR") {
		t.Char = append(t.Char, int(char))
	}
	if peak(t.Altitude) == 0 && t.context.clock != 0 {
		t.Azimuth, t.Altitude = nil, nil // Office writes zeros for a pen that senses no tilt
	}
	if t.Altitude == nil && column("OTX") != nil && column("OTY") != nil {
		t.Azimuth, t.Altitude = fromTilts(column("OTX"), column("OTY"))
	}
	t.inAir = make([]bool, len(t.Points))
	tip, height, unsure := column("S"), column("Z"), t.element.attribute("type") == "indeterminate"
	for i := range t.inAir {
		switch {
		case tip != nil:
			t.inAir[i] = tip[i] == 0
		case unsure && t.P != nil:
			t.inAir[i] = t.P[i] == 0
		case unsure && height != nil:
			t.inAir[i] = height[i] > 0
		}
	}
	if t.context.transform == nil {
		return nil
	}
	x, _ := t.context.channel("X")
	y, _ := t.context.channel("Y")
	transform, err := t.context.canvasTransform(x, y)
	t.Points.Transform(transform)
	return err
}

// settleTraces decides what only the whole file can: the units that it does not state, one clock for all its traces,
// and whether highlighting is all the ink there is.
func settleTraces(traces []*trace, o Options) {
	var times, pressures [][]float64
	earliest := math.Inf(1)
	for _, t := range traces {
		if time, _ := t.context.channel("T"); !time.stated {
			times = append(times, t.T)
		}
		if force, _ := t.context.channel("F"); !force.stated {
			pressures = append(pressures, t.P)
		}
		if t.context.clock != 0 {
			earliest = min(earliest, t.context.clock)
		}
	}
	o.mendSeconds(times...)
	o.toUnitPressure(tabletRanges, pressures...)
	hasPen := slices.ContainsFunc(traces, func(t *trace) bool { return !t.highlights })
	for _, t := range traces {
		t.setClock(earliest)
		if t.highlights && hasPen {
			t.inAir = slices.Repeat([]bool{true}, len(t.Points))
		}
	}
}

// setClock gives the trace times if its rate is known, and counts them from the file's earliest timestamp.
func (t *trace) setClock(earliest float64) {
	period := t.context.period
	if duration, _ := t.element.number("duration"); duration > 0 && len(t.Points) > 1 {
		period = duration / float64(len(t.Points)-1)
	}
	for i := len(t.T); i < len(t.Points) && period > 0; i++ {
		t.T = append(t.T, period*float64(i))
	}
	if len(t.T) == 0 || t.T[0] >= earliest { // counted from 1970 already
		return
	}
	shift := 0.0
	if t.context.clock != 0 {
		shift = t.context.clock - earliest
	}
	time, _ := t.context.channel("T")
	if offset, _ := t.element.number("timeOffset"); t.T[0] < offset && time.respectTo == nil { // counted from the trace's own start
		shift += offset
	}
	for i := range t.T {
		t.T[i] += shift
	}
}
